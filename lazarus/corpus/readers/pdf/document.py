"""Opening a PDF, or saying why it cannot be opened."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from lazarus.errors import LimitError, UnreadableFileError

#: PDFium keeps global state, and crashes when two threads use it, even on different files.
_PDFIUM = threading.RLock()
#: How far from either end of a file readers look for its header and its end mark.
_MARGIN = 2048


@contextmanager
def open_pdf(path: Path, *, max_pages: int | None = None) -> Iterator[pdfium.PdfDocument]:
    """Hold the document, and with it the sole use of PDFium in this process."""
    with _PDFIUM:
        try:
            document = pdfium.PdfDocument(path)
        except pdfium.PdfiumError as error:
            raise UnreadableFileError(_cause(path, error.err_code)) from error
        except OSError as error:
            raise UnreadableFileError("the file cannot be opened") from error
        try:
            if max_pages is not None and len(document) > max_pages:
                raise LimitError(
                    f"the PDF has {len(document):,} pages, and the limit is {max_pages:,}"
                )
            yield document
        finally:
            document.close()


def _cause(path: Path, code: int | None) -> str:
    if code == raw.FPDF_ERR_PASSWORD:
        return "the PDF needs a password; save a copy without one"
    if code == raw.FPDF_ERR_SECURITY:
        return "the PDF is locked by a rights-management scheme; save a copy without it"
    if code == raw.FPDF_ERR_FILE:
        return "the file cannot be opened"
    content = path.read_bytes()
    if not content:
        return "the file is empty"
    if b"%PDF-" not in content[:_MARGIN]:
        return "the file is not a PDF"
    if b"%%EOF" not in content[-_MARGIN:]:
        return "the PDF is cut short; download it again"
    return "the PDF has no pages" if code == raw.FPDF_ERR_SUCCESS else "the PDF is damaged"
