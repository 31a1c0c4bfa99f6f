"""A Word document as Markdown, with its headings, lists, tables and footnotes."""

from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

import mammoth
from lxml import html
from lxml.etree import _Element as Element

from lazarus.errors import LimitError, UnreadableFileError

#: Far more markup than the longest text that may be checked comes with.
_MOST_XML_BYTES = 20 * 1024 * 1024
_MOST_COLUMNS = 64
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
strike => !
"""


def docx_to_markdown(name: str, content: bytes) -> str:
    """The text as it reads with tracked changes accepted. Comments and pictures are left out."""
    try:
        parts = ZipFile(BytesIO(content)).infolist()
        if sum(p.file_size for p in parts if "/media/" not in p.filename) > _MOST_XML_BYTES:
            raise LimitError(f"{name} unpacks to more than {_MOST_XML_BYTES >> 20} MB.")
        converted = mammoth.convert_to_html(
            BytesIO(content),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda _image: [],
        )
    except LimitError:
        raise
    except Exception as error:  # the archive, the XML and the converter each have their own
        message = f"{name} is not a Word document, or is damaged or locked. Save it again as .docx."
        raise UnreadableFileError(message) from error
    body = html.fragment_fromstring(converted.value.replace("<br />", " "), create_parent="div")
    # A footnote's mark would be read as a figure.
    for mark in body.xpath("//a[contains(@href, 'note-') and starts-with(@href, '#')]"):
        mark.drop_tree()
    return "\n\n".join(filter(None, map(_block, body)))


def _block(element: Element) -> str:
    if element.tag in ("ul", "ol"):
        return "\n".join(_items(element, ""))
    if element.tag == "table":
        return "\n".join(_rows(element))
    text = _text(element)
    if text and element.tag.startswith("h"):
        return f"{'#' * int(element.tag[1])} {text}"
    opening = element[0] if len(element) and not element.text else None
    # Bold type at the start of a paragraph is how many memos mark a heading.
    if opening is not None and opening.tag == "strong" and (bold := _text(opening)):
        return f"**{bold}**{text.removeprefix(bold)}"
    return text


def _items(listing: Element, indent: str) -> Iterator[str]:
    for item in listing:
        inner = [child for child in item if child.tag in ("ul", "ol")]
        for child in inner:
            item.remove(child)
        if text := _text(item):
            yield f"{indent}- {text}"
        for child in inner:
            yield from _items(child, f"{indent}  " if text else indent)


def _rows(table: Element) -> Iterator[str]:
    """A merged cell is repeated, so that every figure stays under its own heading."""
    merged: dict[int, tuple[int, str]] = {}
    rows = [*table.iterfind("tr"), *table.iterfind("thead/tr"), *table.iterfind("tbody/tr")]
    for number, row in enumerate(rows):
        cells = {at: text for at, (last, text) in merged.items() if last >= number}
        free = (at for at in range(_MOST_COLUMNS) if at not in cells)
        for cell in row:
            text = " ".join(map(_text, cell)).replace("|", "/")
            for _, at in zip(range(int(cell.get("colspan", "1"))), free, strict=False):
                cells[at] = text
                merged[at] = number + int(cell.get("rowspan", "1")) - 1, text
        yield f"| {' | '.join(cells[at] for at in sorted(cells))} |"
        if not number:
            yield "|" + "---|" * len(cells)


def _text(element: Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())
