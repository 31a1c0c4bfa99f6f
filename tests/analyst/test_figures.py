"""Questions that come down to a figure. The right values are worked out here from the books."""

import pytest

from lazarus import Lazarus
from lazarus.finance.calculator import evaluate
from tests.support.filings import Heading, statement, write_filing
from tests.support.sample_books import books

Y21, Y22, Y23, Y24 = books().values()
M = 10**6


@pytest.fixture
def gives(two_companies):
    def check(question, amount, unit="usd"):
        answer = two_companies.ask(question)
        assert answer.status == "verified", answer.answer
        assert answer.value.unit == unit
        assert float(answer.value.amount) == pytest.approx(amount, rel=1e-6)
        operands = {operand.name: operand.amount for operand in answer.calculation.operands}
        assert evaluate(answer.calculation.expression, operands) == answer.value.amount

    return check


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("What was Nonesuch's capital expenditure in FY2024?", Y24.capex),
        ("nskt capex fy24", Y24.capex),
        ("Hi, could you please pull Nonesuch's reveune for 2023? Thanks!", Y23.sales),
        ("Nonesuch net sales, 2021", Y21.sales),
        ("How much did Nonesuch spend on buybacks in 2024?", Y24.buybacks),
        ("ANVL bottom line FY22?", -24),
        ("Nonesuch windsocks operating income in 2024", Y24.sock_income),
        ("Acme's revenue from Europe in 2023", 400),
        ("What did Acme pay for acquisitions, net of cash acquired, in 2024?", 25),
        ("How much revenue did Rockets contribute to Acme in 2024?", 120),
        ("How much cash did Acme spend buying businesses, net of cash acquired, in 2024?", 25),
        ("Acme's R&D in 2024, excluding interest expense", 90),
        ("Acme's revenue in the year before 2024", 1000),
        ("Acme's revenue two years before 2024", 800),
        ("Acme's 2024 revenue outside Europe", 480),
        ("Acme's Anvils and Magnets revenue combined in 2024", 780),
        ("Not revenue but gross profit: Acme 2024", 300),
        ("Acme's net cash position in 2024", -30),
        ("By how many dollars has Acme's revenue grown since 2022?", 100),
        ("Acme's valuation allowance at the end of 2024", 14),
        ("Acme purchase obligations due in less than one year, as of 2024", 45),
        ("Acme royalty commitments due in more than 5 years as of 2024", 16),
        ("Nonesuch's long-term debt (excluding current portion) in 2024", Y24.long_debt),
    ],
)
def test_a_line_is_read(gives, question, millions):
    gives(question, millions * M)


@pytest.mark.parametrize(
    "question",
    [
        "Per the debt note, what was Nonesuch's total debt in 2024?",
        "For a covenant review, what was Nonesuch's total debt in 2024?",
        "I'm refreshing a credit screen. What was Nonesuch's total debt in 2024?",
        "We are sizing a revolver and I would be grateful for Nonesuch's total debt in 2024.",
        "Nonesuch's total debt in 2024, as a positive number. No decimals is fine.",
    ],
)
def test_words_about_the_asker_or_the_source_change_nothing(gives, question):
    gives(question, Y24.debt * M)


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("Acme revenue in Q2 2025", 260),
        ("Acme revenue for the six months ended June 30, 2025", 500),
        ("Acme revenue in Q2 2025, the quarter and not YTD", 260),
        ("As of Q2 2025, what was Acme's year-to-date revenue?", 500),
        ("Acme's Q1 2025 net income", 24),
        ("Acme's trailing twelve month revenue at Q2 2025", 900 + 500 - 430),
    ],
)
def test_a_quarter_is_told_from_the_year_to_date(gives, question, millions):
    gives(question, millions * M)


@pytest.mark.parametrize(
    ("question", "amount", "unit"),
    [
        ("Nonesuch's gross margin in 2024", 100 * Y24.gross / Y24.sales, "percent"),
        ("Nonesuch's gross margin as a percent of net sales in 2024", 100 * Y24.gross / Y24.sales,
         "percent"),
        ("Nonesuch current ratio 2024", Y24.current_assets / Y24.current_liabilities, "ratio"),
        ("Acme's return on assets in 2024", 100 * 72 / 782.5, "percent"),
        ("Acme's return on assets in 2024, on year-end assets", 100 * 72 / 800, "percent"),
        ("Acme DSO for 2024, on year-end receivables and a 365-day year", 365 * 90 / 900, "days"),
        ("Acme days inventory 2024 (ending inventory, cost of sales, 365 days)", 365 * 60 / 600,
         "days"),
        ("Acme's free cash flow in 2024", 70 * M, "usd"),
        ("What share of Acme's revenue came from Asia in 2024?", 20, "percent"),
    ],
)  # fmt: skip
def test_a_standard_measure_is_worked_out(gives, question, amount, unit):
    gives(question, amount, unit)


