from tests.support.edgar import context, figure, inline_filing, table
from tests.support.filings import Heading
from tests.support.reading import cells, read
from tests.support.statements import INCOME, note, statements

HOTELS = ("Grand Harbor", "Pine Lodge")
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


def test_rows_that_add_up_to_a_statements_line_are_its_parts(filed):
    sales = note("We had these", ["Anvils", 8000, 7000], ["Tongs", 4513, 4027], ["", 12513, 11027])
    stock = note("We had these", ["Steel", 2000, 2000], ["Coal", 604, 505], ["Total", 2604, 2505])
    parsed = filed(*statements(), sales, stock)
    found = [cells(parsed, label)[0] for label in ("Tongs", "Coal")]
    assert [(c.members, c.subject) for c in found] == [
        (("Tongs",), "Net sales"), ((), "Inventories"),
    ]  # fmt: skip


def test_a_segment_named_like_a_line_is_one_only_among_the_others(filed):
    rows = ["Revenues:"], [" Anvils", 8000, 7000], [" Payments", 4513, 4027]
    reserve = note("The reserve changed", ["Accruals", 9, 8], ["Payments", -7, -6])
    found = cells(filed(note("Segment results were", *rows), reserve), "Payments")[::2]
    assert [cell.members for cell in found] == [("Payments",), ()]


def results(lead, sales):
    return note(lead, ["Net sales", sales, sales - 300], ["Wages", sales // 70, 52])


def test_tables_that_open_alike_are_told_apart_by_their_titles(filed):
    hotels = [[Heading(name), *results("Results were", 4000 + n)] for n, name in enumerate(HOTELS)]
    found = cells(filed(*statements(), *hotels), "Wages")[::2]
    assert [cell.members for cell in found] == [(name,) for name in HOTELS]


def test_a_tables_lead_may_name_its_segment(filed):
    parsed = filed(*statements(), results("Results for our Data Solutions segment were", 4513))
    assert cells(parsed, "Wages")[0].members == ("Data Solutions",)


def test_a_segments_name_does_not_reach_a_table_with_other_figures_than_its_own(filed):
    own = note("Results by segment were", ["Hammers:"], [" Net sales", 4513, 4027])
    page = [Heading("Hammers"), "One of the factories does well.", *results("Results were", 1900)]
    assert cells(filed(*statements(), SEGMENTS, own, page), "Wages")[0].members is None


def test_a_column_of_shares_of_sales_is_not_of_the_line_sales(filed):
    head = ["", "2023", "2023 % of Sales"]
    parsed = filed(note("Costs were", ["Wages", "61", "1.8%"], ["Rent", "9", "0.2%"], head=head))
    assert [(c.subject, c.measure) for c in cells(parsed, "Wages")] == [
        ("", "level"),
        ("", "share"),
    ]


def test_a_known_segment_in_the_lead_is_that_of_a_table_of_ratios(filed):
    margin = note("Margins of the Hammers segment were", ["Gross margin", "53.8%", "53.6%"])
    assert cells(filed(SEGMENTS, margin), "Gross margin")[0].members == ("Hammers",)


def test_a_column_in_us_dollars_is_not_of_the_united_states(filed):
    rows = ["Revenue", "842", "115"], ["Wages", "73", "10"]
    parsed = filed(note("Results were", *rows, head=["", "2023 RMB", "2023 US$"]))
    assert cells(parsed, "Revenue")[1].members == ()
