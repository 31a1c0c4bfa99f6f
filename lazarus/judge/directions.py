"""Whether what an answer says went up or down did so."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from lazarus.finance.periods import Period
from lazarus.judge.arithmetic import is_before
from lazarus.judge.dating import stated_periods
from lazarus.judge.exam import Exam
from lazarus.judge.faults import Fault, excerpt
from lazarus.judge.lines import words_for
from lazarus.judge.sentences import Sentence
from lazarus.judge.sources import Source, cite, from_step
from lazarus.judge.traces import Trace
from lazarus.judge.wording import cue, direction_of, is_negated, stems, terms, without_sources

_CLAUSE_END = re.compile(
    r"[;:(]|,\s(?!(?:19|20)\d\d)"
    r"|\b(?:while|but|whereas|although|because|due|driven|which|as(?! of| a)|and(?! \w*\d))\b"
)
_FROM, _TO = (re.compile(rf"\b{word}\s+(?:\w+\s+)?$") for word in ("from", "to"))


def directions_agree(exam: Exam) -> Iterator[Fault]:
    if exam.is_own or exam.is_quoted:
        return
    for sentence in exam.written.sentences[:120]:
        if cue("up", "down").search(sentence.text) and not _is_hypothetical(sentence):
            fault = _between_its_figures(sentence, exam) or _against_the_statements(sentence, exam)
            yield from [fault] if fault else []


def _is_hypothetical(sentence: Sentence) -> bool:
    return (
        bool(cue("supposing", "generality", "hedging").search(sentence.text))
        or "?" in sentence.text
    )


def _between_its_figures(sentence: Sentence, exam: Exam) -> Fault | None:
    """ "Rose from 19.4% to 18.5%" is wrong on its face."""
    traces = [
        t
        for t in exam.traces
        if t.figure.sentence is sentence and t.source and not t.figure.is_change
    ]
    for first, second in pairwise(traces):
        if not (move := _move(first, second)):
            continue
        before = sentence.text[: second.figure.quantity.span[0]]
        words = list(cue("up", "down").finditer(before, max(0, first.figure.quantity.span[0] - 90)))
        if words and not is_negated(before, words[-1].start()):
            said, (earlier, later) = direction_of(words[-1][0]), move
            actual = {
                _sign(later.amount - earlier.amount),
                _sign(abs(later.amount) - abs(earlier.amount)),
            }
            if said not in actual and actual != {0}:
                return _wrong_way(sentence, words[-1][0], earlier, later, exam)
    return None


def _move(first: Trace, second: Trace) -> tuple[Source, Source] | None:
    """The earlier and the later of two figures that a sentence joins by "from" and "to"."""
    one, other = first.source, second.source
    if not (one and other) or one.unit != other.unit or one.is_change or other.is_change:
        return None
    if _FROM.search(first.figure.label) and _TO.search(second.figure.label):
        return (other, one) if is_before(other, one) else (one, other)
    return (
        (other, one)
        if _FROM.search(second.figure.label) and len(second.figure.label) < 40
        else None
    )


def _against_the_statements(sentence: Sentence, exam: Exam) -> Fault | None:
    """ "Revenue fell in 2023" is held against the two years' revenue."""
    case = exam.case
    company = exam.written.owner(sentence, sentence.start)
    if not (company and company.filings and case.settings.facts):
        return None
    periods = case.periods(company, stated_periods(sentence.text)) or case.periods(company)
    if not periods or (
        sentence.headings and terms(sentence.headings[0]) & stems("narrowing", "basis")
    ):
        return None
    clause = _CLAUSE_END.split(
        without_sources(sentence.text.removeprefix("Yes, ").removeprefix("No, "))
    )[0]
    words, mentions = list(cue("up", "down").finditer(clause)), case.catalogue.mentioned(clause)
    if len(words) != 1 or len(mentions) != 1 or is_negated(clause, words[0].start()):
        return None
    measure = mentions[0].measure
    rest = terms(clause) - case.company_terms - words_for(measure.key, case.catalogue)
    if (
        rest - stems("neutral")
        or cue("change", "pacing").search(clause)
        or sentence.terms & stems("narrowing", "basis")
    ):
        return None
    ends = [case.reference(measure, company, period) for period in _ends(periods)]
    sources = [from_step(end.parts[0], end) for end in ends if end and end.parts]
    if (
        len(sources) < 2
        or min(source.amount for source in sources) < 0
        or any(end.alternatives or end.mentions for end in ends if end)
    ):
        return None
    is_right = _sign(sources[1].amount - sources[0].amount) == direction_of(words[0][0])
    return None if is_right else _wrong_way(sentence, words[0][0], sources[0], sources[1], exam)


def _ends(periods: tuple[Period, ...]) -> tuple[Period, Period]:
    first, *_, last = sorted((*periods, periods[0]), key=lambda p: (p.fiscal_year, p.quarter))
    if (first.fiscal_year, first.quarter) == (last.fiscal_year, last.quarter):
        first = Period(last.fiscal_year - 1, None, last.months, last.quarter)
    return first, last


def _wrong_way(sentence: Sentence, word: str, earlier: Source, later: Source, exam: Exam) -> Fault:
    return Fault(
        "sign",
        f"{excerpt(sentence.text)} says “{word}”, and the figures move the other way.",
        contradicts=True,
        expected=later.value,
        citations=cite([later, earlier], exam.case.corpus),
        span=(sentence.start, sentence.end),
    )


def _sign(amount: Decimal) -> int:
    return (amount > 0) - (amount < 0)
