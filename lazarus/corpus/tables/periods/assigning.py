"""The period of each figure: from its row, else its column, else what introduces the table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lazarus.corpus.tables.aspects.measures import is_change_column
from lazarus.corpus.tables.layout.captions import introduces, is_sentence
from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.layout.labels import Label
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.periods.headings import (
    SILENT,
    TimeWording,
    is_only_time,
    read_wording,
    undated,
)
from lazarus.corpus.tables.periods.roll_forwards import Mark, between_balances, mark_of, movements
from lazarus.corpus.tables.vocabulary import says, words
from lazarus.finance.periods import Period
from lazarus.values.aspects import Origin

_FUTURE = re.compile(r"\b(?:due|matur|expir|payable|through|remain)", re.IGNORECASE)
#: A year that is part of a name.
_NAMED_FOR_YEAR = re.compile(r"(?<!, )\b\d{4}(?= (?:[A-Z][\w-]+ ){0,4}(?:Plan|Notes|Program)\b)")
#: In words. A longer line that mentions a quarter is a remark, and no heading.
_LONGEST_DATING = 14
_COLUMNS, _ROWS = words("columns"), words("rows")
#: A year that stands alone, unlike those of "2027 Notes" and "Notes due 2027".
_FALLS_DUE = re.compile(
    r"(?:^|\b(?:fiscal|years?|in|of|period|maturity|dates?|due|\d\d?,|fy) ?)"
    r"\d{4}(?: ?\(.*)?$(?<!notes due \d{4})",
    re.IGNORECASE,
)


class CellPeriod(NamedTuple):
    period: Period | None
    origin: Origin | None
    #: The year in which the amount falls due.
    due: int | None = None


def periods(draft: Draft, calendar: FiscalCalendar) -> list[dict[int, CellPeriod]]:
    """For each column, the period of each of its figures, by its line."""
    headings = _headings(draft)
    dated = any(heading.years for heading in headings)
    timing = _Timing(calendar, _context(draft), _usual_length(draft, calendar), dated)
    if as_of := timing.schedule_date(draft, headings):
        return [
            {
                row: CellPeriod(
                    as_of, "caption", _due(as_of, draft.labels[row].text, *column.tiers[-1:])
                )
                for row in column.values
            }
            for column in draft.columns
        ]
    marks = {row: mark_of(label.text) for row, label in draft.labels.items()}
    rows = {row: _row_wording(label, marks[row]) for row, label in draft.labels.items()}
    if not dated:
        rows |= _spans_in_labels(draft, rows)
        rows |= between_balances(rows, marks, calendar)
    marks |= dict.fromkeys(movements(marks), "movement")
    found = []
    for column, heading in zip(draft.columns, headings, strict=True):
        # A change from one period to another belongs to neither.
        changes = dated and not heading.years and _COLUMNS["change"].search(column.heading)
        compares = changes or len(heading.years) > 1
        # A roll-forward may run across the page, from "Balance at beginning of year".
        across = mark_of(column.heading) if _ROWS["balance"].match(column.heading) else ""
        keys = {
            row: (SILENT if across and heading.years else rows[row], across or marks[row])
            for row in column.values
        }
        known = {
            key: None if compares else timing.period(*key, heading) for key in {*keys.values()}
        }
        if _COLUMNS["remaining"].search(column.heading):
            known = {key: _at_close(period, calendar) for key, period in known.items()}
        found.append(
            {
                row: _dating(known[key], heading, key[0], draft.labels[row].text)
                for row, key in keys.items()
            }
        )
    return found


def _at_close(period: Period | None, calendar: FiscalCalendar) -> Period | None:
    """What is left after the report's last month is its closing balance."""
    is_last = period and period.end and calendar.current and period.end == calendar.current.end
    return replace(period, months=0) if period and is_last else period


def _dating(
    period: Period | None, heading: TimeWording, row: TimeWording, label: str
) -> CellPeriod:
    if period is None:
        return CellPeriod(None, None)
    if not heading.years:
        return CellPeriod(period, "row" if row.years else "caption")
    due = _due(period, label) if (label[:1].isdigit() or row.years) and not mark_of(label) else None
    return CellPeriod(replace(period, months=0) if due else period, "heading", due)


def _due(as_of: Period, *texts: str) -> int | None:
    """The year that a row or a column of a schedule stands for, if it is still to end."""
    for text in texts:
        year = read_wording(text).year if _FALLS_DUE.search(text) else None
        if year and year >= as_of.fiscal_year + (as_of.quarter == 4):
            return None if _COLUMNS["thereafter"].search(text) else year
    return None


