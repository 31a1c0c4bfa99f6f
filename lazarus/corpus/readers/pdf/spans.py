"""Runs of text and their places, built from the box of each character.

PDFium's own spaces and line ends are guesses, and wrong on many filings: rows run together, or
each letter has a line. Only the order of its characters is used.
"""

import ctypes
import re
from collections import deque
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from pypdfium2 import raw

from lazarus.values.facts import Box

Floats = NDArray[np.float32]
Codes = NDArray[np.uint32]
Flags = NDArray[np.bool_]

# Gaps, as shares of the height of the type. A space is about 0.23.
_WORD_GAP = 0.15
_OVERHANG_OF_F = 0.05
_CROWDED_GAP = 0.2
_WIDEST_SPACE = 0.33
_FIGURE_GAP = 0.36
CELL_GAP = 0.62


class Span(NamedTuple):
    """Words that sit together on one baseline, in points from the top left of upright text."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, slots=True)
class PageFrame:
    """The page, turned so that its text is upright."""

    width: float
    height: float
    #: Quarter turns clockwise from the page's own coordinates to this frame.
    turns: int = 0
    #: Quarter turns clockwise from the page's own coordinates to the page as it is shown.
    shown: int = 0
    #: The left and top of the visible page, in its own coordinates.
    origin: tuple[float, float] = (0.0, 0.0)

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        """A place in this frame, as fractions of the page as it is shown."""
        x0, y0 = max(left / self.width, 0.0), max(top / self.height, 0.0)
        x1, y1 = min(right / self.width, 1.0), min(bottom / self.height, 1.0)
        for _ in range((self.shown - self.turns) % 4):
            x0, y0, x1, y1 = 1 - y1, x0, 1 - y0, x1
        return int(x0 * 1e4) / 1e4, int(y0 * 1e4) / 1e4, int(x1 * 1e4) / 1e4, int(y1 * 1e4) / 1e4

    def place(self, boxes: Floats) -> Floats:
        """Rows of left, top, right, bottom in the page's own coordinates, moved to this frame."""
        x0, x1 = boxes[:, 0] - self.origin[0], boxes[:, 2] - self.origin[0]
        y0, y1 = self.origin[1] - boxes[:, 1], self.origin[1] - boxes[:, 3]
        width, height = (self.height, self.width) if self.turns % 2 else (self.width, self.height)
        for _ in range(self.turns):
            x0, y0, x1, y1 = height - y1, x0, height - y0, x1
            width, height = height, width
        return np.stack([x0, y0, x1, y1], axis=1)


def bare(function: Any, result: Any, *arguments: Any) -> Any:
    """The same PDFium call on plain addresses, which is several times cheaper in a loop.

    With no `arguments` nothing is converted, so the call takes only small integers and `byref`s.
    """
    call = ctypes.cast(function, ctypes.PYFUNCTYPE(result, *arguments))
    call.argtypes = arguments or None  # type: ignore[assignment]
    return call


_CHARACTER_BOX = bare(raw.FPDFText_GetLooseCharBox, None)
#: Making a reference costs as much as the call, so boxes pass through slots that are made once.
#: Whoever has a PDF open has the sole use of them.
_BOXES = (ctypes.c_float * 4 * 1024)()
_SLOTS = [ctypes.byref(box) for box in _BOXES]


def read_spans(page: pdfium.PdfPage) -> tuple[list[Span], PageFrame]:
    """The page's text, in the order in which it is drawn."""
    codes, boxes = _characters(page)
    blank = (codes <= 0x20) | (codes == 0xA0) | ((codes >= 0x2000) & (codes <= 0x200D))
    # A space that PDFium made up has no width.
    typed_space = blank & (boxes[:, 2] > boxes[:, 0]) & (boxes[:, 1] > boxes[:, 3])
    inked = np.flatnonzero(~blank)
    frame = _frame(page, boxes[inked])
    if not inked.size:
        return [], frame
    spaced = np.diff(np.cumsum(typed_space)[inked]) > 0
    if spaced.sum() * 50 < inked.size:
        # Some producers type no spaces at all, and then PDFium's are the best there are.
        spaced = np.diff(np.cumsum(codes == 0x20)[inked]) > 0
    spans = _join(codes[inked], frame.place(boxes[inked]), spaced)
    return [s for s in spans if s.text and s.right > 0 and s.left < frame.width], frame


def _characters(page: pdfium.PdfPage) -> tuple[Codes, Floats]:
    text = page.get_textpage()
    try:
        count = max(text.count_chars(), 0)
        units = np.zeros(2 * count + 2, np.uint16)
        buffer = units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort))
        if raw.FPDFText_GetText(text.raw, 0, count, buffer) == count + 1:
            codes = units[:count].astype(np.uint32)
        else:  # it left out control characters, so the text and the boxes are out of step
            each = map(raw.FPDFText_GetUnicode, repeat(text.raw), range(count))
            codes = np.fromiter(each, np.uint32, count)
        codes[(codes == 0xFFFE) | (codes == 2)] = ord("-")
        boxes = np.zeros((count, 4), np.float32)
        handle, filled = ctypes.byref(text.raw.contents), np.ctypeslib.as_array(_BOXES)
        for start in range(0, count, len(_SLOTS)):
            filled.fill(0)
            deque(map(_CHARACTER_BOX, repeat(handle), range(start, count), _SLOTS), maxlen=0)
            boxes[start : start + len(_SLOTS)] = filled[: count - start]
    finally:
        text.close()
    return codes, boxes if np.isfinite(boxes).all() else np.nan_to_num(boxes)


