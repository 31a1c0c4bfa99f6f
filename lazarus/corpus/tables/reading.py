"""Grids become tables of typed figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from lazarus.corpus.tables.breaks import mend_breaks
from lazarus.corpus.tables.entities import side_by_side
from lazarus.corpus.tables.dates import Wording, is_only_time, read_wording
from lazarus.corpus.tables.drafts import Draft, draft_tables
from lazarus.corpus.tables.fiscal import FiscalCalendar
from lazarus.corpus.tables.grid import Grid, Tagged
from lazarus.corpus.tables.scale import NO_SCALE, Scale, standing_scales
from lazarus.corpus.tables.statements import classify
from lazarus.corpus.tables.timing import Timing
from lazarus.corpus.tables.units import Units
from lazarus.finance.periods import Period
from lazarus.values.facts import Cell, Table
from lazarus.values.filing import Identity, Page


def type_tables(
    grids: Sequence[Grid], pages: Sequence[Page], identity: Identity
) -> tuple[Table, ...]:
    """Read one filing's grids, given in page order. A grid may make no table, or several.

    Nothing is guessed: a table whose scale is not stated has no `scale_note` and its figures as
    printed, and a figure whose period is not stated has none.
    """
    sections = {page.number: page.section for page in pages}
    drafts = draft_tables(mend_breaks(grids, pages))
    classify(drafts, sections, identity)
    headings = (read_wording(heading) for draft in drafts for heading in draft.headings)
    calendar = FiscalCalendar.of(identity, headings)
    standing = standing_scales(pages)
    tables = []
    for draft in (part for whole in drafts for part in side_by_side(whole, identity)):
        scale, units = _units(draft, standing.get(draft.page, NO_SCALE))
        for page, found in groupby(_cells(draft, units, calendar), itemgetter(0)):
            cells = tuple(cell for _, cell in found)
            tables.append(
                Table(
                    page,
                    draft.title,
                    cells,
                    draft.statement,
                    sections.get(page, ""),
                    draft.lead,
                    scale.note,
                    draft.entity,
                )
            )
    return tuple(tables)


def _units(draft: Draft, standing: Scale) -> tuple[Scale, Units]:
    scale = draft.scale
    signed = _prints_currency(draft)
    if not scale.money and (signed or draft.statement):
        scale = scale.over(standing)
    currency = "usd" if draft.statement or signed or scale.money else None
    all_money = draft.statement in ("balance", "cash_flow")
    return scale, Units.of(draft.columns, scale, scale.currency or currency, all_money=all_money)


def _prints_currency(draft: Draft) -> bool:
    return any(
        value.figure.unit not in (None, "percent", "ratio", "days", "count")
        for column in draft.columns
        for value in column.values.values()
    ) or bool(draft.continues and _prints_currency(draft.continues))


def _context(draft: Draft) -> list[Wording]:
    texts = [
        " ".join(draft.corner),
        *(line for line in draft.caption.headlines if _dates_table(line, draft)),
    ]
    found = [read_wording(text) for text in (*texts, draft.lead)]
    if draft.continues:
        found += [
            outer._replace(years=()) if draft.caption.lines else outer
            for outer in _context(draft.continues)[:6]
        ]
    return [wording for wording in found if wording != Wording()]


def _dates_table(line: str, draft: Draft) -> bool:
    return (
        line == draft.title
        or is_only_time(line)
        or (read_wording(line).months is not None and "|" not in line)
    )


def _cells(draft: Draft, units: Units, calendar: FiscalCalendar) -> Iterator[tuple[int, Cell]]:
    months = None
    if draft.statement == "balance":
        months = 0
    elif draft.statement and calendar.current and calendar.current.quarter == 4:
        months = 12
    periods = Timing(calendar, _context(draft), months).periods(draft.columns, draft.labels)
    kinds = [units.of_column(column, draft.labels) for column in draft.columns]
    headings = [column.heading for column in draft.columns]
    for row, (line, (label, parents)) in enumerate(sorted(draft.labels.items())):
        for index, column in enumerate(draft.columns):
            if value := column.values.get(line):
                figure, entry = value
                unit, scale = kinds[index][line]
                cell = Cell(
                    row, index, label, parents, headings[index], figure.number * scale, unit, scale,
                    figure.printed, periods[index][line], entry.box,
                )  # fmt: skip
                yield (
                    draft.pages[line],
                    _as_tagged(cell, entry.tagged, calendar) if entry.tagged else cell,
                )


def _as_tagged(cell: Cell, tagged: Tagged, calendar: FiscalCalendar) -> Cell:
    period: Period | None = (
        calendar.ending(tagged.end, tagged.months) if tagged.end else cell.period
    )
    return replace(
        cell,
        amount=cell.amount / cell.scale * tagged.scale,
        unit=tagged.unit,
        scale=tagged.scale,
        period=period,
        tag=tagged.concept,
    )
