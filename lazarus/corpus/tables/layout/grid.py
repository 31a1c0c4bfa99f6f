"""A table as it is laid out, before anything is known of what its figures mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from lazarus.values.facts import Box


@dataclass(frozen=True, slots=True)
class Tagged:
    """What inline XBRL says of a figure. It overrides whatever the headings suggest."""

    concept: str
    #: A power of ten, such as 1_000_000.
    scale: int
    unit: str
    end: date | None = None
    #: 0 for an instant.
    months: int | None = None
    #: Its number before the scale, with the sign that the tag gives it.
    number: Decimal | None = None
    #: Each axis and its member, in words, where the figure is not the whole company's.
    members: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class SourceCell:
    """A cell of a source that knows its own columns, such as an HTML `td`."""

    text: str
    span: int = 1
    #: In points. Only a row's label needs it.
    indent: float = 0.0
    tagged: Tagged | None = None


class GridEntry(NamedTuple):
    """Some text in a row, and how far it reaches: in points on a page, else in columns."""

    text: str
    left: float
    right: float
    box: Box | None = None
    tagged: Tagged | None = None
    #: The reach of the line that is ruled under a heading.
    rule: tuple[float, float] | None = None


class GridRow(NamedTuple):
    entries: tuple[GridEntry, ...]
    indent: float = 0.0
    #: The clear space above the row, in lines. Below zero, it overlaps the row above.
    space: float = 0.0


@dataclass(frozen=True, slots=True)
class Grid:
    """The rows of one table on one page, headings included."""

    page: int
    rows: tuple[GridRow, ...]
    #: The text between the previous table, or the top of the page, and this one.
    #: Each heading or paragraph is a line.
    above: str = ""
    #: Whether the entries were measured on a page, and not counted in columns.
    measured: bool = False


def grid_from_rows(page: int, rows: Sequence[Sequence[str | SourceCell]], above: str = "") -> Grid:
    """Lay out rows of cells. Keep the empty cells in: they hold the others in their columns."""
    laid_out: list[GridRow] = []
    apart = False
    for cells in rows:
        row = _row([SourceCell(cell) if isinstance(cell, str) else cell for cell in cells], apart)
        apart = not row.entries
        if row.entries:
            laid_out.append(row)
    return Grid(page, tuple(laid_out), above)


def _row(cells: Sequence[SourceCell], apart: bool) -> GridRow:
    entries: list[GridEntry] = []
    indent = 0.0
    column = 0
    for cell in cells:
        if text := " ".join(cell.text.split()):
            if not entries:
                indent = cell.indent + _COLUMN_INDENT * column
            entries.append(GridEntry(text, column, column + cell.span, tagged=cell.tagged))
        column += cell.span
    return GridRow(tuple(entries), indent, float(apart))


#: Older filings indent a label by leaving cells empty before it.
_COLUMN_INDENT = 9.0