def _frame(page: pdfium.PdfPage, boxes: Floats) -> PageFrame:
    left, bottom, right, top = page.get_bbox()
    shown = turns = page.get_rotation() // 90
    if len(boxes) > 1:
        across, up = np.diff(boxes[:, 0]), np.diff(boxes[:, 3])
        level = np.abs(across) > np.abs(up)
        ways = (level & (across > 0), ~level & (up > 0), level & (across < 0), ~level & (up < 0))
        turns = int(np.argmax([np.count_nonzero(way) for way in ways]))
    width, height = max(right - left, 1.0), max(top - bottom, 1.0)
    if turns % 2:
        width, height = height, width
    return PageFrame(width, height, turns, shown, (left, top))


def _among(characters: str) -> Flags:
    table = np.zeros(0x2200, np.bool_)
    table[[ord(character) for character in characters]] = True
    return table


_ENDS_FIGURE = _among("0123456789)%—–")
_STARTS_FIGURE = _among("0123456789($€£¥—–")
_OPENS_FIGURE = _among("$€£¥")
_TIED_TO_F = _among("filt")


def _join(codes: Codes, boxes: Floats, spaced: Flags) -> list[Span]:
    left, top, right, bottom = boxes.T
    height = np.maximum(bottom - top, 1.0)
    tall, short = np.maximum(height[1:], height[:-1]), np.minimum(height[1:], height[:-1])
    gap = (left[1:] - right[:-1]) / tall
    drop = np.abs(bottom[1:] - bottom[:-1]) / tall
    low = np.minimum(codes, _ENDS_FIGURE.size - 1)
    between_figures = _ENDS_FIGURE[low[:-1]] & _STARTS_FIGURE[low[1:]]
    # The letters of a ligature are boxed by their ink, which makes them look raised and small.
    tied = (codes[:-1] == ord("f")) & _TIED_TO_F[low[1:]]
    tied = np.append(tied, False) | np.insert(tied, 0, False)
    raised = (drop > 0.14) & (short < 0.85 * tall) & ~tied[1:] & ~tied[:-1]
    # Where spaces are typed, a gap that has none lies between two crowded cells.
    # But a page may type none in one of its fonts, so between words it must be wider than a space.
    closed = between_figures | _OPENS_FIGURE[low[1:]]
    untyped = (gap > np.where(closed, _CROWDED_GAP, _WIDEST_SPACE)) & ~spaced
    crowded = untyped & (
        np.count_nonzero(untyped & (gap < CELL_GAP)) * 12 < np.count_nonzero(spaced)
    )
    parted = (
        (gap > np.where(between_figures, _FIGURE_GAP, CELL_GAP))
        | (left[1:] < left[:-1] - tall)
        | (drop > 0.5)
        | crowded
        | raised  # into or out of a superscript
    )
    space = (spaced & (gap > -0.2)) | (gap + _OVERHANG_OF_F * (codes[:-1] == ord("f")) > _WORD_GAP)

    pairs = np.zeros((codes.size, 2), np.uint32)
    pairs[:, 0] = codes
    pairs[:-1, 1] = np.where(parted, ord("\n"), np.where(space, ord(" "), 0))
    text = clean(pairs[pairs > 0].tobytes().decode("utf-32-le", "replace"))

    starts = np.concatenate(([0], np.flatnonzero(parted) + 1))
    lengths = np.diff(starts, append=codes.size)
    # The mean, since one glyph from another font can be twice as tall as its neighbours.
    tops = np.add.reduceat(top, starts) / lengths
    bottoms = np.add.reduceat(bottom, starts) / lengths
    lefts, rights = np.minimum.reduceat(left, starts), np.maximum.reduceat(right, starts)
    edges = (lefts, tops, rights, np.maximum(bottoms, tops + 1))
    return list(map(Span, text.split("\n"), *(edge.tolist() for edge in edges)))


_REPLACEMENTS = {
    "ﬀ": "ff",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
    "‐": "-",
    "‑": "-",
    "\xad": "-",
    "\xa0": " ",
    "\x85": "…",
    "\u2028": " ",
    "\u2029": " ",
    "\ufeff": "",
    "\uf020": "",
    "\uf0b7": "•",  # the bullets of the Symbol and Wingdings fonts
    "\uf0a7": "•",
}
_ODD = re.compile(f"[{''.join(_REPLACEMENTS)}]")


def clean(text: str) -> str:
    """Spell out ligatures, and make hyphens, spaces and bullets the plain ones."""
    return _ODD.sub(lambda found: _REPLACEMENTS[found[0]], text)
