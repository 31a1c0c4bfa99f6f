"""The statements and the jargon of small companies."""

from dataclasses import replace
from decimal import Decimal

import pytest

from lazarus.analyst.solving.figures import Figure, NoFigureError
from lazarus.analyst.solving.operations import Operations
from lazarus.finance.catalogue import built_in_catalogue
from lazarus.question.arithmetic import SubjectReader
from lazarus.question.comparison import Comparison
from lazarus.question.tokens import read_tokens
from lazarus.values.search import Scope
from tests.support.filings import Heading, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import BALANCE, CASH_FLOW, YEARS, note, statements

M = 10**6
_INCOME = [
    ["Service revenue", 12000, 11000],
    ["Cost of revenue", 7000, 6400],
    ["General and administrative", 1500, 1400],
    ["Impairment of goodwill", 500, 200],
    ["Operating income", 3000, 3000],
    ["Other income (expense):"],
    [" Interest income", 83, 41],
    [" Legal settlement expense", -414, -120],
    [" Equity in net loss of affiliate", -347, -194],
    [" Gain on sale of equipment", 107, 12],
    ["Income tax benefit", 1978, 954],
    ["Net income", 4407, 3693],
    ["Diluted earnings per share", 4.41, 3.69],
]
_BALANCE = [
    ["Broker margin loan", 116, 791],
    ["Convertible loans at fair value", 120, 95],
    ["Short-term investments", 99, 90],
    *BALANCE,
]
_CASH_FLOW = [*CASH_FLOW[:3], [" Loss on equity method investment", 346, 193], *CASH_FLOW[3:]]
_LANTERN = [
    [
        Heading("Item 7. Management's Discussion and Analysis"),
        "Our sales of gold and silver were as follows:",
        [YEARS, ["Silver ounces sold", "44,084", "40,100"],
         ["Average realized price", "$22.23", "$21.50"],
         ["Gold ounces sold", "17,728", "16,300"],
         ["Average realized price", "$1,819.00", "$1,790.00"]],
        "Production costs were $1,735 per ounce of gold sold in 2023.",
        "The loss of our largest customer triggered an interim impairment test in 2023.",
        "In 2023, the cash provided was primarily from the IPO net proceeds of $14 million.",
        "We believe that our cash is sufficient to fund operations into the third quarter of 2025.",
    ],
    *statements(_INCOME, _BALANCE, _CASH_FLOW),
    note("Our key metrics were as follows", ["Processing volume", 3140, 1700],
         ["Lease operating expense", 322, 310], ["Incremental capacity", 214, 190]),
    note("Our leases were as follows", ["Minimum lease payments", 289, 270]),
]  # fmt: skip
_TWO_REVENUES = [
    ["Product sales", 900, 800],
    ["Cost of product sales", 500, 450],
    ["Service revenue", 300, 200],
    ["Cost of services", 100, 90],
    ["Operating income", 600, 460],
    ["Net income", 480, 370],
]
_NO_REVENUE = [
    ["Research and development expenses", -150, -100],
    ["Sales and marketing", -50, -40],
    ["General and administrative expenses", -800, -700],
    ["Operating loss", -1000, -840],
    ["Net loss", -1100, -900],
]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    write_html_filing(folder / "a.html", _LANTERN, company="Lantern Goods Inc")
    write_html_filing(folder / "b.html", statements(_TWO_REVENUES), company="Bellwick Inc")
    write_html_filing(folder / "c.html", statements(_NO_REVENUE), company="Quillon Inc")
    with engine_with(folder) as engine:
        yield engine


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("Lantern's operating margin in 2023", 25),
        ("What did Lantern earn, net, in 2023?", 4407 * M),
        ("Lantern's legal settlement expense in 2023", 414 * M),
        ("How large was Lantern's goodwill write-off in 2023?", 500 * M),
        ("How much did Lantern still owe on its broker margin loan at the end of 2023?", 116 * M),
        ("With all that cash in funds, how much interest income did Lantern book in 2023?", 83 * M),
        ("For the tax shield in my DCF: what was Lantern's net income in 2023?", 4407 * M),
        ("I need net income for Lantern in 2023 to get to an EV multiple.", 4407 * M),
        ("Lantern's 2022 EPS on the post-split share count", 3.69),
        ("Lantern's convertible loans at fair value on the 2023 balance sheet", 120 * M),
        ("Lantern's TPV in 2023", 3140 * M),
        ("Lantern's LOE in 2023", 322 * M),
        ("How much incremental capacity did Lantern have left in 2023?", 214 * M),
        ("What were Lantern's minimum lease payments in 2023?", 289 * M),
    ],
)
def test_the_figure_is_verified(engine, question, amount):
    answer = engine.ask(question)
    assert answer.status == "verified", answer.answer
    assert float(answer.value.amount) == amount


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("What share of Quillon's 2023 operating expenses was G&A?", 80),
        ("Lantern's average realized price for gold in 2023", 1819),
        ("Lantern's average realized price for silver in 2023", 22.23),
        ("What equity-method loss was on Lantern's income statement in 2023?", -347 * M),
    ],
)
def test_the_figure_is_found(engine, question, amount):
    answer = engine.ask(question)
    assert answer.value, answer.answer
    assert float(answer.value.amount) == amount


@pytest.mark.parametrize(
    "question",
    [
        "Lantern's warrants outstanding on the balance sheet at YE23?",
        "How much in legal settlements did Lantern actually pay in cash in 2023?",
        "How much cash did Lantern start 2023 with, before the IPO money came in?",
        "Lantern's 2023 general and administrative expense, including impairment of goodwill?",
    ],
    ids=["a whole statement", "an expense", "proceeds", "one row of two"],
)
def test_a_true_figure_of_another_kind_is_not_verified(engine, question):
    assert engine.ask(question).status != "verified"


def test_an_amount_is_not_added_to_an_amount_per_share():
    catalogue = built_in_catalogue()
    text = "cash plus short-term investments over common shares outstanding"
    tokens = read_tokens(text, Scope((), (), ()), catalogue, lambda _: True)
    assert SubjectReader(catalogue).read(tokens).operator == "/"


def test_a_doubtful_part_is_never_larger_than_its_whole():
    operations = Operations(built_in_catalogue(), "percent", Comparison())
    part, whole = Figure(Decimal(1386), "usd"), Figure(Decimal(441), "usd")
    assert operations.share(part, whole).amount > 100
    with pytest.raises(NoFigureError):
        operations.share(part, replace(whole, confidence=0.49))


def test_a_first_row_is_not_the_revenue_where_another_follows(engine):
    assert engine.ask("Bellwick's operating margin in 2023").status != "verified"


@pytest.mark.parametrize(
    ("question", "quoted"),
    [
        ("What triggered Lantern's interim impairment test in 2023?", "largest customer"),
        ("What cash runway is Lantern guiding to?", "third quarter of 2025"),
    ],
)
def test_words_are_quoted(engine, question, quoted):
    answer = engine.ask(question)
    assert quoted in answer.answer
    assert answer.value is None


@pytest.mark.parametrize(
    "question",
    [
        "Lantern AISC per gold ounce for 2023?",
        "Lantern's 2023 cash from ops is odd. What is it without the change in inventory?",
    ],
)
def test_a_neighbouring_figure_is_not_offered(engine, question):
    answer = engine.ask(question)
    assert answer.status == "abstained", answer.answer
