"""The scale of share counts, checked by arithmetic.

Scale notes are least exact about shares: "($ in millions, except per share)" stands over counts in
millions as well as over counts in ones. But earnings over earnings per share is the true count.
"""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from statistics import median_high

from lazarus.corpus.tables.units.cues import cues
from lazarus.corpus.tables.vocabulary import words
from lazarus.values.facts import Cell, Table

_ROWS = words("rows")
_SCALES = (1, 10**3, 10**6, 10**9)
#: Scales lie a thousandfold apart, so a count may be this many times off and still tell its own.
_LEEWAY = 6


def rescale_shares(tables: Sequence[Table]) -> list[Table]:
    count = _implied_count([c for t in tables if t.statement == "income" for c in t.cells])
    return [_rescaled(table, count) if count else table for table in tables]


def _implied_count(cells: Sequence[Cell]) -> Decimal | None:
    """About how many shares there are, from the columns of the income statement."""
    earnings: dict[str, Decimal] = {}
    each: dict[str, Decimal] = {}
    for cell in cells:
        if cell.unit.endswith("_per_share") and "dividend" not in _words(cell).lower():
            each[cell.heading] = max(each.get(cell.heading, Decimal(0)), abs(cell.amount))
        elif cell.unit not in ("count", "percent") and _ROWS["earnings"].match(cell.label):
            earnings[cell.heading] = max(earnings.get(cell.heading, Decimal(0)), abs(cell.amount))
    counts = [earnings[key] / each[key] for key in each if each[key] and earnings.get(key)]
    return median_high(counts) if counts else None


def _words(cell: Cell) -> str:
    return " ".join((*cell.parents[-1:], cell.label))


def _rescaled(table: Table, count: Decimal) -> Table:
    shares = [
        cell for cell in table.cells if cell.unit == "count" and not cell.tag and _of_shares(cell)
    ]
    issued = (cell for cell in shares if "authorized" not in cell.label)
    largest = max(issued, key=lambda cell: abs(cell.amount), default=None)
    if largest is None or not largest.amount:
        return table
    number = abs(largest.amount) / largest.scale
    scale = max((size for size in _SCALES if number * size < count * _LEEWAY), default=1)
    # A count that seems too small may be of options, and right; one that is too large never is.
    whole = table.statement or _ROWS["all_shares"].search(f"{_words(largest)} {largest.heading}")
    fits = whole and number * scale > count / _LEEWAY
    if scale == largest.scale or (scale > largest.scale and not fits):
        return table
    wrong = {
        id(cell)
        for cell in shares
        if cell.scale == largest.scale and not cell.printed[-1].isalpha()
    }
    cells = (
        replace(cell, amount=cell.amount / cell.scale * scale, scale=scale)
        if id(cell) in wrong
        else cell
        for cell in table.cells
    )
    return replace(table, cells=tuple(cells))


def _of_shares(cell: Cell) -> bool:
    found = cues(cell.label) | cues(cell.heading) | cues(" ".join(cell.parents[-1:]))
    return bool(
        found & {"shares", "share_column", "share_moves"} or _ROWS["dilution"].match(cell.label)
    )
