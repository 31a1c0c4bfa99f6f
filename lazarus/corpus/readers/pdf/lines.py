"""Spans gathered into lines, and lines into the columns of text that a reader follows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter

from lazarus.corpus.readers.pdf.spans import CELL_GAP, Span
from lazarus.corpus.tables.units.printed_figure import CURRENCIES

_MARK = re.compile(r"(?:[(\[]?(?:\d{1,2}|[a-z]|[*†‡]+)[)\]]?[, ]*)+")
_BULLET = re.compile(r"[•●▪■◦○·§\-–*]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]")
_CROWDED = re.compile(
    r"(?<=[\d)%—]) ?(?=[$€£])|(?<=\d\)) ?(?=\(?\d\d|\(?\d[,.]|—)"
    r"|(?<=,\d{3}) (?=\(?\d\d|\(?\d[,.]|—)"
)
_LEADER = re.compile(r"(?: ?[.…]){4,} ?|…{2,}")


@dataclass(slots=True)
class TextLine:
    #: From left to right, without footnote marks.
    spans: list[Span]
    #: As it goes into the page's text, marks included, with two spaces between cells.
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top


def read_flows(spans: Sequence[Span], width: float) -> list[list[TextLine]]:
    """The lines of each column of text, in reading order. Most pages have one."""
    return [_lines(flow) for flow in _flows(spans, width) if flow]


def is_prose(span: Span) -> bool:
    return span.text.count(" ") >= 5 and not span.text.istitle() and not span.text.isupper()


def _flows(spans: Sequence[Span], width: float) -> list[list[Span]]:
    """Part the spans wherever the drawing climbs from one column to the top of the next."""
    starts = sorted(span.left for span in spans if span.left > 0.33 * width and is_prose(span))
    gutter = next((a for a, b in zip(starts, starts[2:], strict=False) if b - a < 2), None)
    if gutter is None:
        return [list(spans)]
    edge = min(left for left in starts if left > gutter - 40) - 3
    flows: list[list[Span]] = [[]]
    for beyond, group in groupby(spans, lambda span: span.left > edge - _HANGING):
        run = list(group)
        if beyond and _is_column(run, flows[-1], edge):
            flows += [*_flows(run, width + 2 * edge), []]
        else:
            flows[-1] += run
    return flows


#: How far a bullet or a heading may stand out to the left of its column's prose.
_HANGING = 8.0


def _is_column(run: Sequence[Span], before: Sequence[Span], edge: float) -> bool:
    if not before:
        return False
    top, height = run[0].top, run[0].bottom - run[0].top
    if before[-1].top - top < 1.8 * height:
        return False
    bottom = max(span.bottom for span in run)
    beside = [span for span in before if top - height < span.top < bottom]
    return any(map(is_prose, run)) and all(span.right < edge + _HANGING for span in beside)


def _lines(spans: Sequence[Span]) -> list[TextLine]:
    groups: list[list[Span]] = []
    top = bottom = float("-inf")
    for span in sorted(spans, key=attrgetter("bottom")):
        height = span.bottom - span.top
        if bottom - max(top, span.top) > 0.55 * min(height, bottom - top):
            groups[-1].append(span)
            if height * 0.85 > bottom - top:  # the line began with a superscript
                top, bottom = span.top, span.bottom
        else:
            groups.append([span])
            top, bottom = span.top, span.bottom
    for marks, below in pairwise(groups):
        if _hang_over(marks, below[0]):
            below += marks
            marks.clear()
    return [line for group in groups if (line := _line(group))]


def _hang_over(spans: Sequence[Span], below: Span) -> bool:
    """Whether a line is only footnote marks, raised so far that they have left their own."""
    small = 0.85 * (below.bottom - below.top)
    return all(
        span.bottom > below.top and span.bottom - span.top < small and _MARK.fullmatch(span.text)
        for span in spans
    )


def _line(spans: list[Span]) -> TextLine | None:
    if any(".." in span.text or ". ." in span.text or "…" in span.text for span in spans):
        spans = [piece for span in spans for piece in _without_leaders(span)]
    if len(spans) <= 1:
        return TextLine(spans, *spans[0]) if spans else None
    spans.sort(key=attrgetter("left"))
    main = max(spans, key=lambda span: len(span.text))
    if _MARK.fullmatch(main.text):
        main = max(spans, key=lambda span: span.bottom - span.top)
    height = main.bottom - main.top
    cells: list[Span] = []
    text, marked = "", False
    reach = spans[0].left
    for span in spans:
        gap = (span.left - reach) / height
        reach = max(reach, span.right)
        raised = span.bottom < main.bottom - 0.12 * height
        if raised and span.bottom - span.top < 0.85 * height and _MARK.fullmatch(span.text):
            text += " " + span.text
            marked = True
            continue
        if cells and _continues(cells, span, gap, marked or len(cells) == 1):
            joint = " " if gap > 0.12 or span.left - cells[-1].right > 0.3 * height else ""
            last = cells[-1]
            cells[-1] = Span(last.text + joint + span.text, last.left, main.top, reach, main.bottom)
            text += joint + span.text
        else:
            text += (" " if cells and cells[-1].text in CURRENCIES else "  ") + span.text
            cells.append(span)
        marked = False
    if any(_CROWDED.search(cell.text) for cell in cells[1:]):
        cells[1:] = [piece for cell in cells[1:] for piece in _apart(cell)]
    return TextLine(cells or [main], text.strip(), spans[0].left, main.top, reach, main.bottom)


def _continues(cells: Sequence[Span], span: Span, gap: float, is_label: bool) -> bool:
    """Whether a span is more of the cell before it."""
    last = cells[-1].text
    if span.text[0] in ")%" and len(span.text) <= 3 and last[-1] in "0123456789)%—–-":
        return gap < 1.5
    if len(cells) == 1 and _BULLET.fullmatch(last) and span.text[-1] not in "0123456789)$":
        return gap < 4 and len(span.text) > 1
    if gap < (CELL_GAP if is_label else 0.18):
        return gap < 0.1 or last[-1] not in "0123456789)%" or span.text[0] not in "0123456789($"
    # Justified prose stretches its spaces to the width of a narrow gutter.
    return gap < 1.1 and span.text[0].islower() and last[-1].isalpha() and len(last) > 12


def _apart(span: Span) -> list[Span]:
    """Part figures of neighbouring columns that touch. Digits are all of one width."""
    if any(map(str.isalpha, span.text)):
        return [span]
    pitch = (span.right - span.left) / len(span.text)
    cuts = [
        0,
        *(at for found in _CROWDED.finditer(span.text) for at in found.span()),
        len(span.text),
    ]
    return [
        span._replace(text=span.text[a:b], left=span.left + a * pitch, right=span.left + b * pitch)
        for a, b in zip(cuts[::2], cuts[1::2], strict=True)
    ]


def _without_leaders(span: Span) -> list[Span]:
    """Take out the dots that lead from a label to its figures."""
    pieces = _LEADER.split(span.text)
    if len(pieces) == 1:
        return [span]
    pitch = min((span.right - span.left) / len(span.text) * 2, 0.42 * (span.bottom - span.top))
    label, rest = pieces[0].strip(), pieces[-1].strip()
    found = (
        span._replace(text=label, right=span.left + pitch * len(label)),
        span._replace(text=rest, left=span.right - pitch * len(rest)),
    )
    return [piece for piece in found if piece.text]
