import re
from datetime import date

import pytest

from lazarus.finance.dates import DATE, full_year, read_date


@pytest.mark.parametrize(
    "printed",
    ["september 30, 2023", "sept. 30 2023", "30th sep 2023", "september30,2023", "9/30/2023"],
)
def test_a_date_is_read_however_it_is_printed(printed):
    assert re.fullmatch(DATE, printed)
    assert read_date(printed) == date(2023, 9, 30)


def test_a_day_that_does_not_exist_is_no_date():
    assert read_date("february 30, 2023") is None


def test_two_digits_stand_for_a_year_from_1970_to_2069():
    assert [full_year(year) for year in ("70", "24", "69", "1955")] == [1970, 2024, 2069, 1955]
