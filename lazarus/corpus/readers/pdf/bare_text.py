"""A PDF's text as pypdf gives it, with no regard to layout: the baseline of the `paper` profile."""

from pathlib import Path

from lazarus.corpus.readers.pdf.document import open_pdf
from lazarus.errors import UnreadableFileError
from lazarus.values.filing import Page


def plain_pages(path: Path, *, max_pages: int) -> list[Page]:
    """Raises UnreadableFileError or LimitError with the same causes as `read_pdf`."""
    from pypdf import PdfReader
    from pypdf.errors import PyPdfError

    with open_pdf(path, max_pages=max_pages):
        pass
    try:
        texts = [page.extract_text() for page in PdfReader(path).pages]
    except PyPdfError as error:
        raise UnreadableFileError(f"pypdf cannot read the PDF: {error}") from error
    # Neither a NUL nor half of a surrogate pair can be stored.
    storable = (text.replace("\0", "").encode(errors="replace").decode() for text in texts)
    return [Page(number, text) for number, text in enumerate(storable, 1)]
