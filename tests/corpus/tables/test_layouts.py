"""Each way in which a table can mislead, on a small PDF made for it."""

from decimal import Decimal

import pytest

from tests.support.filings import Centred, Heading, statement, write_filing
from tests.support.reading import cells, read

M = 10**6
INCOME = [
    ["Net sales", 1250, 1100],
    ["Cost of sales", 700, 640],
    ["Gross profit", 550, 460],
    ["Operating income", 210, 170],
    ["Provision for income taxes", 40, 30],
    ["Net income", 170, 140],
]
YEARS = [["", "Year Ended December 31,"], ["", "2023", "2022"]]


def income(rows=INCOME, years=(2023, 2022), title="Consolidated Statements of Income", **options):
    return statement(title, years, rows, **options)


@pytest.fixture
def parse(tmp_path):
    return lambda *pages, **details: read(write_filing(tmp_path / "f.pdf", pages, **details))


def by_year(parsed, label):
    return {cell.period.fiscal_year: cell.amount for cell in cells(parsed, label)}


def statements(parsed):
    return [(table.page, table.statement) for table in parsed.tables if table.statement]


@pytest.mark.parametrize("years", [(2023, 2022), (2022, 2023)])
def test_columns_are_dated_by_their_headings_in_either_order(parse, years):
    assert by_year(parse(income(years=years)), "Net sales") == {
        years[0]: 1250 * M, years[1]: 1100 * M,
    }  # fmt: skip


def test_one_table_holds_three_scales(parse):
    rows = [
        *INCOME,
        ["Earnings per share:"], [" Diluted", 3.4, 2.8],
        ["Shares used in computing earnings per share:"], [" Diluted", 50_000, 50_000],
    ]  # fmt: skip
    note = "(In millions, except number of shares which are in thousands and per share amounts)"
    found = [(c.amount, c.unit) for c in cells(parse(income(rows, scale=note)), "Diluted")]
    assert found[::2] == [(Decimal("3.40"), "usd_per_share"), (50 * M, "count")]


def test_a_scale_note_holds_for_tables_pages_later(parse):
    notes = [
        Heading("Notes to Consolidated Financial Statements"),
        "(Tabular dollars in thousands)",
    ]
    rent = ["Rent was as follows:", [*YEARS, ["Stores", 81, 77], ["Offices", 12, 11]]]
    assert by_year(parse(notes, ["We lease stores."], rent), "Stores")[2023] == 81_000


def test_a_scale_that_is_not_stated_is_not_guessed(parse):
    parsed = parse(["Rent was as follows:", [*YEARS, ["Stores", 81, 77], ["Offices", 12, 11]]])
    assert (parsed.tables[0].scale_note, by_year(parsed, "Stores")[2023]) == ("", 81)


def test_brackets_dashes_blanks_and_footnote_marks(parse):
    rows = [*INCOME[:3], ["Impairment (1)", "(28 )", "—"], ["Gain on sale", "", 9], *INCOME[3:]]
    parsed = parse(income(rows))
    impairment = next(c.label for c in parsed.tables[0].cells if c.label.startswith("Impairment"))
    assert by_year(parsed, impairment) == {2023: -28 * M, 2022: 0}
    assert by_year(parsed, "Gain on sale") == {2022: 9 * M}


def test_a_wrapped_label_is_joined_and_its_amounts_are_not_the_rows(parse):
    rows = [
        ["Cash and cash equivalents", 90, 80],
        ["Accounts receivable, less allowances of $95 and"], ["  $103, respectively", 500, 400],
        ["Total current assets", 590, 480], ["Total assets", 590, 480],
        ["Total liabilities", 300, 280], ["Total liabilities and equity", 590, 480],
    ]  # fmt: skip
    table = parse(statement("Consolidated Balance Sheets", (2023, 2022), rows)).tables[0]
    row = [cell for cell in table.cells if cell.label.startswith("Accounts receivable")]
    assert [(cell.amount, cell.period.months) for cell in row] == [(500 * M, 0), (400 * M, 0)]


def test_a_nil_in_a_label_keeps_its_year(parse):
    rows = [["Net sales", 900, 800],
            ["Cost of sales (includes write-downs of $45 and $nil, respectively)", 500, 400],
            ["Operating income", 400, 400], ["Net income", 300, 300]]  # fmt: skip
    tables = parse(statement("Consolidated Statements of Income", (2023, 2022), rows)).tables
    inside = [c.amount for t in tables for c in t.cells if c.label.endswith("write-downs")]
    assert inside == [45 * M, 0]


def test_counts_and_prices_among_amounts_are_not_in_their_scale(parse):
    rows = [["Revenues", "$3,748", "$3,342"], ["Home closings", "7,314", "6,878"],
            ["Average sales price", "$505,764", "$474,292"]]  # fmt: skip
    scale = "(In millions, except per share amounts)"
    cells = parse(statement("Operating Data", (2023, 2022), rows, scale=scale)).tables[0].cells
    assert [(c.amount, c.unit) for c in cells[2::2]] == [(7314, "count"), (505_764, "usd")]


