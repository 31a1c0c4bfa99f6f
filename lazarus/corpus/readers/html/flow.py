"""A walk through an HTML document, which gathers its text as a browser would set it."""

import re
from typing import NamedTuple

from lxml import etree

from lazarus.corpus.readers.html.blocks import Block, Box, Mark, RawParagraph, as_piece, read_table
from lazarus.corpus.readers.html.fixed_width import with_fixed_width
from lazarus.corpus.readers.html.styles import ElementStyle, read_style
from lazarus.corpus.readers.html.xbrl import FIGURE_TAG, Tags
from lazarus.corpus.readers.pager import PAGE_BREAK, Piece
from lazarus.corpus.readers.plain_text import read_text

_UNSHOWN = {"head", "title", "script", "style", "template", "noscript", "svg", "ix:header"}
_CELLS = {"td", "th"}
_TABLE_PARTS = {"table", "tr", *_CELLS}
_BLOCKS = {
    "address", "article", "blockquote", "br", "caption", "center", "dd", "div", "dt", "footer",
    "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "p", "pre", "section",
}  # fmt: skip
_FOOTNOTES = re.compile(r"\(?(?:\d\d?|[a-z])\)?(?:,? ?\(?(?:\d\d?|[a-z])\)?(?<![a-z]{2}))*")
_FIXED_SPACES = re.compile(r"[ \n]*([\xa0\u2002\u2003 ]*)")
_SPACE_POINTS = 2.5
#: As in browsers.
_WIDEST_SPAN = 1000


def read_flow(root: etree._Element, tags: Tags) -> list[Piece]:
    flow = _Flow(tags)
    walk = etree.iterwalk(root, ("start", "end"))
    hidden = None
    for event, element in walk:
        if event == "end":
            if element is not hidden:
                flow.close(element)
            flow.write(element.tail)
            continue
        style = read_style(element.get("style", ""))
        if style.hidden or element.tag in _UNSHOWN:
            hidden = element
            walk.skip_subtree()
        else:
            flow.open(element, style)
    return flow.pieces()


class _Open(NamedTuple):
    style: ElementStyle
    block: bool
    #: That of its text, counted from the edge of its cell.
    indent: float
    paragraph: RawParagraph
    #: Where in that paragraph it began.
    start: int


class _Flow:
    def __init__(self, tags: Tags) -> None:
        self._tags = tags
        self._paragraph = RawParagraph()
        self._open: list[_Open] = []
        #: The document's own blocks, and then those of each cell that is open.
        self._blocks: list[list[Block]] = [[]]
        self._tables: list[list[list[Box]]] = []

    def pieces(self) -> list[Piece]:
        self._end_paragraph()
        return [as_piece(block) for block in with_fixed_width(self._blocks[0])]

    def open(self, element: etree._Element, style: ElementStyle) -> None:
        tag = element.tag
        block = tag in _TABLE_PARTS or (tag in _BLOCKS if style.block is None else style.block)
        if block or style.break_before:
            self._end_paragraph()
        if style.break_before:
            self._break_page(tag)
        if tag in _TABLE_PARTS:
            self._open_part(element)
        if not block and style.indent > 2 and self._paragraph.raw:
            self._paragraph.raw += " "
        outer = self._open[-1].indent if self._open and tag not in _CELLS else 0.0
        start = len(self._paragraph.raw)
        self._open.append(_Open(style, block, outer + style.indent, self._paragraph, start))
        self.write(element.text)

    def write(self, text: str | None) -> None:
        paragraph = self._paragraph
        if text and self._open and not paragraph.raw.strip():
            paragraph.indent = self._open[-1].indent
        paragraph.raw += text or ""

    def close(self, element: etree._Element) -> None:
        tag, opened = element.tag, self._open.pop()
        if opened.paragraph is self._paragraph:
            self._close_inline(element, opened)
        if opened.block or opened.style.break_after:
            self._end_paragraph()
        if tag in _CELLS and self._tables:
            self._blocks.pop()
        elif tag == "table":
            self._blocks[-1] += read_table(self._tables.pop())
        if opened.style.break_after:
            self._break_page(tag)

    def _close_inline(self, element: etree._Element, opened: _Open) -> None:
        paragraph, start = self._paragraph, opened.start
        if element.tag == FIGURE_TAG:
            if figure := self._tags.figure(element):
                paragraph.marks.append(Mark(start, len(paragraph.raw), *figure))
        elif element.tag == "pre":
            self._blocks[-1] += read_text(paragraph.raw)
            self._paragraph = RawParagraph()
        elif element.tag == "sup" or (opened.style.raised and not opened.block):
            # Left as it is, a footnote's mark would add a digit to the figure before it.
            raised = paragraph.raw[start:].strip()
            if _FOOTNOTES.fullmatch(raised) and all(m.stop <= start for m in paragraph.marks):
                marks = "".join(f"({mark})" for mark in re.findall(r"\d+|[a-z]", raised))
                paragraph.raw = f"{paragraph.raw[:start]} {marks} "

    def _open_part(self, element: etree._Element) -> None:
        if element.tag == "table":
            self._tables.append([])
        elif self._tables:
            rows = self._tables[-1]
            if element.tag == "tr" or not rows:
                rows.append([])
            if element.tag in _CELLS:
                rows[-1].append(Box(_span(element, "colspan"), _span(element, "rowspan")))
                self._blocks.append(rows[-1][-1].blocks)

    def _break_page(self, tag: str) -> None:
        if tag == "tr" and self._tables:
            self._tables[-1].append([Box(blocks=[PAGE_BREAK])])
        else:
            self._blocks[-1].append(PAGE_BREAK)

    def _end_paragraph(self) -> None:
        paragraph = self._paragraph
        if paragraph.raw:
            self._paragraph = RawParagraph()
            if paragraph.text and (spaces := _FIXED_SPACES.match(paragraph.raw)):
                paragraph.indent += _SPACE_POINTS * len(spaces[1])
                self._blocks[-1].append(paragraph)


def _span(cell: etree._Element, name: str) -> int:
    count = re.match(r"\s*0*([1-9]\d{0,3})", cell.get(name, ""))
    return min(int(count[1]), _WIDEST_SPAN) if count else 1
