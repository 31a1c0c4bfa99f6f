"""The periods that a request means, in one company's calendar."""

from collections.abc import Sequence
from dataclasses import replace

from lazarus.analyst.solving.figures import NoFigureError, in_order
from lazarus.finance.periods import Period, PeriodMention
from lazarus.question.fiscal import last_reported, resolve_period
from lazarus.question.timing import Timing
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing

MOST_PERIODS = 30
#: By the months in a period.
DAYS_IN = {3: 91, 6: 182, 9: 273, 12: 365}
_DAYS_IN_QUARTER = 365.25 / 4


def months_of(period: Period) -> int:
    return period.months or (12 if period.quarter == 4 else 3)


def year_before(period: Period, years: int = 1) -> Period:
    return replace(period, fiscal_year=period.fiscal_year - years, end=None)


def quarter_before(period: Period, quarters: int = 1) -> Period:
    year, quarter = divmod(4 * period.fiscal_year + period.quarter - 1 - quarters, 4)
    return Period(year, None, 3, quarter + 1)


def between(periods: Sequence[Period], *, by_quarter: bool = False) -> list[Period]:
    """From the first to the last. Two like quarters are joined by years, unless `by_quarter`."""
    first, last = min(periods, key=in_order), max(periods, key=in_order)
    years = last.fiscal_year - first.fiscal_year
    if months_of(last) == 3 and (by_quarter or first.quarter != last.quarter):
        return leading_to(last, 4 * years + last.quarter - first.quarter + 1, by_quarter=True)
    return leading_to(last, years + 1)


def as_one_span(periods: Sequence[Period]) -> Period | None:
    """The span that two to four quarters in a row make up."""
    ends = sorted({4 * p.fiscal_year + p.quarter for p in periods if p.months == 3})
    is_run = 1 < len(periods) == len(ends) <= 4 and ends[-1] - ends[0] == len(ends) - 1
    return replace(max(periods, key=in_order), months=3 * len(ends)) if is_run else None


def leading_to(last: Period, count: int, *, by_quarter: bool = False) -> list[Period]:
    earlier = quarter_before if by_quarter else year_before
    return [*(earlier(last, back) for back in range(min(count, MOST_PERIODS) - 1, 0, -1)), last]


def named_periods(
    mentions: Sequence[PeriodMention], timing: Timing, filings: Sequence[Filing]
) -> list[Period]:
    """In the order named, with each range spelt out."""
    found = []
    for mention in mentions:
        years = range(
            mention.year, min(mention.through or mention.year, mention.year + MOST_PERIODS) + 1
        )
        dated = (replace(mention, year=year) for year in years)
        found += [resolve_period(_by_calendar(m) if timing.calendar else m, filings) for m in dated]
    if timing.parts and all(period.months is None and period.quarter == 4 for period in found):
        found = [
            _part_of(year.fiscal_year, part, timing) for year in found for part in timing.parts
        ]
    unique = {(in_order(period), months_of(period)): _window(period, timing) for period in found}
    return list(unique.values())


def newest(filings: Sequence[Filing], corpus: CorpusView) -> Period:
    """The last period that any of the filings reports on."""
    if last := last_reported(filings):
        return last
    tables = (table for filing in filings[:4] for table in corpus.tables(filing.sha256))
    periods = [cell.period for table in tables for cell in table.cells if cell.period]
    return replace(max(periods, key=in_order, default=Period(0)), end=None, months=None)


def implied_period(timing: Timing, filings: Sequence[Filing], corpus: CorpusView) -> Period:
    """Where no date is named: the last whole year, unless a quarter or a window is asked for."""
    last = newest(filings, corpus)
    for part in timing.parts[:1]:
        return _part_of(last.fiscal_year - (part[1] > last.quarter), part, timing)
    if timing.to_date:
        return replace(last, months=3 * last.quarter)
    if timing.trailing_days:
        return _window(last, timing)
    if timing.grain == "quarter" or timing.against == "quarter":
        return replace(last, months=3)
    years = [filing for filing in reports(filings) if not filing.fiscal_quarter]
    return Period(years[-1].fiscal_year or 0) if years else last


def reports(filings: Sequence[Filing]) -> list[Filing]:
    """Those that report on a period, oldest first."""
    dated = (f for f in filings if f.fiscal_year and not (f.form or "").startswith("8-K"))
    return sorted(dated, key=lambda filing: (filing.fiscal_year, filing.fiscal_quarter or 4))


def _part_of(year: int, part: tuple[int, int], timing: Timing) -> Period:
    months, quarter = part
    return Period(year, None, 3 * quarter if timing.to_date else months, quarter)


def _by_calendar(mention: PeriodMention) -> PeriodMention:
    if mention.month:
        return mention
    return replace(
        mention, month=3 * (mention.quarter or 4), quarter=None, months=mention.months or 12
    )


def _window(period: Period, timing: Timing) -> Period:
    if not timing.trailing_days:
        return period
    quarters = round(timing.trailing_days / _DAYS_IN_QUARTER)
    if not 1 <= quarters <= 4 or abs(timing.trailing_days - quarters * _DAYS_IN_QUARTER) > 7:
        raise NoFigureError(
            "not_disclosed",
            f"Filings report by the quarter, so none gives the last {timing.trailing_days} days.",
        )
    return replace(period, months=3 * quarters)
