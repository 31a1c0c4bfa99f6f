"""Real filings and question sets, which are kept beside the checkout and not in it."""

import os
from pathlib import Path

import pypdfium2 as pdfium
import pytest

DATA = Path(os.environ.get("LAZARUS_TEST_DATA", Path(__file__).parents[3] / "shared" / "data"))

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason=f"no real filings at {DATA}")


def real_filing(name):
    return DATA / "filings" / f"{name}.pdf"


def write_pages(name, pages, path):
    """A PDF of only these pages of a real filing, counted from 1."""
    with pdfium.PdfDocument(real_filing(name)) as whole, pdfium.PdfDocument.new() as part:
        part.import_pages(whole, [page - 1 for page in pages])
        part.save(path)
    return path
