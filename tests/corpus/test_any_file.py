"""Any file is read, or refused with a reason. benchmarks/fuzz.py tries far more, and longer."""

from contextlib import suppress

import pytest
from hypothesis import given

from lazarus.errors import InputError
from tests.support import file_fragments as pieces
from tests.support.fragments import texts
from tests.support.reading import manifest_from, read


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("any")


def check_reading(path, text):
    with suppress(InputError):
        parsed = read(path, text)
        numbers = [page.number for page in parsed.pages]
        assert numbers == list(range(1, len(numbers) + 1))
        assert {placed.page for placed in (*parsed.tables, *parsed.passages)} <= {*numbers}


@given(texts(pieces.HTML_FILES, pieces.HTML))
def test_any_html(folder, text):
    check_reading(folder / "a.htm", text)


@given(texts(pieces.TEXT_FILES, pieces.TEXT))
def test_any_text(folder, text):
    check_reading(folder / "a.txt", text)


@given(texts(pieces.SHEETS, pieces.SHEET))
def test_any_sheet(folder, text):
    with suppress(InputError):
        assert all(manifest_from(folder / "a.csv", text).rows)
