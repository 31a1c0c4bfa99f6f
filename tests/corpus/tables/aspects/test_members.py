from tests.support.edgar import context, figure, inline_filing, table
from tests.support.filings import Heading
from tests.support.reading import cells, read
from tests.support.statements import INCOME, note, statements

SEGMENTS = note(
    "Net sales by segment were as follows",
    ["Anvils", 8000, 7000], ["Hammers", 4513, 4027], ["Total net sales", 12513, 11027],
)  # fmt: skip


def test_the_rows_of_a_breakdown_are_members_of_the_captions_line(filed):
    parsed = filed(SEGMENTS)
    part, whole = cells(parsed, "Anvils")[0], cells(parsed, "Total net sales")[0]
    assert (part.members, part.subject, whole.members) == (("Anvils",), "Net sales", ())


def test_a_segment_is_known_in_every_other_table(filed):
    rows = [["Hammers:"], [" Depreciation", 31, 29], ["Depreciation of offices", 4, 3]]
    parsed = filed(SEGMENTS, note("Charges were as follows", *rows))
    assert cells(parsed, "Depreciation")[0].members == ("Hammers",)
    assert cells(parsed, "Depreciation of offices")[0].members == ()


def test_regions_as_columns_over_dates_as_rows(filed):
    rows = [["December 31, 2023", 250, 152, 402], ["December 31, 2022", 240, 141, 381]]
    head = ["", "Americas", "Europe", "Total"]
    parsed = filed(note("Long-lived assets by region were as follows", *rows, head=head))
    found = cells(parsed, "December 31, 2022")
    assert [cell.members for cell in found] == [("Americas",), ("Europe",), ()]
    assert {(c.subject, c.period.fiscal_year, c.period.months) for c in found} == {
        ("Long-lived assets", 2022, 0)
    }


def test_share_classes_are_members(filed):
    rows = [*INCOME, ["Diluted shares:"], [" Class A common stock", 900, 910], [" Class B", 99, 90]]
    assert cells(filed(*statements(rows)), "Class A common stock")[0].members == ("Class A",)


def test_revenue_that_is_not_the_statements_is_not_the_whole_companys(filed):
    results = note("Results were as follows", ["Net sales", 4513, 4027], ["Wages", 61, 52])
    assert cells(filed(*statements(), results), "Net sales")[-1].members is None
    headed = filed(*statements(), SEGMENTS, [Heading("Hammers"), "We make them."], results)
    assert cells(headed, "Wages")[0].members == ("Hammers",)


def test_a_tags_dimension_names_a_member_that_the_table_does_not(tmp_path):
    part = context("part", "2023-01-01", "2023-12-31", member="acme:AnvilsMember").replace(
        'dimension="a"', 'dimension="us-gaap:StatementBusinessSegmentsAxis"'
    )
    body = table(["", "2023"], ["Sales", figure("Revenues", "80", "part")], ["Tax", "3"])
    cell = cells(read(tmp_path / "f.htm", inline_filing(body, contexts=part)), "Sales")[0]
    assert cell.members == ("Anvils",)


def test_a_heading_left_over_from_the_text_above_is_not_the_tables_member(filed):
    parsed = filed([Heading("Hammers"), "We make them by hand in one factory.", *SEGMENTS])
    assert cells(parsed, "Total net sales")[0].members == ()


def test_a_segment_in_capitals_does_not_head_the_consolidated_rows(filed):
    rows = [["EMEA"], [" Net sales", 30, 20], ["Consolidated"], [" Net sales", 90, 80]]
    found = cells(filed(note("Segments were as follows", *rows)), "Net sales")[::2]
    assert [cell.members for cell in found] == [("EMEA",), ()]
