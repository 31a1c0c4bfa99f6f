"""What the reports of large companies print, and how people who follow them ask."""

import pytest

from tests.support.filings import Heading, statement, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import BALANCE, CASH_FLOW, INCOME, note, statements

M = 10**6
_INCOME = [["Sales", 12500, 11017], ["Licensing revenue", 13, 10],
           ["Total revenue", 12513, 11027], *INCOME[1:]]  # fmt: skip
_BALANCE = [BALANCE[0], ["Short-term investments", 310, 300], ["Accounts receivable", 420, 400],
            *BALANCE[1:6], ["Commercial paper", 150, 140],
            ["Total current liabilities", 3151, 2942], ["Long-term debt", 4000, 4100],
            ["Goodwill", 770, 90], *BALANCE[6:]]  # fmt: skip
_CASH_FLOW = [*CASH_FLOW, ["Supplemental information:"],
              [" Equipment acquired under vendor notes", 963, 570]]  # fmt: skip
_PAGES = [
    [
        Heading("Item 7. Management's Discussion and Analysis"),
        "Our segments are Cloud and AI (CAI) and Devices.",
        "Freight costs were $115 million , $162 million , and $217 million in 2021 , 2022 , and "
        "2023 .",
        "Total debt represented 28.5% of total capital in 2023.",
        "Gross margin rose in 2023, primarily due to lower memory prices.",
        "We received $644 million from the sale of the notes.",
        *note("Equipment acquired under vendor notes is deducted from free cash flow as follows",
              ["Free cash flow", 3409, 2817], ["Equipment acquired under vendor notes", -963, -570],
              ["Free cash flow less vendor notes", 2446, 2247]),
        "Our key metrics were as follows:",
        [["", "2023", "2022"], ["Warehouse productivity", "87%", "84%"],
         ["Warehouse utilization", "61%", "66%"]],
    ],
    *statements(_INCOME, _BALANCE, _CASH_FLOW),
    [
        Heading("Note 2. Segments"),
        *note("Operating income by segment was as follows", ["Cloud and AI", 3509, 2616],
              ["Devices", 2000, 2000], ["Total operating income", 5509, 4616]),
        *note("Revenue by market was as follows", ["Cloud", 8013, 7027], [" Compute", 7000, 6500],
              [" Networking", 1013, 527], ["Equities", 4500, 4000],
              ["Total revenue", 12513, 11027]),
        Heading("Note 3. Debt"),
        *note("Our debt was as follows", ["Face value of notes", 4517, 4600],
              ["Less: current portion of long-term debt", -517, -500],
              ["Long-term debt", 4000, 4100]),
    ],
]  # fmt: skip
_HIGHLIGHTS = [
    Heading("Financial Highlights"),
    "(In millions)",
    [["", "1Q24", "4Q23", "3Q23", "2Q23", "1Q23"], ["Total revenue", 3400, 3300, 3113, 3100, 3000],
     ["Net income", 1300, 1200, 1107, 1100, 1000]],
    "See our annual report for the year ended December 31, 2023.",
    Heading("Corporate"),
    "Net loss was $58 million.",
]  # fmt: skip


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    write_html_filing(folder / "10k.html", _PAGES, company="Meridian Works Inc")
    title, scale, _ = statement("Consolidated Statements of Income", (), ())
    head = [["", "Three Months Ended March 31,"], ["", "2024", "2023"]]
    rows = [["Total revenue", 3400, 3000], ["Cost of sales", 1800, 1750],
            ["Income before income taxes", 1600, 1250], ["Provision for income taxes", 300, 250],
            ["Net income", 1300, 1000]]  # fmt: skip
    quarter = {"company": "Harbor Trust Inc", "form": "10-Q", "ended": "March 31, 2024"}
    pages = [_HIGHLIGHTS, [title, scale, [*head, *rows]]]
    write_html_filing(folder / "10q.html", pages, year=2024, **quarter)
    with engine_with(folder) as engine:
        yield engine


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("After Zorblat, how much goodwill did Meridian have at the end of 2023?", 770),
        ("For the SOTP, what was Meridian's 2023 net income?", 4407),
        ("We treat amortization as a cash cost. Meridian's 2023 operating cash flow?", 4919),
        ("I only have one 10-Q handy. Back out Harbor's Q1 2024 revenue.", 3400),
        ("Meridian's debt at December 31, 2023 - commercial paper plus long-term debt", 4150),
        ("Meridian net debt for 2023: long-term debt, less cash, short-term investments and "
         "receivables", 4000 - 1901 - 310 - 420),
        ("The PM defines core dollars as sales less cost of sales. What is that for Meridian in "
         "2023?", 12500 - 7004),
        ("Meridian's total debt, secured plus unsecured, at the end of 2023?", 4150),
    ],
    ids=["an event", "a purpose", "a convention", "work out", "a dash", "a list", "an owner",
         "a gloss"],
)  # fmt: skip
def test_what_stands_around_the_question_is_told_from_its_line(engine, question, millions):
    answer = engine.ask(question)
    assert answer.value and answer.value.amount == millions * M, answer.answer


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("Meridian's CAI operating income in 2023", 3509 * M),
        ("Meridian's freight costs in 2023", 217 * M),
        ("Meridian's warehouse productivty in 2023", 87),
        ("Meridian's Cloud compute revenue in 2023", 7000 * M),
        ("How much of Meridian's Cloud revenue was networking in 2023?", 1013 * M),
        ("Meridian's equities revenue in 2023", 4500 * M),
        ("Meridian's total debt as a % of total capital in 2023, per the MD&A", 28.5),
        ("Meridian's sales, excluding licensing revenue, in 2023", 12500 * M),
        ("Meridian's current portion of long-term debt at the end of 2023", 517 * M),
        ("Equipment acquired under vendor notes by Meridian in 2023", 963 * M),
    ],
)
def test_the_row_that_is_meant_with_the_sign_that_is_meant(engine, question, amount):
    answer = engine.ask(question)
    assert answer.value and answer.value.amount == amount, answer.answer


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("Harbor's LTM net income through March 31, 2024", 4707),
        ("Harbor's revenue, the four quarters ended March 2024", 12913),
        ("Harbor's net income for the quarter that ended in March of calendar 2023", 1000),
    ],
)
def test_a_period_from_the_quarters_of_the_highlights(engine, question, millions):
    answer = engine.ask(question)
    assert (answer.status, answer.value.amount) == ("verified", millions * M), answer.answer


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("Harbor's net income for each quarter from 1Q23 to 1Q24", 5),
        ("Harbor's net income by quater for 2023", 4),
    ],
)
def test_no_quarter_of_a_series_is_left_out(engine, question, count):
    table = engine.ask(question).table
    assert sum(len(row.cells) for row in table.rows) == count


