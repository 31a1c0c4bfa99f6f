"""A company over several filings, which rename, restate and regroup lines and split the shares."""

from tests.support.filings import Centred, Heading, statement, write_filing

COMPANY = "Bolt Works Inc"
_INCOME_2021 = [
    ["Net sales", 5100, 4700, 4300],
    ["Cost of sales", 3000, 2810, 2620],
    ["Gross profit", 2100, 1890, 1680],
    ["Marketing", 611, 573, 547],
    ["Restructuring charges", 0, 0, 33],
    ["Operating income", 1489, 1317, 1100],
    ["Provision for income taxes", -289, -277, -220],
    ["Net income", 1200, 1040, 880],
    ["Diluted earnings per share", 12.0, 10.4, 8.8],
    ["Diluted weighted average shares", 100, 100, 100],
]
_INCOME_2022 = [
    ["Revenue", 5900, 5100, 4700],
    ["Cost of sales", 3400, 3040, 2810],
    ["Gross profit", 2500, 2060, 1890],
    ["Selling and promotion", 655, 611, 573],
    ["Operating income", 1845, 1449, 1317],
    ["Provision for income taxes", 405, 289, 277],
    ["Net income", 1440, 1160, 1040],
    ["Diluted earnings per share", 3.6, 2.9, 2.6],
    ["Diluted weighted average shares", 400, 400, 400],
]
_BALANCE_2021 = [
    ["Cash and cash equivalents", 900, 640],
    ["Inventories", 410, 385],
    ["Other", 77, 61],
    [" Total current assets", 1387, 1086],
    ["Property and equipment, net", 2213, 2014],
    ["=SUM(A1:A9) deposits", 100, 100],
    [" Total assets", 3700, 3200],
    ["Accounts payable", 512, 431],
    ["Other", 188, 169],
    [" Total current liabilities", 700, 600],
    ["Long-term debt", 1000, 1100],
    ["Common stock", 260, 250],
    ["Retained earnings", 1740, 1250],
    [" Total stockholders' equity", 2000, 1500],
    [" Total liabilities and stockholders' equity", 3700, 3200],
]
_BALANCE_2022 = [
    ["Cash and cash equivalents", 1330, 900],
    ["Inventories", 470, 410],
    ["Other current assets", 80, 77],
    [" Total current assets", 1880, 1387],
    ["Property and equipment, net", 2420, 2213],
    ["=SUM(A1:A9) deposits", 100, 100],
    [" Total assets", 4400, 3700],
    ["Accounts payable", 590, 512],
    ["Other current liabilities", 210, 188],
    [" Total current liabilities", 800, 700],
    ["Long-term debt", 950, 1000],
    ["Common stock", 275, 260],
    ["Retained earnings", 2375, 1740],
    [" Total stockholders' equity", 2650, 2000],
    [" Total liabilities and stockholders' equity", 4400, 3700],
]
_HEAD = [["", "Year Ended December 31,"], ["", "2022", "2021"]]
_NOTES = [
    Heading("Note 2. Revenue"),
    "Revenue by product category was as follows (in millions):",
    [*_HEAD, ["Fasteners", 4100, 3500], [" Screws", 2900, 2600], [" Rivets", 1200, 900],
     ["Tools", 1130, 1020], ["Repairs", 670, 580], ["Total revenue", 5900, 5100]],
    "Revenue by geographic area was as follows (in billions):",
    [*_HEAD, ["United States", "$ 3.8", "$ 3.3"], ["International", "2.1", "1.8"]],
    Heading("Note 3. Segment Information"),
    "The results of our reportable segments for 2022 were as follows (in millions):",
    [["", "Year Ended December 31, 2022"], ["", "Industrial", "Retail", "Corporate", "Total"],
     ["Revenue", 3720, 2180, 0, 5900], ["Operating income", 1310, 655, -120, 1845]],
    "Gross profit by reportable segment was as follows, at constant currency (in millions):",
    [*_HEAD, ["Industrial", 1710, 1400], ["Retail", 870, 690], ["Total", 2580, 2090]],
    "It is reconciled to consolidated gross profit as follows (in millions):",
    [*_HEAD, ["Segment gross profit", 2580, 2090], ["Currency effects", -80, -30],
     ["Gross profit", 2500, 2060]],
    Heading("Note 4. Inventories"),
    "Inventories consisted of the following (in millions):",
    [["", "December 31,"], ["", "2022", "2021"], ["Raw materials", 151, 140],
     ["Finished goods", 319, 270], ["Total inventories", 470, 410]],
]  # fmt: skip
_SCHEDULES = [
    Heading("Note 5. Debt"),
    "Maturities of long-term debt at December 31, 2022 were as follows (in millions):",
    [["", "Principal"], ["2023", 55], ["2024", 110], ["2025", 165], ["Thereafter", 620],
     ["Total", 950]],
    Heading("Note 6. Leases"),
    "Maturities of operating lease liabilities at December 31, 2022 were (in millions):",
    [["", "Payments"], ["2023", 41], ["2024", 37], ["2025", 29], ["Thereafter", 83],
     ["Total lease payments", 190]],
    Heading("Non-GAAP Measures"),
    "The following table reconciles net income to Adjusted EBITDA (in millions):",
    [*_HEAD, ["Net income", 1440, 1160], ["Income taxes", 405, 289], ["Depreciation", 243, 221],
     ["Less: gain on sale of land", 31, 17], ["Adjusted EBITDA", 2057, 1653]],
]  # fmt: skip


