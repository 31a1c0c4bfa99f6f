"""Questions whose nearest row is not their answer, and those that a hurried asker clips."""

import pytest

from tests.support.filings import Heading, statement, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import BALANCE, CASH_FLOW, INCOME, YEARS, note, statements

M = 10**6
_INCOME = [
    *INCOME[:2],
    ["Research, development and engineering expenses", 400, 300],
    ["Gain on sale of plant", -400, -300],
    *INCOME[2:],
]
_CASH_FLOW = [
    *CASH_FLOW[:6],
    [" Purchases of property and equipment", -1010, -920],
    [" Acquisitions of kiln permits", -1510, -1320],
    *CASH_FLOW[7:],
    ["Cash - beginning of period", 1802, 1696],
    ["Cash - end of period", 1901, 1802],
]
_PAGES = [
    [
        Heading("Item 7. Management's Discussion and Analysis"),
        "Our largest customer accounted for 21% of net sales in 2023.",
        "In the first quarter of 2024, we received purchase orders of $54 million.",
        "Gross margin increased in 2023 due to cheaper tallow.",
        "We estimate a net rate increase of 17% from the renewed harbor contract, "
        "which runs to 2026.",
        "Our independent auditors are Tick & Bash LLP.",
        "Our Home Products Group (HPG) sells lamps.",
        "Our disclosure controls were evaluated by the Chief Executive Officer.",
        *note(
            "The following table reconciles our non-GAAP measure",
            ["Adjusted earnings:"],
            [" Net income attributable to common shareholders", 4300, 3600],
            [" Unrealized gains", -200, -100],
            [" Adjusted earnings attributable to common shareholders", 4100, 3500],
        ),
        *note("Interest was as follows", ["Net interest income (GAAP)", 88, 80],
              ["Net interest income (fully taxable-equivalent)", 97, 91]),
        "Our key metrics were as follows:",
        [YEARS, ["Net interest margin", "1.9%", "2.4%"],
         ["Net interest margin (fully taxable-equivalent)", "2.2%", "2.7%"]],
    ],
    *statements(_INCOME, [*BALANCE[:4], ["Kiln permits", 77, 66], *BALANCE[4:]], _CASH_FLOW),
    [
        Heading("Note 2. Segments"),
        *note("Net sales by segment were as follows", ["Lamps", 8013, 7027], ["Wicks", 4500, 4000],
              ["Total net sales", 12513, 11027]),
        *note("Annual recurring revenue was as follows", ["ARR", 291, 226]),
        *note("Other amounts were as follows", ["Client incentives", -32, -29],
              ["Investment gains (losses)", -11, 7], ["Processing fees", 79, 76],
              ["Financial fees", 46, 43], ["HPG royalties", 14, 12],
              ["Litigation provision", 91, 60]),
    ],
]  # fmt: skip


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("near")
    write_html_filing(folder / "a.html", _PAGES, company="Lantern Pharmaceuticals Inc")
    other = [statement("Consolidated Statements of Income", (2023, 2022), INCOME)]
    write_html_filing(folder / "b.html", other, company="Arrow Mills Inc", ticker="ARR")
    with engine_with(folder) as engine:
        yield engine.ask


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("Lantern's 2023 operating income excluding the gain on sale of plant", 5109 * M),
        ("What cash balance did Lantern start 2023 with?", 1802 * M),
        ("What cash balance did Lantern start 2022 with?", 1696 * M),
        ("Lantern's adjusted earnings attributable to common shareholders in 2023", 4100 * M),
        ("Lantern's RD&E expense in 2023", 400 * M),
        ("Lantern's ARR in 2023", 291 * M),
        ("How much was Lantern holding in kiln permits at the end of 2023?", 77 * M),
        ("Lantern's sales in 2023, for an EV/sales multiple at that date.", 12513 * M),
        ("Lantern's kiln permits in 2023, per the cash flow statement", 1510 * M),
        ("Lantern's Home Products royalties in 2023", 14 * M),
        ("Lantern's 2023 operating income if you add back the litigation provision", 5600 * M),
        ("Lantern's investment gains/losses in 2023", -11 * M),
        ("Lantern's debt/equity in 2023 (payables plus inventory, over equity)", 5605 / 10512),
        ("Lantern Pharma's net sales in 2023", 12513 * M),
        ("lantern pharma net sales 2023", 12513 * M),
        ("Need Lantern's 2023 net sales. Want to see where they slowed.", 12513 * M),
        ("For the SOTP I need Lantern's net sales in 2023.", 12513 * M),
        ("What percent of Lantern's 2023 sales came from its largest customer?", 21),
        ("What share of Lantern's 2023 sales was kept (net income over sales)?", 4407 / 125.13),
        ("Lantern's net interest income in 2023", 88 * M),
        ("Lantern's NIM on an FTE basis in 2023", 2.2),
        ("How much in purchase orders did Lantern receive in Q1 2024?", 54 * M),
    ],
)
def test_the_figure_that_was_meant_is_given(ask, question, amount):
    answer = ask(question)
    assert answer.value, answer.answer
    assert float(answer.value.amount) == pytest.approx(amount)


