"""How each figure departs from the one reported: adjusted, undiscounted, restated and so on."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.vocabulary import any_of, words
from lazarus.values.aspects import Basis, Origin

_PATTERNS, _ANY, _WORDS = words("basis"), any_of("basis"), words("bases")
_BASES: tuple[Basis, ...] = tuple(basis for basis in get_args(Basis) if basis in _PATTERNS)
#: On a statement, "net of tax" and "excluding depreciation" are part of a line's name.
_ON_STATEMENTS: tuple[Basis, ...] = ("restated", "previously_reported", "pro_forma")


@lru_cache(maxsize=1 << 13)
def _read(text: str) -> tuple[Basis, ...]:
    if not _ANY.search(text):
        return ()
    found = [basis for basis in _BASES if _PATTERNS[basis].search(text)]
    if "constant_currency" in found and "adjusted" in found and "gaap" not in text.lower():
        found.remove("adjusted")
    if "adjusted" in found and "restated" in found and "as adjusted" in text.lower():
        found.remove("restated")
    return tuple(found)


def mark_basis(table: OpenTable, calendar: FiscalCalendar) -> None:
    """Set `basis` on each of the table's cells."""
    for cell in table.cells:
        for basis, origin in _stated(cell):
            if table.kind and (basis not in _ON_STATEMENTS or table.kind == "equity"):
                continue
            if basis != "average" or cell.is_money:
                _add(cell, basis, origin)
    for cell in table.cells if table.draft.entity == "pro forma" else ():
        _add(cell, "pro_forma", "caption")
    _mark_guidance(table, calendar)
    _mark_undiscounted(table)
    _mark_translated(table)


def _mark_guidance(table: OpenTable, calendar: FiscalCalendar) -> None:
    """A figure for a span that has not ended is a forecast, as is an undated "Outlook"."""
    titles = (table.draft.title, *table.draft.corner)
    titled = any("guidance" in _read(text) and "accounting" not in text.lower() for text in titles)
    for cell in (cell for cell in table.cells if not table.kind and not cell.tagged):
        if cell.period is None or calendar.current is None:
            ahead = titled
        else:
            ahead = bool(titled or cell.period.months) and not calendar.has_ended(cell.period)
        if ahead:
            _add(cell, "guidance", "caption" if titled else "heading")


def _add(cell: OpenCell, basis: Basis, origin: Origin) -> None:
    if basis not in cell.basis:
        cell.basis = tuple(sorted((*cell.basis, basis)))
        cell.origins["basis"] = origin


def _stated(cell: OpenCell) -> Iterator[tuple[Basis, Origin]]:
    # A column "as adjusted" is restated for a change of accounting, and a row is management's own.
    own: tuple[Basis, ...] = (
        ("adjusted",) if "as adjusted" in cell.label.lower() else _read(cell.label)
    )
    yield from ((basis, "row") for basis in own)
    for text in (*cell.parents, cell.heading):
        for basis in _read(text):
            # A reconciliation has both kinds of row under one heading.
            mixed = _WORDS["as_reported"].search(text) or _WORDS["as_reported"].search(cell.label)
            if basis != "adjusted" or not mixed:
                yield basis, "heading" if text is cell.heading else "row"


def _mark_undiscounted(table: OpenTable) -> None:
    """The payments above "Less: imputed interest" add up to more than the liability."""
    if table.kind or not any(cell.due for cell in table.cells):
        return
    labels = [row[0].label for row in table.rows]
    less = next((n for n, label in enumerate(labels) if _WORDS["discounting"].search(label)), None)
    if less is not None and any(map(_WORDS["leases"].search, (*labels, *table.captions))):
        for cell in (cell for row in table.rows[:less] for cell in row):
            _add(cell, "undiscounted", "row")


def _mark_translated(table: OpenTable) -> None:
    """A column that gives one period again in dollars, for the reader's convenience."""
    firsts = [next((c for c in column if c.is_money), None) for column in table.columns]
    units = Counter(cell.unit for cell in firsts if cell)
    if len(units) != 2 or units["usd"] * 2 > units.total():
        return
    own = {cell.period for cell in firsts if cell and cell.unit != "usd"}
    for first, column in zip(firsts, table.columns, strict=True):
        if first and first.unit == "usd" and first.period and first.period in own:
            for cell in column:
                if cell.unit.startswith("usd"):
                    _add(cell, "translated", "heading")
