"""The period of a column of changes: the later of the two that it compares.

It is given one only if it compares with a year before, or the table has no third period. A change
from the quarter before must not pass for the usual one.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import permutations

from lazarus.corpus.tables.aspects.measures import is_change_column
from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.periods.headings import read_wording
from lazarus.finance.periods import Period

_Column = Sequence[OpenCell]
#: How many of a column's figures are recomputed to find which columns it compares.
_SAMPLE = 6
#: And among how many of its neighbours they are looked for.
_NEAREST = 12
_AGAINST = re.compile(r"\b(?:vs|versus|from|compared|over)\b", re.IGNORECASE)


def date_changes(table: OpenTable, calendar: FiscalCalendar) -> None:
    changes = [column for column in table.columns if not table.kind and _holds_changes(column)]
    levels = [c for c in table.columns if c[0].period and not is_change_column(c[0].heading)]
    for column in changes:
        heading = column[0].heading
        later = _by_arithmetic(column, levels) or _by_years(heading, levels)
        later = later or _by_place(column, levels)
        # The year in "Change vs. 2023" is the earlier one, so the column cannot keep it.
        if not later and column[0].period and not _AGAINST.search(heading):
            continue
        by_row = {cell.row: cell.period for cell in later or ()}
        usual = later[0].period if later else None if levels else _stated(column, table, calendar)
        for cell in (cell for cell in column if not cell.tagged):
            cell.period = by_row.get(cell.row, usual)
            cell.origins["period"] = "heading" if cell.period else None


def _holds_changes(column: _Column) -> bool:
    """By its heading or, if it has no date, by all of its rows."""
    by_rows = all(not cell.period and cell.measure in ("change", "growth") for cell in column)
    return by_rows or is_change_column(column[0].heading)


def _later_year(text: str) -> int | None:
    """2024 for "2024 versus 2023"."""
    years = read_wording(text).years
    return max(years) if len(years) == 2 and abs(years[0] - years[1]) == 1 else None


def _by_years(heading: str, levels: Sequence[_Column]) -> _Column | None:
    year = _later_year(heading)
    named = [c for c in levels if year and read_wording(c[0].heading).year == year]
    return named[0] if len({c[0].period for c in named}) == 1 else None


def _is_usual(later: Period | None, earlier: Period | None, levels: Sequence[_Column]) -> bool:
    if later is None or earlier is None or later.months != earlier.months:
        return False
    if (later.fiscal_year - 1, later.quarter) == (earlier.fiscal_year, earlier.quarter):
        return True
    in_order = (later.fiscal_year, later.quarter) > (earlier.fiscal_year, earlier.quarter)
    return in_order and not later.months and len({c[0].period for c in levels}) == 2


def _by_arithmetic(column: _Column, levels: Sequence[_Column]) -> _Column | None:
    """The later of the two columns whose differences it prints."""
    sample = [cell for cell in column if cell.amount][:_SAMPLE]
    levels = sorted(levels, key=lambda level: abs(level[0].column - column[0].column))[:_NEAREST]
    amounts = [{cell.row: cell.amount for cell in level} for level in levels]
    scores = {
        (later, earlier): sum(_follows(cell, amounts[later], amounts[earlier]) for cell in sample)
        for later, earlier in permutations(range(len(levels)), 2)
        if _is_usual(levels[later][0].period, levels[earlier][0].period, levels)
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return levels[best[0]] if best and 3 * scores[best] > 2 * len(sample) else None


def _follows(cell: OpenCell, later: dict[int, Decimal], earlier: dict[int, Decimal]) -> bool:
    if cell.row not in later or not earlier.get(cell.row):
        return False
    change = later[cell.row] - earlier[cell.row]
    change = 100 * change / earlier[cell.row] if cell.measure == "growth" else change
    last_digit = Decimal(cell.scale).scaleb(-len(cell.printed.partition(".")[2].rstrip(" %)")))
    return abs(abs(change) - abs(cell.amount)) <= last_digit


def _by_place(column: _Column, levels: Sequence[_Column]) -> _Column | None:
    """The later of two periods just before it, as for a change at constant currency."""
    months = read_wording(column[0].heading).months
    rivals = {
        period: level
        for level in levels
        if (period := level[0].period) and level[0].column < column[0].column
        if months in (None, period.months)
    }
    if len(rivals) != 2:
        return None
    pairs = permutations(rivals, 2)
    return next((rivals[one] for one, other in pairs if _is_usual(one, other, levels)), None)


def _stated(column: _Column, table: OpenTable, calendar: FiscalCalendar) -> Period | None:
    """In a table of changes alone, the later year of "2024 versus 2023"."""
    for text in (column[0].heading, *table.captions):
        if year := _later_year(text):
            period = calendar.period(read_wording(text)._replace(years=(year,)))
            return period if period and not calendar.is_future(period) else None
    return None
