"""Filings in HTML, with or without inline XBRL."""

from lazarus.corpus.html.reader import read_html

__all__ = ["read_html"]
