"""Where each period's column comes from: one printing, or the difference between two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from lazarus.analyst.tables.statements.printings import Printing
from lazarus.finance.periods import Period
from lazarus.values.facts import Statement
from lazarus.values.filing import Filing


@dataclass(frozen=True)
class Source:
    """One printed column, to be added or subtracted."""

    printing: Printing
    period: Period
    sign: int = 1


@dataclass(frozen=True)
class Column:
    period: Period
    #: One, unless the column is derived. The first is added, and gives the column its rows.
    sources: tuple[Source, ...]
    #: The period's first printing, if a later one is shown.
    original: Printing | None = None


def find_columns(
    kind: Statement, periods: Sequence[Period], printings: Sequence[Printing]
) -> dict[Period, Column]:
    """A column for each of the periods that the printings, newest first, can give."""
    printed = (replace(period, months=None) if kind == "balance" else period for period in periods)
    columns = (_column(period, printings) for period in printed)
    return {period: column for period, column in zip(periods, columns, strict=True) if column}


def _column(period: Period, printings: Sequence[Printing]) -> Column | None:
    """The latest printing of the period or, for a quarter that none prints, its derivation.

    A column is taken whole from one filing, so that it still adds up after a regrouping.
    """
    if found := _printing(period, printings):
        original = found[-1] if len(found) > 1 else None
        return Column(period, (Source(found[0], period),), original)
    if period.months != 3:
        return None
    for terms in _derivations(period):
        choices = [
            [Source(p, span, sign) for p in _printing(span, printings)] for span, sign in terms
        ]
        # Filings close in time are on one basis: a restatement must not fall into the quarter.
        if sources := min(product(*choices), key=_time_apart, default=None):
            return Column(period, sources)
    return None


def _printing(period: Period, printings: Sequence[Printing]) -> list[Printing]:
    """Newest first, and only of the fullest kind of report: a condensed one restates nothing."""
    found = [printing for printing in printings if period in printing.periods]
    best = min((_condensed(printing.filing, period) for printing in found), default=0)
    return [printing for printing in found if _condensed(printing.filing, period) == best]


def _condensed(filing: Filing, period: Period) -> int:
    if filing.form == "earnings release" or (filing.form or "").startswith(("8-K", "6-K")):
        return 1
    return 0 if (filing.form or "").startswith("10-Q") == (period.quarter != 4) else 2


def _derivations(period: Period) -> Iterator[list[tuple[Period, int]]]:
    """A quarter is the year to its end, less the year to its start. Simplest first."""
    year, quarter = period.fiscal_year, period.quarter
    before = _to_date(year, quarter - 1) if quarter > 1 else [[]]
    for ours, theirs in product(_to_date(year, quarter), before):
        terms = [*ours, *((span, -sign) for span, sign in theirs)]
        if all(span != period for span, _ in terms):
            yield terms


def _to_date(year: int, quarter: int) -> list[list[tuple[Period, int]]]:
    """The ways to the year's total at a quarter's end: printed, or from the next quarter's."""
    ways = [[(Period(year, None, 3 * quarter, quarter), 1)]]
    if quarter < 4:
        later = quarter + 1
        ways.append([(Period(year, None, 3 * later, later), 1), (Period(year, None, 3, later), -1)])
    return ways


def _time_apart(sources: Sequence[Source]) -> int:
    times = [source.printing.quarter_number for source in sources]
    return max(times) - min(times)
