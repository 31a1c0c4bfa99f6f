"""An answer's yes or no, its up or down, and its pick, held against the analyst's."""

import re
from collections.abc import Iterator

from lazarus.analyst.solution import Conclusion, Solution
from lazarus.judge.exam import Exam
from lazarus.judge.faults import Fault
from lazarus.judge.sentences import Sentence
from lazarus.judge.wording import Terms, cue, direction_of, is_negated, stems, terms
from lazarus.values.answer import FindingType

_YES_OR_NO = re.compile(
    r"(?:^\W*|\b(?:answer(?: to \w+ question)? is|so|therefore|summary|conclusion),?:?\s+\W?)"
    r"(yes|no)(?=\s*[,.!:;”\"–—-]|$)|(?<=, )(yes)\b",
    re.IGNORECASE,
)
_MOVES = ("up", "down", "better", "worse")


def conclusion_agrees(exam: Exam) -> Iterator[Fault]:
    solution = exam.solution
    if exam.is_own or not (solution and (expected := solution.conclusion)):
        return
    if expected.winner:
        yield from _pick_agrees(exam, solution, expected)
    elif expected.yes is not None:
        said = yes_or_no(exam)
        if said is None:
            yield Fault("incomplete", "It does not say yes or no.")
        elif said != expected.yes:
            yield _disagreement(solution, "sign", certain=not expected.by_convention)
    elif expected.direction and exam.case.question.form == "yes_no":
        moves = {_move(sentence, exam) for sentence in _about_the_question(exam)[:1]} - {0}
        if not moves:
            yield Fault("incomplete", "It does not say which way the figure moved.")
        elif moves != {{"up": 1, "down": -1, "flat": 0}[expected.direction]}:
            yield _disagreement(solution, "sign")


def yes_or_no(exam: Exam) -> bool | None:
    """Said outright, or by repeating the question as a statement. None if it says both."""
    outright = {
        (found[1] or found[2]).lower() == "yes"
        for sentence in exam.written.sentences
        if (found := _YES_OR_NO.search(sentence.text))
    }
    if outright:
        return outright.pop() if len(outright) == 1 else None
    stances = (_stance(sentence, exam) for sentence in _about_the_question(exam))
    return next((stance for stance in stances if stance is not None), None)


def asked_move(exam: Exam) -> int:
    """1 where the question asks if something rose, -1 if it fell, and 0 if it asks neither."""
    asked = cue(*_MOVES).search(exam.case.question.core)
    return _way(asked[0], exam) if asked else 0


def _about_the_question(exam: Exam) -> list[Sentence]:
    """The sentences that assert something of its subject, those that conclude first."""
    needs, written = exam.case.question.needs, exam.written
    ordered = dict.fromkeys((*written.key_sentences, *written.sentences[::-1]))
    moving = bool(cue(*_MOVES).search(exam.case.question.core))
    return [
        sentence
        for sentence in ordered
        if not cue("supposing", "generality", "defining").search(sentence.text)
        and "?" not in sentence.text
        and sum(need.is_met(sentence.terms) for need in needs) >= len(needs) * 0.5
        and (not moving or cue(*_MOVES).search(sentence.text))
    ]


def _stance(sentence: Sentence, exam: Exam) -> bool | None:
    question, text = exam.case.question, sentence.text
    if asked := asked_move(exam):
        move = _move(sentence, exam)
        return move == asked if move else None
    if re.search(r"(?i)\bchange", question.core) and cue(*_MOVES).search(text):
        return True
    wanted = terms(question.core) - _measure_words(exam) or terms(question.core)
    places = [found.start() for found in re.finditer(r"\w+", text) if terms(found[0]) & wanted]
    if not places or len(wanted & sentence.terms) < min(2, len(wanted)):
        return None
    return not any(is_negated(text, place) for place in places)


def _move(sentence: Sentence, exam: Exam) -> int:
    """Which way a sentence says that the figure went. "Did not rise" counts as a fall."""
    found = cue(*_MOVES).search(sentence.text)
    if not found:
        return 0
    return _way(found[0], exam) * (-1 if is_negated(sentence.text, found.start()) else 1)


def _way(word: str, exam: Exam) -> int:
    if direction := direction_of(word):
        return direction
    lower = any(mention.measure.better == "lower" for mention in exam.case.question.mentions[:1])
    return 1 if bool(cue("better").fullmatch(word)) != lower else -1


def _measure_words(exam: Exam) -> Terms:
    return terms(" ".join(need.wording for need in exam.case.question.needs if need.key))


def _pick_agrees(exam: Exam, solution: Solution, expected: Conclusion) -> Iterator[Fault]:
    names = (expected.winner or "", *expected.losers)
    picks = {pick for s in exam.written.key_sentences if (pick := _picked(s, names, exam))}
    if not picks:
        picks = {
            p
            for s in exam.written.sentences[:60]
            if cue("highest", "lowest").search(s.text) and (p := _picked(s, names, exam))
        }
    if not picks:
        yield Fault("incomplete", "It does not say which.")
    elif picks != {expected.winner}:
        yield _disagreement(solution, "entity" if len(exam.case.companies) > 1 else "wrong_line")


def _picked(sentence: Sentence, names: tuple[str, ...], exam: Exam) -> str | None:
    """The candidate that a sentence puts forward: the first named, unless it says "less"."""
    ranking = cue("highest", "lowest", "higher", "lower").search(sentence.text)
    if not ranking and sentence is not exam.written.sentences[0]:
        return None
    places = sorted(
        (at, -len(name), name) for name in names if (at := _place(name, sentence, exam)) is not None
    )
    if not places:
        return None
    asked = cue("highest", "lowest", "higher", "lower").search(exam.case.question.core)
    reverse = (
        ranking
        and asked
        and _is_high(ranking[0]) != _is_high(asked[0])
        and cue("higher", "lower").fullmatch(ranking[0])
    )
    first = places[0][2]
    if reverse or (ranking and is_negated(sentence.text, ranking.start())):
        return next(name for name in names if name != first) if len(names) == 2 else None
    return first


def _is_high(word: str) -> bool:
    return bool(cue("highest", "higher").fullmatch(word))


def _place(name: str, sentence: Sentence, exam: Exam) -> int | None:
    for company in exam.written.companies if len(exam.case.companies) > 1 else ():
        if terms(name) & terms(company.name) or name == company.name:
            inside = [s for s, _ in company.spans if sentence.start <= s < sentence.end]
            return min(inside) - sentence.start if inside else None
    words = [
        word for word in re.findall(r"[^\W_]+", name.replace("FY", "")) if word.lower() != "and"
    ]
    while len(words) > 1 and terms(words[-1]) <= stems("narrowing"):
        words.pop()
    pattern = r"(?:\W+|\W+and\W+)".join(map(re.escape, words))
    found = re.search(
        rf"(?<![a-z]){pattern}\b" if name[:2] != "FY" else pattern, sentence.text, re.IGNORECASE
    )
    return found.start() if found and words else None


def _disagreement(solution: Solution, kind: FindingType, *, certain: bool = True) -> Fault:
    own = solution.proposal
    return Fault(
        kind,
        f"The filings point to another conclusion. {own.text.splitlines()[0][:300]}",
        contradicts=certain,
        expected=own.value,
        citations=own.citations,
    )
