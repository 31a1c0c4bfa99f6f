"""Questions for which a true figure answers a neighbouring reading."""

import pytest

from tests.support.filings import Heading, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import BALANCE, CASH_FLOW, note, statements

M = 10**6
_INCOME = [
    ["Net sales", 12500, 11000],
    ["Cost of sales (includes tooling write-downs of $450 and $0)", 7000, 6400],
    ["Operating expenses:"],
    [" Provision for credit losses related to loans", 5571, 4000],
    [" Provision for credit losses related to securities", 808, 1100],
    [" Professional fees", 70, 61],
    ["Operating loss", -879, -500],
    ["Loss before income taxes", -1500, -1000],
    ["Net loss", -1500, -1000],
]
_BALANCE = [
    BALANCE[0],
    ["Short-term investments", 99, 90],
    ["Less: allowance for credit losses", -57, -41],
    *BALANCE[1:],
]
_CASH_FLOW = [
    *CASH_FLOW[:3],
    [" Paid-in-kind interest expense", 131, 60],
    *CASH_FLOW[3:],
    ["Cash paid for interest", 538, 208],
    ["Purchase of film rights", -69, -12],
]
_PAGES = [
    [
        Heading("Item 7. Management's Discussion and Analysis"),
        *note("Net sales by product were as follows", ["Lamps", 8000, 7000], ["Wicks", 4500, 4000]),
        "In 2023, our major customer accounted for about 60% of net sales of lamps and wicks.",
        *note("Amounts due from customers were as follows", ["Major customer", 268, 190]),
        *note("At December 31 we had", ["Cash, cash equivalents and restricted cash", 2010, 1900]),
        "The allowance for credit losses (ACL) is reviewed each quarter.",
        Heading("Restructuring Charges"),
        "Depreciation was $77 million in 2023.",
        "Net asset value per share began the year at $25.00 in 2023.",
        "Unit sales by product were as follows:",
        [["", "2023", "2022"], ["Lamps units", "4,000,000", "3,900,000"]],
    ],
    *statements(_INCOME, _BALANCE, _CASH_FLOW),
    note(
        "Estimated future amortization of intangible assets as of December 31, 2023 is as follows",
        ["2024", 510],
        ["2025", 492],
        ["2026", 352],
        head=["Year", "Amount"],
    ),
]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("neighbours")
    write_html_filing(folder / "10k.html", _PAGES, company="Lantern Goods Inc")
    with engine_with(folder) as engine:
        yield engine


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("By what percent did Lantern's net loss widen in 2023?", 50),
        ("By what percent did Lantern's net income change in 2023?", -50),
        ("Lantern's cash, equivalents and short-term investments at the end of 2023", 2000 * M),
        ("Lantern's proffesional fees in 2023", 70 * M),
        ("What intangible amortization does Lantern have scheduled for 2025?", 492 * M),
        ("Lantern's bad debt reserve at the end of 2023", 57 * M),
        ("Lantern's 2023 loan loss provision, excluding securities", 5571 * M),
        ("The expense includes PIK, so how much cash interest did Lantern pay in 2023?", 538 * M),
        ("Earnings look poor but did it get cash? Lantern operating cash flow for 2023.", 4919 * M),
        ("How much cash did Lantern burn in operations in 2023?", 4919 * M),
        ("Lantern's 2023 net sales, as in the bankers' deck", 12500 * M),
        ("Lantern's ACL to total assets at the end of 2023", pytest.approx(57 / 13513)),
        ("Lantern's film rights cash in 2023", 69 * M),
        ("Lantern's 2023 Lamps ASP (Lamps net sales over Lamps units)", 2000),
    ],
)
def test_the_reading_that_was_meant_is_given(engine, question, amount):
    answer = engine.ask(question)
    assert answer.value and float(answer.value.amount) == amount, answer.answer


def test_a_subtotal_before_a_line_is_not_verified_as_that_line(engine):
    assert engine.ask("What were Lantern's income taxes in 2023?").status != "verified"


def test_a_total_that_holds_a_line_is_not_verified_as_that_line(engine):
    assert engine.ask("Lantern's restricted cash at the end of 2023").status != "verified"


def test_arithmetic_is_not_verified_against_a_printed_share(engine):
    answer = engine.ask("What share of Lantern's 2023 net sales came from its major customer?")
    assert answer.status != "verified" or answer.value.amount == 60, answer.answer


def test_a_row_is_not_verified_as_what_it_includes(engine):
    answer = engine.ask("How large was the tooling write-down in Lantern's cost of sales in 2023?")
    assert answer.status != "verified" or answer.value.amount == 450 * M, answer.answer


def test_a_heading_does_not_make_a_sentences_line_the_one_asked_for(engine):
    answer = engine.ask("What were Lantern's restructuring charges in 2023?")
    assert answer.status == "abstained", answer.answer


@pytest.mark.parametrize(
    "question",
    [
        "Lantern's professional liability reserve in 2023",
        "How much did Lantern's major supplier charge in 2023?",
    ],
    ids=["an unlikely first reading", "a second with none of the words"],
)
def test_a_row_that_is_only_remotely_like_the_question_is_withheld(engine, question):
    assert engine.ask(question).status == "abstained"


def test_the_figure_that_a_year_began_with_is_not_verified_as_its_own(engine):
    answer = engine.ask("Lantern's net asset value per share in 2023")
    assert (answer.status, "start of the period" in answer.answer) == ("unverified", True)
