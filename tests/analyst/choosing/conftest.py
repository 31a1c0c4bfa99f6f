"""A filing whose notes print a tempting neighbour beside each figure."""

import pytest

from tests.support.filings import Heading, statement, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import BALANCE, CASH_FLOW, INCOME, note, statements

_CASH_FLOW = [
    *CASH_FLOW[:6],
    [" Purchases of property and equipment", -1010, -920],
    [" Capitalization of internally developed software", -500, -400],
    ["Financing activities:"],
    [" Dividends paid", -3000, -2511],
    [" Distributions to noncontrolling interests", -310, -200],
    CASH_FLOW[-1],
]
_BALANCE = [*BALANCE[:7], ["Noncontrolling interests", 612, 598], *BALANCE[7:]]
_QUARTERS = ["", "First Quarter", "Second Quarter", "Third Quarter", "Fourth Quarter"]
_PAGES = [
    [
        Heading("Item 7. Management's Discussion and Analysis"),
        *note(
            "The following table reconciles our non-GAAP measures",
            ["Operating income", 5509, 4616],
            ["Restructuring", 191, 84],
            ["Adjusted operating income", 5700, 4700],
            ["Net sales excluding acquisitions", 12100, 11027],
            ["Free cash flow", 3409, 2817],
        ),
        "Our key metrics were as follows:",
        [["", "2023", "2022"], ["Return on invested capital", "31.3%", "29.8%"],
         ["Net revenue retention", "108%", "111%"],
         ["Number of orders per active account", "5.4", "5.1"]],
        "We operated 2,347 stores at the end of 2023.",
    ],
    *statements(INCOME, _BALANCE, _CASH_FLOW),
    [
        Heading("Note 2. Segments"),
        *note("Net sales by segment were as follows", ["Lamps", 8013, 7027], ["Wicks", 4500, 4000],
              ["Total net sales", 12513, 11027]),
        Heading("Note 3. Warranties"),
        *note("The warranty reserve changed as follows", ["Beginning balance", 410, 388],
              ["Claims paid", -725, -327], ["Accruals", 610, 349], ["Ending balance", 295, 410]),
        Heading("Note 4. Royalties"),
        *note("Royalties earned were as follows", ["Royalties, lamps", 77, 70]),
        *note("Royalties earned abroad were as follows", ["Royalties, lamps", 31, 28]),
    ],
    [
        Heading("Note 5. Quarterly Results"),
        "Quarterly results for 2023 were as follows (in millions):",
        [["", "2023"], _QUARTERS, ["Net sales", 3000, 3100, 3113, 3300],
         ["Net income", 1000, 1100, 1107, 1200]],
    ],
]  # fmt: skip


@pytest.fixture(scope="package")
def lantern(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lantern")
    write_html_filing(folder / "10k.html", _PAGES, company="Lantern Goods Inc")
    rows = [["Cash and cash equivalents", 2001, 1901], *BALANCE[1:2],
            ["Total current assets", 4605, 4505],
            ["Property and equipment", 9008, 9008], ["Total assets", 13613, 13513],
            ["Total liabilities", 3001, 3001], ["Total equity", 10612, 10512]]  # fmt: skip
    title, scale, _ = statement("Condensed Consolidated Balance Sheets", (), ())
    sheet = [title, scale, [["", "March 31, 2024", "December 31, 2023"], *rows]]
    quarter = {"company": "Lantern Goods Inc", "form": "10-Q", "ended": "March 31, 2024"}
    write_html_filing(folder / "10q.html", [sheet], year=2024, **quarter)
    with engine_with(folder) as engine:
        yield engine