@pytest.mark.parametrize(
    ("question", "amount", "unit"),
    [
        ("Acme's free cash flow in 2024, defined as operating cash flow less capex less dividends",
         50 * M, "usd"),
        ("Acme 2024: (gross profit - R&D) / revenue", 210 / 900, "ratio"),
        ("What was Acme's debt to EBITDA in 2024, where debt is long-term debt and EBITDA is "
         "operating income plus D&A?", 230 / 148, "ratio"),
        ("Using EBITDA = gross profit + D&A, what was Acme's EBITDA margin in 2024?",
         348 / 9, "percent"),
        ("The accruals ratio is net income minus operating cash flow, divided by total assets. "
         "Compute it for Acme in 2024.", -48 / 800, "ratio"),
        ("Call net debt long-term debt less cash. What was Acme's in 2024?", 30 * M, "usd"),
        ("Acme 2024: 365 times accounts payable divided by cost of revenue",
         365 * 70 / 600, "days"),
        ("Take core profit to mean gross profit minus R&D. What was Acme's core profit in 2024?",
         210 * M, "usd"),
        ("Acme's cash cover in 2024, with cash cover being cash divided by total liabilities",
         200 / 300, "ratio"),
        ("Our policy defines net debt as long-term debt less cash. What was it for Acme in 2024?",
         30 * M, "usd"),
        ("What was Acme's net debt in 2024, if net debt is long-term debt less cash?",
         30 * M, "usd"),
    ],
)  # fmt: skip
def test_the_askers_own_formula_wins(gives, question, amount, unit):
    gives(question, amount, unit)


@pytest.mark.parametrize(
    ("question", "amount", "unit"),
    [
        ("Nonesuch's revenue growth in 2024", 12.5, "percent"),
        ("Nonesuch revenue CAGR from 2021 to 2024", 100 * ((1755 / 1300) ** (1 / 3) - 1),
         "percent"),
        ("Total Nonesuch capex over 2021-2024", (74 + 83 + 97 + 128) * M, "usd"),
        ("Acme total dividends paid 2022-2024", 50 * M, "usd"),
        ("Acme's three-year average R&D, 2022 to 2024", 80 * M, "usd"),
        ("Acme's average gross margin for 2022-2024 (simple average of the annual margins)",
         (100 / 3 + 38 + 30) / 3, "percent"),
        ("By how much did Acme's inventories change in 2024?", -20 * M, "usd"),
        ("How much cash did Acme add between 2023 and 2024?", 25 * M, "usd"),
        ("How much more revenue did Nonesuch have than Acme in 2024?", 855 * M, "usd"),
    ],
)  # fmt: skip
def test_periods_and_companies_are_combined(gives, question, amount, unit):
    gives(question, amount, unit)


def test_the_working_names_each_operands_row_column_scale_and_page(two_companies):
    answer = two_companies.ask("Nonesuch's capex as a percentage of sales in 2024, to one decimal")
    assert answer.answer.splitlines()[0].endswith(" was 7.3% in FY2024.")
    capex, sales = answer.calculation.operands
    assert (capex.label, capex.printed, capex.scale, capex.page) == (
        "Purchases of property, plant and equipment", "(128)", M, 7,
    )  # fmt: skip
    assert "2024" in sales.column
    assert [citation.page for citation in answer.citations] == [7, 5]


