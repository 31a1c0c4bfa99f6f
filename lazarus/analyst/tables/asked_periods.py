"""The periods that a question wants as the columns of a table."""

from collections.abc import Sequence
from dataclasses import replace

from lazarus.analyst.choosing.periods import quarter_before, year_before
from lazarus.analyst.choosing.statements import months_of
from lazarus.analyst.solving.figures import in_order
from lazarus.finance.periods import Period
from lazarus.question.request import Request
from lazarus.question.scope import resolve_period
from lazarus.values.filing import Filing

MOST_COLUMNS = 60


def asked_periods(request: Request, filings: Sequence[Filing]) -> list[Period]:
    """Oldest first, each with its length. With none named, the latest that the filings report."""
    timing, named = request.timing, _named(request, filings)
    by_quarter = timing.grain == "quarter"
    if not named:
        named = [latest_period(filings, by_quarter=by_quarter, part=timing.part)]
        if timing.to_date:
            latest = latest_period(filings, by_quarter=True)
            return [replace(latest, months=3 * latest.quarter)]
        if timing.count and timing.grain == "year" and named[0].months == 3:
            by_quarter = False
    elif by_quarter and all(period.months == 12 for period in named):
        named = [Period(p.fiscal_year, None, 3, quarter) for p in named for quarter in (1, 2, 3, 4)]
    if timing.count and (len(named) == 1 or not request.scope.periods):
        step = quarter_before if by_quarter else year_before
        while len(named) < min(timing.count, MOST_COLUMNS):
            named.insert(0, step(named[0]))
    if timing.against and len(named) == 1:
        named.insert(0, (quarter_before if timing.against == "quarter" else year_before)(named[0]))
    return named[-MOST_COLUMNS:]


def latest_period(
    filings: Sequence[Filing], *, by_quarter: bool = False, part: tuple[int, int] | None = None
) -> Period:
    """The last whole year, unless a quarter is wanted or there is no annual report."""
    reports = [
        f for f in filings if f.fiscal_year and not (f.form or "").startswith(("8-K", "DEF"))
    ]
    ends = sorted({(f.fiscal_year or 0, f.fiscal_quarter or 4) for f in reports}) or [(0, 4)]
    if part:
        year = max((year for year, quarter in ends if quarter >= part[1]), default=ends[-1][0])
        return Period(year, None, *part)
    years = [year for year, quarter in ends if quarter == 4]
    if years and not by_quarter:
        return Period(years[-1], None, 12)
    return Period(ends[-1][0], None, 3, ends[-1][1])


def _named(request: Request, filings: Sequence[Filing]) -> list[Period]:
    found = []
    for mention in request.scope.periods:
        for year in range(mention.year, (mention.through or mention.year) + 1):
            period = resolve_period(replace(mention, year=year, through=None), filings)
            is_quarter = mention.month and request.timing.grain == "quarter" and not period.months
            found.append(replace(period, end=None, months=3 if is_quarter else months_of(period)))
    periods = sorted(set(found), key=in_order)
    ends = request.scope.periods
    link = request.text[ends[0].span[1] : ends[1].span[0]].strip().lower() if len(ends) == 2 else ""
    if link in ("to", "through", "thru", "-", "–") and {p.months for p in periods} == {3}:
        while (
            len(periods) < MOST_COLUMNS
            and len(periods) > 1
            and (step := quarter_before(periods[1])) != periods[0]
        ):
            periods.insert(1, step)
    return periods