def _headings(draft: Draft) -> list[TimeWording]:
    """In "2024 | Rate | 2023 | Rate", each rate is of the year to its left."""
    texts = draft.headings
    found = [read_wording(text) for text in texts]
    paired = len(set(texts[1::2])) == 1 and len(texts) % 2 == 0 and len(texts) > 2
    half_dated = paired and all(w.year for w in found[::2]) and not found[1].years
    if half_dated and not _COLUMNS["change"].search(texts[1]):
        found[1::2] = found[::2]
    compares = [is_change_column(text) for text in texts]
    if all(len(wording.years) > 1 for wording in found) and not any(compares):
        # "Three months ended March 31, 2024 and 2023" leaves the dating to the rows.
        return [SILENT] * len(found) if len(set(found)) == 1 else found
    if len(years := {year for wording in found for year in wording.years}) == 1:
        # In "First quarter | ... | Year 2020", the last column dates the others.
        found = [w._replace(years=(*years,)) if w.quarter else w for w in found]
    # An undated "Fair value" beside a dated one is of another day, whose heading missed it.
    dated = {undated(text) for text, wording in zip(texts, found, strict=True) if wording.years}
    return [
        wording
        if wording != SILENT or compares[index] or undated(texts[index]) in dated
        else _of_neighbours(found, index)
        for index, wording in enumerate(found)
    ]


def _of_neighbours(headings: Sequence[TimeWording], index: int) -> TimeWording:
    """The time of an undated column: the one day that those around it give, or the span between.

    "Level 1" stands beside "Fair value at December 31, 2023", and "Additions" between two balances.
    """
    before = next((heading for heading in reversed(headings[:index]) if heading.years), None)
    after = next((heading for heading in headings[index:] if heading.years), None)
    if before and after and before != after:
        return after._replace(months=12) if _a_year_apart(before, after) else SILENT
    known = before or after or SILENT
    alone = (before and after) or len({heading for heading in headings if heading.years}) == 1
    return known if alone and known.year and known.day else SILENT


def _a_year_apart(first: TimeWording, last: TimeWording) -> bool:
    if not (first.year and first.month and first.day and last.year and last.month and last.day):
        return False
    months = 12 * (last.year - first.year) + last.month - first.month + (last.day - first.day) / 30
    return not first.months and not last.months and round(months) == 12


def _spans_in_labels(draft: Draft, rows: Mapping[int, TimeWording]) -> dict[int, TimeWording]:
    """The rows that say their own span, as "Charges in the second quarter of 2020" does."""
    said = {row: read_wording(draft.labels[row].text) for row in rows if rows[row] == SILENT}
    return {
        row: wording
        for row, wording in said.items()
        if wording.year and wording.months and not _FUTURE.search(draft.labels[row].text)
    }


def _usual_length(draft: Draft, calendar: FiscalCalendar) -> int | None:
    if draft.statement == "balance":
        return 0
    return 12 if draft.statement and calendar.annual else None


def _context(draft: Draft) -> list[TimeWording]:
    """What the corner, the title and the lead say of time, nearest first."""
    dating = [line for line in draft.caption.headlines if _dates_table(line, draft)]
    found = [read_wording(text) for text in (" ".join(draft.corner), *dating)]
    # A paragraph that merely comes before the table may be about any time.
    if introduces(draft.lead) or not is_sentence(draft.lead):
        lead = read_wording(_NAMED_FOR_YEAR.sub("", draft.lead))
        found += [lead] if introduces(draft.lead) or lead.years or _is_dating(draft.lead) else []
    if draft.shares_lead and draft.continues:
        # Under a sub-heading of its own, it may be another year's table.
        anew = draft.has_header or draft.caption.lines
        found += [o._replace(years=()) if anew else o for o in _context(draft.continues)[:6]]
    return [wording for wording in found if wording != SILENT]


def _row_texts(draft: Draft) -> set[str]:
    return {text for label in draft.labels.values() for text in (label.text, *label.parents)}


def _dates_table(line: str, draft: Draft) -> bool:
    lasts = read_wording(line).months is not None and "|" not in line
    return is_only_time(line) or ((line == draft.title or lasts) and _is_dating(line))


def _is_dating(line: str) -> bool:
    return (
        line.count(" ") < _LONGEST_DATING or "ended" in line.lower() or any(map(str.isdigit, line))
    )


def _row_wording(label: Label, mark: Mark) -> TimeWording:
    if any(map(_ROWS["vintage"].search, label.parents)):
        mark, label = "", label._replace(text="")
    wording = read_wording(label.text) if mark or is_only_time(label.text) else SILENT
    for parent in reversed(label.parents):
        outer = read_wording(parent)
        dated = outer.day and outer.year and "due" not in parent.lower()
        if is_only_time(parent) or dated or (outer.year and says("measures", "bridge", parent)):
            wording = wording.filled(outer)
    return wording