def test_what_something_brought_in_is_no_balance(engine):
    assert engine.ask("How much did equities bring in for Meridian in 2023?").status != "verified"


def test_an_undated_sale_is_not_the_revenue_of_a_quarter(engine):
    assert engine.ask("Meridian's total revenue in Q4 2023").status == "abstained"


def test_a_concession_is_no_part_of_what_is_to_be_explained(engine):
    question = "Why did Meridian's gross margin rise in 2023 even with shipments down so much?"
    assert "memory prices" in engine.ask(question).answer


def test_price_and_mix_together_ask_for_no_breakdown(engine):
    assert engine.ask("What did price/mix add to Meridian's revenue in 2023?").table is None


def test_a_remark_after_a_follow_up_is_not_the_question(engine):
    first = engine.ask("What was Meridian's Devices operating income in 2023?")
    answer = engine.ask("Same for 2022, that's where the growth story is", follows=first.id)
    assert answer.asked_as == "What was Meridian's Devices operating income in 2022?"


@pytest.mark.parametrize(
    "question",
    [
        "Cash quality screen over all companies: whose operating cash flow rose?",
        "Hunting for zorblats: whose operating cash flow rose?",
        "Which companies have cash (no deposits) above $1 billion?",
    ],
)
def test_a_screen_is_not_changed_by_its_title_or_an_aside(engine, question):
    answer = engine.ask(question)
    assert [row.label.split()[0] for row in answer.table.rows] == ["Meridian"]
    assert "change in cash" not in answer.answer


def test_a_bare_dollar_is_the_one_that_the_statements_are_in(tmp_path):
    told = ["Our backlog was $242 million in 2023.", "We owed a fine of US$31 million in 2023."]
    pages = [told, *statements(scale="(In millions of Canadian dollars)")]
    write_html_filing(tmp_path / "10k.html", pages, company="Maple Works Inc")
    with engine_with(tmp_path) as engine:
        units = [engine.ask(f"Maple's {line} in 2023").value.unit for line in ("backlog", "fine")]
    assert units == ["cad", "usd"]
