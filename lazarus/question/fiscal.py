"""A period as it was asked for, placed in a company's own calendar and filings."""

from calendar import monthrange
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.finance.periods import Period, PeriodMention
from lazarus.values.filing import Filing

#: Selected financial data goes back five years.
_COMPARATIVE_YEARS = 4
_FORM_RANKS = {"10-K": 0, "10-Q": 0, "annual report": 1, "earnings release": 2}


def resolve_period(mention: PeriodMention, filings: Sequence[Filing]) -> Period:
    """`months` stays None where the wording leaves it open, and `end` unless a day is named."""
    if mention.opens:
        return resolve_period(replace(mention, opens=False, to_date=False), filings).opening
    if mention.to_date:
        period, last = (
            resolve_period(replace(mention, to_date=False), filings),
            last_reported(filings),
        )
        if last and last.fiscal_year == mention.year and not (mention.month or mention.quarter):
            period = replace(last, end=None)  # "fiscal 2024 to date" runs as far as is reported
        return replace(period, months=3 * period.quarter)
    if mention.month is None:
        return Period(mention.year, None, mention.months, mention.quarter or 4)
    last_day = monthrange(mention.year, mention.month)[1]
    # A year before February 29 is February 28.
    day = date(mention.year, mention.month, min(mention.day or last_day, last_day))
    period = _calendar(filings, mention.year).ending(day, mention.months)
    return period if mention.day else replace(period, end=None)


def last_reported(filings: Sequence[Filing]) -> Period | None:
    dated = (f for f in filings if f.fiscal_year and not _is_event(f))
    ends = ((f.fiscal_year or 0, f.fiscal_quarter or 4) for f in dated)
    year, quarter = max(ends, default=(0, 4))
    return Period(year, quarter=quarter) if year else None


def filings_for(period: Period, filings: Sequence[Filing]) -> list[Filing]:
    """Those that may print the period: its own first, then later ones that compare with it."""
    ranked = [(rank, filing) for filing in filings if (rank := _rank(period, filing)) is not None]
    ranked.sort(key=lambda pair: (pair[0], _form_rank(pair[1]), -pair[1].pages, pair[1].sha256))
    return [filing for _, filing in ranked]


def _calendar(filings: Sequence[Filing], year: int) -> FiscalCalendar:
    """From the filing nearest in time, since a company may move its year end."""
    dated = [f for f in filings if f.period_end and f.fiscal_year and not _is_event(f)]
    nearest = min(
        dated, key=lambda f: (abs((f.fiscal_year or 0) - year), _form_rank(f)), default=None
    )
    return FiscalCalendar.of(nearest) if nearest else FiscalCalendar()


def _rank(period: Period, filing: Filing) -> int | None:
    if _is_event(filing):
        dated = filing.period_end and filing.period_end.year
        return 100 if dated and -1 <= dated - period.fiscal_year <= 1 else None
    if filing.fiscal_year is None:
        return 90
    quarter, years = filing.fiscal_quarter or 4, filing.fiscal_year - period.fiscal_year
    later = 4 * years + quarter - period.quarter
    if later < 0 or years > (_COMPARATIVE_YEARS if quarter == period.quarter == 4 else 1):
        return None
    # The same quarter of a later year has a column for it; other filings may only touch on it.
    return years if quarter == period.quarter else 10 + later


def _is_event(filing: Filing) -> bool:
    return (filing.form or "").startswith("8-K")


def _form_rank(filing: Filing) -> int:
    return _FORM_RANKS.get(filing.form or "", 3)