def test_a_total_with_no_label_is_named_after_its_heading(parse):
    rows = [["Current assets:"], [" Cash", 90, 80], [" Inventories", 60, 50], ["", 150, 130]]
    parsed = parse(["Assets were as follows (in millions):", [*YEARS, *rows]])
    assert parsed.tables[0].cells[-1].label.lower() == "total current assets"


def test_euros_are_not_dollars(parse):
    rows = [[label, *(f"{figure:,}" for figure in figures)] for label, *figures in INCOME]
    parsed = parse(income(rows, scale="(In millions of euros)"))
    assert cells(parsed, "Net sales")[0].unit == "eur"


def test_weeks_give_a_quarter_and_a_year_to_date_in_the_companys_own_calendar(parse):
    head = [
        ["", "13 Weeks", "13 Weeks", "39 Weeks", "39 Weeks"],
        ["", *["Ended"] * 4],
        ["", *["October 29,", "October 30,"] * 2],
        ["", *["2022", "2021"] * 2],
    ]
    rows = [[label, now, then, 3 * now, 3 * then] for label, now, then in INCOME]
    page = [*income()[:2], [*head, *rows]]
    parsed = parse(page, year=2022, form="10-Q", ended="October 29, 2022")
    periods = [cell.period for cell in cells(parsed, "Net sales")]
    assert [(period.months, period.quarter) for period in periods] == [(3, 3)] * 2 + [(9, 3)] * 2


def test_figures_as_of_or_for_six_months_do_not_pass_for_the_quarter(parse):
    head = ["As of or for the six months ended June 30, (in millions)", "2023", "2022"]
    table = [head, ["Revenue", 500, 430], ["Net income", 48, 36]]
    parsed = parse(["Segment results", table], form="10-Q", ended="June 30, 2023")
    assert cells(parsed, "Revenue")[0].period.months == 6


@pytest.mark.parametrize(
    "title",
    [
        "Unaudited Pro Forma Consolidated Statements of Income",
        "Parent Company Statements of Income",
    ],
)
def test_a_look_alike_is_not_the_statement(parse, title):
    parsed = parse(income(title=title), income())
    assert statements(parsed) == [(3, "income")]
    assert parsed.tables[0].entity


def test_a_statement_runs_on_over_a_page(parse):
    parsed = parse(income(INCOME[:4]), [[*INCOME[4:]]])
    assert statements(parsed) == [(2, "income"), (3, "income")]
    assert by_year(parsed, "Net income") == {2023: 170 * M, 2022: 140 * M}


def test_headings_left_at_the_foot_of_a_page_belong_to_the_rows_on_the_next(parse):
    assert by_year(parse(income([]), [INCOME]), "Net income")[2022] == 140 * M


def test_a_table_of_words_on_the_page_before_lends_no_headings(parse):
    parsed = parse(income(), ticker="ANVL")
    assert cells(parsed, "Net sales")[0].heading == "Year Ended December 31, 2023"
    assert statements(parsed) == [(2, "income")]


def test_segments_may_be_columns(parse):
    table = [["", "Anvils", "Magnets", "Total"], ["Sales", 70, 30, 100], ["Profit", 9, 4, 13]]
    page = [Centred("Segments"), "Results for 2023 were as follows (in millions):", table]
    found = {(c.heading, c.period.fiscal_year): c.amount for c in cells(parse(page), "Profit")}
    assert found["Magnets", 2023] == 4 * M


@pytest.mark.parametrize(
    ("mark", "unit", "scale"),
    [("€m", "eur", M), ("£m", "gbp", M), ("$M", "usd", M), ("US$'000", "usd", 1000),
     ("RMB'Million", "cny", M), ("(S$ million)", "sgd", M)],
)  # fmt: skip
def test_a_column_heading_may_give_the_currency_and_the_scale(parse, mark, unit, scale):
    rows = [["", "2023", "2022"], ["", mark, mark], ["Pay", "410", "380"], ["Rent", "52", "47"]]
    cell = cells(parse(["Staff costs were as follows:", rows]), "Pay")[0]
    assert (cell.unit, cell.amount) == (unit, 410 * scale)


def test_a_column_of_locations_is_no_part_of_the_labels(parse):
    rows = [
        ["Lease cost", "Classification", "2023", "2022"],
        ["Operating lease cost", "Cost of services", "", ""],
        ["", "Selling expense", 52, 50],
        ["Sublease income", "Other revenue", -9, -7],
    ]
    parsed = parse(["Lease costs were as follows (in millions):", rows])
    assert {c.label for c in parsed.tables[0].cells} == {"Operating lease cost", "Sublease income"}


def test_a_list_printed_in_two_columns_gives_each_figure_its_own_label(filed):
    rows = [["Alabama", "28", "Ohio", "70"], ["Alaska", "7", "Oregon", "27"]]
    parsed = filed(["Our stores were as follows:", [["State", "Stores", "State", "Stores"], *rows]])
    assert [[cell.amount for cell in cells(parsed, name)] for name in ("Alaska", "Oregon")] == [
        [7],
        [27],
    ]


def test_a_row_with_no_meaningful_figures_starts_no_table(filed):
    rows = [*YEARS, ["Stores", 81, 77], ["Margin", "nm", "nm"], ["Offices", 12, 11]]
    assert by_year(filed(["Rent was (in millions):", rows]), "Offices")[2022] == 11 * M
