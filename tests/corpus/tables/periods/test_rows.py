"""Tables whose rows, and not their columns, say when."""

from decimal import Decimal

import pytest

from tests.support.reading import cells
from tests.support.statements import note


def when(cell):
    return cell.period.fiscal_year, cell.period.months


@pytest.mark.parametrize("heading", ["Year", ""])
def test_a_column_of_years_dates_each_names_rows(filed, heading):
    rows = [
        ["A. Smith", "2023", "510,000", "90,000"], ["", "2022", "480,000", "70,000"],
        ["B. Jones", "2023", "410,000", "50,000"], ["", "2022", "380,000", "30,000"],
    ]  # fmt: skip
    head = ["Name", heading, "Salary ($)", "Bonus ($)"]
    found = cells(filed(["Pay was as follows:", [head, *rows]]), "B. Jones")[::2]
    assert [(*when(cell), cell.amount, cell.unit) for cell in found] == [
        (2023, 12, 410_000, "usd"), (2022, 12, 380_000, "usd"),
    ]  # fmt: skip


def test_an_opening_balance_under_a_year_is_of_the_year_before(filed):
    rows = [["2023"], [" Balance at beginning of year", 61, 54], [" Acquisitions", 3, 2]]
    parsed = filed(note("Goodwill was as follows", *rows, head=["", "Anvils", "Hammers"]))
    assert when(cells(parsed, "Balance at beginning of year")[0]) == (2022, 0)


def test_a_roll_forward_may_run_across_the_page(filed):
    head = [
        ["", "Balance at", "Charged to", "Balance at"],
        ["", "Beginning", "Expense", "End of Year"],
    ]
    rows = [["2023", 61, 4, 65], ["2022", 58, 3, 61]]
    parsed = filed(["Allowances were as follows (in millions):", [*head, *rows]])
    assert list(map(when, cells(parsed, "2023"))) == [(2022, 0), (2023, 12), (2023, 0)]


def test_a_vintage_is_no_period(filed):
    rows = [["Origination year:"], [" 2022", 61, 54], [" 2021", 3, 2]]
    lead = "Loans as of December 31, 2023 were as follows"
    parsed = filed(note(lead, *rows, head=["", "Prime", "Subprime"]))
    assert when(cells(parsed, "2021")[0]) == (2023, 0)


def test_payments_due_by_period_are_as_of_the_year_end(filed):
    head = ["", "Total", "Less than 1 year", "1-3 years"]
    parsed = filed(note("We owe these", ["Debt", 65, 4, 61], ["Rent", 5, 3, 2], head=head))
    assert set(map(when, cells(parsed, "Debt"))) == {(2023, 0)}


def test_a_column_of_note_numbers_holds_no_figures(filed):
    head = ["", "Note", "2023", "2022"]
    parsed = filed(note("We had", ["Cash", "4", 61, 54], ["Loans", "12", 3, 2], head=head))
    assert len(cells(parsed, "Cash")) == 2


def test_the_rate_in_a_notes_name_is_a_figure(filed):
    parsed = filed(note("Debt was", ["3.20% Notes due 2026", 61, 54], ["Other", 3, 2]))
    (rate,) = cells(parsed, "Stated interest rate")
    assert (rate.amount, rate.parents, when(rate)) == (
        Decimal("3.2"),
        ("3.20% Notes due 2026",),
        (2023, 0),
    )


def test_a_column_of_balances_keeps_its_date_under_a_dated_row_heading(filed):
    head = [["", "Balance", "Balance"], ["", "12/31/2023", "12/31/2022"]]
    rows = [["Notes (rates at December 31, 2023):"], [" Senior", 61, 54], [" Junior", 3, 2]]
    parsed = filed(["Debt was as follows (in millions):", [*head, *rows]])
    assert list(map(when, cells(parsed, "Senior"))) == [(2023, 0), (2022, 0)]


def test_a_roll_forwards_balances_are_of_the_line_that_changes(filed):
    rows = ["Beginning balance", 41, 20], ["Acquisitions", 9, 21], ["Ending balance", 50, 41]
    parsed = filed(note("Changes in the carrying amount of goodwill were as follows", *rows))
    assert cells(parsed, "Ending balance")[0].subject == "Goodwill"


def test_an_opening_balance_does_not_fall_due(filed):
    rows = ["Balance at January 1, 2023", 12], ["Charges", 3], ["Balance at December 31, 2023", 15]
    parsed = filed(note("The reserve changed", *rows, head=["", "Fiscal 2023"]))
    assert cells(parsed, rows[0][0])[0].due is None
