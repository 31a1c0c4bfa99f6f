"""Filings in HTML, with or without inline XBRL."""

from lazarus.corpus.readers.html.reader import read_html

__all__ = ["read_html"]
