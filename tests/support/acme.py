"""A second company, whose filings have the tables that the sample's lack."""

from tests.support.filings import Heading, statement, write_filing

_YEARS = (2024, 2023, 2022)
_HEAD = [["", "Year Ended December 31,"], ["", *map(str, _YEARS)]]

_INCOME = [
    ["Revenue", 900, 1000, 800],
    ["Cost of revenue", 600, 620, 560],
    ["Gross profit", 300, 380, 240],
    ["Research and development", 90, 80, 70],
    ["Selling, general and administrative", 110, 100, 190],
    ["Operating income (loss)", 100, 200, -20],
    ["Interest expense", 10, 10, 10],
    ["Income (loss) before income taxes", 90, 190, -30],
    ["Income tax expense (benefit)", 18, 38, -6],
    ["Net income (loss)", 72, 152, -24],
]
_CASH_FLOW = [
    ["Operating activities:"],
    [" Net income (loss)", 72, 152, -24],
    [" Depreciation and amortization", 48, 44, 40],
    ["  Net cash provided by operating activities", 120, 196, 16],
    ["Investing activities:"],
    [" Purchases of property and equipment", -50, -60, -30],
    [" Acquisitions, net of cash acquired", -25, -5, -12],
    ["  Net cash used in investing activities", -75, -65, -42],
    ["Financing activities:"],
    [" Dividends paid", -20, -20, -10],
    ["  Net cash used in financing activities", -20, -20, -10],
    ["Net increase (decrease) in cash and cash equivalents", 25, 111, -36],
]
_BALANCE = [
    ["Cash and cash equivalents", 200, 175],
    ["Accounts receivable, net", 90, 110],
    ["Inventories", 60, 80],
    [" Total current assets", 350, 365],
    ["Property and equipment, net", 450, 400],
    [" Total assets", 800, 765],
    ["Accounts payable", 70, 87],
    [" Total current liabilities", 70, 87],
    ["Long-term debt", 230, 230],
    [" Total liabilities", 300, 317],
    [" Total stockholders' equity", 500, 448],
    [" Total liabilities and stockholders' equity", 800, 765],
]
_NOTES = [
    Heading("Note 2. Segment Information"),
    "Revenue by reportable segment was as follows (in millions):",
    [*_HEAD, ["Anvils", 500, 640, 500], ["Magnets", 280, 270, 220], ["Rockets", 120, 90, 80],
     ["Total revenue", 900, 1000, 800]],
    "Revenue by geographic region was as follows (in millions):",
    [*_HEAD, ["Americas", 300, 450, 400], ["Europe", 420, 400, 300], ["Asia", 180, 150, 100],
     ["Total revenue", 900, 1000, 800]],
    Heading("Note 3. Income Taxes"),
    "Deferred tax assets were as follows (in millions):",
    [["", "December 31,"], ["", "2024", "2023"], ["Loss carryforwards", 64, 58],
     ["Valuation allowance", -14, -11], ["Total deferred tax assets", 50, 47]],
    Heading("Note 4. Commitments"),
    "At December 31, 2024, our contractual obligations were due as follows (in millions):",
    [["", "Total", "Less than 1 year", "More than 5 years"],
     ["Purchase obligations", 75, 45, 30], ["Royalty commitments", 20, 4, 16]],
]  # fmt: skip
_QUARTER = [
    ["", "Three Months", "Three Months", "Six Months", "Six Months"],
    ["", *["Ended June 30,"] * 4],
    ["", "2025", "2024", "2025", "2024"],
    ["Revenue", 260, 220, 500, 430],
    ["Cost of revenue", 170, 150, 330, 290],
    ["Gross profit", 90, 70, 170, 140],
    ["Operating income", 35, 25, 65, 50],
    ["Income before income taxes", 30, 20, 60, 45],
    ["Income tax expense", 6, 4, 12, 9],
    ["Net income", 24, 16, 48, 36],
]


def write_acme(folder):
    """A 10-K for 2024, and a 10-Q for the second quarter of 2025."""
    pages = [
        statement("Consolidated Statements of Operations", _YEARS, _INCOME),
        statement("Consolidated Balance Sheets", _YEARS[:2], _BALANCE),
        statement("Consolidated Statements of Cash Flows", _YEARS, _CASH_FLOW),
        _NOTES,
    ]
    quarter = [*statement("Condensed Consolidated Statements of Operations", (), ())[:2], _QUARTER]
    return [
        write_filing(folder / "annual.pdf", pages, year=2024, ticker="ANVL"),
        write_filing(folder / "q2.pdf", [quarter], year=2025, form="10-Q", ended="June 30, 2025"),
    ]
