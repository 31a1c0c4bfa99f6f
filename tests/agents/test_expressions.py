"""Expressions over ids, and the units of their results."""

from decimal import Decimal

import pytest

from lazarus.agents.briefing.sheet import EvidenceSheet
from lazarus.agents.replies.expressions import Worksheet, in_unit
from lazarus.errors import InputError
from lazarus.values.facts import Cell, Fact, Table


@pytest.fixture
def worksheet(engine):
    """f1 and f2 are 90 and 100 euros, and f3 and f4 are 25% and 20%."""
    corpus, sheet = engine.corpus(), EvidenceSheet()
    for row, (amount, unit) in enumerate(
        [(90, "eur"), (100, "eur"), (25, "percent"), (20, "percent")]
    ):
        cell = Cell(row, 0, "Line", (), "", Decimal(amount), unit, 1, str(amount))
        sheet.fact_id(Fact(corpus.filings[0].sha256, Table(1, "", (cell,)), cell))
    return Worksheet(sheet, corpus, "What would 1,000 of them cost?")


@pytest.mark.parametrize(
    ("expression", "unit", "amount", "named"),
    [
        ("f1 / f2", "percent", "90", "percent"),
        ("f1 / f2 * 100", "percent", "90", "percent"),
        ("f1 / f2", "ratio", "0.9", "ratio"),
        ("(f3 - f4) * 100", "basis_points", "5", "percent"),
        ("f2 * (1 - f3)", "amount", "75", "eur"),
        ("avg(f1, f2) / 1000000", "amount", "95", "eur"),
        ("f1 * 1000", "amount", "90000", "eur"),
        ("365 * f1 / f2", "days", "328.5", "days"),
        ("-f1 + f2", "amount", "10", "eur"),
    ],
)
def test_a_unit_is_changed_once_whoever_thinks_of_it(worksheet, expression, unit, amount, named):
    figure = in_unit(worksheet.figure(expression), unit)
    assert (figure.amount, figure.unit) == (Decimal(amount), named)


@pytest.mark.parametrize(
    "expression", ["f1 - f2", "f1 / (f2 - f2)", "f9", "len(f1)", "f1 +", "1e999"]
)
def test_what_is_no_percentage_is_refused(worksheet, expression):
    with pytest.raises(InputError):
        in_unit(worksheet.figure(expression), "percent")
