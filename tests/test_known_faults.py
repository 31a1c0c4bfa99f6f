"""Faults that are known and not yet fixed. Once one is, its test moves to where it belongs."""

import pytest

from lazarus import Lazarus
from tests.support.data import needs_data, write_pages
from tests.support.replies import CAPEX

LEXICAL = {"dense": False, "rerank": False}


def known_fault(reason):
    return pytest.mark.xfail(reason=reason, raises=AssertionError, strict=True)


@known_fault("the earlier figure does not take its line from the question")
def test_a_figure_for_comparison_is_supported_when_only_the_question_names_the_line(engine):
    answer = "Nonesuch spent $0.128 billion in 2024, up from $97 million in 2023."

    with Lazarus(engine.settings.home, **LEXICAL) as app:
        assert app.verify(CAPEX, answer).verdict == "supported"


@needs_data
@known_fault("the last letter of the title is read as a word: 'Incom e'")
def test_a_word_that_a_pdf_sets_in_two_pieces_is_read_whole(tmp_path):
    with Lazarus(tmp_path / "home", **LEXICAL) as app:
        app.ingest(write_pages("3M_2018_10K", [1, 56], tmp_path / "3m.pdf"), vectors=False)
        hits = app.search("3M consolidated statement of income, net sales in 2018")

    read = " ".join(f"{hit.heading} {hit.text}" for hit in hits if hit.page == 2)
    assert "Consolidated Statement of Income" in read
    assert "Incom e" not in read
