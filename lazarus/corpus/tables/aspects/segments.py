"""Tables of one segment that do not say so, since its name heads the pages around them."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from lazarus.corpus.tables.aspects.members import Parts
from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.vocabulary import words
from lazarus.values.filing import Page

_HEADLINE = words("members")["headline"]
#: How many pages back a segment's name may stand.
_REACH = 4
_LONGEST_HEADING = 70


def mark_segments(tables: Sequence[OpenTable], pages: Sequence[Page], parts: Parts) -> None:
    """Revenue or income that differs from the statements' is not the whole company's.

    Its table takes the nearest heading that names a part. Without one, its members are unknown.
    """
    stated: dict[tuple[object, ...], set[Decimal]] = defaultdict(set)
    for cell in (cell for table in tables if table.statement for cell in _headlines(table)):
        stated[_key(cell)].add(abs(cell.amount))
    texts = {page.number: page.text for page in pages}
    for table in (table for table in tables if not table.kind and not table.draft.entity):
        compared = [c for c in _headlines(table) if not c.tagged and _key(c) in stated]
        differing = [cell for cell in compared if not _is_among(cell, stated[_key(cell)])]
        name = _heading_over(table, texts, parts) if differing and differing == compared else ()
        for cell in table.cells if name else differing:
            cell.members = (*name, *(cell.members or ())) if name else None
            cell.origins["members"] = "note" if name else None


def _headlines(table: OpenTable) -> list[OpenCell]:
    return [
        cell
        for row in table.rows
        if _HEADLINE.search(row[0].label)
        for cell in row
        if cell.is_money and cell.period and cell.measure == "level"
        if cell.members == () and not cell.basis
    ]


def _key(cell: OpenCell) -> tuple[object, ...]:
    """The line, however it is spelt, and the period."""
    assert cell.period
    label = cell.label.lower()
    line = next((word for word in ("assets", "gross", "operating i") if word in label), "")
    line = line or ("revenue" if "revenue" in label or "sales" in label else label[:3])
    return line, cell.period.fiscal_year, cell.period.quarter, cell.period.months


def _is_among(cell: OpenCell, amounts: set[Decimal]) -> bool:
    """To within rounding, since a discussion may print millions where the statements do not."""
    return any(abs(abs(cell.amount) - amount) <= cell.scale for amount in amounts)


def _heading_over(table: OpenTable, texts: dict[int, str], parts: Parts) -> tuple[str, ...]:
    page, first = table.draft.page, table.cells[0]
    lines = texts[page].split("\n")
    start = next((n for n, s in enumerate(lines) if first.printed in s and "  " in s), 0)
    earlier = [line for n in range(page - _REACH, page) for line in texts.get(n, "").split("\n")]
    headings = (line for line in reversed(earlier + lines[:start]) if len(line) < _LONGEST_HEADING)
    return next(filter(None, (parts.headed_by(line) for line in headings if "  " not in line)), ())
