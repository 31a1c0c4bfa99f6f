"""The ruled lines of a page. The one under a heading shows which columns it covers."""

import ctypes
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from lazarus.corpus.readers.pdf.spans import PageFrame, bare

_ADDRESS = ctypes.c_void_p
_OBJECT = bare(raw.FPDFPage_GetObject, _ADDRESS)
_TYPE = bare(raw.FPDFPageObj_GetType, ctypes.c_int, _ADDRESS)
_BOUNDS = bare(raw.FPDFPageObj_GetBounds, None, *[_ADDRESS] * 5)

_THICKEST = 3.0
#: Borders are drawn cell by cell, and pieces this close are one line.
_SEAM = 1.0


class Rule(NamedTuple):
    y: float
    left: float
    right: float


def read_rules(page: pdfium.PdfPage, frame: PageFrame) -> list[Rule]:
    """Horizontal lines, from the top down."""
    handle = ctypes.byref(page.raw.contents)
    objects = map(_OBJECT, repeat(handle), range(raw.FPDFPage_CountObjects(page.raw)))
    path = raw.FPDF_PAGEOBJ_PATH
    paths = [found for found in objects if _TYPE(found) == path]
    boxes = np.zeros((len(paths), 4), np.float32)
    start = boxes.ctypes.data
    for found, slot in zip(paths, range(start, start + boxes.nbytes, 16), strict=True):
        _BOUNDS(found, slot, slot + 12, slot + 8, slot + 4)
    left, top, right, bottom = frame.place(boxes).T
    thin = (bottom - top <= _THICKEST) & (right - left > bottom - top)
    y, left, right = np.round((top + bottom)[thin] / 2), left[thin], right[thin]
    order = np.lexsort((left, y))

    rules: list[Rule] = []
    for level, x0, x1 in zip(*(v[order].tolist() for v in (y, left, right)), strict=True):
        if rules and rules[-1].y == level and x0 <= rules[-1].right + _SEAM:
            rules[-1] = Rule(level, rules[-1].left, max(x1, rules[-1].right))
        else:
            rules.append(Rule(level, x0, x1))
    return rules