@dataclass(frozen=True, slots=True)
class _Timing:
    calendar: FiscalCalendar
    context: Sequence[TimeWording]
    #: The length of every period in a statement that gives none, such as 0 in a balance sheet.
    months: int | None
    #: Whether any column's heading gives a year.
    dated: bool

    def schedule_date(self, draft: Draft, headings: Sequence[TimeWording]) -> Period | None:
        """When the table was drawn up, if it is a schedule of amounts that fall due in future."""
        current = self.calendar.current
        if draft.statement or current is None or not self.calendar.periodic:
            return None
        texts = [label.text for label in draft.labels.values()]
        in_rows = self._looks_ahead(texts, current)
        lowest = [column.tiers[-1] for column in draft.columns if column.tiers]
        named = any(map(_COLUMNS["schedule"].search, draft.headings))
        named = named and not self._has_past([*headings, *map(read_wording, _row_texts(draft))])
        in_columns = self._looks_ahead(draft.headings, current) or self._looks_ahead(
            lowest, current
        )
        if not (named or in_columns or (in_rows and not self.dated)):
            return None
        stated = (self.calendar.period(outer) for outer in self.context if outer.day)
        past = (period for period in stated if period and not self.calendar.is_future(period))
        return replace(next(past, current), months=0)

    def _has_past(self, headings: Sequence[TimeWording]) -> bool:
        periods = (self.calendar.period(heading) for heading in headings)
        return any(period and not self.calendar.is_future(period) for period in periods)

    def _looks_ahead(self, texts: Sequence[str], current: Period) -> bool:
        years = [
            read_wording(text).years for text in texts if text[:4].isdigit() or is_only_time(text)
        ]
        ahead = sum(min(found) > current.fiscal_year for found in years if found)
        return ahead + any(map(_COLUMNS["thereafter"].search, texts)) > max(1, len(years) / 2)

    def period(self, row: TimeWording, mark: Mark, heading: TimeWording) -> Period | None:
        if heading.years and row.years and not (mark and row.month):
            row = SILENT  # a year in the label is then a maturity or a vintage
        if row.year and not row.month and heading.day and not heading.years and not mark:
            return self._in_fiscal_year(heading, row.year)
        by_column = heading.years and mark and not row.years
        period = self._resolve(heading if by_column else row.filled(heading))
        if period is None or not mark:
            return period
        if mark == "movement":
            whole_year = not period.months and self.calendar.annual and period.quarter == 4
            return replace(period, months=12) if whole_year and self.months is None else period
        named = row.years and (row.month or mark != "opening")
        return replace(period, months=0) if named else self._balance(period, mark, row)

    def _in_fiscal_year(self, heading: TimeWording, year: int) -> Period | None:
        """ "September 30" over the rows of "Fiscal Year 2015" may be a day of 2014."""
        days = (self._resolve(heading._replace(years=(y,))) for y in (year, year - 1, year + 1))
        return next((period for period in days if period and period.fiscal_year == year), None)

    def _resolve(self, wording: TimeWording) -> Period | None:
        for outer in self.context:
            wording = self._within(wording, outer)
        unsaid = wording.months in (None, 0) and not wording.to_date and not wording.quarter
        if self.months == 0 or (self.months and unsaid):
            wording = wording._replace(months=self.months, to_date=False)
        period = self.calendar.period(wording)
        if period and period.months == 3 and (wording.quarter or 4) < period.quarter == 4:
            # "Third Quarter" stands under "Year Ended December 31", which only names its year.
            period = Period(period.fiscal_year, None, 3, wording.quarter or 4)
        return None if period is None or self.calendar.is_future(period) else period

    def _within(self, wording: TimeWording, outer: TimeWording) -> TimeWording:
        """Fill in what a heading leaves out from the words around the table."""
        if self.dated and not wording.years:
            outer = outer._replace(years=())
        if wording.years and outer.years and not wording.month:
            # "As of January 28, 2023" does not date a column headed by the fiscal year 2022.
            year = wording.years[0]
            period = self.calendar.period(outer._replace(years=(year,)))
            if year not in outer.years or not period or not self._closes_year(period, year):
                outer = outer._replace(month=None, day=None)
        if wording.month and outer.month and outer.month != wording.month:
            outer = outer._replace(months=outer.months if outer.months == 0 else None, quarter=None)
        return wording.filled(outer)

    def _closes_year(self, period: Period, year: int) -> bool:
        current = self.calendar.current
        return period.fiscal_year == year and (
            not current or period.quarter in (4, current.quarter)
        )

    def _balance(self, period: Period, mark: Mark, row: TimeWording) -> Period:
        """The instant at which a column's period opens or closes."""
        if self.calendar.anchor is None:
            return period
        if mark == "dated" and not row.month:
            return replace(period, months=0) if period.end else period
        opening = mark == "opening" or (mark == "dated" and row.day == 1)
        if not opening:
            return replace(period, months=0)
        quarters = (period.months or 3 * period.quarter) // 3
        years, index = divmod(period.quarter - quarters - 1, 4)
        return Period(period.fiscal_year + years, None, 0, index + 1)
