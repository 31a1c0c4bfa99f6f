"""Periods as claimed, compared with periods as printed."""

from dataclasses import replace

from lazarus.finance.periods import Period


def same_period(claimed: Period, printed: Period) -> bool:
    """A balance serves every period that ends on its date. A bare year is not a quarter."""
    if claimed.end and printed.end and abs((claimed.end - printed.end).days) > 10:
        return False
    if (claimed.fiscal_year, claimed.quarter) != (printed.fiscal_year, printed.quarter):
        return False
    if claimed.months is None and claimed.quarter == 4 and not claimed.end:
        return printed.months in (None, 0, 12)
    return not (claimed.months and printed.months) or claimed.months == printed.months


def in_time(period: Period) -> tuple[int, int]:
    """A key that puts periods in order."""
    return period.fiscal_year, period.quarter


def year_before(period: Period, years: int = 1) -> Period:
    return replace(period, fiscal_year=period.fiscal_year - years, end=None)


def quarter_before(period: Period) -> Period:
    years, index = divmod(period.quarter - 2, 4)
    return Period(period.fiscal_year + years, None, period.months and 3, index + 1)
