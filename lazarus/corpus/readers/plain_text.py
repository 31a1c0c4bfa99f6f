"""Plain text, whose tables are set with spaces or with tabs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from lazarus.corpus.readers.pager import LONGEST_CELL, PAGE_BREAK, WIDEST_ROW, Piece
from lazarus.corpus.structure.sections import CELL_GAP
from lazarus.corpus.tables import Grid, SourceCell, grid_from_rows
from lazarus.corpus.tables.layout.grid import GridEntry, GridRow
from lazarus.corpus.tables.units.notation import may_be_amount

_PAGE_BREAK = re.compile(r"\f|^[ \t]*<PAGE>.*$", re.MULTILINE | re.IGNORECASE)
#: What EDGAR's text filings mark their tables with.
_MARKUP = re.compile(r"</?(?:TABLE|CAPTION|S|C|FN|F\d+)>", re.IGNORECASE)
_LEADERS = re.compile(r"(?: ?\.){3,}")
_RULE = re.compile(r"[-=_ \t]*[-=_]{3}[-=_ \t]*")
#: Words with single spaces between them. A dollar sign may stand far from its own figure, and
#: close to the one before.
_CELL = re.compile(r"\$ *[(\d.—-][^ $]*(?! [a-z])(?![^ $])|[^ ]+(?:(?:(?<![\d)]) | (?!\$))[^ ]+)*")
_WIDE_GAP = re.compile(r" {4,}")
_LIST_ITEM = re.compile(r"[•*-] |\(\w\) |(?:item|note|part) [\dIVX]", re.IGNORECASE)
#: The table reader measures in points.
_CHARACTER = 5.0
#: The most lines without figures that may lie between a table's rows, or above its first.
_LONGEST_GAP = 10
#: A shorter line was ended by its writer, and not by the margin.
_FULL_LINE = 55


class _Line(NamedTuple):
    text: str
    #: Measured in characters.
    cells: tuple[GridEntry, ...]
    #: Where its figures start, if it is a row of them.
    edge: float | None

    @property
    def is_rule(self) -> bool:
        return bool(self.text) and not self.cells


def read_text(text: str) -> list[Piece]:
    pieces: list[Piece] = []
    whole = re.sub(r"\r\n?", "\n", text).lstrip("\n").removeprefix("<PAGE>").rstrip()
    for page in _PAGE_BREAK.split(whole):
        if not page.strip():
            pieces.append(Piece(""))  # a blank page keeps its number
        raw = (_MARKUP.sub(_blanks, line).rstrip() for line in page.splitlines())
        for tabbed, run in groupby(raw, lambda line: "\t" in line.strip() or "\t\t" in line):
            lines = list(run)
            pieces += _tabbed(lines) if tabbed else _spaced([*map(_measure, lines)])
        pieces.append(PAGE_BREAK)
    return pieces[:-1]


def _blanks(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _tabbed(lines: Sequence[str]) -> Iterator[Piece]:
    rows = [[" ".join(cell.split()) for cell in line.split("\t")] for line in lines]
    text = "\n".join(CELL_GAP.join(filter(None, row)) for row in rows)
    has_figures = any(may_be_amount(cell) for row in rows for cell in row[1:])
    cells = [[SourceCell(cell[:LONGEST_CELL]) for cell in row] for row in rows]
    has_figures = has_figures and max(map(len, rows)) <= WIDEST_ROW
    yield Piece(text, grid_from_rows(0, cells) if has_figures else None)


def _measure(raw: str) -> _Line:
    text = _LEADERS.sub(_blanks, raw.expandtabs().replace("\xa0", " ")).rstrip()
    if _RULE.fullmatch(text):
        return _Line(text, (), None)
    cells = tuple(GridEntry(" ".join(c[0].split()), *c.span()) for c in _CELL.finditer(text))
    first = len(cells)
    while first and may_be_amount(cells[first - 1].text) and cells[first - 1].left > 10:
        first -= 1
    # Justified prose has double spaces too, and may end a line with a number.
    apart = first < len(cells) and (not first or cells[first].left - cells[first - 1].right > 2)
    is_row = len(cells) <= WIDEST_ROW and (len(cells) - first > 1 or (apart and first > 0))
    return _Line(text, cells, cells[first].left if is_row else None)


def _spaced(lines: Sequence[_Line]) -> Iterator[Piece]:
    done = 0
    for first, line in enumerate(lines):
        if line.edge is not None and first >= done:
            start, stop = _start(lines, first, line.edge, done), _stop(lines, first, line.edge)
            yield from _paragraphs(lines[done:start])
            yield _table(lines[start:stop])
            done = stop
    yield from _paragraphs(lines[done:])


def _runs_across(line: _Line, edge: float) -> bool:
    """Whether it is prose or a title, which reaches from among the labels into the figures."""
    words = line.cells
    return any(c.left < edge - 12 and c.right > edge for c in words) or (
        len(words) > 4
        and words[0].left < 10
        and all(b.left - a.right < 4 for a, b in pairwise(words))
    )


def _start(lines: Sequence[_Line], first: int, edge: float, floor: int) -> int:
    start = first
    for index in range(first - 1, max(floor, first - _LONGEST_GAP) - 1, -1):
        if _runs_across(lines[index], edge):
            break
        if any(cell.right > edge for cell in lines[index].cells):
            start = index
    return start


def _stop(lines: Sequence[_Line], first: int, edge: float) -> int:
    last = first
    for index in range(first + 1, len(lines)):
        if lines[index].edge is not None:
            last = index
        elif index - last > _LONGEST_GAP or _runs_across(lines[index], edge):
            break
    return last + 1


def _table(lines: Sequence[_Line]) -> Piece:
    rows = []
    for above, line, below in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if line.cells:
            rule = below.text if below and below.is_rule and line.edge is None else ""
            entries = tuple(_in_points(cell, rule) for cell in line.cells)
            rows.append(GridRow(entries, entries[0].left, float(bool(above and not above.text))))
    text = "\n".join(CELL_GAP.join(c.text for c in line.cells) for line in lines if line.cells)
    return Piece(text, Grid(0, tuple(rows), measured=True))


def _in_points(cell: GridEntry, rule: str) -> GridEntry:
    """The dashes under a heading show which columns it covers."""
    runs = (run.span() for run in re.finditer(r"\S+", rule))
    under = next((run for run in runs if run[0] < (cell.left + cell.right) / 2 < run[1]), None)
    reach = (under[0] * _CHARACTER, under[1] * _CHARACTER) if under and under[0] > 10 else None
    return GridEntry(
        cell.text[:LONGEST_CELL], cell.left * _CHARACTER, cell.right * _CHARACTER, rule=reach
    )


def _paragraphs(lines: Sequence[_Line]) -> Iterator[Piece]:
    text, runs_on = "", False
    for line in lines:
        cells = _WIDE_GAP.split(line.text.strip()) if line.cells else []
        words = CELL_GAP.join(" ".join(cell.split()) for cell in cells)
        if text and (len(cells) != 1 or not runs_on or _LIST_ITEM.match(words)):
            yield Piece(text)
            text = ""
        text = f"{text} {words}".strip()
        runs_on = _FULL_LINE < len(words) < 140 and len(cells) == 1 and not words.isupper()
    if text:
        yield Piece(text)
