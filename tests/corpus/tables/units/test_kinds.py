import pytest

from tests.support.reading import cells
from tests.support.statements import note


@pytest.mark.parametrize(
    ("label", "printed", "unit"),
    [
        ("Overhead ratio", "52", "percent"),
        ("Tier 1 capital ratio", "13.8", "percent"),
        ("Current ratio", "1.5", "ratio"),
        ("Interest coverage ratio", "12", "ratio"),
    ],
)
def test_a_ratio_without_its_sign_is_no_amount(filed, label, printed, unit):
    parsed = filed(note("Highlights were", ["Net income", 610, 540], [label, printed, printed]))
    assert (cells(parsed, label)[0].unit, cells(parsed, label)[0].scale) == (unit, 1)
