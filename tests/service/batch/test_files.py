from datetime import date

import pytest
from openpyxl import Workbook

from lazarus.errors import InputError
from lazarus.finance.periods import find_periods
from lazarus.service.batch.files import from_file
from lazarus.service.batch.periods import periods_in
from lazarus.service.batch.questions import Lists, companies_in, metrics_in
from tests.support.service import REVENUE
from tests.support.spreadsheets import saved_by_libreoffice

QUARTER = "What was Acme's revenue in Q3 FY2022?"


@pytest.fixture
def read(two_companies, tmp_path):
    def questions(content, name="batch.csv", **lists):
        path = tmp_path / name
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8", newline="")
        made, questions.notes = from_file(path, two_companies.corpus(), Lists(**lists))
        return [item.question for item in made]

    return questions


@pytest.mark.parametrize(
    "text",
    [
        "company,metric,period\nNonesuch,revenue,FY2024\n",
        "\ufeffCoverage;;\r\n;;\r\nTicker;Line Item;Year\r\n Nonesuch ;revenue;2024.0\r\n;;\r\n",
        "FY\tMETRIC\tIssuer\n2024\trevenue\tNonesuch",
        "Ticker,Company,Metric,Fiscal period,Analyst\nKITE,Nonesuch,revenue,2024,Ann\n",
        f"Question\n{REVENUE}\n",
        f"{REVENUE}\n",
        f"```csv\nquestion\n{REVENUE}\n```\n",
        f"sep=,\n# Exported today\n{REVENUE},urgent\n",
        "Nonesuch\trevenue\t2024",
        "2024,Nonesuch,revenue\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, text):
    assert read(text) == [REVENUE]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("company,metric,year,quarter\nAcme,revenue,2022,Q3", QUARTER),
        ("company,metric,Qtr,FiscalYear\nAcme,revenue,3,FY2022", QUARTER),
        ("company,metric,year,Fiscal period\nAcme,revenue,2022,Q3 FY2022", QUARTER),
        ("company,metric,year,Fiscal period\nNonesuch,revenue,2024,FY", REVENUE),
        (
            "company,metric,year,Period End\nA,cash,2022,2022-06-25",
            "What was A's cash in 2022-06-25?",
        ),
        (
            "company,metric,quarter,Period End\nA,sales,Q3,2022-06-25",
            "What was A's sales in the quarter ended 2022-06-25?",
        ),
        ("company,metric,segment\nA,revenue,Anvils", "What was A's Anvils revenue?"),
        ("company,metric,segment\nA,revenue,Total", "What was A's revenue?"),
        (
            "question,company,year,region\nWhat was revenue?,A,2023,Asia",
            "A, Asia, FY2023: What was revenue?",
        ),
        (f"question,company,year\n{REVENUE},nonesuch,2024", REVENUE),
        ("company,metric,Note: added\nA,revenue,2025-01-01", "What was A's revenue?"),
    ],
)
def test_a_column_that_narrows_the_question_is_used(read, text, question):
    assert read(text) == [question]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("company,metric\nA,revenue\nB,\n", "Line 3 of batch.csv has no metric"),
        ("metric,period\nrevenue,2024\n", "Line 2 of batch.csv has no company"),
        ("company,metric,period\nA,revenue,2024\n,,2023\n", "Line 3 of batch.csv has no company"),
        ("company,metric,period\nA,cash,45657\n", "under 'period': The period '45657' is unclear"),
        ("company,metric,period\nA,cash,03/04/2023\n", "The period '03/04/2023' is unclear"),
        ("company,metric,period\nA,cash,Q1-Q3 2023\n", "The period 'Q1-Q3 2023' is unclear"),
        ("company,metric,quarter\nA,cash,Q3\n", "The period 'Q3' has no year"),
        ("company,metric,year,period\nA,cash,2022,2023\n", "name different periods"),
        ("company,metric,quarter,period\nA,cash,Q1,Q2 2023\n", "name different periods"),
        ("company,metric,When\nA,cash,June 2023\n", "The column 'When' of batch.csv may narrow"),
        ("company,metric,Subsidiary\nA,cash,Bank\n", "The column 'Subsidiary'"),
        ('company,metric\nA,"revenue\nB,cash\n', "Line 2 of batch.csv opens a quote"),
        ('company,metric\n"A,revenue\n"B, Inc.",cash\n', "Line 2 of batch.csv opens a quote"),
        ("firm,thing\nA,revenue\n", "no header row"),
    ],
)
def test_an_unclear_file_names_its_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_blank_period_among_filled_ones_is_pointed_out(read):
    merged = "company,year,metric\nA,2022,revenue\nA,,cash\n"
    assert read(merged)[1] == "What was A's cash?"
    assert "no period on line 3, so the latest is given" in read.notes[-1]
    assert (read(merged, periods=["2021"])[1], len(read.notes)) == (
        "What was A's cash in FY2021?",
        1,
    )