def _cash_flow(*columns):
    """Each column is net income, depreciation, capital expenditures, dividends and opening cash."""
    income, depreciation, capex, dividends, opening = zip(*columns, strict=True)
    operating = [a + b for a, b in zip(income, depreciation, strict=True)]
    change = [a - b - c for a, b, c in zip(operating, capex, dividends, strict=True)]
    return [
        ["Net income", *income],
        ["Depreciation and amortization", *depreciation],
        [" Net cash provided by operating activities", *operating],
        ["Purchases of property and equipment", *(-one for one in capex)],
        [" Net cash used in investing activities", *(-one for one in capex)],
        ["Dividends paid", *(-one for one in dividends)],
        [" Net cash used in financing activities", *(-one for one in dividends)],
        ["Net increase in cash and cash equivalents", *change],
        ["Cash and cash equivalents, beginning of period", *opening],
        ["Cash and cash equivalents, end of period", *map(sum, zip(change, opening, strict=True))],
    ]


def _third_quarter():
    """Its 2021 is as first reported, before the 10-K for 2022 restated that year."""
    spans = ["Three Months", "Three Months", "Nine Months", "Nine Months"]
    head = [["", *spans], ["", *["Ended Sept. 30,"] * 4], ["", "2022", "2021", "2022", "2021"]]
    income = [
        ["Revenue", 1500, 1300, 4300, 3700],
        ["Cost of sales", 860, 770, 2480, 2190],
        ["Gross profit", 640, 530, 1820, 1510],
        ["Selling and promotion", 160, 150, 470, 450],
        ["Operating income", 480, 380, 1350, 1060],
        ["Provision for income taxes", 100, 80, 290, 220],
        ["Net income", 380, 300, 1060, 840],
        ["Diluted earnings per share", 0.95, 0.75, 2.65, 2.1],
        ["Diluted weighted average shares", 400, 400, 400, 400],
    ]
    flows = _cash_flow((1060, 180, 310, 600, 900), (840, 160, 290, 520, 640))
    scale = Centred("(In millions, except per share amounts)")
    nine_months = [["", "Nine Months Ended September 30,"], ["", "2022", "2021"]]
    return [
        [Centred("Condensed Consolidated Statements of Income"), scale, [*head, *income]],
        [Centred("Condensed Consolidated Statements of Cash Flows"), scale, [*nine_months, *flows]],
    ]


def _annual(year, income, balance, flows):
    years = (year, year - 1, year - 2)
    return [
        statement("Consolidated Statements of Income", years, income),
        statement("Consolidated Balance Sheets", years[:2], balance),
        statement("Consolidated Statements of Cash Flows", years, _cash_flow(*flows)),
    ]


def write_bolt(folder):
    """10-Ks for 2021 and 2022, and a 10-Q for the third quarter of 2022."""
    first = [(1200, 221, 420, 741, 640), (1040, 205, 390, 715, 500), (880, 190, 350, 660, 440)]
    second = [(1440, 243, 450, 803, 900), (1160, 261, 420, 741, 640), first[1]]
    latest = [*_annual(2022, _INCOME_2022, _BALANCE_2022, second), _NOTES, _SCHEDULES]
    earlier = _annual(2021, _INCOME_2021, _BALANCE_2021, first)
    quarter = {"form": "10-Q", "ended": "September 30, 2022"}
    return [
        write_filing(folder / "2021.pdf", earlier, company=COMPANY, year=2021),
        write_filing(folder / "2022.pdf", latest, company=COMPANY, year=2022),
        write_filing(folder / "q3.pdf", _third_quarter(), company=COMPANY, year=2022, **quarter),
    ]


def amounts(table, label, scale=10**6):
    """The figures of the one row with this label, with None for a blank."""
    (row,) = [row for row in table.rows if row.label == label]
    return [cell and float(cell.amount / scale) for cell in row.cells]


def notes(table, label):
    (row,) = [row for row in table.rows if row.label == label]
    return [cell and cell.note for cell in row.cells]