@pytest.mark.parametrize(
    ("question", "amount", "unit"),
    [
        ("Taking free cash flow as cash from operations less capital expenditures, what was "
         "Acme's FCF in 2024?", 70 * M, "usd"),
        ("Let cash conversion be operating cash flow divided by net income. What multiple does "
         "Acme get for 2024?", 120 / 72, "ratio"),
        ("I call R&D divided by gross profit the 'reinvestment rate'. What was it for Acme in "
         "2024, in percent?", 30, "percent"),
        ("Acme 2024 inventory days, meaning 365 times the average of opening and closing "
         "inventory divided by cost of revenue", 365 * 70 / 600, "days"),
        ("Acme net debt at the end of 2024, where net debt is long-term debt minus cash. Leave "
         "out leases.", 30 * M, "usd"),
        ("Acme's 2024 NOPAT: operating income times one minus the tax rate, the tax rate being "
         "income tax expense over pre-tax income.", 80 * M, "usd"),
        ("Our committee measures leverage as long-term debt divided by EBITDA. EBITDA is "
         "operating income plus D&A. Run that for Acme for 2024.", 230 / 148, "ratio"),
        ("Acme 2024: operating income with R&D added back, divided by interest expense", 19,
         "ratio"),
        ("Acme's 2024 acid test, counting only cash plus receivables over current liabilities",
         290 / 70, "ratio"),
        ("Acme's total liabilities to equity ratio at the end of 2024", 300 / 500, "ratio"),
        ("How much did Acme owe its suppliers at the end of 2024?", 70 * M, "usd"),
        ("Acme's 2024 cash conversion, which I define as operating cash flow over revenue",
         120 / 900, "ratio"),
        ("How much did customers owe Acme, net of allowances, at the end of 2024?", 90 * M, "usd"),
        ("How much did Acme pay to shareholders as dividends in 2024?", 20 * M, "usd"),
        ("Acme ytd revenue through June 30, 2025", 500 * M, "usd"),
        ("How much cash did Acme generate from operations in 2024?", 120 * M, "usd"),
        ("Acme's payables at the end of 2024, for a working capital schedule", 70 * M, "usd"),
    ],
)  # fmt: skip
def test_a_name_is_told_from_a_term_of_the_formula(gives, question, amount, unit):
    gives(question, amount, unit)


@pytest.mark.parametrize(
    "question",
    [
        "Acme's 2024 EBITDA, where EBITDA is operating income plus D&A. Leave out royalties.",
        "Acme's 2024 current ratio divided by net income",
        "What was the face value of Acme's debt in 2024?",
        "What was Acme's average revenue per segment in 2024?",
        "How much inventory did Acme get from acquisitions in 2024?",
        "Acme's 2024 current ratio plus net income",
        "Acme's 2024 revenue times net income",
        "Acme's 2024 free cash flow, defined as free cash flow less capex",
    ],
)
def test_a_formula_that_makes_no_sense_or_drops_a_word_is_not_verified(two_companies, question):
    assert two_companies.ask(question).status != "verified"


def test_the_long_term_row_alone_is_not_taken_for_all_lease_liabilities(tmp_path):
    rows = [["Total current assets", 350, 365], ["Total assets", 800, 765],
            ["Total current liabilities", 70, 87], ["Operating lease liabilities", 120, 110],
            ["Total liabilities", 190, 197], ["Total stockholders' equity", 610, 568]]  # fmt: skip
    note = [["", "December 31,"], ["", "2024", "2023"], ["Other current liabilities", 24, 20],
            ["Operating lease liabilities", 120, 110],
            ["Total operating lease liabilities", 144, 130]]  # fmt: skip
    balance = statement("Consolidated Balance Sheets", (2024, 2023), rows)
    pages = [balance, [Heading("Note 2. Leases"), "Leases were as follows (in millions):", note]]
    with Lazarus(tmp_path / "home", dense=False, rerank=False) as app:
        app.ingest(write_filing(tmp_path / "f.pdf", pages, year=2024), vectors=False)
        assert app.ask("Acme's operating lease liabilities in 2024").value.amount == 144 * M


@pytest.mark.parametrize(
    "question",
    [
        "How much debt did Acme repay in 2024?",
        "How much R&D did Acme capitalize in 2024?",
        "How much cash did Acme generate in 2024?",
        "Acme's monthly revenue in 2024",
        "Acme's revenue in December 2024",
        "Acme's mid-2024 cash",
        "Acme's revenue since 2022",
        "Acme revenue for 2024, sorry I mean 2023",
        "I'm looking at the Rockets segment. What was Acme's 2024 revenue?",
        "I cover the old world. What did Acme sell there in 2024?",
        "What should Acme's 2024 revenue have been?",
        "Acme's 2024 revenue as a percent of 2023's",
        "What share of Acme's 2024 revenue decline came from Anvils?",
        "How big was Acme's loss in 2024?",
    ],
)
def test_words_that_change_the_figure_are_not_passed_over(two_companies, question):
    assert two_companies.ask(question).status != "verified"


@pytest.mark.parametrize(
    ("convention", "choice", "question", "millions"),
    [
        ("average_of_one_year", "all_columns", "Acme's 2024 average R&D", 80),
        ("total_of_balances", "summed", "What is the sum of Acme's cash in 2023 and 2024?", 375),
    ],
)
def test_a_convention_changes_the_figure(
    two_companies, tmp_path, convention, choice, question, millions
):
    path = tmp_path / "catalogue.toml"
    path.write_text(f'[conventions.{convention}]\nchoice = "{choice}"\n', encoding="utf-8")
    assert two_companies.variant(catalogue=path).ask(question).value.amount == millions * M
