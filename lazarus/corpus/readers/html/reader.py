"""HTML documents into pages, tables and tagged figures. Nothing that they link to is fetched."""

import re
from collections.abc import Sequence

from lxml import etree

from lazarus.corpus.readers.html.flow import read_flow
from lazarus.corpus.readers.html.xbrl import Tags
from lazarus.corpus.readers.pager import Piece
from lazarus.errors import UnreadableFileError
from lazarus.values.filing import Identity

_OPENS = re.compile(rb"<html", re.IGNORECASE)
_CLOSES = re.compile(rb"</(?:html|body)", re.IGNORECASE)


def read_html(documents: Sequence[bytes]) -> tuple[list[list[Piece]], Identity]:
    """The pieces of each document, and what their tags declare.

    They are read together, since an exhibit's tags refer to periods that the form defines.
    """
    roots = [_parse(document) for document in documents]
    tags = Tags(roots)
    return [read_flow(root, tags) for root in roots], tags.identity()


def _parse(document: bytes) -> etree._Element:
    if _OPENS.search(document) and not _CLOSES.search(document):
        raise UnreadableFileError("the file is cut short: its HTML never ends")
    encoding = None if b"charset" in document[:4096].lower() else "utf-8"
    parser = etree.HTMLParser(
        encoding=encoding, remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(document, parser)
    # The parser forgives almost anything, but after a fatal error it drops the rest in silence.
    if fatal := parser.error_log.filter_from_fatals():
        raise UnreadableFileError(f"its HTML cannot be read past line {fatal[0].line}")
    return etree.Element("html") if root is None else root
