"""Paragraphs and table rows, as HTML gives them, made into the pieces of a page."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from lazarus.corpus.readers.pager import LONGEST_CELL, WIDEST_ROW, Inline, Piece
from lazarus.corpus.structure.sections import CELL_GAP
from lazarus.corpus.tables import SourceCell, Tagged, grid_from_rows
from lazarus.corpus.tables.units.notation import may_be_amount
from lazarus.corpus.tables.units.printed_figure import read_figure
from lazarus.finance.scales import SCALE_WORD, SCALES
from lazarus.text.sentences import sentence_spans

_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")) | {
    0x2011: "-"
}
# Old filings give dashes and quotation marks by their places in Windows-1252, as in "&#151;".
_UNSEEN |= {code: bytes([code]).decode("cp1252") for code in range(0x91, 0x98)}
_SIGN_BEFORE = re.compile(r"\(?[$€£¥] ?\(?$")
_SCALE_AFTER = re.compile(rf"\)? ?(?:%|{SCALE_WORD}\b)|\)")
_LIST_MARK = re.compile(r"\W|\(?\w{1,3}[.)]|[o*†‡]+")
#: How many characters on each side of a figure its sentence may keep.
_SENTENCE_REACH = 2000
_OPENERS = ("$", "US$", "€", "£", "¥")
_CLOSERS = (")", "%", ")%", "%)", ") %", "pts", "bps", "x")


class Mark(NamedTuple):
    """A tagged figure, and where it lies in its paragraph's raw text."""

    start: int
    stop: int
    tagged: Tagged
    number: Decimal


@dataclass(slots=True)
class RawParagraph:
    raw: str = ""
    indent: float = 0.0
    marks: list[Mark] = field(default_factory=list)

    @property
    def text(self) -> str:
        return _tidy(self.raw)

    def figures(self) -> tuple[Inline, ...]:
        if not self.marks:
            return ()
        text = self.text
        spans = sentence_spans(text, marks=".;?")
        placed = zip(self.marks, self._stops(), strict=True)
        return tuple(self._inline(mark, text, stop, spans) for mark, stop in placed)

    def _stops(self) -> Iterator[int]:
        """Where each mark ends in `text`, counted on from the one before."""
        done = length = 0
        for mark in self.marks:
            # The letter stands for the text so far, so that a space after that is counted.
            before, more = "a" if length else "", self.raw[done : mark.stop]
            length += len(_tidy(before + more)) - len(before)
            done += len(more.rstrip())
            yield length

    def _inline(self, mark: Mark, text: str, stop: int, spans: Sequence[tuple[int, int]]) -> Inline:
        digits = _tidy(self.raw[mark.start : mark.stop])
        start = stop - len(digits)
        sign = _SIGN_BEFORE.search(text, max(0, start - 4), start)
        scale = _SCALE_AFTER.match(text, stop)
        printed = text[sign.start() if sign else start : scale.end() if scale else stop]
        if "(" not in printed or ")" not in printed:
            printed = printed.removeprefix("(").removesuffix(")")
        index = bisect_right(spans, start, key=itemgetter(1))
        first, last = spans[index] if index < len(spans) else (0, len(text))
        sentence = text[max(first, start - _SENTENCE_REACH) : min(last, stop + _SENTENCE_REACH)]
        return Inline(sentence, printed, mark.number, mark.tagged)


Block = RawParagraph | Piece


@dataclass(slots=True)
class Box:
    """A table's cell."""

    columns: int = 1
    rows: int = 1
    blocks: list[Block] = field(default_factory=list)

    @property
    def paragraphs(self) -> list[RawParagraph]:
        return [block for block in self.blocks if isinstance(block, RawParagraph)]

    @property
    def text(self) -> str:
        return " ".join(paragraph.text for paragraph in self.paragraphs)


def as_piece(block: Block) -> Piece:
    return block if isinstance(block, Piece) else Piece(block.text, None, block.figures())


