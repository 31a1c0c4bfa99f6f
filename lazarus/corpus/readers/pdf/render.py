"""A page as a picture, and the place on it of a quotation. Both may be called from any thread."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium

from lazarus.corpus.readers.pdf.document import open_pdf
from lazarus.corpus.readers.pdf.lines import TextLine, read_flows
from lazarus.corpus.readers.pdf.spans import read_spans
from lazarus.errors import NotFoundError, UnreadableFileError
from lazarus.values.facts import Box

#: The longer side of a page's picture, in pixels.
_PIXELS = 1650


def page_image(path: Path, page: int) -> bytes:
    """The page as a PNG. Pages count from 1."""
    png = io.BytesIO()
    with (
        _open_page(path, page) as opened,
        closing(opened.render(scale=_PIXELS / max(opened.get_size()))) as bitmap,
    ):
        image = bitmap.to_pil().copy()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def locate(path: Path, page: int, quote: str) -> Box | None:
    """The box around the lines that hold the quote, whatever its spacing, case and punctuation."""
    wanted = _squeezed(quote)
    with _open_page(path, page) as opened:
        spans, frame = read_spans(opened)
    lines = [line for flow in read_flows(spans, frame.width) for line in flow]
    pieces = [_squeezed(line.text) for line in lines]
    start = "".join(pieces).find(wanted)
    if not wanted or start < 0:
        return None
    held: list[TextLine] = []
    offset = 0
    for line, piece in zip(lines, pieces, strict=True):
        if offset < start + len(wanted) and start < offset + len(piece):
            held.append(line)
        offset += len(piece)
    return frame.box(
        min(line.left for line in held),
        min(line.top for line in held),
        max(line.right for line in held),
        max(line.bottom for line in held),
    )


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


@contextmanager
def _open_page(path: Path, number: int) -> Iterator[pdfium.PdfPage]:
    with open_pdf(path) as document:
        if not 1 <= number <= len(document):
            raise NotFoundError(f"there is no page {number}: the filing has {len(document)}")
        try:
            with closing(document[number - 1]) as page:
                yield page
        except pdfium.PdfiumError as error:
            raise UnreadableFileError(f"page {number} is damaged") from error
