from decimal import Decimal

import pytest

from lazarus.errors import InputError
from lazarus.finance.calculator import evaluate

OPERANDS = {"a": Decimal("0.1"), "b": Decimal("0.2"), "c": Decimal(-4)}


@pytest.mark.parametrize(
    ("expression", "value"),
    [("a + b", "0.3"), ("abs(c) ^ 0.5", "2"), ("avg(a, b) × 100", "15"), ("-(a − b) ÷ a", "1")],
)
def test_arithmetic_is_exact(expression, value):
    assert evaluate(expression, OPERANDS) == Decimal(value)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("a / (b - b)", "divides by zero"),
        ("9 ^ 9 ^ 9 ^ 9", "no defined value"),
        ("c ^ 0.5", "no defined value"),
        ("a + d", "not one of its operands"),
        ("a +", "not an arithmetic expression"),
        ("len('text')", "may use only"),
        ("a.real", "may use only"),
        ("1+" * 2000 + "1", "characters at most"),
    ],
)
def test_anything_else_is_refused_with_its_cause(expression, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(expression, OPERANDS)
