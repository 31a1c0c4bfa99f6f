"""What a figure takes from outside its own sentence."""

import pytest

from lazarus.corpus.sentences import facts_in_sentences
from lazarus.corpus.sentences.headings import split_run_in
from tests.support.filings import Heading, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import note, statements

_DISCUSSION = [
    Heading("Item 7. Management's Discussion and Analysis"),
    "Advertising costs are expensed as incurred. Such costs were $71 in 2023.",
    "Exports were $42 and $11 in 2023 and 2022. Imports were $19 and $17 in the same periods.",
    "The loan balance was $118 at December 31, 2023 and 2022.",
    "During 2023 and 2022, we repurchased $52 of stock.",
    "In 2022, we sold a warehouse. The sale resulted in a gain of $63.",
    "Dividends paid reached $2,711.",
    "Employees As of March 15, 2024, we had twelve employees.",
    "In June 2023, we completed an offering for gross proceeds of $3 million.",
    "We booked a trademark impairment of $205 million in the third quarter of 2023.",
]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("context")
    pages = [_DISCUSSION, *statements(), note("Our debt was", ["Notes", 1200, 1100])]
    write_html_filing(folder / "10k.html", pages)
    with engine_with(folder) as engine:
        yield engine


@pytest.fixture(scope="module")
def cells(engine):
    view, found = engine.store.view(), {}
    for fact in facts_in_sentences(view, view.filings[0].sha256):
        found.setdefault(fact.cell.printed, []).append(fact.cell)
    return found


@pytest.mark.parametrize(
    ("printed", "periods"),
    [
        ("$17", ["FY2022"]),
        ("$118", ["FY2023", "FY2022"]),
        ("$52", ["None"]),
        ("$63", ["FY2022"]),
        ("$2,711", ["FY2022"]),
    ],
)
def test_a_period_from_the_sentence_before_a_list_of_dates_or_a_table(cells, printed, periods):
    assert [str(cell.period) for cell in cells[printed]] == periods


def test_a_table_that_prints_the_figure_gives_its_scale(cells):
    assert cells["$2,711"][0].amount == 2711 * 10**6


def test_such_costs_are_those_of_the_sentence_before(cells):
    assert cells["$71"][0].label == "Advertising costs"


def test_a_heading_that_runs_into_its_sentence_is_a_heading(cells):
    assert (cells["twelve"][0].parents, cells["twelve"][0].amount) == (("Employees",), 12)


@pytest.mark.parametrize(
    ("sentence", "heading"),
    [
        ("Cash Used In Investing In 2023, we sold bonds.", "Cash Used In Investing"),
        ("Cost of RevenueCost of revenue was $5.", "Cost of Revenue"),
        ("Financing Activities Net cash provided was $5.", "Financing Activities"),
        ("Data Center revenue rose on data center demand.", ""),
        ("Shares trade on The company's exchange.", ""),
    ],
)  # fmt: skip
def test_only_a_heading_is_split_off(sentence, heading):
    assert split_run_in(sentence)[0] == heading


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("How many employees does Acme have, per the 2023 10-K?", 12),
        ("What were the gross proceeds of Acme's June 2023 offering?", 3 * 10**6),
        ("What was Acme's trademark impairment in 2023?", 205 * 10**6),
    ],
)
def test_an_event_answers_for_the_period_around_it_unverified(engine, question, amount):
    answer = engine.ask(question)
    assert (answer.value and answer.value.amount, answer.status) == (amount, "unverified")
