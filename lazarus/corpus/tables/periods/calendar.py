"""A company's own fiscal calendar, worked out from one filing."""

from calendar import monthrange
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from lazarus.corpus.tables.periods.headings import QUARTER_DAYS, TimeWording
from lazarus.finance.periods import Period
from lazarus.values.filing import Identity

#: How far past its nominal end a quarter of 12, 14 or 16 weeks may run, in quarters.
_DRIFT = 0.3


@dataclass(frozen=True, slots=True)
class FiscalCalendar:
    #: About when one fiscal year ends, and that year's name. None if the filing does not say.
    anchor: tuple[date, int] | None = None
    #: The period that the filing reports on.
    current: Period | None = None
    #: Whether the filing is an annual or a quarterly report, which holds no forecasts.
    periodic: bool = False
    #: The last day of the last year under an earlier calendar, if the company changed its year end.
    former_end: date | None = None

    @classmethod
    def of(cls, identity: Identity, headings: Iterable[TimeWording] = ()) -> "FiscalCalendar":
        """From the filing's identity or, failing that, its "year ended" column headings."""
        end, year, quarter = identity.period_end, identity.fiscal_year, identity.fiscal_quarter or 4
        # The date of an 8-K is that of an event, and ends no period.
        if end and year and not (identity.form or "").startswith("8-K"):
            year_end = end + timedelta(days=round((4 - quarter) * QUARTER_DAYS))
            periodic = identity.form != "earnings release"
            former = identity.period_start and identity.period_start - timedelta(days=1)
            return cls((year_end, year), Period(year, end, None, quarter), periodic, former)
        ends = Counter(
            day + timedelta(days=round((12 - wording.months) / 3 * QUARTER_DAYS))
            for wording in headings
            if wording.months in (6, 9, 12) and wording.months and (day := _date(wording))
        )
        if not ends:
            return cls()
        year_end = ends.most_common(1)[0][0]
        return cls((year_end, _usual_name(year_end)))

    def with_former_years(self, headings: Iterable[TimeWording]) -> "FiscalCalendar":
        """This calendar, knowing of a change of year end that these "year ended" headings show."""
        ends = (day for wording in headings if wording.months == 12 and (day := _date(wording)))
        former = [end for end in ends if self.annual and self.ending(end, 12).quarter != 4]
        return replace(self, former_end=max(former, default=self.former_end))

    def period(self, wording: TimeWording) -> Period | None:
        """The period that the words name, or None if they do not settle even its year."""
        if wording.year is None:
            return None
        if end := _date(wording):
            period = self.ending(end, wording.months, wording.quarter)
            period = period if wording.day else Period(period.fiscal_year, None, *_rest(period))
        else:
            period = self._named(wording.year, wording)
        if wording.to_date:
            return Period(period.fiscal_year, period.end, 3 * period.quarter, period.quarter)
        return period

    def ending(self, end: date, months: int | None, quarter: int | None = None) -> Period:
        if self.anchor is None:
            by_length = {3: ((end - timedelta(days=10)).month + 2) // 3, 6: 2, 9: 3}
            return Period(_usual_name(end), end, months, quarter or by_length.get(months or 0, 4))
        year_end, name = self.anchor
        if self.former_end and end <= self.former_end + timedelta(days=1):
            year_end, name = self.former_end, _usual_name(self.former_end)
        drift = 0.05 if months and months % 3 else _DRIFT  # a stub ends within its quarter
        quarters = -int((drift - (end - year_end).days / QUARTER_DAYS) // 1)
        years, index = divmod(quarters - 1, 4)
        return Period(name + years + 1, end, months, index + 1)

    def containing(self, day: date) -> Period:
        """The day as an instant of the quarter that it falls in."""
        return replace(self.ending(day, months=1), months=0)

    def _named(self, year: int, wording: TimeWording) -> Period:
        current = self.current
        if wording.quarter:
            quarter = wording.quarter
        elif wording.months in (6, 9, 12) and wording.months:
            quarter = wording.months // 3
        else:
            quarter = current.quarter if current else 4
        same = current and (current.fiscal_year, current.quarter) == (year, quarter)
        return Period(year, current.end if current and same else None, wording.months, quarter)

    def is_future(self, period: Period) -> bool:
        """Whether a heading such as "2027" gives a maturity or a forecast."""
        current = self.current
        if current is None or (period.end and not self.periodic):
            return False
        if period.end and current.end:
            # Events after the period, such as a dividend, are dated within a few months.
            return period.end > current.end + timedelta(days=QUARTER_DAYS)
        return period.fiscal_year > current.fiscal_year

    def after_close(self, period: Period | None) -> Period | None:
        """Move a day just after the filing's period into the next quarter, where it belongs."""
        current = self.current
        if not (period and period.end and current and current.end and period.end > current.end):
            return period
        years, index = divmod(current.quarter, 4)
        return Period(current.fiscal_year + years, period.end, period.months, index + 1)

    def has_ended(self, period: Period) -> bool:
        current = self.current
        return not current or (period.fiscal_year, period.quarter) <= (
            current.fiscal_year,
            current.quarter,
        )

    @property
    def annual(self) -> bool:
        return self.current is not None and self.current.quarter == 4


def _rest(period: Period) -> tuple[int | None, int]:
    return period.months, period.quarter


def _date(wording: TimeWording) -> date | None:
    year, month = wording.year, wording.month
    if year is None or month is None or not 1 <= month <= 12:
        return None
    last = monthrange(year, month)[1]
    return date(year, month, min(wording.day or last, last))


def _usual_name(end: date) -> int:
    """A 53-week year that ends in the first days of January is named for the year before."""
    return (end - timedelta(days=7)).year
