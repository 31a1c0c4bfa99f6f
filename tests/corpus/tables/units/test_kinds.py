from decimal import Decimal

import pytest

from tests.support.reading import cells
from tests.support.statements import YEARS, note, statements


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


def first(parsed, label):
    cell = cells(parsed, label)[0]
    return cell.amount, cell.unit


def test_rows_before_the_first_currency_sign_are_counts(filed):
    rows = [
        ["Homes delivered", "843", "797"], ["Average sales price", "$483", "$480"],
        ["Housing revenue", "$407,520", "$382,730"],
    ]  # fmt: skip
    parsed = filed(["Results were as follows (dollars in thousands):", [YEARS, *rows]])
    assert first(parsed, "Homes delivered") == (843, "count")
    assert first(parsed, "Average sales price") == (483_000, "usd")


@pytest.mark.parametrize(
    ("label", "unit"),
    [("RevPAR", "usd"), ("Revenue per membership", "usd"), ("Diluted", "usd_per_share")],
)
def test_cents_among_millions_are_per_share_only_where_shares_are_spoken_of(filed, label, unit):
    rows = ["Revenue", 6100, 5400], ["Wages", 910, 870], [label, "$174.92", "$160.10"]
    assert first(filed(note("Results were", *rows)), label) == (Decimal("174.92"), unit)


def test_a_purchase_price_is_an_amount(filed):
    rows = ["Stock issued", 6100, 5400], ["Unpaid purchase price", 910, 870]
    assert first(filed(note("We paid", *rows)), "Unpaid purchase price") == (910 * 10**6, "usd")


def test_amounts_per_square_foot_need_no_scale(filed):
    lead = "The following table shows sales per square foot:"
    parsed = filed(*statements(), [lead, [YEARS, ["Stores", 495, 479], ["Kiosks", 620, 611]]])
    assert (*first(parsed, "Stores"), parsed.tables[-1].doubt) == (495, "usd", "")


def test_a_column_of_ratios_has_its_percent_sign_on_the_first_row_alone(filed):
    rows = ["Holding company", "$234", "15.49%"], ["Bank", "204", "19.04"]
    parsed = filed(note("Capital was", *rows, head=["", "Amount", "Ratio"]))
    assert cells(parsed, "Bank")[1].unit == "percent"


def test_days_under_a_percentage_are_days(filed):
    rows = ["Working capital to sales", "16%", "17%"], ["Inventory days", "77", "80"]
    assert first(filed(["Ratios were:", [YEARS, *rows]]), "Inventory days") == (77, "days")


def test_unit_sales_are_counted_in_the_scale_of_units(filed):
    rows = [["Net sales", 229_234, 215_639], ["Unit sales:"], [" Phones", 216_756, 211_884]]
    lead = "Sales were as follows (dollars in millions and units in thousands):"
    assert first(filed([lead, [YEARS, *rows]]), "Phones") == (216_756_000, "count")


def test_what_the_scale_note_excepts_is_as_printed(filed):
    rows = [["Revenue", 1264, 1246], ["Operating metrics:"], [" Average staff", 348_164, 327_107]]
    lead = "Results were as follows (in millions, except operating metrics data):"
    assert first(filed([lead, [YEARS, *rows]]), "Average staff") == (348_164, "count")


def test_small_counts_beside_their_growth_are_no_percentages(filed):
    rows = ["Core", "111.3", "104.3", "7%"], ["Other", "38.3", "57.5", "(33)%"]
    parsed = filed(note("Paid subscribers were", *rows, head=[*YEARS, "Change"]))
    assert first(parsed, "Core") == (111_300_000, "count")


def test_amounts_per_subscriber_do_not_take_a_standing_scale(filed):
    rows = [YEARS, ["Domestic", 8.15, 5.95], ["Abroad", 5.91, 5.62]]
    page = ["Tabular dollars are in millions.", "Average Revenue Per Subscriber", rows]
    assert first(filed(page), "Domestic") == (Decimal("8.15"), "usd")


def test_a_count_has_the_scale_that_its_own_label_gives(filed):
    rows = (
        ["Revenue", 610, 540],
        ["Employees (in thousands)", "131.9", "121.1"],
        ["Stores", "8", "7"],
    )
    parsed = filed(note("Highlights were", *rows))
    assert [first(parsed, row[0]) for row in rows[1:]] == [(131_900, "count"), (8, "count")]


def test_cents_under_a_title_that_says_per_share_do_not_take_a_standing_scale(filed):
    rows = [YEARS, ["As reported", 4.42, 3.78], ["Restructuring", 0.03, 0.22]]
    page = ["Tabular dollars are in millions.", "Adjusted Diluted EPS", rows]
    assert first(filed(page), "Restructuring") == (Decimal("0.03"), "usd_per_share")


def test_notes_that_give_their_rate_in_the_label_are_an_amount(filed):
    rows = ["Bonds", 610, 540], ["Notes, average rate 7.66%", 45, 45]
    assert first(filed(note("Debt was", *rows)), rows[1][0]) == (45 * 10**6, "usd")


def test_a_line_that_never_has_the_sign_of_the_rows_around_it_is_a_count(filed):
    block = [["Backlog", "843", "797"], ["Housing revenue", "$407,520", "$382,730"],
             ["Land revenue", "$7,520", "$2,730"]]  # fmt: skip
    rows = [["Northern"], *block, ["Southern"], *block]
    parsed = filed(["Results were as follows (dollars in thousands):", [YEARS, *rows]])
    assert first(parsed, "Backlog") == (843, "count")


@pytest.mark.parametrize(
    ("label", "unit"), [("Active terminals", "count"), ("Terminal fees", "usd"), ("Peru", "usd")]
)
def test_a_table_of_things_with_no_currency_sign_counts_them_in_its_scale(filed, label, unit):
    parsed = filed(["These were as follows (in thousands):", [YEARS, [label, "28.7", "23.1"]]])
    assert first(parsed, label) == (28_700, unit)


def test_a_row_with_a_scale_of_its_own_and_no_sign_is_a_count(filed):
    rows = [["Revenue", "$900", "$800"], ["Depreciation", "$90", "$80"],
            ["Rentals (in thousands)", "305", "278"]]  # fmt: skip
    parsed = filed(["Results were as follows ($ in millions):", [YEARS, *rows]])
    assert first(parsed, "Rentals (in thousands)") == (305_000, "count")


def test_securities_under_compensation_plans_are_counted(filed):
    head = ["", "Number of securities in compensation plans", "Exercise price"]
    rows = [["Approved by holders", "978,793", "$41.20"], ["Total", "978,793", "$41.20"]]
    parsed = filed(["The plans at December 31, 2023 were as follows:", [head, *rows]])
    assert first(parsed, "Approved by holders") == (978_793, "count")
