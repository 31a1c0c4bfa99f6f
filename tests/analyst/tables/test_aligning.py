"""Rows that no shared figure ties together, because their filings have no year in common."""

from decimal import Decimal

import pytest

from lazarus.analyst.choosing.statements import Statements
from lazarus.analyst.tables.statements.aligning import align
from lazarus.analyst.tables.statements.columns import find_columns
from lazarus.analyst.tables.statements.printings import PrintedRow, Printing
from lazarus.finance.periods import Period
from lazarus.values.facts import Cell, Fact, Table
from lazarus.values.filing import Filing


def printing(periods, *rows, form="10-K"):
    periods = [Period(one, None, 12) if isinstance(one, int) else one for one in periods]
    cells = tuple(
        Cell(row, column, label, (), "", Decimal(amount), "usd", 1, str(amount), periods[column])
        for row, (label, *amounts) in enumerate(rows)
        for column, amount in enumerate(amounts)
    )
    statements = Statements("a", [Table(1, "", cells, "cash_flow")])
    printed = (
        PrintedRow(row, {c.period: Fact("a", row.table, c) for c in row.cells}, "", "")
        for row in statements.rows
    )
    filing = Filing(sha256="a", name="a", media_type="pdf", pages=1, form=form)
    return Printing(filing, tuple(printed), tuple(periods), statements)


def lines_of(newer, older):
    first, last = ["Net income", 1], ["Effect of exchange rates", 2]
    both = printing([2022], first, [newer, 7], last), printing([2015], first, [older, 9], last)
    return len(align(both)) - 2


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        (
            "Receivables, net of allowances of $174 and $189",
            "Receivables, net of allowances of $95",
        ),
        ("Net cash provided by investing activities", "Net cash used in investing activities"),
        ("Treasury stock, at cost", "Treasury stock"),
        ("Short-term income taxes", "Income taxes"),
    ],
)
def test_a_mere_change_of_wording_is_one_line(newer, older):
    assert lines_of(newer, older) == 1


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        (
            "Repayments of long-term borrowings and notes",
            "Repayments of short-term borrowings and notes",
        ),
        ("Purchases of marketable securities", "Sales of marketable securities"),
        ("Goodwill impairment", "Asbestos claims"),
    ],
)
def test_different_things_are_two_lines(newer, older):
    assert lines_of(newer, older) == 2


def test_a_figure_that_another_line_has_by_chance_does_not_outweigh_the_label():
    newer = printing([2019, 2017], ["Receivables", 28, -193], ["Inventories", -194, 199])
    older = printing([2017], ["Receivables", -185], ["Inventories", 193])
    assert [{row.row.label for row in line.rows.values()} for line in align([newer, older])] == [
        {"receivable"},
        {"inventory"},
    ]


def test_a_quarter_is_derived_from_filings_of_one_time_and_not_across_a_restatement():
    restated, first = printing([2023, 2022], ["Sales", 1, 2]), printing([2022], ["Sales", 3])
    nine_months = printing([Period(2022, None, 9, 3)], ["Sales", 1], form="10-Q")
    fourth = Period(2022, None, 3, 4)
    (column,) = find_columns("income", [fourth], [restated, first, nine_months]).values()
    assert [source.printing for source in column.sources] == [first, nine_months]


def test_a_condensed_comparative_does_not_replace_the_annual_report():
    year_end = Period(2022)
    quarterly = printing([Period(2023, None, None, 1), year_end], ["Cash", 1, 2], form="10-Q")
    annual = printing([year_end], ["Cash", 2])
    (column,) = find_columns("balance", [year_end], [quarterly, annual]).values()
    assert (column.sources[0].printing, column.original) == (annual, None)
