from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lazarus.finance.quantities import find_quantities, format_quantity
from lazarus.finance.scales import SCALE_NAMES

NUMBERS = st.decimals("0.01", "999999", places=2) | st.integers(1, 999_999).map(Decimal)
SHORT = {10**3: ["K", "k"], 10**6: ["M", "mm", " mn", "m"], 10**9: ["B", "bn", " bn"]}


def only(text):
    (quantity,) = find_quantities(text)
    return quantity.amount, quantity.unit


@st.composite
def money(draw):
    """An amount, its currency, and one of the ways in which people print it."""
    number, scale = draw(NUMBERS), draw(st.sampled_from([1, *SHORT]))
    digits = format(number, draw(st.sampled_from([",", ""])))
    size = draw(st.sampled_from([f" {SCALE_NAMES[scale]}", *SHORT[scale]])) if scale > 1 else ""
    sign, unit = draw(
        st.sampled_from([("$", "usd"), ("US$", "usd"), ("USD ", "usd"), ("€", "eur"), ("£", "gbp")])
    )
    shape, factor = draw(
        st.sampled_from(
            [("{s}{d}{z}", 1), ("-{s}{d}{z}", -1), ("−{s}{d}{z}", -1), ("{s}({d}){z}", -1),
             ("({s}{d}{z})", -1), ("negative {s}{d}{z}", -1)]
        )
    )  # fmt: skip
    return factor * number * scale, unit, shape.format(s=sign, d=digits, z=size)


@given(money())
def test_money_in_any_usual_style_parses_back_to_itself(case):
    amount, unit, text = case
    assert only(f"The result was {text} for the year.") == (amount, unit)


@given(
    NUMBERS,
    st.sampled_from([1, -1]),
    st.sampled_from(["usd", "eur", "cad", "usd_per_share", "percent", "days"]),
)
def test_what_is_formatted_reads_back(number, sign, unit):
    text = format_quantity(sign * number, unit, decimals=2)
    assert only(f"It was {text}.") == (sign * number, unit)


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("25 bps", "0.25", "percent"),
        ("1.5 percentage points", "1.5", "percent"),
        ("2.3x", "2.3", "ratio"),
        ("45 cents per share", "0.45", "usd_per_share"),
        ("3.2 billion euros", "3.2e9", "eur"),
        ("$1,577 (in millions)", "1577e6", "usd"),
    ],
)
def test_units(text, amount, unit):
    assert only(text) == (Decimal(amount), unit)


@pytest.mark.parametrize(
    "text",
    ["in FY2018", "on December 31, 2022", "see page 60", "Note 12", "its 10-K", "1. Revenue", "3M"],
)
def test_years_pages_names_and_list_marks_are_no_figures(text):
    assert find_quantities(text) == ()


@pytest.mark.parametrize(
    ("text", "agrees"),
    [("$394.3 billion", True), ("$394,328 million", True), ("$394,328 billion", False),
     ("$394,328", False), ("$394.4 billion", False)],
)  # fmt: skip
def test_figures_are_compared_by_value_and_stated_precision(text, agrees):
    assert find_quantities(text)[0].agrees_with(Decimal(394_328_000_000)) is agrees


def test_a_year_before_a_note_of_scale_is_no_figure():
    assert find_quantities("Net sales, 2022 ($ millions)") == ()
