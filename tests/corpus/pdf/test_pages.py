import pypdfium2 as pdfium
import pytest

from lazarus.corpus.readers.ocr import ocr_installed
from lazarus.corpus.readers.pdf.reader import is_garbled
from lazarus.corpus.readers.pdf.render import locate
from tests.support.filings import statement, write_filing
from tests.support.reading import cells, read

ROWS = [["Net sales", 1250, 1100], ["Gross profit", 550, 460], ["Net income", 170, 140]]
PROSE = "We make anvils in one factory and sell them to blacksmiths through a catalogue. " * 4


@pytest.fixture
def filing(tmp_path):
    income = statement("Consolidated Statements of Income", (2023, 2022), ROWS)
    return write_filing(tmp_path / "typed.pdf", [[PROSE], income])


@pytest.fixture
def scanned(filing, tmp_path):
    """The same filing, with only a picture of its last page."""
    with pdfium.PdfDocument(filing) as document:
        document[2].render(scale=3).to_pil().save(tmp_path / "picture.pdf", resolution=216)
        document.del_page(2)
        with pdfium.PdfDocument(tmp_path / "picture.pdf") as picture:
            document.import_pages(picture)
        document.save(tmp_path / "scanned.pdf")
    return tmp_path / "scanned.pdf"


@pytest.mark.skipif(not ocr_installed(), reason="Tesseract or the `ocr` extra is not installed")
def test_a_scanned_table_is_read_by_ocr(scanned):
    parsed = read(scanned)
    assert [page.source for page in parsed.pages][1:] == ["text", "ocr"]
    assert [cell.amount / 10**6 for cell in cells(parsed, "Net sales")] == [1250, 1100]


def test_without_ocr_a_scanned_page_is_reported_and_the_rest_is_kept(scanned, monkeypatch):
    monkeypatch.setenv("PATH", "")
    parsed = read(scanned)
    assert (parsed.pages[2].source, "anvils" in parsed.pages[1].text) == ("unreadable", True)
    assert "scanned or garbled: 3; the `ocr` extra" in parsed.warnings[0]


def test_text_through_a_broken_font_is_told_from_prose():
    shifted = "".join(chr(ord(letter) + 3) if letter.isalpha() else letter for letter in PROSE)
    assert (is_garbled(PROSE), is_garbled(shifted)) == (False, True)


def test_a_cells_box_lies_on_its_rows_line(filing):
    left, top, right, bottom = locate(filing, 3, "Gross profit 550")
    box = cells(read(filing), "Gross profit")[0].box
    assert left < box[0] < box[2] < right
    assert top < (box[1] + box[3]) / 2 < bottom
