import pytest

from tests.support.reading import cells
from tests.support.statements import note, statements

RENT = note("Rent was as follows", ["Stores", 81, 77], ["Offices", "US$12", "US$11"])


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        ("(Expressed in Canadian dollars)", "cad"),
        ("(In thousands of Hong Kong dollars)", "hkd"),
        ("(Stated in U.S. dollars)", "usd"),
    ],
)
def test_the_statements_dollar_is_that_of_every_table(filed, heading, unit):
    parsed = filed(*statements(scale=heading), RENT)
    found = [cells(parsed, label)[0].unit for label in ("Net sales", "Stores", "Offices")]
    assert found == [unit, unit, "usd"]


@pytest.mark.parametrize(
    ("sentence", "unit"),
    [
        ("These consolidated financial statements are presented in Australian dollars.", "aud"),
        ('References to "$" or "dollars" in this report are to Canadian dollars.', "cad"),
        ('"$" and "US$" refer to U.S. dollars, and "C$" refers to Canadian dollars.', "usd"),
        ("Some of our sales are denominated in Australian dollars.", "usd"),
    ],
)
def test_a_note_may_give_the_currency(filed, sentence, unit):
    assert cells(filed(*statements(), [sentence]), "Net sales")[0].unit == unit
