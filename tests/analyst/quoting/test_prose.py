"""Questions answered with the filing's own sentences."""

import pytest

from lazarus import Lazarus
from tests.support.data import needs_data, write_pages


@pytest.mark.parametrize(
    ("question", "words", "page"),
    [
        ("Who audited Nonesuch's 2024 financial statements?", "Make & Believe LLP", 4),
        ("Why did Nonesuch's gross margin rise in 2024?", "automation of the sewing lines", 3),
        ("Why did Nonesuch's gross margin rise in 2023?", "lower freight costs", 3),
        ("What drove Nonesuch's capex in 2024?", "second windsock factory", 3),
        ("Where is Nonesuch headquartered?", "Gale Harbor", 2),
        ("How does Nonesuch recognize revenue?", "when control of a product passes", 8),
    ],
)
def test_the_sentence_that_answers_is_quoted_from_its_page(two_companies, question, words, page):
    answer = two_companies.ask(question)
    assert words in answer.answer
    assert len(answer.answer) < 700
    assert any(words in c.quote and c.page == page for c in answer.citations)


def test_an_explanation_of_the_very_thing_asked_is_verified(two_companies):
    assert two_companies.ask("Why did Nonesuch's net sales rise in 2024?").status == "verified"


@pytest.mark.parametrize(
    "question",
    [
        "Why did Nonesuch buy Globex in 2024?",
        "What did Nonesuch pay to acquire Globex in 2024?",
        "What is Nonesuch's policy on cryptocurrency mining?",
    ],
)
def test_what_the_filings_never_mention_is_refused(two_companies, question):
    assert two_companies.ask(question).status == "abstained"


@pytest.mark.parametrize(
    "question",
    [
        "What does Nonesuch's 2024 interest expense include?",
        "What did Nonesuch's inventories consist of in 2024?",
        "How is Nonesuch's 2024 depreciation calculated?",
        "What was Nonesuch's 2024 interest expense mainly related to?",
    ],
)
def test_a_question_on_what_a_line_is_gets_no_figure_for_its_answer(two_companies, question):
    assert two_companies.ask(question).calculation is None


@needs_data
def test_a_covers_value_is_quoted_with_its_caption(tmp_path):
    cover = write_pages("APPLE_2015_10K", [1], tmp_path / "cover.pdf")
    with Lazarus(tmp_path / "home", dense=False, rerank=False) as app:
        app.ingest(cover, vectors=False)
        assert "California" in app.ask("Where is Apple incorporated?").answer
