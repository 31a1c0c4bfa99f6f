import pytest

from lazarus.corpus.tables.layout.columns import find_columns
from lazarus.corpus.tables.layout.grid import Grid, GridEntry, GridRow
from lazarus.corpus.tables.layout.panels import split_panels
from tests.support.reading import cells
from tests.support.statements import note


def timing(parsed, label):
    periods = [cell.period for cell in cells(parsed, label)]
    return [period and (period.fiscal_year, period.months) for period in periods]


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (["At Dec 31, 2023", "Level 1", "Level 2"], [(2023, 0)] * 3),
        (["At Dec 31, 2022", "Additions", "At Dec 31, 2023"], [(2022, 0), (2023, 12), (2023, 0)]),
        (["At Dec 31, 2021", "Additions", "At Dec 31, 2023"], [(2021, 0), None, (2023, 0)]),
        (["Value", "Level 1", "Value 6/30/22"], [None, (2022, 0), (2022, 0)]),
    ],
)
def test_an_undated_column_takes_the_time_that_its_neighbours_leave_it(filed, head, expected):
    rows = ["Bonds", 30, 20, 50], ["Funds", 3, 2, 5]
    parsed = filed(note("Our securities were as follows", *rows, head=["", *head]))
    assert timing(parsed, "Bonds") == expected


def test_a_heading_of_two_years_over_all_columns_leaves_the_dating_to_the_rows(filed):
    head = [["", "Years Ended 2023 and 2022"], ["", "Stock", "Surplus"]]
    rows = [["Balance, December 31, 2022", 10, 90], ["Balance, December 31, 2023", 11, 99]]
    assert timing(filed(["(In millions)", [*head, *rows]]), rows[0][0]) == [(2022, 0)] * 2


def test_a_row_may_say_its_own_span(filed):
    rows = ["Charges in the second quarter of 2022", 32, 9], ["Payments", 3, 2]
    parsed = filed(note("Actions were", *rows, head=["", "Staff", "Assets"]))
    assert timing(parsed, rows[0][0]) == [(2022, 3)] * 2


def test_a_year_in_a_plans_name_is_no_period(filed):
    lead = "The following table is as of December 31, 2023, for the 2014 Stock Plan"
    parsed = filed(note(lead, ["Approved", 30, 20], head=["", "Issued", "Remaining"]))
    assert timing(parsed, "Approved") == [(2023, 0)] * 2


def test_a_scale_note_under_the_years_of_a_schedule_does_not_hide_them(filed):
    head = [["", "Obligations by Period"], ["", "2024", "2025", "2026"], ["", "(in millions)"]]
    parsed = filed(["Our obligations are as follows:", [*head, ["Debt", 953, 470, 211]]])
    assert [cell.due for cell in cells(parsed, "Debt")] == [2024, 2025, 2026]


def headings(*top):
    rights = (393, 459, 525, 590)
    years = [
        GridEntry(y, x - 33, x - 19) for y, x in zip(("2023", "2022") * 2, rights, strict=True)
    ]
    figures = [GridEntry("Revenues", 21, 56), *(GridEntry("8,187,301", x - 36, x) for x in rights)]
    grid = Grid(1, tuple(GridRow(tuple(row)) for row in (top, years, figures)), measured=True)
    return [column.heading for column in find_columns(split_panels(grid)[0])]


def test_a_span_covers_its_years_though_its_rule_is_drawn_a_column_at_a_time():
    quarter = GridEntry("Three Months Ended", 367, 432, rule=(398, 462))
    assert (
        headings(quarter, GridEntry("Six Months Ended", 503, 559))[0] == "Three Months Ended 2023"
    )


def test_a_comparison_in_a_title_over_both_years_makes_neither_a_change():
    title = "Sales vs. prior year"
    found = headings(GridEntry(title, 380, 440, rule=(380, 440)), GridEntry(title, 510, 570))
    assert found == ["Sales 2023", "Sales 2022"] * 2


def test_days_over_the_rows_of_a_fiscal_year_are_its_quarters(filed):
    head = ["Quarter Ended", "September 30", "December 31"]
    rows = [["Fiscal Year 2023"], [" Revenue", 23_201, 26_470], [" Net income", 4540, 5863]]
    found = cells(filed(note("Quarters were", *rows, head=head), ended="June 30, 2023"), "Revenue")
    assert [str(cell.period) for cell in found] == ["Q1 FY2023", "Q2 FY2023"]


def test_the_years_indicated_do_not_make_a_balance_a_flow(filed):
    lead = "The following table shows uninsured deposits for the years indicated"
    parsed = filed(note(lead, ["Uninsured deposits", 523, 706], ["Others", 9, 8]))
    assert timing(parsed, "Uninsured deposits") == [(2023, 0), (2022, 0)]


def test_a_border_under_the_whole_row_does_not_spread_the_last_heading_over_it():
    found = headings(GridEntry("Restated", 555, 590, rule=(21, 594)))
    assert found == ["2023", "2022", "Restated 2023", "Restated 2022"]


def test_a_quarter_under_the_heading_of_its_year_is_not_the_fourth(filed):
    head = [["Year Ended December 31, 2023"], ["", "Third Quarter", "Fourth Quarter"]]
    parsed = filed(["Results were (in millions):", [*head, ["Net sales", "$690", "$870"]]])
    assert [str(cell.period) for cell in cells(parsed, "Net sales")] == ["Q3 FY2023", "Q4 FY2023"]


def test_the_years_column_dates_the_quarters_beside_it(filed):
    head = ["", "First Quarter", "Second Quarter", "Year 2022"]
    rows = ["Net sales", 30, 20, 110], ["Net income", 3, 2, 11]
    parsed = filed(note("Results were as follows", *rows, head=head))
    assert timing(parsed, "Net sales") == [(2022, 3), (2022, 3), (2022, 12)]


def test_what_may_yet_be_purchased_after_the_last_month_is_a_closing_balance(filed):
    head = ["", "Shares", "May Yet Be Purchased"]
    months = "November 1, 2023 - November 30, 2023", "December 1, 2023 - December 31, 2023"
    parsed = filed(["Our repurchases were:", [head, [months[0], 30, 900], [months[1], 20, 700]]])
    assert [timing(parsed, month)[-1] for month in months] == [(2023, 1), (2023, 0)]
