"""HTML documents into pages, tables and tagged figures. Nothing that they link to is fetched."""

import re
from collections.abc import Sequence
from contextlib import suppress

from lxml import etree
from w3lib.encoding import html_body_declared_encoding, html_to_unicode

from lazarus.corpus.readers.html.flow import read_flow
from lazarus.corpus.readers.html.xbrl import Tags
from lazarus.corpus.readers.pager import Piece
from lazarus.errors import UnreadableFileError
from lazarus.values.filing import Identity

_OPENS = re.compile(r"<html", re.IGNORECASE)
_CLOSES = re.compile(r"</(?:html|body)", re.IGNORECASE)
_REPLACEMENT = "\ufffd"


def read_html(roots: Sequence[etree._Element]) -> tuple[list[list[Piece]], Identity]:
    """The pieces of each parsed document, and what their tags declare.

    They are read together, since an exhibit's tags refer to periods that the form defines.
    """
    tags = Tags(roots)
    return [read_flow(root, tags) for root in roots], tags.identity()


def parse_html(document: bytes) -> etree._Element:
    """Raises `UnreadableFileError` rather than give a part of it, or with characters lost."""
    text = _decoded(document)
    if _OPENS.search(text) and not _CLOSES.search(text):
        raise UnreadableFileError("the file is cut short: its HTML never ends")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(text.encode(), parser)
    # The parser forgives almost anything, but after a fatal error it drops the rest in silence.
    if fatal := parser.error_log.filter_from_fatals():
        raise UnreadableFileError(f"its HTML cannot be read past line {fatal[0].line}")
    return etree.Element("html") if root is None else root


def _decoded(document: bytes) -> str:
    """As UTF-8 if it is that, else by its byte order mark, its declaration or HTML's default."""
    with suppress(UnicodeDecodeError):
        return document.decode("utf-8-sig")
    # Left to guess from the bytes, the library takes a pound sign for a Polish letter.
    declared = html_body_declared_encoding(document) or "windows-1252"
    encoding, text = html_to_unicode(f"charset={declared}", document)
    if _REPLACEMENT in text:
        line = text.count("\n", 0, text.index(_REPLACEMENT)) + 1
        raise UnreadableFileError(f"it is not the {encoding} text that it says it is (line {line})")
    return text
