"""Real filings and question sets, which are kept beside the checkout and not in it."""

import os
from pathlib import Path

import pytest

DATA = Path(os.environ.get("LAZARUS_TEST_DATA", Path(__file__).parents[3] / "shared" / "data"))

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason=f"no real filings at {DATA}")


def real_filing(name):
    return DATA / "filings" / f"{name}.pdf"
