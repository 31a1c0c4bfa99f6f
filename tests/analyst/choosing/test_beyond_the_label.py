"""Figures whose rows do not say all that the question does."""

import pytest

from tests.support.filings import Heading, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import BALANCE, CASH_FLOW, INCOME, YEARS, note, statements

M = 10**6
_BALANCE = [
    ["Restricted cash", 93, 81],
    ["Loans receivable, net of allowance for credit losses", 491, 460],
    ["Borrowings under revolving credit agreements", 305, 425],
    ["Other harbor assets", 67, 61],
    *BALANCE,
]
_CASH_FLOW = [
    *CASH_FLOW,
    ["Cash, cash equivalents and restricted cash, end of period", 1994, 1883],
    ["Cash paid during the year for income taxes", 871, 702],
    ["Cash paid during the year for interest", 57, 49],
]
_FILLER = "The weather was mild, and the harbor stayed open through the winter. " * 25


def _metrics(part, churn):
    return [
        f"{part} serves its own kind of buyer, and is managed apart.",
        "It had a steady year.",
        "Our key metrics were as follows:",
        [YEARS, ["Postpaid churn", *churn]],
    ]


_PAGES = [
    [
        Heading("Item 7. Management's Discussion and Analysis"),
        *_metrics("Household", ("0.81%", "0.71%")),
        _FILLER,
        *_metrics("Fleet", ("1.07%", "1.03%")),
        _FILLER,
        "We served 1,432 customers at the end of 2023.",
        "Towing fees were $17 million in 2023, while the harbor at Bergen stayed frozen.",
        "The 53rd week added $138 million to net sales in 2023.",
        "Operating statistics were as follows (in thousands):",
        [YEARS, ["Paid memberships", "5,892", "4,100"]],
        "Selected data were as follows (in millions):",
        [["", "2023", "2022", "2021", "2020"],
         ["Net income", "$4,407", "$3,693", "$3,100", "$2,950"]],
        "One of our mills earned the following (in millions):",
        [["", "2023", "2022", "2021", "2020"], ["Net income", "$407", "$393", "$310", "$295"]],
    ],
    *statements(INCOME, _BALANCE, _CASH_FLOW),
    note("Goodwill changed as follows", ["Oil Wicks:"], [" Ending balance", 128, 110]),
    note("Net sales by group were as follows", ["Advertising services", 513, 427],
         ["Lamps", 12000, 10600], ["Total net sales", 12513, 11027]),
]  # fmt: skip


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("beyond")
    write_html_filing(folder / "a.html", _PAGES, company="Lantern Goods Inc")
    with engine_with(folder) as engine:
        yield engine.ask


@pytest.mark.parametrize(
    ("question", "amount", "unit"),
    [
        ("Lantern's Household postpaid churn in 2023", 0.81, "percent"),
        ("Lantern's Fleet postpaid churn in 2023", 1.07, "percent"),
    ],
)
def test_a_figure_that_its_row_does_not_wholly_name_is_given_unverified(
    ask, question, amount, unit
):
    answer = ask(question)
    assert answer.status == "unverified", answer.answer
    assert (float(answer.value.amount), answer.value.unit) == (amount, unit)


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("How many customers did Lantern have at the end of 2023?", 1432),
        ("How much of Lantern's cash was restricted at the end of 2023?", 93 * M),
        ("How much was drawn on Lantern's revolver at the end of 2023?", 305 * M),
        ("How many paid subs did Lantern have in 2023?", 5892000),
        ("Lantern's total debt at the end of 2023", 305 * M),
        ("Lantern's cash taxes in 2023", 871 * M),
        ("Lantern's cash interest in 2023", 57 * M),
        ("Lantern's ad revenue in 2023", 513 * M),
        ("Lantern's lamps revenue in 2023, without the gifts", 12000 * M),
        ("How much sales did the 53rd week add for Lantern in 2023?", 138 * M),
        ("Lantern's net income in 2020", 2950 * M),
    ],
)
def test_the_figure_is_found(ask, question, amount):
    answer = ask(question)
    assert answer.value, answer.answer
    assert answer.value.amount == amount


@pytest.mark.parametrize(
    ("line", "caution"),
    [("Oil Wicks", "no line of it"), ("harbor assets", "what the other rows leave over")],
)
def test_a_row_that_may_be_of_something_else_says_so(ask, line, caution):
    assert caution in ask(f"How much was Lantern's {line} at the end of 2023?").answer


def test_a_name_elsewhere_in_a_sentence_is_not_the_figures(ask):
    assert "not beside this figure" in ask("Lantern's Bergen towing fees in 2023").answer


def test_what_a_row_is_net_of_is_not_that_row(ask):
    question = "Lantern's credit loss allowance on loans receivable at the end of 2023"
    assert ask(question).status != "verified"
