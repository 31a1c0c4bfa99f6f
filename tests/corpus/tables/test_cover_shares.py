import pytest

from tests.support.reading import cells

A, B = "Class A common stock", "Class B common stock"


@pytest.mark.parametrize(
    "blocks",
    [
        [f"On February 14, 2024, 31,618,562 shares of {A} and 8,500,000 of {B} were outstanding."],
        ["Shares outstanding at February 14, 2024:", f"{A}: 31,618,562", f"{B}: 8,500,000"],
        [
            "Indicate the number of shares outstanding as of February 14, 2024:",
            [[A, "31,618,562"], [B, "8,500,000"]],
        ],
    ],
)
def test_each_class_on_the_cover_has_its_count(filed, blocks):
    parsed = filed(blocks)
    found = [cells(parsed, f"Class {name} shares outstanding")[0] for name in "AB"]
    assert [(cell.amount, cell.period.end.month) for cell in found] == [
        (31_618_562, 2),
        (8_500_000, 2),
    ]