def test_one_column_with_no_header_is_questions_or_else_companies(read):
    lines = ["In FY2024, what was revenue?", "For Acme, what was cash?"]
    assert read("\n".join(lines)) == lines
    assert read.notes == ["batch.csv has no header, and was read as: question."]
    assert read("Nonesuch\n", metrics=["revenue"], periods=["2024"]) == [REVENUE]


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("2020-2022", ["FY2020", "FY2021", "FY2022"]),
        ("FY21, FY23", ["FY2021", "FY2023"]),
        ("2022 vs 2023", ["FY2022", "FY2023"]),
        ("Q1, Q2 and Q3 2023", ["Q1 FY2023", "Q2 FY2023", "Q3 FY2023"]),
        ("Q3 2022 to Q1 2023", ["Q3 FY2022", "Q4 FY2022", "Q1 FY2023"]),
        ("December 31, 2022 and 2021", ["December 31, 2022", "2021-12-31"]),
        ("first half of 2023", ["first half of 2023"]),
    ],
)
def test_several_periods_in_one_box_get_a_row_each(text, periods):
    assert periods_in(text) == periods


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Nonesuch, Acme Anvil", ["Nonesuch", "Acme Anvil"]),
        ("Nonesuch and ANVL", ["Nonesuch", "ANVL"]),
        ("Nonesuch Kites, Inc.", ["Nonesuch Kites, Inc."]),
        ("Bolt, Inc.; Nut, Ltd.", ["Bolt, Inc.", "Nut, Ltd."]),
        ("Bolt and Nut", ["Bolt and Nut"]),
    ],
)
def test_several_companies_in_one_box_get_a_row_each(two_companies, text, names):
    assert companies_in(text, two_companies.corpus()) == names


def test_a_list_of_metrics_is_divided_and_a_lines_own_commas_are_not():
    assert metrics_in("revenue, net income, and capex") == ["revenue", "net income", "capex"]
    for line in ("selling, general and administrative", "property, plant and equipment, net"):
        assert metrics_in(line) == [line]


def test_a_workbook_that_libreoffice_saved_is_read_sheet_by_sheet(read, tmp_path):
    book = Workbook()
    book.active.title = "Read me"
    book.active.append(["Our coverage, for the spring review"])
    years, dates = book.create_sheet("Years"), book.create_sheet("Dates")
    for row in (
        ["Coverage"],
        [],
        ["Company", "Metric", "Year"],
        ["Nonesuch", "revenue", "=2000+24"],
    ):
        years.append(row)
    for row in (["Ticker", "Metric", "Period End"], ["ANVL", "cash", date(2024, 12, 31)]):
        dates.append(row)
    saved_by_libreoffice(book, tmp_path / "book.xlsx")
    assert read(None, "book.xlsx") == [REVENUE, "What was ANVL's cash in 2024-12-31?"]
    assert "'Read me' was not read" in read.notes[-1]


def test_a_csv_that_libreoffice_saved_is_read(read, tmp_path):
    book = Workbook()
    book.active.append(["Company", "Metric", "Period End", "Weight", "Note"])
    book.active.append(["Nonesuch Kites, Inc.", "cash", date(2024, 12, 31), 1250.5, 'A "B"\nC'])
    saved_by_libreoffice(book, tmp_path / "book.csv")
    [question] = read(None, "book.csv")
    [period] = find_periods(question)  # the date is written in the machine's locale
    assert question.startswith("What was Nonesuch Kites, Inc.'s cash in ")
    assert (period.year, period.month, period.day) == (2024, 12, 31)
