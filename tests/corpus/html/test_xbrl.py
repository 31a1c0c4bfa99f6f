from datetime import date
from decimal import Decimal

import pytest

from lazarus.finance.periods import Period
from lazarus.values.filing import Identity
from tests.support.data import DATA, needs_data
from tests.support.edgar import (
    CIK,
    PAGE_BREAK,
    context,
    figure,
    income_statement,
    inline_filing,
    table,
)
from tests.support.reading import cells, read

YEAR = Period(2023, date(2023, 12, 31), 12)


@pytest.fixture
def tagged(tmp_path):
    return lambda body, **more: read(tmp_path / "f.htm", inline_filing(body, **more))


def test_a_statement_has_its_tags_and_the_page_that_the_filing_breaks_it_on(tagged):
    parsed = tagged(f"<p>Cover</p>{PAGE_BREAK}<p>Business</p>{PAGE_BREAK}{income_statement()}")

    (statement,) = parsed.tables
    sales = statement.cells[0]
    assert (statement.statement, statement.page) == ("income", 3)
    assert (sales.label, sales.amount, sales.period) == ("Net sales", 1_200_000_000, YEAR)
    assert sales.tag == "us-gaap:Revenues"
    assert "Net sales  1,200  1,000" in parsed.pages[2].text


def test_the_tags_identify_the_filing_and_stay_out_of_its_text(tagged):
    parsed = tagged(
        "<p>Anvils</p>",
        TradingSymbol="ANVL",
        EntityInformationFormerLegalOrRegisteredName="Roadrunner Traps, Inc.",
    )

    assert dict(parsed.identity) == dict(Identity()) | {
        "company": "Acme Anvil Corp",
        "aliases": ("Roadrunner Traps, Inc.",),
        "ticker": "ANVL",
        "cik": CIK,
        "form": "10-K",
        "period_end": date(2023, 12, 31),
        "fiscal_year": 2023,
        "fiscal_quarter": None,
    }
    assert parsed.pages[0].text == "Anvils"


@pytest.mark.parametrize(
    ("cell", "amount", "unit"),
    [
        (figure("X", "1,577", scale=3), 1_577_000, "usd"),
        ("(" + figure("X", "45") + ")", -45_000_000, "usd"),
        (figure("X", "6.11", unit="each", scale=0), Decimal("6.11"), "usd_per_share"),
        (figure("X", "15,408", unit="shares", scale=3), 15_408_000, "count"),
        (figure("X", "21.5", unit="pure", scale=-2), Decimal("21.5"), "percent"),
        (figure("X", "70", unit="eur"), 70_000_000, "eur"),
        (figure("X", "&#8212;", more='format="ixt:fixed-zero"'), 0, "usd"),
    ],
)
def test_a_tag_overrules_the_scale_and_unit_that_the_heading_suggests(tagged, cell, amount, unit):
    parsed = tagged(table(["(In millions)", "2019"], ["Other", "5"], ["Line", cell]))

    (found,) = cells(parsed, "Line")
    assert (found.amount, found.unit, found.period) == (amount, unit, YEAR)


def test_a_segment_never_has_the_tag_of_the_whole_company(tagged):
    anvils = context("anvils", "2023-01-01", "2023-12-31", member="acme:HeavyAnvilsMember")
    both = figure("Revenues", figure("Revenues", "1,200"), "anvils")
    rows = ["", "2023"], ["Anvils", figure("Revenues", "700", "anvils")], ["Total", both]

    parsed = tagged(table(*rows), contexts=anvils)

    assert [cell.tag for cell in parsed.tables[0].cells] == [
        "us-gaap:Revenues [Heavy Anvils]",
        "us-gaap:Revenues",
    ]


@pytest.mark.parametrize(
    ("start", "months"),
    [
        ("2023-10-09", 3),
        ("2023-09-11", 3),
        ("2023-04-24", 9),
        ("2022-12-26", 12),
        ("2023-12-01", 1),
    ],
)
def test_periods_counted_in_weeks_become_quarters(tagged, start, months):
    body = f"<p>We spent ${figure('X', '5', 'span')} million.</p>"

    (found,) = tagged(body, contexts=context("span", start, "2023-12-31")).tables

    assert found.cells[0].period.months == months


def test_a_figure_in_a_sentence_is_a_fact_led_by_it(tagged):
    loss = figure("ForeignCurrencyGainLoss", "3.5", scale=9, more='sign="-"')
    body = f"<p>Rates moved. We lost <b>$</b>{loss}&#160;billion on them. It hurt.</p>"

    (found,) = tagged(body).tables

    (cell,) = found.cells
    assert found.lead == "We lost $3.5 billion on them."
    assert (cell.label, cell.printed) == ("Foreign Currency Gain Loss", "$3.5 billion")
    assert (cell.amount, cell.period) == (-3_500_000_000, YEAR)


def test_a_forecast_in_a_sentence_is_not_the_companys_reported_figure(tagged):
    forecast = context("next", "2024-01-01", "2024-12-31", member="srt:ScenarioForecastMember")

    parsed = tagged(f"<p>We expect ${figure('Revenues', '9', 'next')}.</p>", contexts=forecast)

    assert parsed.tables[0].entity == "forecast"


@pytest.mark.parametrize(
    "unsound",
    [
        figure("X", "5", "nowhere"),
        figure("X", "5", unit="nothing"),
        figure("X", "5", scale=999999999),
        figure("X", "1e999999"),
        figure("X", "many"),
    ],
)
def test_an_unsound_tag_leaves_only_text(tagged, unsound):
    parsed = tagged(f"<p>We have {unsound} of them.</p>")

    assert parsed.tables == ()
    assert parsed.pages[0].text.startswith("We have ")


def test_tags_reveal_a_statement_whose_title_is_not_understood(tagged):
    rows = [
        ["", "2023"],
        ["All we own", figure("Assets", "90", "end")],
        ["All we owe", figure("LiabilitiesAndStockholdersEquity", "90", "end")],
    ]

    parsed = tagged(f"<p>Where we stand</p>{table(*rows)}")

    assert parsed.tables[0].statement == "balance"


@needs_data
@pytest.mark.parametrize(
    ("name", "title", "label", "page", "amount", "period"),
    [
        ("aapl", "Apple Inc.", "Total net sales", 31, 391_035_000_000, "FY2024"),
        ("nvda", "NVIDIA Corporation", "Revenue", 3, 46_743_000_000, "Q2 FY2026"),
        ("ko", "The Coca-Cola Company", "Net Operating Revenues", 5, 12_535_000_000, "Q2 FY2025"),
    ],
)
def test_real_filings(name, title, label, page, amount, period):
    parsed = read(next((DATA / "edgar").glob(f"{name}-*")))

    statements = {table.statement: table for table in reversed(parsed.tables)}
    first = next(cell for cell in statements["income"].cells if cell.label == label)
    assert parsed.identity.company == title
    assert statements.keys() >= {"income", "balance", "cash_flow"}
    assert (statements["income"].page, first.amount, str(first.period)) == (page, amount, period)
