"""Periods that no column is headed by: opening days, spans between dates, and relative ones."""

from decimal import Decimal

import pytest

from tests.support.filings import Centred, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import BALANCE, CASH_FLOW, note, statements

_SPANS = [
    ["", "Three Months Ended December 31, 2023", "Three Months Ended December 31, 2022",
     "Nine Months Ended December 31, 2023", "Nine Months Ended December 31, 2022"],
    ["Revenue", 410_300, 350_200, 1_200_900, 990_100],
    ["Cost of revenue", 200_100, 180_400, 610_700, 520_300],
    ["General and administrative", 90_200, 80_700, 260_500, 240_600],
    ["Operating income", 120_000, 89_100, 329_700, 229_200],
    ["Net income", 101_300, 71_200, 271_400, 180_900],
]  # fmt: skip
_BALANCE = [
    ["", "December 31,2023", "March 31, 2023"],
    ["Cash and cash equivalents", 435_181, 486_252],
    ["Inventory", 900_219, 577_748],
    ["Total current assets", 1_335_400, 1_064_000],
    ["Total assets", 1_335_400, 1_064_000],
    ["Accounts payable", 100_000, 100_000],
    ["Total liabilities", 100_000, 100_000],
    ["Common stock", 4_000, 4_000],
    ["Retained earnings", 1_231_400, 960_000],
    ["Total stockholders' equity", 1_235_400, 964_000],
    ["Total liabilities and stockholders' equity", 1_335_400, 1_064_000],
]
_CASH_FLOW = [
    ["", *_SPANS[0][3:]],
    ["Net income", 271_400, 180_900],
    ["Increase in inventory", -322_471, -100_000],
    ["Net cash provided by operating activities", -51_071, 80_900],
    ["Net increase in cash", -51_071, 80_900],
    ["Cash at beginning of period", 486_252, 511_517],
    ["Cash at end of period", 435_181, 592_417],
]
_EQUITY = [
    ["", "Common Stock Shares", "Common Stock Amount", "Retained Earnings", "Total"],
    ["Balance, September 30, 2023", "4,000,000", "4,000", "1,130,100", "1,134,100"],
    ["Net income", "-", "-", "101,300", "101,300"],
    ["Balance, December 31, 2023", "4,000,000", "4,000", "1,231,400", "1,235,400"],
]
_QUARTERS = [
    ["", "Q3 2024", "Q2 2024", "Q1 2024", "Q4 2023", "Q3 2023"],
    ["Stock compensation", 1_100, 1_200, 1_300, 1_400, 1_500],
    ["Adjusted EBITDA", 130_100, 120_200, 110_300, 100_400, 90_500],
]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("periods")
    pages = [
        [Centred("Condensed Balance Sheets"), _BALANCE],
        [Centred("Condensed Statements of Operations"), _SPANS],
        [_EQUITY],
        [Centred("Condensed Statements of Cash Flows"), _CASH_FLOW],
        ["Our last five quarters were as follows:", _QUARTERS],
    ]
    quarter = {"form": "10-Q", "ended": "December 31, 2023"}
    write_html_filing(folder / "q.html", pages, company="Tarn Pumps Inc", year=2024, **quarter)
    with engine_with(folder) as engine:
        yield engine


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("Tarn's revenue from April 1, 2023 through December 31, 2023", 1_200_900),
        ("What was Tarn's revenue between April 1 and September 30, 2023?", 790_600),
        ("Tarn's revenue, fiscal 2024 year to date through Q2", 790_600),
        ("Tarn's revenue so far in fiscal 2024", 1_200_900),
        ("Tarn's revenue for Q1 and Q2 of fiscal 2024 combined", 790_600),
        ("Tarn's revenue for the December quarter", 410_300),
        ("Tarn's revenue in the year-ago quarter", 350_200),
        ("Per the Q3 FY24 10-Q, what was Tarn's revenue in the same quarter last year?", 350_200),
        ("What was Tarn's revenue in its latest quarter, not year to date?", 410_300),
        ("Tarn has a March year-end. What was its revenue in F3Q24?", 410_300),
        ("Tarn's average quarterly revenue in the nine months to December 2023", 400_300),
        ("What was Tarn's annualized revenue in Q3 FY24?", 1_641_200),
        ("By how much has Tarn's cash changed since the start of fiscal 2024?", -51_071),
        ("Tarn's cash at the last fiscal year end", 486_252),
        ("How much cash did Tarn have going into fiscal 2024?", 486_252),
        ("How much cash did Tarn start fiscal 2023 with?", 511_517),
        ("Tarn's cash a year before December 31, 2023", 592_417),
        ("Tarn's shareholders' equity at the start of Q3 FY24", 1_134_100),
        ("Tarn's retained earnings at September 30, 2023", 1_130_100),
        ("Tarn's LTM adjusted EBITDA through December 31, 2023", 461_000),
        ("Tarn's adjusted EBITDA in the first half of fiscal 2024", 230_500),
        ("Tarn's adjusted EBITDA in the quarter immediately before Q3 FY24", 120_200),
    ],
)
def test_a_period_is_read_as_it_was_meant(engine, question, amount):
    answer = engine.ask(question)
    assert (answer.value and answer.value.amount, answer.status) == (Decimal(amount), "verified")


