"""Paragraphs and tables gathered into pages, for formats that have no fixed pages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from lazarus.corpus.tables import Grid, Tagged
from lazarus.errors import LimitError
from lazarus.values.filing import Identity, Page

#: In characters. A longer document that marks no pages is cut into some, so that a citation
#: still points to a place.
_LONGEST_UNPAGED = 20_000
#: No printed page holds so much, so a longer one is several whose breaks are not marked.
_LONGEST_PAGE = 40_000
_MADE_PAGE = 5_000
_PARAGRAPH = 300
#: In cells. A longer line is text: no page is so wide, and placing columns takes their square.
WIDEST_ROW = 200
#: In characters. A table's cell keeps so much, for the patterns that read labels. Pages keep all.
LONGEST_CELL = 2000
#: Up to the end of the text, of a line, of a sentence or of a word, in that order of choice.
_PART = re.compile(r"(?s).{1,2000}(?:\Z|\n)|.{1,2000}[.?!] (?=[A-Z])|.{1,2000} |.{1,2000}")


class Inline(NamedTuple):
    """A tagged figure that stands among words, and not in a table's cell of its own."""

    sentence: str
    printed: str
    #: Before its scale, with the sign that its tag gives it.
    number: Decimal
    tagged: Tagged


class Piece(NamedTuple):
    """A paragraph, or a table with a line for each row."""

    text: str
    grid: Grid | None = None
    figures: tuple[Inline, ...] = ()


PAGE_BREAK = Piece("\f")


@dataclass(slots=True)
class Content:
    """All that a format's reader finds in a file."""

    pages: list[Page] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    #: Each with the number of its page.
    figures: list[tuple[int, Inline]] = field(default_factory=list)
    #: What the format's own fields say that the filing is.
    declared: Identity = field(default_factory=Identity)
    #: Each names a part of the file that was left out, and why.
    warnings: list[str] = field(default_factory=list)


def paginate(documents: Sequence[Sequence[Piece]], max_pages: int) -> Content:
    """Each document starts a page. Breaks with nothing between them count as one."""
    pages = [page for pieces in documents for page in _pages(pieces)]
    if len(pages) > max_pages:
        raise LimitError(f"it has {len(pages):,} pages, and the limit is {max_pages:,}")
    content = Content()
    for number, pieces in enumerate(pages, 1):
        content.pages.append(Page(number, "\n\n".join(piece.text for piece in pieces)))
        above: list[str] = []
        for piece in pieces:
            content.figures += [(number, figure) for figure in piece.figures]
            if piece.grid:
                content.grids.append(replace(piece.grid, page=number, above="\n".join(above)))
                above = []
            else:
                above.append(piece.text)
    return content


def _pages(pieces: Sequence[Piece]) -> list[list[Piece]]:
    pages = [list(run) for is_break, run in groupby(pieces, PAGE_BREAK.__eq__) if not is_break]
    longest = _LONGEST_UNPAGED if len(pages) == 1 else _LONGEST_PAGE
    return [
        page
        for whole in pages
        for page in (_cut(whole) if sum(len(piece.text) for piece in whole) > longest else [whole])
    ]


def _cut(pieces: Sequence[Piece]) -> list[list[Piece]]:
    made: list[list[Piece]] = [[]]
    size = 0
    for piece in (part for whole in pieces for part in _in_parts(whole)):
        if (
            size > _MADE_PAGE
            and not piece.grid
            and (size > 2 * _MADE_PAGE or _may_part(made[-1][-1], piece))
        ):
            made.append([])
            size = 0
        made[-1].append(piece)
        size += len(piece.text)
    return made


def _in_parts(piece: Piece) -> Iterator[Piece]:
    """A paragraph that is longer than any page, as text with no line breaks is, in several."""
    if piece.grid or piece.figures or len(piece.text) <= 2 * _MADE_PAGE:
        yield piece
    else:
        yield from (Piece(part.strip()) for part in _PART.findall(piece.text) if part.strip())


def _may_part(last: Piece, following: Piece) -> bool:
    """After a table or between two paragraphs, so that no table loses its title or its lead."""
    return bool(last.grid) or min(len(last.text), len(following.text)) > _PARAGRAPH
