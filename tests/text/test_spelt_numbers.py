import re

import pytest

from lazarus.text.spelt_numbers import ANY_SPELT, count_of


@pytest.mark.parametrize(
    ("text", "count"),
    [("sixteen weeks", 16), ("Twenty-six weeks", 26), ("fifty three weeks", 53), ("13 weeks", 13)],
)
def test_the_whole_of_a_number_is_read(text, count):
    assert count_of(re.match(rf"(?i){ANY_SPELT}|\d+", text)[0]) == count
