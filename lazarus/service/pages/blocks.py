"""A page's text with its tables put back into columns, from the figures that were read in them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from lazarus.corpus.identity.names import squash
from lazarus.corpus.structure.sections import CELL_GAP
from lazarus.values.facts import Cell, Table
from lazarus.values.filing import Page

#: A "figure" is the very thing that was sought; a "quote" is the words or the row around it.
Highlight = Literal["", "quote", "figure"]

_NUMBER = re.compile(r"\d[\d,.]*\d|\d")
_SIGN = re.compile(r"(?:US)?[$€£¥(]+|[%)]+")
#: Lines without figures that may head a table, or lie between two of its rows.
_MOST_BARE_LINES = 8
#: Rows that end in the same figure, of which the nearest are tried. It keeps the work linear.
_MOST_RIVALS = 50
_LETTERS_OF_A_LABEL = 12


@dataclass
class TextRun:
    text: str
    mark: Highlight = ""


@dataclass
class DrawnRow:
    label: TextRun
    #: One for each column; none at all in a row that only heads others.
    cells: list[TextRun] = field(default_factory=list)


@dataclass
class PageBlock:
    """Running text, or else a table."""

    runs: list[TextRun] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    rows: list[DrawnRow] = field(default_factory=list)


@dataclass
class ReadRow:
    """A line of the page, with the figures that were read in it and where they are drawn."""

    line: str
    table: int
    figures: list[Cell]
    drawn: DrawnRow
    #: One for each of `figures`.
    shown: list[TextRun]


def draw_page(page: Page, tables: Sequence[Table]) -> tuple[list[PageBlock], list[ReadRow]]:
    """No word of the page is lost: a line that was read as no table's row stays text."""
    unplaced = _rows_by_last_figure([table for table in tables if table.page == page.number])
    lines = page.text.split("\n")
    read = {at: row for at, line in enumerate(lines) if (row := _read(line, unplaced))}
    blocks, done = [], 0
    for places in _runs(read, lines):
        headings = {cell.column: cell.heading for at in places for cell in read[at].figures}
        columns = dict(sorted(headings.items()))
        start = _start(lines, places[0], done)
        rows = list(_drawn(lines, range(start, places[-1] + 1), read, columns))
        blocks += [*_text(lines[done:start]), PageBlock(columns=[*columns.values()], rows=rows)]
        done = places[-1] + 1
    return [*blocks, *_text(lines[done:])], list(read.values())


def _digits(text: str) -> str:
    """What a cell and its place in a line have in common: a number, or a dash."""
    number = _NUMBER.search(text)
    return number[0] if number else "-" if not squash(text) else squash(text)


def _rows_by_last_figure(tables: Sequence[Table]) -> dict[str, list[tuple[int, list[Cell]]]]:
    rows = defaultdict(list)
    for number, table in enumerate(tables):
        # A figure in a sentence is stored as a table of one cell, under no heading.
        if len(table.cells) > 1 or any(cell.heading for cell in table.cells):
            in_order = sorted(table.cells, key=lambda cell: (cell.row, cell.column))
            for _, grouped in groupby(in_order, lambda cell: cell.row):
                cells = list(grouped)
                rows[_digits(cells[-1].printed)].append((number, cells))
    return rows


def _read(line: str, unplaced: dict[str, list[tuple[int, list[Cell]]]]) -> ReadRow | None:
    """The row that this line prints. Whatever else the line holds goes into the label."""
    parts = [
        p.strip() for p in line.split(CELL_GAP) if p.strip() and not _SIGN.fullmatch(p.strip())
    ]
    fits = []
    for key in dict.fromkeys(map(_digits, parts)) if len(parts) > 1 else ():
        for order, (_, cells) in enumerate(unplaced.get(key, ())[:_MOST_RIVALS]):
            if places := _places(cells, parts):
                is_named = squash(parts[0]) in squash(cells[0].label)
                fits.append((-len(places), not is_named, order, key, places))
    if not fits:
        return None
    *_, order, key, places = min(fits)
    table, cells = unplaced[key].pop(order)
    label = " · ".join(part for at, part in enumerate(parts) if at not in places)
    # The page's own words are shown where they add to the figure, as a footnote's mark does.
    shown = [
        TextRun(cell.printed if squash(cell.printed) == squash(parts[at]) else parts[at])
        for cell, at in zip(cells, places, strict=True)
    ]
    return ReadRow(line, table, cells, DrawnRow(TextRun(label)), shown)


def _places(cells: list[Cell], parts: list[str]) -> list[int]:
    """Which parts of a line print these figures, in this order; [] if it lacks any."""
    wanted, places = [_digits(cell.printed) for cell in cells], []
    for at, part in reversed(list(enumerate(parts))):
        is_figure = sum(map(str.isalpha, part)) < _LETTERS_OF_A_LABEL
        if wanted and is_figure and _digits(part) == wanted[-1]:
            wanted.pop()
            places.append(at)
    return [] if wanted else places[::-1]


def _runs(read: dict[int, ReadRow], lines: list[str]) -> list[list[int]]:
    """The lines of each table to draw."""
    runs: list[list[int]] = []
    for at, row in read.items():
        last = runs[-1][-1] if runs else None
        between = sum(map(bool, lines[last + 1 : at])) if last is not None else 0
        if last is not None and read[last].table == row.table and between <= _MOST_BARE_LINES:
            runs[-1].append(at)
        else:
            runs.append([at])
    return runs


def _start(lines: list[str], first: int, floor: int) -> int:
    """Where the table's own headings begin: after the blank line above it, if that is near."""
    above = range(first - 1, max(floor, first - _MOST_BARE_LINES) - 1, -1)
    return next((at + 1 for at in above if not lines[at]), floor if first - floor < 4 else first)


def _drawn(
    lines: list[str], places: range, read: dict[int, ReadRow], columns: dict[int, str]
) -> Iterator[DrawnRow]:
    headed = set(re.findall(r"\w+", " ".join(columns.values()).lower()))
    for at in places:
        if row := read.get(at):
            shown = dict(zip((cell.column for cell in row.figures), row.shown, strict=True))
            row.drawn.cells = [shown.get(column) or TextRun("") for column in columns]
            yield row.drawn
        elif rest := [
            part for part in lines[at].split(CELL_GAP)
            if not headed.issuperset(re.findall(r"\w+", part.lower()))
        ]:  # fmt: skip
            yield DrawnRow(TextRun(" · ".join(rest)))


def _text(lines: list[str]) -> list[PageBlock]:
    text = "\n".join(lines).strip("\n")
    return [PageBlock(runs=[TextRun(text)])] if text else []
