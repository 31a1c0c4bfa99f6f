"""Marking a quote, and the one figure in it that is meant, on a drawn page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from lazarus.corpus.identity.names import squash
from lazarus.finance.quantities import find_quantities
from lazarus.service.pages.blocks import Highlight, PageBlock, ReadRow, TextRun, draw_page
from lazarus.store.view import CorpusView
from lazarus.values.facts import Box, Cell

_OMISSION = re.compile(r"\[?(?:…|\.\.\.)\]?|\n")
#: A shorter row could stand inside any quote by chance.
_SHORTEST_ROW = 8


@dataclass(frozen=True)
class Sought:
    """What is known of a place on a page. Any of it may be missing."""

    #: A sentence, a table's row, or only the row's label.
    quote: str = ""
    #: The figure as an answer or the page words it, perhaps rounded.
    figure: str = ""
    #: The figure in base units.
    amount: Decimal | None = None
    column: str = ""
    box: Box | None = None


def marked_page(
    corpus: CorpusView, sha256: str, number: int, places: Sequence[Sought]
) -> tuple[list[PageBlock], list[Cell]]:
    """The page's blocks, and the cells that are marked in them.

    A cell is marked only where no other in its row could be meant. Otherwise its row is.
    """
    blocks, rows = draw_page(corpus.page(sha256, number), corpus.tables(sha256))
    cells = [cell for place in places for cell in _mark_rows(rows, place)]
    for block in blocks:
        if block.runs:
            block.runs = _marked_text(block.runs[0].text, places)
    return blocks, cells


def _mark_rows(rows: Sequence[ReadRow], place: Sought) -> list[Cell]:
    boxed = [row for row in rows if place.box and any(c.box == place.box for c in row.figures)]
    quoted = boxed or _quoted(rows, squash(place.quote)) or _printing(rows, place)
    # Two tables on a page may hold the same row, as for three months and for nine.
    quoted.sort(key=lambda row: all(cell.heading != place.column for cell in row.figures))
    for row in quoted:
        meant = _meant(row.figures, place)
        if len(meant) == 1:
            row.drawn.label.mark, row.shown[meant[0]].mark = "quote", "figure"
            return [row.figures[meant[0]]]
    for row in quoted:
        row.drawn.label.mark = "quote"
    return []


def _quoted(rows: Sequence[ReadRow], quote: str) -> list[ReadRow]:
    """The rows that the quote is, or else names, or else takes in with others."""

    def wordings(row: ReadRow) -> tuple[str, str]:
        read = (row.figures[0].label, *(cell.printed for cell in row.figures))
        return squash(row.line), squash("".join(read))

    if not quote:
        return []
    return (
        [row for row in rows if quote in wordings(row)]
        or [row for row in rows if quote == squash(row.figures[0].label)]
        or [row for row in rows if len(line := squash(row.line)) > _SHORTEST_ROW and line in quote]
        or [row for row in rows if len(quote) > _SHORTEST_ROW and quote in squash(row.line)]
    )


def _printing(rows: Sequence[ReadRow], place: Sought) -> list[ReadRow]:
    """The one row whose label holds the figure, as "4.20% Senior notes" holds its rate."""
    figure = re.compile(rf"(?<![\d.,]){re.escape(place.figure)}(?![.,]?\d)")
    found = [row for row in rows if place.figure and figure.search(row.drawn.label.text)]
    return found if len(found) == 1 else []


def _meant(cells: Sequence[Cell], place: Sought) -> list[int]:
    """The places in a row of the cells that agree with all that is known."""
    if boxed := [at for at, cell in enumerate(cells) if place.box and cell.box == place.box]:
        return boxed
    if place.amount is None and not place.figure:
        return []
    fitting = [at for at, cell in enumerate(cells) if _is_figure(cell.amount, cell.printed, place)]
    return [at for at in fitting if cells[at].heading == place.column] or fitting


def _is_figure(amount: Decimal, printed: str, place: Sought) -> bool:
    if place.amount is not None and abs(abs(amount) - abs(place.amount)) < Decimal("1e-6"):
        return True
    if place.figure and printed == place.figure:
        return True
    said = find_quantities(place.figure)
    return len(said) == 1 and abs(abs(amount) - abs(said[0].amount)) <= said[0].precision / 2


def _marked_text(text: str, places: Sequence[Sought]) -> list[TextRun]:
    marks: list[Highlight] = [""] * len(text)
    figures = []
    for place in places:
        for start, end in _spans(text, place.quote):
            marks[start:end] = ["quote"] * (end - start)
            found = find_quantities(text[start:end])
            meant = [
                q.span
                for q in found
                if _is_figure(q.amount, text[start:end][slice(*q.span)], place)
            ]
            figures += [(start + a, start + b) for a, b in meant if len(meant) == 1]
    for start, end in figures:
        marks[start:end] = ["figure"] * (end - start)
    runs = groupby(zip(marks, text, strict=True), key=lambda pair: pair[0])
    return [TextRun("".join(letter for _, letter in run), mark) for mark, run in runs]


def _spans(text: str, quote: str) -> Iterator[tuple[int, int]]:
    """Where each part of the quote stands, whatever its spacing and punctuation."""
    kept = [(at, letter) for at, each in enumerate(text) for letter in squash(each)]
    letters = "".join(letter for _, letter in kept)
    for part in map(squash, _OMISSION.split(quote)):
        # A bare label, such as "Revenue", would be found in any sentence.
        if len(part) > 2 * _SHORTEST_ROW and (at := letters.find(part)) >= 0:
            start, end = kept[at][0], kept[at + len(part) - 1][0] + 1
            yield (
                start - (text[start - 1 : start] in ("$", "(")),
                end + (text[end : end + 1] in ("%", ")")),
            )
