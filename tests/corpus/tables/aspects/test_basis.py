import pytest

from tests.support.reading import cells
from tests.support.statements import INCOME, note, statements


@pytest.mark.parametrize(
    ("label", "basis"),
    [
        ("GAAP operating income", ()),
        ("Non-GAAP operating income", ("adjusted",)),
        ("Revenue excluding fuel", ("adjusted",)),
        ("Revenue at constant currency", ("constant_currency",)),
        ("Average total assets", ("average",)),
        ("Average price paid", ()),
        ("Charges, net of tax", ("after_tax",)),
    ],
)
def test_a_label_gives_the_basis(filed, label, basis):
    rows = [["Reconciliation of GAAP to non-GAAP:"], [f" {label}", 120, 100], [" Other", 3, 2]]
    assert cells(filed(note("Measures were as follows", *rows)), label)[0].basis == basis


def test_a_statements_lines_are_as_reported_whatever_they_exclude(filed):
    label = "Cost of services, excluding depreciation"
    parsed = filed(*statements([*INCOME[:1], [label, 10, 9], *INCOME[1:]]))
    assert cells(parsed, label)[0].basis == ()


def test_columns_tell_restated_from_previously_reported(filed):
    rows = [["", "Restated", "Reported"], ["Sales", 90, 100], ["Tax", 3, 4]]
    parsed = filed(note("The error was as follows", *rows, head=["", "As", "Previously"]))
    assert [cell.basis for cell in cells(parsed, "Sales")] == [
        ("restated",),
        ("previously_reported",),
    ]


def test_lease_payments_are_undiscounted_and_fall_due(filed):
    rows = [
        ["2024", 50], ["2025", 40], ["2026", 30], ["Thereafter", 80], ["Total payments", 200],
        ["Less imputed interest", -25], ["Total lease liabilities", 175],
    ]  # fmt: skip
    parsed = filed(note("Leases mature as follows", *rows, head=["", "Amount"]))
    found = [cells(parsed, label)[0] for label in ("2025", "Total payments", rows[-1][0])]
    assert [(cell.basis, cell.due) for cell in found] == [
        (("undiscounted",), 2025), (("undiscounted",), None), ((), None),
    ]  # fmt: skip
    assert {(cell.period.fiscal_year, cell.period.months) for cell in found} == {(2023, 0)}


def test_a_convenience_translation_is_marked(filed):
    head = [["", "2022", "2023", "2023"], ["", "RMB", "RMB", "US$"]]
    rows = [["Revenues", "7,100", "8,520", "1,200"], ["Net income", "710", "852", "120"]]
    parsed = filed(["Consolidated Statements of Income", "(In thousands)", [*head, *rows]])
    assert [(cell.unit, cell.basis) for cell in cells(parsed, "Revenues")] == [
        ("cny", ()), ("cny", ()), ("usd", ("translated",)),
    ]  # fmt: skip


def test_a_span_that_has_not_ended_is_guidance(filed):
    page = note("We see", ["Sales", 90, 100], ["Tax", 3, 4], head=["", "Q2 2023", "Q3 2023"])
    ended = ["We report on the three and six months ended June 30, 2023."]
    parsed = filed(ended, page, form="10-Q", ended="June 30, 2023")
    assert [cell.basis for cell in cells(parsed, "Sales")] == [(), ("guidance",)]


def test_a_row_as_adjusted_is_not_restated(filed):
    parsed = filed(note("Results were", ["Operating income, as adjusted", 42, 40], ["Tax", 9, 8]))
    assert cells(parsed, "Operating income, as adjusted")[0].basis == ("adjusted",)
