"""A PDF, page by page: its own text where that is sound, and OCR where it is not."""

import re
from itertools import islice
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from lazarus.corpus.readers.ocr import recognise
from lazarus.corpus.readers.pdf.document import open_pdf
from lazarus.corpus.readers.pdf.layout import lay_out
from lazarus.corpus.readers.pdf.rules import read_rules
from lazarus.corpus.readers.pdf.spans import PageFrame, Span, read_spans
from lazarus.corpus.tables.layout.grid import Grid
from lazarus.values.filing import Page

#: A scan may carry a stamped header or page number of about this many characters.
_STAMP = 150
_OCR_DPI = 300
#: The longer side of an image for OCR, which bounds the memory that a huge page can take.
_OCR_PIXELS = 5000
#: English has about 0.4.
_LEAST_VOWELS = 0.25
_JUNK = re.compile(r"[\x7f-\x9f\ue000-\uf8ff\ufffd]")
_LATIN_WORD = re.compile(r"[A-Za-z]{4,}")
_VOWEL = re.compile(r"[aeiouy]", re.IGNORECASE)


def read_pdf(path: Path, *, max_pages: int) -> tuple[list[Page], list[Grid]]:
    """Every page, with `section` left empty, and every table in page order.

    Raises UnreadableFileError or LimitError with the cause. A page that cannot be read costs
    only itself: it comes back empty, with the source "unreadable".
    """
    pages: list[Page] = []
    grids: list[Grid] = []
    with open_pdf(path, max_pages=max_pages) as document:
        page = None
        for index in range(len(document)):
            try:
                # The page before is closed only now, so that the fonts they share stay loaded.
                page, before = document[index], page
                if before is not None:
                    before.close()
                read, found = read_page(page, index + 1)
            except pdfium.PdfiumError:
                read, found = Page(index + 1, "", source="unreadable"), []
            pages.append(read)
            grids += found
    return pages, grids


def read_page(page: pdfium.PdfPage, number: int) -> tuple[Page, list[Grid]]:
    spans, frame = read_spans(page)
    text, grids = lay_out(number, spans, frame, lambda: read_rules(page, frame))
    garbled = is_garbled(text)
    if not garbled and not (len(text) < _STAMP and _is_picture(page, frame)):
        return Page(number, text), grids
    scanned = scan(page)
    if scanned is None:
        return Page(number, "" if garbled else text, source="unreadable"), []
    text, grids = lay_out(number, *scanned, list)
    return Page(number, text, source="ocr"), grids


def scan(page: pdfium.PdfPage) -> tuple[list[Span], PageFrame] | None:
    """The page's words as OCR sees them, or None where OCR is not installed."""
    width, height = page.get_size()
    zoom = min(_OCR_DPI / 72, _OCR_PIXELS / max(width, height))
    words = recognise(lambda: page.render(scale=zoom, grayscale=True).to_pil())
    if words is None:
        return None
    spans = [Span(text, *(edge / zoom for edge in box)) for text, box in words]
    return spans, PageFrame(width, height)


def is_garbled(text: str) -> bool:
    """Whether text came through a font with no true map from its glyphs to characters."""
    sample = text[:1500]
    if len(sample) < _STAMP:
        return False
    if len(_JUNK.findall(sample)) > 0.2 * len(sample):
        return True
    words = [found[0] for found in islice(_LATIN_WORD.finditer(sample), 60)]
    # Letters shifted along the alphabet, the commonest garbling, are short of vowels.
    if len(words) >= 20:
        letters = "".join(words)
        return len(_VOWEL.findall(letters)) < _LEAST_VOWELS * len(letters)
    return sum(c.isalnum() or c in " \n,.$%()—–-_" for c in sample) < 0.7 * len(sample)


def _is_picture(page: pdfium.PdfPage, frame: PageFrame) -> bool:
    """Whether images cover much of the page, or its words are drawn as outlines."""
    covered = 0.0
    paths = 0
    for found in page.get_objects():
        paths += found.type == raw.FPDF_PAGEOBJ_PATH
        if found.type == raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = found.get_bounds()
            covered += (right - left) * (top - bottom)
    return covered > 0.3 * frame.width * frame.height or paths > 500
