"""The period of each figure: from its row, else its column, else what introduces the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from lazarus.corpus.tables.columns import Column
from lazarus.corpus.tables.dates import Wording, is_only_time, read_wording
from lazarus.corpus.tables.fiscal import FiscalCalendar
from lazarus.corpus.tables.labels import Label
from lazarus.corpus.tables.vocabulary import words
from lazarus.finance.periods import Period

_ROWS = words("rows")
_CHANGE = words("columns")["change"]
_SILENT = Wording()


@dataclass(frozen=True, slots=True)
class Timing:
    calendar: FiscalCalendar
    #: What the corner, the title and the lead say, nearest first.
    context: Sequence[Wording]
    #: The length of every period in a statement that gives none, such as 0 in a balance sheet.
    months: int | None = None

    def periods(
        self, columns: Sequence[Column], labels: Mapping[int, Label]
    ) -> list[dict[int, Period | None]]:
        """For each column, the period of each of its figures."""
        rows = {row: _row_wording(label) for row, label in labels.items()}
        headings = [read_wording(column.heading) for column in columns]
        dated_columns = any(heading.years for heading in headings)
        if not dated_columns:
            rows |= self._between_balances(rows, labels)
        marks = {row: _mark(label.text) for row, label in labels.items()}
        found = []
        for column, heading in zip(columns, headings, strict=True):
            compares = len(heading.years) > 1 or (
                dated_columns and not heading.years and bool(_CHANGE.search(column.heading))
            )
            known: dict[tuple[Wording, str], Period | None] = {}
            for key in {(rows[row], marks[row]) for row in column.values}:
                known[key] = None if compares else self._period(*key, heading, dated_columns)
            found.append({row: known[rows[row], marks[row]] for row in column.values})
        return found

    def _period(self, row: Wording, mark: str, heading: Wording, dated: bool) -> Period | None:
        if heading.years and row.years and not (mark and row.month):
            row = _SILENT  # a year in the label is then a maturity or a vintage
        if heading.years and mark and not row.years:
            return self._balance(self._resolve(heading, dated), mark, row)
        period = self._resolve(_fill(row, heading), dated)
        if mark and row.years:
            return period and replace(period, months=0)
        return self._balance(period, mark, row) if mark else period

    def _resolve(self, wording: Wording, dated: bool) -> Period | None:
        for outer in self.context:
            wording = self._within(wording, outer, dated)
        if self.months == 0 or (
            wording.months in (None, 0) and self.months and not wording.to_date
        ):
            wording = wording._replace(months=self.months, to_date=False)
        period = self.calendar.period(wording)
        if period and self.calendar.is_future(period):
            return None if not self.context else self._as_of()
        return period

    def _as_of(self) -> Period | None:
        """When a schedule of future amounts was drawn up, if its lead says."""
        dated = (self.calendar.period(outer) for outer in self.context if outer.day)
        return next((replace(period, months=0) for period in dated if period), None)

    def _within(self, wording: Wording, outer: Wording, dated: bool) -> Wording:
        """Fill in what a heading leaves out from the words around the table."""
        if not wording.years and (dated or wording.month):
            outer = outer._replace(years=outer.years if not dated else ())
        if wording.years and outer.years and not wording.month:
            # "As of January 28, 2023" does not date a column headed by the fiscal year 2022.
            year = wording.years[0]
            period = self.calendar.period(outer._replace(years=(year,)))
            if year not in outer.years or not period or period.fiscal_year != year:
                outer = outer._replace(month=None, day=None)
        if wording.month and outer.month and outer.month != wording.month:
            outer = outer._replace(months=outer.months if outer.months == 0 else None, quarter=None)
        return _fill(wording, outer)

    def _balance(self, period: Period | None, mark: str, row: Wording) -> Period | None:
        """The instant at which a column's period opens or closes."""
        if period is None or self.calendar.anchor is None or (mark == "dated" and not row.month):
            return period
        opening = mark == "opening" or (mark == "dated" and row.day == 1)
        if not opening:
            return replace(period, months=0)
        quarters = (period.months or 3 * period.quarter) // 3
        years, index = divmod(period.quarter - quarters - 1, 4)
        return Period(period.fiscal_year + years, None, 0, index + 1)

    def _between_balances(
        self, rows: Mapping[int, Wording], labels: Mapping[int, Label]
    ) -> dict[int, Wording]:
        """In a roll-forward, date each movement by the balances before and after it."""
        found: dict[int, Wording] = {}
        opened: Period | None = None
        waiting: list[int] = []
        for row in sorted(rows):
            closed = self.calendar.period(rows[row]) if _mark(labels[row].text) else None
            if closed is None or not read_wording(labels[row].text).years:
                waiting += [] if rows[row].years else [row]
                continue
            if opened and (months := _months_between(opened, closed)):
                found |= dict.fromkeys(waiting, rows[row]._replace(months=months))
            opened, waiting = closed, []
        return found


def _months_between(opened: Period, closed: Period) -> int | None:
    if opened.end and closed.end:
        months = round((closed.end - opened.end) / timedelta(days=30.4))
        months = 3 * round(months / 3) if months > 1 else 0
    else:
        months = 12 * (closed.fiscal_year - opened.fiscal_year)
    return months if 0 < months <= 12 else None


def _mark(label: str) -> str:
    """Whether a row is an "opening", a "closing" or a "dated" balance; "" if it is none."""
    wording = read_wording(label)
    if wording.years and wording.month and len(label) < 90 and "due" not in label.lower():
        return (
            "dated"
            if _ROWS["balance"].match(label)
            or (is_only_time(label) and not wording.months)
            or wording.months == 0
            else ""
        )
    if _ROWS["opening"].search(label):
        return "opening"
    if _ROWS["closing"].search(label):
        return "closing"
    return "dated" if (wording.month or wording.years) and _ROWS["balance"].match(label) else ""


def _row_wording(label: Label) -> Wording:
    dates_itself = is_only_time(label.text) or _mark(label.text)
    wording = read_wording(label.text) if dates_itself else _SILENT
    for parent in reversed(label.parents):
        outer = read_wording(parent)
        if is_only_time(parent) or (outer.day and outer.year and "due" not in parent.lower()):
            wording = _fill(wording, outer)
    return wording


def _fill(wording: Wording, outer: Wording) -> Wording:
    if wording == _SILENT:
        return outer
    dated = wording if wording.month else outer
    lasts = wording if wording.months is not None or wording.to_date else outer
    return Wording(
        wording.years or outer.years,
        dated.month,
        dated.day,
        lasts.months,
        wording.quarter or (outer.quarter if lasts.months in (None, 0, 3) else None),
        lasts.to_date,
    )
