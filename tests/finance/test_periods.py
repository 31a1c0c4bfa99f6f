import pytest
from hypothesis import given
from hypothesis import strategies as st

from lazarus.finance.periods import PeriodMention, find_periods


@pytest.mark.parametrize(
    ("wording", "year", "rest"),
    [
        ("FY22", 2022, {}),
        ("fy 2022", 2022, {}),
        ("FY'22", 2022, {}),
        ("fiscal year 2022", 2022, {}),
        ("YE22", 2022, {}),
        ("year end FY2018", 2018, {}),
        ("fiscal 2021 year end", 2021, {}),
        ("end of 2020", 2020, {}),
        ("FY2022/23", 2023, {}),
        ("'19", 2019, {}),
        ("1Q21", 2021, {"quarter": 1, "months": 3}),
        ("Q2 of FY2024", 2024, {"quarter": 2, "months": 3}),
        ("q2 fy24", 2024, {"quarter": 2, "months": 3}),
        ("Q3'22", 2022, {"quarter": 3, "months": 3}),
        ("2023Q2", 2023, {"quarter": 2, "months": 3}),
        ("2021 Q1", 2021, {"quarter": 1, "months": 3}),
        ("second fiscal quarter of 2023", 2023, {"quarter": 2, "months": 3}),
        ("first half of 2022", 2022, {"quarter": 2, "months": 6}),
        ("2H22", 2022, {"quarter": 4, "months": 6}),
        ("first nine months of fiscal 2022", 2022, {"quarter": 3, "months": 9}),
        ("year to date through Q3 2022", 2022, {"quarter": 3, "months": 9}),
        ("year to june 2019", 2019, {"month": 6, "months": 12}),
        ("june 2023 quarter", 2023, {"month": 6, "months": 3}),
        ("six months ended June 30, 2022", 2022, {"month": 6, "day": 30, "months": 6}),
        ("13 weeks ended July 29, 2023", 2023, {"month": 7, "day": 29, "months": 3}),
        ("12/31/19", 2019, {"month": 12, "day": 31}),
        ("31.12.2019", 2019, {"month": 12, "day": 31}),
        ("2019-12-31", 2019, {"month": 12, "day": 31}),
        ("1st July 2022", 2022, {"month": 7, "day": 1}),
        ("Jan 28 2023", 2023, {"month": 1, "day": 28}),
        ("Dec 2021", 2021, {"month": 12}),
        ("9M FY24", 2024, {"quarter": 3, "months": 9}),
        ("back half of 2022", 2022, {"quarter": 4, "months": 6}),
        ("June-August 2023 quarter", 2023, {"month": 8, "months": 3}),
        ("April 1 to September 30, 2023", 2023, {"month": 9, "day": 30, "months": 6}),
        ("two years before the end of 2023", 2021, {}),
        ("beginning of fiscal 2022", 2022, {"opens": True}),
        ("2020-22", 2020, {"through": 2022}),
        ("2015-2022", 2015, {"through": 2022}),
        ("FY2017 - FY2019", 2017, {"through": 2019}),
        ("2016 thru 2020", 2016, {"through": 2020}),
    ],
)
def test_a_wording_is_read_whole(wording, year, rest):
    span = (len("sales, "), len("sales, " + wording))
    assert find_periods(f"sales, {wording}?") == (PeriodMention(span, year, **rest),)


@pytest.mark.parametrize(
    "text", ["$2020", "2,020", "2020.5", "2015 million", "10-K", "12020", "365 * 12", "A2020"]
)
def test_amounts_are_not_years(text):
    assert find_periods(text) == ()


def test_a_count_after_a_range_is_left_alone():
    (found,) = find_periods("FY2017 - FY2019 3 year average")
    assert found.span == (0, 15)


def test_between_names_two_periods():
    assert [m.year for m in find_periods("between FY2016 and FY2017")] == [2016, 2017]


def test_listed_quarters_share_their_year():
    found = find_periods("Q1, Q2 and Q3 of 2023")
    assert [(m.year, m.quarter) for m in found] == [(2023, 1), (2023, 2), (2023, 3)]


@pytest.mark.parametrize(
    "text", ["from the third to the fourth quarter of 2016", "fiscal Q3 and fiscal Q4 of 2016"]
)
def test_an_earlier_quarter_takes_the_year_of_the_later(text):
    assert [(m.year, m.quarter) for m in find_periods(text)] == [(2016, 3), (2016, 4)]


def test_two_days_make_no_span_unless_it_is_of_whole_quarters():
    assert len(find_periods("March 1, 2023 to December 31, 2023")) == 2


def test_listed_years_share_their_date():
    found = find_periods("as of June 30, 2022 and 2021")
    assert [(m.year, m.month, m.day) for m in found] == [(2022, 6, 30), (2021, 6, 30)]


def test_an_impossible_date_still_gives_its_year():
    assert [(m.year, m.day) for m in find_periods("February 31, 2022")] == [(2022, None)]


@given(
    st.lists(st.sampled_from(["Q1", "FY", "22", "2021", "-", "to", "May", "31", "/", " ", "ytd"]))
)
def test_spans_never_overlap(words):
    edges = [edge for m in find_periods(" ".join(words)) for edge in m.span]
    assert edges == sorted(edges)
