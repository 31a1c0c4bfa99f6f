"""Filings in HTML, with or without inline XBRL."""

from lazarus.corpus.readers.html.reader import parse_html, read_html

__all__ = ["parse_html", "read_html"]
