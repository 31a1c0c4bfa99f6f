import tarfile

import pytest

from lazarus.corpus.ingest.orders import ReadOrder, carry_out
from lazarus.corpus.readers.formats import find_files
from lazarus.errors import UnreadableFileError
from lazarus.settings.ingest import IngestSettings
from tests.support.edgar import submission
from tests.support.filings import write_filing
from tests.support.reading import read

TEXT = "Société’s sales were £1,200 and €5."


@pytest.mark.parametrize(
    ("opening", "encoding"),
    [
        ("", "utf-8"),
        ("", "cp1252"),
        ("", "utf-16"),
        ('<meta charset="iso-8859-1">', "cp1252"),
        ('<?xml version="1.0" encoding="macintosh"?>', "mac-roman"),
    ],
)
def test_html_is_decoded_by_its_own_rules(tmp_path, opening, encoding):
    content = f"{opening}<html><body><p>{TEXT}</p></body></html>".encode(encoding)

    assert read(tmp_path / "a.htm", content).pages[0].text == TEXT


def test_an_exhibit_that_cannot_be_decoded_costs_only_itself(tmp_path):
    whole = submission(("8-K", "The form."), ("EX-10.1", TEXT), ("EX-99.1", "News."), form="8-K")

    parsed = read(tmp_path / "a.txt", whole.encode("cp1252"))

    assert [page.text for page in parsed.pages] == ["The form.", "News."]
    assert parsed.warnings[0].startswith("its EX-10.1 is left out: it is not UTF-8 text (line 1)")


def test_an_archive_of_filings_is_no_filing(tmp_path):
    with tarfile.open(tmp_path / "both.tar", "w", format=tarfile.USTAR_FORMAT) as archive:
        archive.add(write_filing(tmp_path / "a.pdf"), "a.pdf")

    with pytest.raises(UnreadableFileError, match="unpack it"):
        read(tmp_path / "both.tar")


@pytest.mark.parametrize(
    "heading",
    ["404 Not Found", "Access Denied", "Your Request Originates from an Undeclared Automated Tool"],
)
def test_a_saved_error_page_is_no_filing(tmp_path, heading):
    path = tmp_path / "10k.htm"
    path.write_text(f"<html><body><h1>{heading}</h1><p>Try again later.</p></body></html>")

    with pytest.raises(UnreadableFileError, match="saved error page"):
        carry_out(ReadOrder("", path, path.name), IngestSettings())


def test_the_folder_that_a_browser_saves_with_a_page_is_passed_over(tmp_path):
    names = ["10k.html", "10k_files/frame.html", "10k_files/logo.png", "old_files/10q.html"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()

    assert find_files([tmp_path]) == [tmp_path / names[0], tmp_path / names[-1]]


def test_text_on_one_line_is_cut_into_pages_between_sentences(tmp_path):
    sentence = "We sold 1,200 anvils in 2023."

    pages = read(tmp_path / "a.txt", f"{sentence} " * 1500).pages

    assert len(pages) > 5
    assert sum(page.text.count(sentence) for page in pages) == 1500


@pytest.mark.parametrize(
    ("name", "line"),
    [("a.txt", "Sales" + "    12" * 300), ("a.htm", "<table><td>Sales" + "<td>12" * 300)],
)
def test_a_line_of_figures_wider_than_any_table_is_text(tmp_path, name, line):
    parsed = read(tmp_path / name, line)

    assert (parsed.pages[0].text.count("12"), parsed.tables) == (300, ())


@pytest.mark.parametrize(
    ("name", "row"), [("a.txt", "{}     $12     $10"), ("a.htm", "<table><td>{}<td>$12<td>$10")]
)
def test_an_endless_label_is_cut_short_in_its_table_and_kept_on_its_page(tmp_path, name, row):
    parsed = read(tmp_path / name, row.format("Sales " * 1000 + "abroad"))

    assert "abroad" in parsed.pages[0].text
    assert 1000 < max(len(cell.label) for table in parsed.tables for cell in table.cells) <= 2000
