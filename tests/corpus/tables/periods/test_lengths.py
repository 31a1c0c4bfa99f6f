from datetime import date

import pytest

from lazarus.corpus.tables.periods.headings import months_in, read_wording
from tests.support.reading import cells
from tests.support.statements import YEARS, note, statements

SECOND_QUARTER = {"form": "10-Q", "ended": "June 30, 2023"}


@pytest.mark.parametrize(
    ("lead", "label", "months"),
    [
        ("Inventories consisted of the following", "Finished goods", 0),
        ("Selling expenses were as follows", "Advertising", 12),
        ("Other items were as follows", "Widgets", None),
    ],
)
def test_words_tell_a_balance_from_a_flow_under_a_bare_year(filed, lead, label, months):
    parsed = filed(note(lead, [label, 61, 54], ["Sundry", 12, 11]))
    assert cells(parsed, label)[0].period.months == months


def test_a_column_that_repeats_a_statements_figure_has_its_length(filed):
    parsed = filed(
        *statements(), note("We had these", ["Widgets", 604, 505], ["Total", 2604, 2505])
    )
    assert cells(parsed, "Widgets")[0].period.months == 0


def test_total_assets_are_a_balance_in_a_column_for_a_year(filed):
    head = ["", "Fiscal Year 2023", "Fiscal Year 2022"]
    parsed = filed(note("We had these", ["Sales", 61, 54], ["Total assets", 90, 80], head=head))
    assert [cells(parsed, label)[0].period.months for label in ("Sales", "Total assets")] == [12, 0]


@pytest.mark.parametrize(
    ("days", "months"),
    [(92, 3), (84, 3), (112, 3), (252, 9), (371, 12), (71, 2), (202, 7), (170, 5)],
)
def test_a_stub_never_has_the_length_of_a_quarter_or_a_half(days, months):
    assert months_in(days) == months


def test_a_span_between_two_dates_ends_on_the_second():
    found = read_wording("Successor Period from July 22, 2023 to September 30, 2023")
    assert (found.year, found.month, found.day, found.months) == (2023, 9, 30, 2)


def test_years_before_a_change_of_year_end_are_still_whole_fiscal_years(filed):
    head = [["", *["Year Ended"] * 2], ["", "December 31, 2023", "June 30, 2022"]]
    rows = [["Net sales", 90, 80], ["Net income", 9, 8]]
    parsed = filed(["Consolidated Statements of Income", "(In millions)", [*head, *rows]])
    period = cells(parsed, "Net sales")[1].period
    assert (str(period), period.quarter, period.end) == ("FY2022", 4, date(2022, 6, 30))


def test_the_statements_show_that_a_year_heads_balances_or_a_day_flows(filed):
    years = ["", "Year Ended 2023", "Year Ended 2022"]
    cash = note("We had", ["Cash equivalents", 1901, 1802], ["Securities", 70, 60], head=years)
    assert cells(filed(*statements(), cash), "Securities")[0].period.months == 0
    days = ["", "Dec 31, 2023", "Dec 31, 2022"]
    taxes = note("Tax expense was", ["State", 102, 23], ["Total provision", 1102, 923], head=days)
    assert cells(filed(*statements(), taxes), "State")[0].period.months == 12


def test_flows_under_as_of_or_for_a_quarter_are_the_quarters(filed):
    head = [["", "As of/ Three Months Ended June 30,"], YEARS]
    rows = [["Revenues", 919, 907], ["Members at end of period", 405, 347]]
    parsed = filed(["Results were (in millions):", [*head, *rows]], **SECOND_QUARTER)
    assert [cells(parsed, row[0])[0].period.months for row in rows] == [3, 0]


def test_a_remark_on_a_season_does_not_date_a_table(filed):
    remark = "Sales of this segment are seasonal, and are as a rule highest in the third quarter"
    page = [f"{remark} of each year", "Segments", [YEARS, ["Sales", 61, 54], ["Costs", 9, 8]]]
    assert str(cells(filed(page), "Sales")[0].period) == "FY2023"


def test_a_column_of_nothing_but_flows_is_for_the_year_that_its_day_ends(filed):
    rows = ["Charge-offs", 61, 54], ["Provision", 9, 8]
    parsed = filed(note("We had these", *rows, head=["", "Dec 31, 2023", "Dec 31, 2022"]))
    assert cells(parsed, "Provision")[0].period.months == 12


@pytest.mark.parametrize(
    ("span", "months"),
    [("Five Months", 5), ("Eleven Months", 11), ("Twenty-Two Weeks", 5), ("154 Days", 5),
     ("Forty Weeks", 9), ("Fifty Three Weeks", 12), ("Sixteen Weeks", 3)],
)  # fmt: skip
def test_a_span_of_any_length_is_read(span, months):
    assert read_wording(f"{span} Ended December 31, 2023").months == months


def test_gains_on_what_is_held_at_the_end_of_a_period_are_for_the_period(filed):
    rows = ["Gains on shares held at the end of the period", 171, 50], ["Gains on sales", 9, 8]
    parsed = filed(note("We had these", *rows, head=["", "Fiscal Year 2023", "Fiscal Year 2022"]))
    assert cells(parsed, rows[0][0])[0].period.months == 12