def test_quarters_that_stand_apart_from_their_year_take_it(engine):
    answer = engine.ask("Tarn's FY24 adjusted EBITDA: the change in dollars from Q1 to Q2")
    assert answer.value.amount == 9_900


@pytest.fixture(scope="module")
def annual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("annual")
    cash_flow = [
        *CASH_FLOW,
        ["Cash, cash equivalents and restricted cash, beginning of year", 1911, 1805],
        ["Cash, cash equivalents and restricted cash, end of year", 2010, 1911],
    ]
    equity = [["", "Common Stock", "Retained Earnings", "Total Equity"],
              ["Balance, December 31, 2021", 100, 8918, 9018],
              ["Balance, December 31, 2022", 100, 9900, 10000],
              ["Balance, December 31, 2023", 100, 10997, 11097]]  # fmt: skip
    balance = [*BALANCE[:-2], ["Retained earnings", 10997, 9900], *BALANCE[-2:]]
    heads = ["", "Q4 2022", *(f"Q{quarter} 2023" for quarter in range(1, 5))]
    pages = [
        *statements(balance=balance, cash_flow=cash_flow),
        [Centred("Consolidated Statements of Equity"), Centred("(In millions)"), equity],
        note("Our quarters were", ["Net sales", 2900, 3000, 3100, 3113, 3300], head=heads),
        note("Lamps' quarters were", ["Net sales", 900, 1000, 1100, 1113, 1300], head=heads),
        [
            "Cloud revenue, which includes Nimbus and other services, was $318 million in 2023.",
            "We have served as the Company's auditor since 2016.",
            "/s/ Fenn & Company, P.A.",
            "We anticipate gross margin in the first quarter of 2024 to be between 38% and 39%.",
        ],
    ]
    write_html_filing(folder / "k.html", pages)
    with engine_with(folder) as engine:
        yield engine


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("How much cash, including restricted cash, did Acme start 2022 with?", 1805),
        ("By how much did Acme's retained earnings grow, in dollars, over the two years to "
         "December 31, 2023?", 2079),
        ("Acme's LTM net sales to September 30, 2023", 12113),
        ("Acme's 2022 net sales, adjusted for the 2023 1-for-10 reverse split", 11027),
        ("What was Acme's net income in 2023, as shown in its reconciliation?", 4407),
    ],
)  # fmt: skip
def test_an_annual_report_reaches_beyond_its_columns(annual, question, millions):
    assert annual.ask(question).value.amount == millions * 10**6


def test_a_whole_is_not_given_for_what_it_includes(annual):
    assert annual.ask("Acme's Nimbus revenue in 2023").value is None


def test_a_small_firms_signature_names_the_auditor(annual):
    assert "Fenn & Company" in annual.ask("Who audits Acme?").answer


def test_where_a_figure_would_land_asks_for_guidance_and_not_its_outcome(annual):
    answer = annual.ask("Where did Acme say gross margin would land in Q1 2024?")
    assert answer.status != "abstained"


def test_a_follow_up_keeps_to_the_start_of_its_period(engine):
    first = engine.ask("How much cash did Tarn start fiscal 2024 with?")
    assert engine.ask("and fiscal 2023?", follows=first.id).value.amount == 511_517


def test_a_flow_at_the_start_of_a_period_is_in_doubt(engine):
    answer = engine.ask("Tarn's revenue at the start of Q4 FY24")
    assert answer.status == "unverified"
    assert "this is no balance" in answer.answer


def test_a_monthly_average_divides_by_the_months_of_its_span(engine):
    answer = engine.ask("Tarn's average monthly revenue in the nine months to December 2023")
    assert round(answer.value.amount) == 133_433


def test_a_balance_that_nothing_rolls_forward_is_refused(engine):
    assert engine.ask("Tarn's inventory at September 30, 2023").status == "abstained"
