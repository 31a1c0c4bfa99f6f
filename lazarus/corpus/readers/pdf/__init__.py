"""PDFs, read into pages of clean text and the tables on them."""

from lazarus.corpus.readers.pdf.reader import read_pdf

__all__ = ["read_pdf"]
