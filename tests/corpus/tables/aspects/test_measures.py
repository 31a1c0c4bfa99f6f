from decimal import Decimal

from tests.support.reading import cells
from tests.support.statements import note, statements


def measures(parsed, label):
    return [cell.measure for cell in cells(parsed, label)]


def test_a_cash_flow_row_that_names_a_balance_is_a_change_over_a_span(filed):
    found = [(c.measure, c.period.months) for c in cells(filed(*statements()), "Inventories")]
    assert found == [("level", 0)] * 2 + [("change", 12)] * 2


def test_charges_and_payments_in_a_cash_flow_statement_are_levels(filed):
    parsed = filed(*statements())
    assert measures(parsed, "Amortization of intangible assets") == ["level"] * 2
    assert measures(parsed, "Purchases of other assets") == ["level"] * 2
    assert measures(parsed, "Net increase in cash") == ["change"] * 2


def test_columns_of_changes_are_dated_by_the_later_year(filed):
    head = ["", "2023", "2022", "$ Change", "% Change"]
    rows = [["Net sales", 1200, 1000, 200, "20%"], ["Gross margin", "40%", "38%", "", "2%"]]
    parsed = filed(note("Results were as follows", *rows, head=head))
    found = [(cell.measure, cell.period.fiscal_year) for cell in cells(parsed, "Net sales")]
    assert found == [("level", 2023), ("level", 2022), ("change", 2023), ("growth", 2023)]
    assert measures(parsed, "Gross margin")[-1] == "change"


def test_a_change_from_the_quarter_before_has_no_period(filed):
    head = ["", "2Q23", "1Q23", "2Q22", "Change", "Change"]
    rows = [
        ["Net sales", 1200, 1000, 800, "20%", "50%"],
        ["Net income", 330, 300, 110, "10%", "200%"],
    ]
    page = note("Results were as follows", *rows, head=head)
    sequential, yearly = cells(filed(page, form="10-Q", ended="June 30, 2023"), "Net sales")[3:]
    assert (sequential.period, str(yearly.period)) == (None, "Q2 FY2023")


def test_a_row_of_growth_or_of_shares_is_about_the_row_above(filed):
    rows = [
        ["Research expense", 120, 100],
        ["% change", "20%", "5%"],
        ["% of net sales", "9%", "8%"],
    ]
    parsed = filed(note("Research was as follows", *rows))
    found = [cells(parsed, label)[0] for label in ("% change", "% of net sales")]
    assert [(cell.measure, cell.subject) for cell in found] == [
        ("growth", "Research expense"), ("share", "Research expense"),
    ]  # fmt: skip


def test_a_range_is_its_two_ends(filed):
    rows = [["Options granted", 120, 100], ["Volatility", "25% - 31.5%", "22% - 28%"]]
    found = cells(filed(note("Grants were as follows", *rows)), "Volatility")[:2]
    assert [(cell.measure, cell.amount, cell.unit) for cell in found] == [
        ("low", 25, "percent"), ("high", Decimal("31.5"), "percent"),
    ]  # fmt: skip


def test_a_change_against_a_year_is_not_of_that_year(filed):
    head = ["", "2023", "Change vs. 2022", "2022"]
    rows = [["Net sales", 1200, "20%", 1000], ["Net income", 330, "10%", 300]]
    growth = cells(filed(note("Results were as follows", *rows, head=head)), "Net sales")[1]
    assert (growth.measure, growth.period.fiscal_year) == ("growth", 2023)


def test_the_causes_of_a_change_are_changes_in_the_year_that_heads_them(filed):
    rows = [["Increase in 2023 from:"], [" Unit price", 270, 163], [" Parts", 84, 80]]
    price = cells(filed(note("Revenues rose", *rows, head=["", "Total", "Europe"])), "Unit price")[
        0
    ]
    assert (price.measure, price.period.fiscal_year) == ("change", 2023)


def test_a_first_column_of_ranges_is_no_part_of_the_labels(filed):
    rows = ["Sales", "$950 - $975", "$845"], ["Free cash flow", "$25 - $75", "$12"]
    found = cells(filed(note("We expect", *rows, head=["", "2024", "2023"])), "Free cash flow")
    assert [cell.measure for cell in found] == ["low", "high", "level"]


def test_rows_of_growth_with_no_heading_are_of_the_later_year_in_the_lead(filed):
    lead = "The following table shows changes from 2022 to 2023:"
    parsed = filed([lead, [["Paid clicks change", "5%"], ["Impressions change", "(11)%"]]])
    assert cells(parsed, "Paid clicks change")[0].period.fiscal_year == 2023
