import pytest

from lazarus.errors import InputError, NotFoundError
from lazarus.values.caller import Caller
from tests.support.bolt import amounts, notes


@pytest.fixture(scope="module")
def yearly(bolt):
    return bolt.statements("Bolt Works").result


@pytest.fixture(scope="module")
def quarterly(bolt):
    return bolt.statements("Bolt Works", 2021, 2022, quarterly=True).result


def test_the_rows_are_in_the_latest_filings_order_and_words(yearly):
    income = yearly.tables[0]
    assert income.columns == ("FY2019", "FY2020", "FY2021", "FY2022")
    assert [row.label for row in income.rows][:6] == [
        "Revenue", "Cost of sales", "Gross profit", "Selling and promotion",
        "Restructuring charges", "Operating income",
    ]  # fmt: skip


def test_every_cell_is_verified_and_cites_its_page(yearly, quarterly):
    for result in (yearly, quarterly):
        cells = [cell for table in result.tables for cell in table.cells]
        assert result.status == "verified"
        assert all(cell.status == "verified" and cell.citations for cell in cells)
    oldest = yearly.tables[0].rows[0].cells[0].citations[0]
    assert (oldest.document, oldest.page) == ("Bolt Works Inc FY2021 10-K", 2)


def test_a_renamed_line_is_followed_by_its_figures(yearly):
    assert amounts(yearly.tables[0], "Selling and promotion") == [547, 573, 611, 655]


def test_rows_of_one_name_stay_in_their_own_sections(yearly):
    assert amounts(yearly.tables[1], "Other current assets") == [61, 77, 80]
    assert amounts(yearly.tables[1], "Other current liabilities") == [169, 188, 210]


def test_a_line_that_was_dropped_keeps_its_old_columns(yearly):
    assert amounts(yearly.tables[0], "Restructuring charges") == [33, None, None, None]


def test_the_latest_figure_is_taken_and_marked_as_restated(yearly):
    assert amounts(yearly.tables[0], "Cost of sales") == [2620, 2810, 3040, 3400]
    first = "restated; first printed as $3,000 million in Bolt Works Inc FY2021 10-K"
    assert notes(yearly.tables[0], "Cost of sales") == ["", "", first, ""]


def test_a_line_whose_sign_convention_changed_takes_the_latest(yearly):
    assert amounts(yearly.tables[0], "Provision for income taxes") == [220, 277, 289, 405]
    assert not any(notes(yearly.tables[0], "Provision for income taxes"))


def test_figures_from_before_a_split_are_adjusted_and_marked(yearly):
    income = yearly.tables[0]
    assert amounts(income, "Diluted earnings per share", 1) == [2.2, 2.6, 2.9, 3.6]
    assert amounts(income, "Diluted weighted average shares") == [400] * 4
    marks = [note.partition(";")[0] for note in notes(income, "Diluted earnings per share")]
    assert marks == ["adjusted for a split", "adjusted for a split", "restated", ""]


def test_a_fourth_quarter_is_the_year_less_nine_months(quarterly):
    income = quarterly.tables[0]
    assert income.columns == ("Q3 FY2021", "Q4 FY2021", "Q3 FY2022", "Q4 FY2022")
    assert amounts(income, "Revenue") == [1300, 1400, 1500, 1600]
    assert notes(income, "Revenue")[3] == "derived: FY2022 less 9 months to Q3 FY2022"
    assert "No filing gives the income statement for Q1 FY2021 to Q2 FY2021" in quarterly.notes[0]


def test_per_share_figures_are_not_subtracted(quarterly):
    assert amounts(quarterly.tables[0], "Diluted earnings per share", 1) == [0.75, None, 0.95, None]


def test_a_derived_quarter_opens_with_the_cash_that_the_last_closed_with(quarterly):
    flows = quarterly.tables[2]
    assert amounts(flows, "Net increase in cash and cash equivalents")[-1] == 100
    assert amounts(flows, "Cash and cash equivalents, beginning of period")[-1] == 1230
    assert amounts(flows, "Cash and cash equivalents, end of period")[-1] == 1330


def test_earlier_years_are_in_the_words_of_the_filings_that_print_them(bolt):
    income = bolt.statements("Bolt Works", 2019, 2019).result.tables[0]
    assert (income.columns, income.rows[0].label) == (("FY2019",), "Net sales")


def test_what_cannot_be_given_is_refused_with_the_reason(bolt):
    with pytest.raises(NotFoundError, match="run from FY2019 to FY2022"):
        bolt.statements("Bolt Works", 2010, 2012)
    with pytest.raises(NotFoundError, match="no filing of a company called 'Nut'"):
        bolt.statements("Nut")
    with pytest.raises(InputError, match="after the last"):
        bolt.statements("Bolt Works", 2022, 2020)


def test_a_caller_of_another_collection_finds_no_company(bolt):
    with pytest.raises(NotFoundError, match="no filing of a company"):
        bolt.statements("Bolt Works", caller=Caller("ann", "reader", frozenset({"deals"})))


def test_the_request_is_recorded_with_the_filings_used(bolt, yearly):
    question, final = bolt.audit.events(yearly.id)
    assert (question["question"], len(final["filings"])) == ("Bolt Works", 2)


@pytest.mark.parametrize(
    ("question", "title", "columns"),
    [
        ("Give me Bolt Works' income statement for the last two years", "income", "FY2021 FY2022"),
        ("Bolt Works P&L 2019-2020", "income", "FY2019 FY2020"),
        ("What's on Bolt Works' latest balance sheet?", "balance", "Q4 FY2022"),
        ("Pull the cash flow statement of Bolt Works for Q4 2022", "cash flow", "Q4 FY2022"),
        ("Bolt Works financial statements for 2022", "statements", "FY2022"),
    ],
)
def test_a_statement_may_be_asked_for(bolt, question, title, columns):
    answer = bolt.ask(question)
    assert (answer.status, " ".join(answer.table.columns)) == ("verified", columns)
    assert title in answer.table.title


def test_a_figure_on_a_statement_is_not_the_whole_statement(bolt):
    answer = bolt.ask("Using the income statement, what was Bolt Works' revenue in 2022?")
    assert (answer.value.amount, answer.table) == (5_900_000_000, None)
