"""A row or a sentence may have all of a question's words, and not be its answer."""

import pytest

from tests.support.filings import Heading, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import note, statements

_PAGES = [
    [
        Heading("Item 7. Management's Discussion and Analysis"),
        "We do not have any customers with sales above 10% of revenue in 2023.",
        "In 2023, none of the grants were larger than $34 million.",
        "In 2023, the harbor levy was not more than $9 million.",
        *note("Fixed charges were as follows", ["Interest component of berth rental", 159, 140],
              ["Cost of tolling revenue", 612, 580]),
        *note("Our non-GAAP results were as follows", ["Core net operating earnings", 4895, 4093]),
    ],
    *statements(),
]  # fmt: skip


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lookalikes")
    write_html_filing(folder / "2023.html", _PAGES)
    with engine_with(folder) as engine:
        yield engine


@pytest.mark.parametrize(
    "question",
    [
        "What was Acme's tolling revenue in 2023?",
        "What share of revenue came from Acme's customers with sales in 2023?",
        "What were Acme's grants in 2023?",
    ],
)
def test_a_cost_or_a_denied_figure_is_not_given(engine, question):
    assert engine.ask(question).value is None


def test_the_end_of_a_label_does_not_name_its_row(engine):
    answer = engine.ask("What was Acme's berth rental in 2023?")
    assert answer.status == "unverified"
    assert "not the words that say what it is" in answer.answer


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("What was the interest component of Acme's berth rental in 2023?", 159),
        ("What was Acme's cost of tolling revenue in 2023?", 612),
        ("What was Acme Anvil Corp.'s net income in 2023?", 4407),
    ],
)
def test_the_whole_label_names_it(engine, question, millions):
    answer = engine.ask(question)
    assert (answer.status, answer.value.amount) == ("verified", millions * 10**6)


def test_a_limit_is_still_a_figure(engine):
    assert engine.ask("What was Acme's harbor levy in 2023?").value.amount == 9 * 10**6


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("What return on equity did Acme report for 2023?", "unverified"),
        ("What was Acme's reported ROA in 2023?", "unverified"),
        ("What was Acme's return on equity in 2023?", "verified"),
        ("What operating margin did Acme report for 2023?", "verified"),
    ],
)
def test_our_formula_is_not_what_a_company_reports_unless_all_define_it_alike(
    engine, question, status
):
    assert engine.ask(question).status == status


def test_a_net_result_is_not_verified_as_one_before_interest_and_tax(engine):
    answer = engine.ask("What was Acme's adjusted EBIT in 2023?")
    assert answer.status == "unverified"
    assert "may be after interest and tax" in answer.answer
    assert engine.ask("Acme's core net operating earnings in 2023?").status == "verified"
