import pytest

from lazarus import Lazarus
from tests.support.data import needs_data, write_pages
from tests.support.reading import cells, read

KNOWN = "<p>The corporation earns income across a broad market, abroad, under regulations.</p>"


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("Statement of Incom e", "Statement of Income"),
        ("Acme Corpora ti on", "Acme Corporation"),
        ("M ARKET RISK", "MARKET RISK"),
        ("sold under Regulation S only", "sold under Regulation S only"),
        ("a broad range", "a broad range"),
    ],
)
def test_pieces_are_joined_only_where_they_are_no_words(tmp_path, printed, text):
    parsed = read(tmp_path / "f.html", f"<html><body>{KNOWN}<p>{printed}</p></body></html>")
    assert parsed.pages[0].text.endswith(text)


def test_a_label_is_mended_like_the_page(tmp_path):
    table = "<table><tr><td></td><td>2024</td></tr><tr><td>Net incom e</td><td>$12</td></table>"
    parsed = read(tmp_path / "f.html", f"<html><body>{KNOWN}{table}</body></html>")
    assert cells(parsed, "Net income")


@needs_data
def test_a_word_that_a_pdf_sets_in_two_pieces_is_read_whole(tmp_path):
    with Lazarus(tmp_path / "home", dense=False, rerank=False) as app:
        app.ingest(write_pages("3M_2018_10K", [1, 56], tmp_path / "3m.pdf"), vectors=False)
        hits = app.search("3M consolidated statement of income, net sales in 2018")

    text = " ".join(f"{hit.heading} {hit.text}" for hit in hits if hit.page == 2)
    assert "Consolidated Statement of Income" in text
    assert "Incom e" not in text
