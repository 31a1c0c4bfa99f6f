"""The facts of the small filings in tests/cases, each of which shows one kind of fault."""

from decimal import Decimal
from pathlib import Path

import pytest

from tests.support.reading import read

CASES = Path(__file__).parents[2] / "cases"


def facts(case):
    (path,) = CASES.glob(f"{case}/f.*")
    return [(table, cell) for table in read(path).tables for cell in table.cells]


@pytest.mark.parametrize(
    ("case", "label", "amount", "unit"),
    [
        ("cad-heading", "Revenue", 31_176_755, "cad"),
        ("comma-decimal-xbrl", "Revenue", 41_315_000_000, "eur"),
        ("european-dot", "Revenue", 842_615_000, "eur"),
        ("european-dot", "Diluted earnings per share", Decimal("2.19"), "eur_per_share"),
        ("footnote-unverified", "Net sales", 842_615_000, "usd"),
        ("revenue-bare-total", "Total revenues", 842_615_000, "usd"),
        ("text-in-div", "Total assets", 759_275_000, "usd"),
        ("unbracketed-loss", "Net loss", -4_700_000, "usd"),
        ("whole-dollars-scaled", "Net sales", 31_176_755, "usd"),
        ("discontinued-per-share", "Discontinued operations", Decimal("0.84"), "usd_per_share"),
    ],
)
def test_a_statement_gives_the_right_value(case, label, amount, unit):
    table, cell = next(f for f in facts(case) if f[0].statement and f[1].label == label)
    assert (cell.amount, cell.unit, table.doubt) == (amount, unit, "")


def test_each_registrant_has_its_own_balance_sheet():
    assets = [f for f in facts("combined-partnership") if f[1].label == "Total assets"][::2]
    assert [(t.statement, t.entity_statement, t.entity.lower(), c.amount) for t, c in assets] == [
        ("balance", None, "", 759_275_000),
        (None, "balance", "quillfeather properties limited partnership", 737_875_000),
    ]


def test_a_transition_period_is_not_the_year_before_it():
    sales = [cell.period for _, cell in facts("transition-period") if cell.label == "Net sales"]
    assert [(p.fiscal_year, p.months) for p in sales] == [(2024, 6), (2024, 12), (2023, 12)]
