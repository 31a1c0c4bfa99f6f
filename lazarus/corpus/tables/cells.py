"""A draft's figures, each with its label, unit, scale and period."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.layout.grid import Tagged
from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.periods.assigning import CellPeriod, periods
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.statements.label_amounts import read_asides, read_coupon
from lazarus.corpus.tables.units.assigning import Units
from lazarus.corpus.tables.units.printed_figure import PrintedFigure
from lazarus.corpus.tables.units.scale import Scale, is_only_scale, without_scale
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of

_CENTS_A_SHARE = re.compile(r"(?i)\b(?:eps|per share)\b[^|]{0,30}\bcents\b|\bcents per share")


def read_cells(
    draft: Draft, scale: Scale, calendar: FiscalCalendar, currency: str
) -> Iterator[OpenTable]:
    """The figures in its columns, row by row; then those that it prints inside its labels."""
    units = Units.of(draft, scale, currency)
    times = periods(draft, calendar)
    headings = list(map(without_scale, draft.headings))
    typed = list(units.of_columns(draft.columns))
    cells = []
    for row, (line, (label, parents)) in enumerate(sorted(draft.labels.items())):
        parents = tuple(parent for parent in parents if not is_only_scale(parent))
        for index, column in enumerate(draft.columns):
            if value := column.values.get(line):
                figure, entry, high = value
                unit, size, unit_origin, scale_origin = typed[index][line]
                period, period_origin, due = times[index][line]
                cell = OpenCell(
                    draft.pages[line], row, index, label, parents, headings[index],
                    figure.number * size, unit, size, figure.printed, period, entry.box,
                    {"period": period_origin, "unit": unit_origin, "scale": scale_origin}, due=due,
                )  # fmt: skip
                if line in column.labels:
                    cell.label, cell.row = column.labels[line], row + index * len(draft.labels)
                if entry.tagged:
                    _apply_tag(cell, entry.tagged, calendar)
                elif _CENTS_A_SHARE.search(f"{cell.label} | {cell.heading}"):
                    _from_cents(cell, figure)
                cells += _range(cell, high) if high else [cell]
    yield OpenTable(draft, cells, scale.note, draft.statement)
    asides = (
        _in_labels(draft, units, times, headings) if draft.statement else _coupons(draft, times)
    )
    yield OpenTable(draft, list(asides), scale.note, None)


def _range(low: OpenCell, high: PrintedFigure) -> list[OpenCell]:
    """A range is two cells in one place."""
    low.measure, low.origins["measure"] = "low", "figure"
    amount, origins = high.number * low.scale, dict(low.origins)
    return [low, replace(low, amount=amount, printed=high.printed, measure="high", origins=origins)]


def _from_cents(cell: OpenCell, figure: PrintedFigure) -> None:
    if (currency := currency_of(cell.unit)) and not figure.currency:
        cell.amount, cell.unit, cell.scale = figure.number / 100, f"{currency}_per_share", 1


def _apply_tag(cell: OpenCell, tagged: Tagged, calendar: FiscalCalendar) -> None:
    number = cell.amount / cell.scale
    if tagged.number is not None:
        number = tagged.number.copy_sign(number)
    cell.amount, cell.unit, cell.scale = number * tagged.scale, tagged.unit, tagged.scale
    cell.tagged = tagged
    cell.origins.update(unit="tag", scale="tag")
    if tagged.end:
        cell.period = calendar.ending(tagged.end, tagged.months)
        cell.origins["period"] = "tag"


def _in_labels(
    draft: Draft, units: Units, times: Sequence[dict[int, CellPeriod]], headings: Sequence[str]
) -> Iterator[OpenCell]:
    rows: dict[tuple[int, str], int] = {}
    for place, item in enumerate(draft.items):
        if not any(map(str.isdigit, item.text)):
            continue
        # A line without figures of its own is dated like the next one that has some.
        line = next((later.line for later in draft.items[place:] if later.line is not None), None)
        columns: dict[Period, int] = {}
        for index, found in enumerate(times):
            period = found[line].period if line in found else None
            if draft.statement != "equity" and found and period is None:
                period = next(iter(found.values())).period
            if period:
                columns.setdefault(period, index)
        dated = {index: period for period, index in columns.items()}
        above = draft.labels[item.line].parents[-1:] if item.line is not None else ()
        for head, name, kind, figure, column in read_asides(item.text, dated):
            unit, size, unit_origin, scale_origin = units.of_kind(kind, figure)
            row = rows.setdefault((place, name), len(rows))
            heading = headings[column] if draft.statement != "equity" else ""
            yield OpenCell(
                item.page, row, column, name, (*above, head), heading, figure.number * size, unit,
                size, figure.printed, dated[column], item.box,
                {"period": "heading", "unit": unit_origin, "scale": scale_origin},
            )  # fmt: skip


def _coupons(draft: Draft, times: Sequence[dict[int, CellPeriod]]) -> Iterator[OpenCell]:
    """The rate in each label such as "3.20% Notes due 2026", as of the table's latest date."""
    named = ((item, read_coupon(item.text)) for item in draft.items if "%" in item.text)
    for row, (item, rate) in enumerate(named):
        dated = [p for found in times if item.line in found and (p := found[item.line].period)]
        if rate and dated:
            latest = max(dated, key=lambda period: (period.fiscal_year, period.quarter))
            yield OpenCell(
                item.page, row, 0, "Stated interest rate", (item.text,), "", rate.number, "percent",
                1, rate.printed, replace(latest, months=0), item.box,
                {"period": "heading", "unit": "figure", "scale": "figure"},
            )  # fmt: skip
