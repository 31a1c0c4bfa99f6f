"""A change or a rate of growth, recomputed from the line that the claim names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lazarus.corpus.sentences import StatedFigure
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.judge.proofs.aspects import as_named, basis_agrees, is_balance_for_flow
from lazarus.judge.proofs.periods import same_period
from lazarus.judge.proofs.printed import MARGIN, is_clear, is_dated, rankings
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject
from lazarus.question.subject import Line
from lazarus.retrieval.facts.index import FactRow
from lazarus.retrieval.facts.ranker import RankedFact
from lazarus.values.facts import Cell, Fact


@dataclass(frozen=True)
class Movement:
    """One line in two periods."""

    earlier: Proof
    later: Proof
    #: Whether the claim's words and periods can mean no other.
    is_clear: bool = False

    def change(self, stated: StatedFigure) -> Proof:
        earlier, later = as_named(stated, self.earlier.amount, self.later.amount)
        parts = self.later, self.earlier
        return Proof.derived(later - earlier, self.later.unit, "{0} - {1}", parts)

    def growth(self, stated: StatedFigure) -> Proof | None:
        earlier, later = as_named(stated, self.earlier.amount, self.later.amount)
        if not earlier:
            return None
        rate, parts = (later - earlier) / abs(earlier) * 100, (self.later, self.earlier)
        return Proof.derived(rate, "percent", "({0} - {1}) / {1}", parts)

    def as_claimed(self, stated: StatedFigure) -> Proof | None:
        """The growth for a claim in percent, and the change for one in points or in money."""
        if stated.measure == "growth":
            return self.growth(stated)
        is_points = stated.unit == "percent"
        return self.change(stated) if is_points == (self.later.unit == "percent") else None


def movements(subject: Subject) -> Iterator[Movement]:
    """Of the rows that its words name best, between the periods that it may mean."""
    for period in subject.periods[:2]:
        for line in subject.lines:
            ranked = next(levels(subject, period, [line]), [])
            is_sure = (
                line in subject.binding_lines and period is subject.periods[0] and is_clear(ranked)
            )
            for one in (one for one in ranked if one.score >= ranked[0].score - MARGIN):
                yield from _movements_of(subject, one, period, is_sure=is_sure and one is ranked[0])


def levels(
    subject: Subject, period: Period, lines: Sequence[Line] = (), *, money: bool = False
) -> Iterator[list[RankedFact]]:
    """For each reading of the line, the levels that it names in the period, best first."""
    stated = subject.claim.stated
    is_points = stated.unit == "percent" and stated.measure == "change"

    def keep(fact: Fact) -> bool:
        cell = fact.cell
        is_then = cell.period is not None and same_period(period, cell.period)
        return is_then and not (money and cell.unit == "percent") and _is_level(subject, fact)

    def is_rate(fact: Fact) -> bool:
        return fact.cell.unit == "percent" and keep(fact)

    # Points are a change in a rate. An amount is looked at only to find points given for percent.
    rates = list(rankings(subject, is_rate, "level", lines)) if is_points else []
    return iter(rates) if rates else rankings(subject, keep, "level", lines)


def movement_in(subject: Subject, row: FactRow, cell: Cell) -> Movement | None:
    """From the row's figure for the base period to this one, if it is a level for the claim's."""
    printed = cell.period
    period = next((p for p in subject.periods[:2] if printed and same_period(p, printed)), None)
    if not (period and _is_level(subject, row.fact(cell))):
        return None
    bases = (
        one for base in subject.bases(period) for one in row.cells if _is_base(one, cell, base)
    )
    earlier = next(bases, None)
    if earlier is None:
        return None
    return Movement(Proof.printed(row.fact(earlier)), Proof.printed(row.fact(cell)))


def _is_level(subject: Subject, fact: Fact) -> bool:
    """Whether the fact is a level, in the claim's currency and on its basis."""
    currency, cell = currency_of(subject.claim.stated.unit), fact.cell
    is_like = not currency or currency_of(cell.unit) == currency
    is_like = is_like and not is_balance_for_flow(subject, fact)
    return is_like and cell.measure in ("level", "share", None) and basis_agrees(subject, fact)


def _movements_of(
    subject: Subject, later: RankedFact, period: Period, *, is_sure: bool
) -> Iterator[Movement]:
    row = later.row
    # "To June 30" does not say whether it means the quarter or the year to date.
    cells = [cell for cell in row.cells if cell.period and same_period(period, cell.period)]
    for cell in cells:
        for base in subject.bases(period):
            beside = [row.fact(other) for other in row.cells if _is_base(other, cell, base)]
            if earlier := beside[0] if beside else _elsewhere(subject, row.fact(cell), base):
                pair = Proof.printed(earlier), Proof.printed(row.fact(cell))
                yield Movement(*pair, is_sure and len(cells) == 1 and is_dated(later, cell))
                break


def _is_base(earlier: Cell, later: Cell, base: Period) -> bool:
    """A span is compared with one of its own length, and a balance with a balance."""
    if not (earlier.period and later.period) or earlier.period == later.period:
        return False
    lengths = {earlier.period.months, later.period.months, 0 if base.months == 0 else None}
    return same_period(base, earlier.period) and len(lengths - {None}) < 2


def _elsewhere(subject: Subject, later: Fact, base: Period) -> Fact | None:
    """The same line for the base period, in another table or filing."""
    cell = later.cell
    for ranked in levels(subject, base):
        best = ranked[0].fact
        is_same = (best.cell.label, best.cell.parents) == (cell.label, cell.parents)
        is_like = best.cell.unit == cell.unit and _is_base(best.cell, cell, base)
        if is_like and not ranked[0].row.in_sentence and (is_same or is_clear(ranked)):
            return best
    return None
