from decimal import Decimal

import pytest

from tests.support.filings import printed
from tests.support.reading import cells
from tests.support.statements import INCOME, note, statements


@pytest.mark.parametrize(("group", "point"), [(".", ","), (" ", ","), (" ", "."), ("'", ".")])
def test_thousands_are_grouped_as_the_filing_groups_them(filed, group, point):
    marks = {ord(","): group, ord("."): point}
    rows = [[label, *(printed(f).translate(marks) for f in figures)] for label, *figures in INCOME]
    parsed = filed(statements(rows, scale="(In thousands of euros, except per share)")[0])
    sales = cells(parsed, "Net sales")[0]
    assert (sales.amount, sales.printed) == (12_513_000, f"12{group}513")
    assert cells(parsed, "Diluted earnings per share")[0].amount == Decimal("4.41")


def test_rates_to_three_places_are_not_thousands(filed):
    rows = [[f"Series {n}", f"{n}.125", f"{n}.375", f"{n}.5"] for n in range(1, 6)]
    parsed = filed(note("Coupons were as follows", *rows, head=["", "2023", "2022", "2021"]))
    cell = cells(parsed, "Series 1")[0]
    assert cell.amount / cell.scale == Decimal("1.125")
