"""A draft's figures, each with its label, unit, scale and period."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.layout.grid import Tagged
from lazarus.corpus.tables.periods.assigning import periods
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.statements.label_amounts import read_asides
from lazarus.corpus.tables.units.assigning import Units
from lazarus.corpus.tables.units.scale import Scale, without_scale
from lazarus.finance.periods import Period
from lazarus.values.facts import Cell


class Paged(NamedTuple):
    page: int
    cell: Cell


def read_cells(
    draft: Draft, scale: Scale, calendar: FiscalCalendar
) -> tuple[list[Paged], list[Paged]]:
    """The figures in its columns, row by row, and those that a statement prints in its labels."""
    units = Units.of(draft, scale)
    times = periods(draft, calendar)
    headings = list(map(without_scale, draft.headings))
    typed = list(units.of_columns(draft.columns))
    cells = []
    for row, (line, (label, parents)) in enumerate(sorted(draft.labels.items())):
        for index, column in enumerate(draft.columns):
            if value := column.values.get(line):
                figure, entry = value
                unit, size = typed[index][line]
                cell = Cell(
                    row, index, label, parents, headings[index], figure.number * size, unit, size,
                    figure.printed, times[index][line], entry.box,
                )  # fmt: skip
                cell = _as_tagged(cell, entry.tagged, calendar) if entry.tagged else cell
                cells.append(Paged(draft.pages[line], cell))
    return cells, list(_in_labels(draft, units, times, headings)) if draft.statement else []


def _as_tagged(cell: Cell, tagged: Tagged, calendar: FiscalCalendar) -> Cell:
    return replace(
        cell,
        amount=cell.amount / cell.scale * tagged.scale,
        unit=tagged.unit,
        scale=tagged.scale,
        period=calendar.ending(tagged.end, tagged.months) if tagged.end else cell.period,
        tag=tagged.concept,
    )


def _in_labels(
    draft: Draft, units: Units, times: Sequence[dict[int, Period | None]], headings: Sequence[str]
) -> Iterator[Paged]:
    rows: dict[tuple[int, str], int] = {}
    for place, item in enumerate(draft.items):
        if not any(map(str.isdigit, item.text)):
            continue
        # A line without figures of its own is dated like the next one that has some.
        line = next((later.line for later in draft.items[place:] if later.line is not None), None)
        columns: dict[Period, int] = {}
        for index, found in enumerate(times):
            period = found.get(line) if line is not None else None
            if draft.statement != "equity" and found and period is None:
                period = next(iter(found.values()))
            if period:
                columns.setdefault(period, index)
        dated = {index: period for period, index in columns.items()}
        above = draft.labels[item.line].parents[-1:] if item.line is not None else ()
        for head, name, kind, figure, column in read_asides(item.text, dated):
            unit, size = units.of_kind(kind, figure)
            row = rows.setdefault((place, name), len(rows))
            heading = headings[column] if draft.statement != "equity" else ""
            cell = Cell(
                row, column, name, (*above, head), heading, figure.number * size, unit, size,
                figure.printed, dated[column], item.box,
            )  # fmt: skip
            yield Paged(item.page, cell)
