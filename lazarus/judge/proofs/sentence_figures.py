"""Which of a sentence's several figures a claim is about. Entailment alone cannot tell."""

import re

from lazarus.corpus.sentences import StatedFigure, period_of, read_figures
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.finance.periods import find_periods
from lazarus.judge.claims.vocabulary import unexplained
from lazarus.judge.proofs.aspects import is_denied, unit_agrees
from lazarus.judge.proofs.periods import same_period
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject
from lazarus.text.sentences import split_sentences
from lazarus.text.stems import stems
from lazarus.values.facts import Fact

_BREAK = re.compile(r"[,;:]|\b(?:and|or|but|while|including|compared)\b")
#: "$11 billion of the $15 billion authorization remained" says nothing of the whole.
_WHOLE = re.compile(r"\d[^.]{0,12} of (?:the|our|its|an?) $")
_LEADS_ON = re.compile(r"\b(?:at|for|from|to|with)\b")
_MOVES = ("change", "growth")


def is_told(subject: Subject, passage: str, sha256: str) -> bool:
    """Whether the passage has the claim's figure, and no other that fits the claim as well."""
    calendar = FiscalCalendar.of(subject.case.corpus.filing(sha256))
    years = {period.fiscal_year for period in subject.periods}
    is_of_later_year = calendar.current and years and calendar.current.fiscal_year > max(years)
    if subject.is_dated and is_of_later_year and not find_periods(passage):
        return False  # with no date, it speaks of its own report's year
    for sentence in split_sentences(" ".join(passage.split())):
        figures = read_figures(sentence)
        fitting = [one for one in figures if _may_be(subject, one, calendar)]
        for figure in (one for one in fitting if _is_equal(subject, one)):
            rivals = [one for one in fitting if not _is_equal(subject, one)]
            if _stands_out(subject, figure, rivals, sentence, figures):
                return True
    return False


def names_a_neighbour(subject: Subject, fact: Fact) -> bool:
    """Whether a word of the claim's line is, in the fact's sentence, another figure's alone."""
    sentence, figures = fact.table.lead, read_figures(fact.table.lead)
    own = [one for one in figures if sentence[slice(*one.span)] == fact.cell.printed]
    if not own:
        return False
    near = f"{fact.cell.label} {sentence[: figures[0].span[0]]}"
    stray = unexplained(subject.claim.stated.line, near) - _words_near(own[0], sentence, figures)
    others = (one for one in figures if one not in own and one.unit == own[0].unit)
    others = (one for one in others if one.line != own[0].line and one.span > figures[0].span)
    return any(stray & _words_near(one, sentence, figures) for one in others)


def is_only_a_whole(subject: Subject, sentence: str, printed: str) -> bool:
    """Whether the sentence gives a part of the figure, and the claim speaks of no part."""
    claim = subject.claim
    return _is_whole(sentence, sentence.find(printed)) and not _is_whole(
        claim.sentence, claim.stated.span[0]
    )


def _is_whole(text: str, start: int) -> bool:
    return bool(_WHOLE.search(text, max(0, start - 30), max(0, start)))


def _is_equal(subject: Subject, figure: StatedFigure) -> bool:
    stated = subject.claim.stated
    is_opposed = stated.direction and figure.direction and stated.direction != figure.direction
    proof = Proof(figure.amount, figure.unit or stated.unit or "count", ())
    return proof.has_size(stated.quantity) and not is_opposed


def _may_be(subject: Subject, figure: StatedFigure, calendar: FiscalCalendar) -> bool:
    """False only where the sentence itself gives the figure another unit, kind or period."""
    stated = subject.claim.stated
    if not unit_agrees(stated, figure.unit or "count") or figure.comparative > stated.comparative:
        return False
    if (set(figure.basis) - set(stated.basis)) & {"guidance", "constant_currency", "pro_forma"}:
        return False
    kinds = {stated.measure, figure.measure}
    if kinds == set(_MOVES) and figure.unit == "percent":
        return False
    period = period_of(figure, calendar) if figure.period else None
    if period is None or not subject.is_dated:
        return True
    return any(same_period(one, period) or same_period(period, one) for one in subject.periods)


def _stands_out(
    subject: Subject,
    figure: StatedFigure,
    rivals: list[StatedFigure],
    sentence: str,
    figures: tuple[StatedFigure, ...],
) -> bool:
    claim = subject.claim
    if is_only_a_whole(subject, sentence, sentence[slice(*figure.span)]):
        return False
    if is_denied(subject, sentence[: figure.span[0]]):
        return False
    rivals = [one for one in rivals if not _is_whole(sentence, one.span[0])]
    if "respectively" in sentence and (rivals or len(figures) == 1):  # the other may be "nil"
        return False
    said = _words_near(claim.stated, claim.sentence, read_figures(claim.sentence))
    line, shared = set(stems(claim.stated.line)), set(stems(sentence[: figures[0].span[0]]))
    stray = line - shared - _words_near(figure, sentence, figures)
    if any(stray & _words_near(rival, sentence, figures) for rival in rivals):
        return False  # a word of the claim belongs to the other figure
    said |= line

    def fit(one: StatedFigure) -> tuple[bool, int]:
        is_like = not claim.stated.measure or (one.measure in _MOVES) == claim.is_change
        return is_like, len(said & _words_near(one, sentence, figures))

    return all(fit(rival) < fit(figure) for rival in rivals)


def _words_near(figure: StatedFigure, sentence: str, figures: tuple[StatedFigure, ...]) -> set[str]:
    """From the break before it to the break after it, or else to the next figure."""
    start, end = figure.span
    floor = max((one.span[1] for one in figures if one.span[1] <= start), default=0)
    limit = min((one.span[0] for one in figures if one.span[0] >= end), default=len(sentence))
    before = _BREAK.split(sentence[floor:start])[-1] if floor else sentence[:start]
    after = _BREAK.split(sentence[end:limit])[0]
    if after == sentence[end:limit] and limit < len(sentence):
        after = _LEADS_ON.split(after)[0]
    return unexplained(f"{before} {after}", reporting=False)
