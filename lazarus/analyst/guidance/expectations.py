"""A filing's guidance: each figure or range that it gives for what is still to come."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from lazarus.corpus.sentences import StatedFigure, facts_in_sentences, read_figures
from lazarus.corpus.sentences.outlook import FORMER
from lazarus.corpus.sentences.stated import Bound
from lazarus.finance.periods import Period, find_periods
from lazarus.store.view import CorpusView
from lazarus.values.facts import Cell, Fact

#: A pension "plan" and a building "project" look nowhere.
_LOOKS_AHEAD = re.compile(
    r"\b(?:expect|anticipat|intend|forecast|predict|target|budget|estimat(?:e|es) (?:that|we)\b"
    r"|plan(?:n|s? (?:to|for)\b)|project(?:ed|s that)|goal|will\b|believe|assuming)",
    re.IGNORECASE,
)
_OF_A_MOVE = re.compile(r" (?:growth|change)$")


@dataclass(frozen=True, eq=False)
class Expectation:
    #: One figure, or the low and the high end of a range.
    facts: tuple[Fact, ...]
    bound: Bound | None = None
    #: Whether it is an effect on its line, or a part of it, and not the line itself.
    is_component: bool = False

    @property
    def cell(self) -> Cell:
        return self.facts[0].cell

    @property
    def sentence(self) -> str:
        return self.facts[0].table.lead

    @property
    def is_guidance(self) -> bool:
        """False for a figure that only stands in a sentence which looks ahead."""
        return "guidance" in (self.cell.basis or ())

    @property
    def period(self) -> Period | None:
        return self.cell.period

    @property
    def amounts(self) -> tuple[Decimal, ...]:
        return tuple(fact.cell.amount for fact in self.facts)

    @property
    def is_move(self) -> bool:
        """Whether it gives a change or a growth rate, and not a level."""
        return self.cell.measure in ("change", "growth") or bool(_OF_A_MOVE.search(self.cell.label))

    @property
    def is_labelled(self) -> bool:
        """Whether its sentence was understood, so that its label and its measure hold."""
        return self.cell.measure is not None

    @property
    def is_adjusted(self) -> bool:
        return "adjusted" in (self.cell.basis or ())

    @property
    def is_former(self) -> bool:
        """Whether the filing cites it as the guidance that it replaces."""
        return FORMER in self.cell.parents

    @property
    def name(self) -> str:
        """Its line, as it reads within a sentence."""
        label, column = self.cell.label, self.cell.heading.rstrip("*^ ")
        first, _, rest = label.removeprefix("Both ").partition(" ")
        is_plain = (first[1:].islower() or first.startswith("Non-")) and not rest[:2].istitle()
        label = f"{first[0].lower() if is_plain else first[0]}{first[1:]} {rest}".strip()
        if self.cell.measure in ("change", "growth") and not _OF_A_MOVE.search(label):
            label = f"{label} {self.cell.measure}"
        return f"{column} {label}" if "GAAP" in column and "GAAP" not in label else label


def expectations_in(corpus: CorpusView, sha256: str) -> tuple[Expectation, ...]:
    def build() -> tuple[Expectation, ...]:
        facts = facts_in_sentences(corpus, sha256)
        return tuple(_joined([f for f in facts if "guidance" in (f.cell.basis or ())]))

    return corpus.derive(sha256, "expectations", build)


def beside_expectations(corpus: CorpusView, sha256: str) -> tuple[Expectation, ...]:
    """The other figures of sentences that look ahead: "$5 million, which we expect to pay".

    What they are for was not read, so they have no measure and no period.
    """
    year = corpus.filing(sha256).fiscal_year or 0

    def build() -> tuple[Expectation, ...]:
        facts = [f for f in facts_in_sentences(corpus, sha256) if _is_beside(f, year)]
        unread = (replace(f, cell=replace(f.cell, measure=None, period=None)) for f in facts)
        return tuple(_joined(list(unread)))

    return corpus.derive(sha256, "beside expectations", build)


def _is_beside(fact: Fact, year: int) -> bool:
    """An amount for a span of time that has ended is a result, whatever else the sentence says."""
    cell, sentence = fact.cell, fact.table.lead
    is_result = cell.heading and cell.period and cell.period.months
    is_result = is_result and cell.period and cell.period.fiscal_year <= year
    if is_result or "guidance" in (cell.basis or ()):
        return False
    is_later = any(m.year == year + 1 and not m.month for m in find_periods(sentence))
    return bool(_LOOKS_AHEAD.search(sentence) or is_later)


def is_for(expectation: Expectation, period: Period) -> bool:
    """A year that is asked for with no length is the whole year."""
    own = expectation.period
    asked = period.fiscal_year, period.quarter, period.months or 12
    return own is not None and (own.fiscal_year, own.quarter, own.months or 12) == asked


def _joined(facts: Sequence[Fact]) -> Iterator[Expectation]:
    at = 0
    while at < len(facts):
        pair = facts[at : at + 2]
        figures = [_stated(fact) for fact in pair]
        kinds = {f.cell.measure or (s and s.measure) for f, s in zip(pair, figures, strict=True)}
        is_range = kinds == {"low", "high"} and pair[0].table.lead == pair[1].table.lead
        ends = sorted(pair, key=lambda fact: fact.cell.amount) if is_range else pair[:1]
        at += len(ends)
        if is_range or ends[0].cell.measure not in ("low", "high"):
            yield _expectation(ends, figures[0])


def _stated(fact: Fact) -> StatedFigure | None:
    sentence = fact.table.lead
    figures = read_figures(sentence, expected=True)
    return next((f for f in figures if sentence[slice(*f.span)] == fact.cell.printed), None)


def _expectation(facts: Sequence[Fact], stated: StatedFigure | None) -> Expectation:
    if stated is None:
        return Expectation(tuple(facts))
    return Expectation(tuple(facts), stated.bound, stated.component)
