"""A filing's guidance: each figure or range that it gives for what is still to come."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from lazarus.corpus.sentences import StatedFigure, facts_in_sentences, read_figures
from lazarus.corpus.sentences.outlook import FORMER
from lazarus.corpus.sentences.stated import Bound
from lazarus.finance.periods import Period
from lazarus.store.view import CorpusView
from lazarus.values.facts import Cell, Fact

_LOOKS_AHEAD = re.compile(r"\b(?:expect(?:s|ed)? to|anticipat\w+|intends? to|[Aa]ssuming)\b")
_OF_A_MOVE = re.compile(r" (?:growth|change)$")


@dataclass(frozen=True, eq=False)
class Expectation:
    #: One figure, or the low and the high end of a range.
    facts: tuple[Fact, ...]
    bound: Bound | None = None
    #: Whether it is an effect on its line, or a part of it, and not the line itself.
    is_component: bool = False
    #: The words of its own clause, which name it where its label could not be read.
    clause: str = ""

    @property
    def cell(self) -> Cell:
        return self.facts[0].cell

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
    """The figures that something is expected of: "$5 million, which we expect to pay"."""

    def build() -> tuple[Expectation, ...]:
        facts = (f for f in facts_in_sentences(corpus, sha256) if _is_beside(f))
        return tuple(_joined([replace(f, cell=replace(f.cell, measure=None)) for f in facts]))

    return corpus.derive(sha256, "beside expectations", build)


def _is_beside(fact: Fact) -> bool:
    """An amount for a span of time that has ended is a result, whatever else the sentence says."""
    cell = fact.cell
    is_open = not (cell.period and cell.period.months) and "guidance" not in (cell.basis or ())
    return is_open and bool(_LOOKS_AHEAD.search(fact.table.lead))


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
    clause = facts[0].table.lead[slice(*stated.clause)]
    return Expectation(tuple(facts), stated.bound, stated.component, clause)
