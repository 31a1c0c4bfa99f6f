"""Paragraphs and tables gathered into pages, for formats that have no fixed pages."""

from collections.abc import Sequence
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
_MADE_PAGE = 5_000
_PARAGRAPH = 300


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
            above = [] if piece.grid else [*above, piece.text]
    return content


def _pages(pieces: Sequence[Piece]) -> list[list[Piece]]:
    pages = [list(run) for is_break, run in groupby(pieces, PAGE_BREAK.__eq__) if not is_break]
    if len(pages) != 1 or sum(len(piece.text) for piece in pieces) <= _LONGEST_UNPAGED:
        return pages
    made: list[list[Piece]] = [[]]
    size = 0
    for piece in pages[0]:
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


def _may_part(last: Piece, following: Piece) -> bool:
    """After a table or between two paragraphs, so that no table loses its title or its lead."""
    return bool(last.grid) or min(len(last.text), len(following.text)) > _PARAGRAPH