def read_table(rows: Sequence[Sequence[Box]]) -> Iterator[Block]:
    """Tables also lay out lists, headings and whole pages; only those with figures are grids."""

    def is_frame(row: Sequence[Box]) -> bool:
        return any(isinstance(block, Piece) for box in row for block in box.blocks)

    for frame, grouped in groupby(rows, is_frame):
        run = list(grouped)
        if frame:
            yield from (block for row in run for box in row for block in box.blocks)
        elif _is_grid([_filled(row) for row in run]):
            yield _grid(run)
        else:
            yield from _words(run)


def _is_grid(rows: Sequence[Sequence[Box]]) -> bool:
    fits = max(map(len, rows)) <= WIDEST_ROW
    return fits and any(may_be_amount(box.text) for row in rows for box in row[1:])


def _filled(row: Sequence[Box]) -> list[Box]:
    return [box for box in row if box.blocks]


def _words(rows: Sequence[Sequence[Box]]) -> Iterator[Block]:
    def is_columns(boxes: list[Box]) -> bool:
        return len(boxes) > 2 or (len(boxes) == 2 and not _LIST_MARK.fullmatch(boxes[0].text))

    for columns, grouped in groupby(filter(None, map(_filled, rows)), is_columns):
        run = list(grouped)
        if columns:
            yield Piece("\n".join(map(_line, run)), None, _figures(b for row in run for b in row))
            continue
        for boxes in run:
            if len(boxes) == 1:
                yield from boxes[0].blocks
            else:
                yield Piece(" ".join(box.text for box in boxes), None, _figures(iter(boxes)))


def _grid(rows: Sequence[Sequence[Box]]) -> Piece:
    grid = grid_from_rows(0, list(_sources(rows)))
    lines = [_line(row) for row in rows]
    worded = tuple(
        figure._replace(sentence=line)
        for row, line in zip(rows, lines, strict=True)
        for figure in _figures(box for box in row if not _own_tag(box))
    )
    return Piece("\n".join(filter(None, lines)), grid, worded)


def _figures(boxes: Iterator[Box]) -> tuple[Inline, ...]:
    return tuple(f for box in boxes for paragraph in box.paragraphs for f in paragraph.figures())


def _line(row: Sequence[Box]) -> str:
    """Filers give a currency sign, a closing bracket and a percent sign cells of their own."""
    line, last = "", ""
    for text in (box.text for box in _filled(row)):
        joins = last in _OPENERS or text in SCALES
        gap = "" if text in _CLOSERS or not line else " " if joins else CELL_GAP
        line, last = f"{line}{gap}{text}", text
    return line


def _sources(rows: Sequence[Sequence[Box]]) -> Iterator[list[SourceCell]]:
    """Each row's cells, with a place kept for those that reach down from the rows above."""
    hanging: dict[int, tuple[SourceCell, int]] = {}
    for index, row in enumerate(rows):
        cells: list[SourceCell] = []
        column, waiting = 0, list(reversed(row))
        while waiting or (column in hanging and hanging[column][1] >= index):
            source, last = hanging.get(column, (SourceCell(""), -1))
            if last < index:
                box = waiting.pop()
                indent = box.paragraphs[0].indent if box.blocks else 0.0
                source = SourceCell(box.text[:LONGEST_CELL], box.columns, indent, _own_tag(box))
                last = index + box.rows - 1
                hanging[column] = SourceCell("", box.columns), last
            cells.append(source)
            column += source.span
        if row:  # one whose cells are all hidden leaves no gap
            yield cells


def _own_tag(box: Box) -> Tagged | None:
    """The tag of a cell that holds one figure. Of several, that for the whole company is best."""
    marks = [mark for paragraph in box.paragraphs for mark in paragraph.marks]
    figure = read_figure(box.text) if marks else None
    if not (figure or (marks and may_be_amount(box.text))):
        return None
    # By its digits alone, since only the tag says what its dots and commas mean.
    digits = _digits(figure.printed if figure else box.text)
    agreed = [mark.tagged for mark in marks if _digits(f"{mark.number:f}") == digits]
    return min(agreed, key=lambda tagged: "[" in tagged.concept, default=None)


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text)).lstrip("0")


def _tidy(raw: str) -> str:
    return " ".join(raw.translate(_UNSEEN).split())