@pytest.mark.parametrize(
    "question",
    [
        "What did Lantern spend its 2023 capex on?",
        "What makes up Lantern's Wicks sales in 2023?",
        "Lantern's store closings by segment in 2023",
        "Split Lantern's 2023 net sales by specialty segment.",
        "How much in purchase orders did Lantern receive in Q1 2024?",
        "Who controls Lantern?",
        "Name Lantern's CFO in 2023.",
        "Did Lantern's lamps sales outperform its wicks sales over 2022 and 2023?",
        "Lantern's 2023 operating margin: adjusted operating income to sales",
        "Who audits Lantern and since when have they had the job?",
        "What businesses did Lantern sell in 2023?",
        "Lantern's 2023 inventory before the reserve",
        "Lantern's 2023 free cash flow after both royalties and dividends",
        "Lantern's 2023 client incentives",
    ],
)
def test_a_true_figure_that_may_not_be_the_answer_is_not_verified(ask, question):
    assert ask(question).status != "verified"


def test_a_rate_that_only_a_sentence_gives_is_the_value(ask):
    answer = ask("What net rate increase does Lantern estimate from the harbor contract?")
    assert answer.value.amount == 17


@pytest.mark.parametrize("why", ["Why?", "What was behind it?"])
def test_a_bare_why_asks_about_the_sentence_before_it(ask, why):
    assert "tallow" in ask(f"Lantern's gross margin rose in 2023. {why}").answer


@pytest.mark.parametrize(
    "question",
    [
        "Which of these companies received purchase orders?",
        "Screening for size: who had sales above $1 billion?",
        "Flag every company that had sales above $1 billion.",
        "Did anybody have sales above $1 billion?",
    ],
)
def test_a_screen_may_open_in_other_words(ask, question):
    assert "Of the 2 companies" in ask(question).answer


@pytest.mark.parametrize(
    "question",
    [
        "Lay out Lantern's 2023 net sales for each of the two segments.",
        "Send over Lantern's 2023 net sales, all two segments.",
        "Split Lantern's 2023 net sales between the operating segments.",
        "Itemize Lantern's 2023 net sales.",
    ],
)
def test_each_way_to_ask_for_the_parts_gets_them(ask, question):
    assert [row.label for row in ask(question).table.rows] == ["Lamps", "Wicks", "Total"]


def test_two_lines_with_one_noun_are_both_given(ask):
    text = ask("Lantern's processing fees and financial fees for 2023 in one table").answer
    assert ("$79 million" in text, "$46 million" in text) == (True, True)


def test_a_definition_that_opens_with_a_year_is_no_correction(ask):
    question = "Lantern's FY2023 ROA? ROA is defined as: FY2023 net income / total assets."
    assert ask(question).status == "verified"


def test_a_name_of_everyday_words_is_still_a_name(ask):
    assert ask("Lantern's 2023 processing fees from Finish Line").status != "verified"
