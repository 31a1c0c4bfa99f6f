"""Misleading tables, on the real pages where they were seen."""

from decimal import Decimal

import pytest

from tests.support.data import needs_data, write_pages
from tests.support.reading import read

pytestmark = needs_data


@pytest.fixture
def excerpt(tmp_path):
    def excerpt(name, page):
        """The filing's first two pages, which date it, and then this one."""
        return read(write_pages(name, [1, 2, page], tmp_path / "excerpt.pdf"))

    return excerpt


@pytest.mark.parametrize(
    ("name", "page", "label", "year", "amounts"),
    [
        ("AMAZON_2016_10K", 36, "Net cash provided by (used in) operating", 2016, ["16443e6"]),
        ("AMAZON_2015_10K", 17, "Net sales", 2011, ["48077e6"]),
        ("ACTIVISIONBLIZZARD_2019_10K", 101, "Segment operating income", 2019,
         ["850e6", "464e6", "740e6", "2054e6"]),
        ("JOHNSON_JOHNSON_2023Q2_EARNINGS", 10, "Sales to customers", 2023, ["25530e6", "100"]),
        ("APPLE_2019_10K", 32, "Diluted", 2019, ["11.89", "4648913e3"]),
        ("AMCOR_2019_10K", 40, "Cost of Sales", 2019, ["-7659.1e6"]),
        ("MICROSOFT_2023_10K", 61, "Additions to property", 2023, ["-28107e6"]),
        # These three pages do not show that the company calls this year 2022.
        ("FOOTLOCKER_2023_10K", 37, "Total current assets", 2023, ["2521e6"]),
        ("CORNING_2022_10K", 58, "Transaction-related gain", 2020, ["498e6"]),
        ("BESTBUY_2022_10K", 43, "Additions to property", 2022, ["-737e6"]),
        ("COCACOLA_2017_10K", 60, "Other — net", 2017, ["5.9"]),
        ("3M_2018_10K", 60, "Purchases of property", 2018, ["-1577e6"]),
        ("3M_2018_10K", 56, "Net income attributable to 3M", 2018, ["5349e6"]),
        ("BESTBUY_2021_10K", 41, "Merchandise inventories", 2021, ["5612e6"]),
        ("GENERALMILLS_2022_10K", 49, "Purchases of land", 2022, ["-568.7e6"]),
    ],
)  # fmt: skip
def test_a_row_has_its_value_sign_scale_and_year(excerpt, name, page, label, year, amounts):
    cells = (c for table in excerpt(name, page).tables if table.page == 3 for c in table.cells)
    row = [c for c in cells if c.label.startswith(label) and c.period]
    assert [c.amount for c in row if c.period.fiscal_year == year] == [*map(Decimal, amounts)]


@pytest.mark.parametrize(
    ("name", "page", "words"),
    [
        ("JOHNSON_JOHNSON_2022_10K", 82, "Worldwide  16,935  16,750  15,055"),
        ("CORNING_2022_10K", 82, "Other liabilities consisted of the following"),
        ("JPMORGAN_2023Q2_10Q", 4, "should be read together with JPMorgan Chase"),
    ],
)
def test_text_is_in_reading_order_and_its_words_are_whole(excerpt, name, page, words):
    text = excerpt(name, page).pages[2].text
    assert words in text
    assert "\ufffe" not in text


def test_a_statement_is_known_by_a_title_with_a_split_word(excerpt):
    assert [t.statement for t in excerpt("3M_2018_10K", 56).tables if t.page == 3] == ["income"]
