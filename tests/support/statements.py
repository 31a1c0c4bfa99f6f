"""Three small statements that agree with one another, as pages for `write_filing`."""

from tests.support.filings import statement

YEARS = ["", "2023", "2022"]
INCOME = [
    ["Net sales", 12513, 11027],
    ["Cost of sales", 7004, 6411],
    ["Operating income", 5509, 4616],
    ["Income before income taxes", 5509, 4616],
    ["Provision for income taxes", 1102, 923],
    ["Net income", 4407, 3693],
    ["Diluted earnings per share", 4.41, 3.69],
]
BALANCE = [
    ["Cash and cash equivalents", 1901, 1802],
    ["Inventories", 2604, 2505],
    ["Total current assets", 4505, 4307],
    ["Property and equipment", 9008, 8109],
    ["Total assets", 13513, 12416],
    ["Accounts payable", 3001, 2802],
    ["Total liabilities", 3001, 2802],
    ["Total equity", 10512, 9614],
    ["Total liabilities and equity", 13513, 12416],
]
CASH_FLOW = [
    ["Operating activities:"],
    [" Net income", 4407, 3693],
    [" Amortization of intangible assets", 611, 587],
    [" Inventories", -99, -143],
    [" Net cash provided by operating activities", 4919, 4137],
    ["Investing activities:"],
    [" Purchases of other assets", -1510, -1320],
    ["Financing activities:"],
    [" Dividends paid", -3310, -2711],
    ["Net increase in cash", 99, 106],
]
TITLES = [
    "Consolidated Statements of Income",
    "Consolidated Balance Sheets",
    "Consolidated Statements of Cash Flows",
]


def statements(income=INCOME, balance=BALANCE, cash_flow=CASH_FLOW, **options):
    return [
        statement(title, (2023, 2022), rows, **options)
        for title, rows in zip(TITLES, (income, balance, cash_flow), strict=True)
    ]


def note(lead, *rows, head=YEARS):
    """A page with one table in millions, and the sentence that introduces it."""
    return [f"{lead} (in millions):", [head, *rows]]


def changed(rows, label, *figures):
    """The rows, with other figures in one of them."""
    return [[row[0], *figures] if row[0].strip() == label else row for row in rows]
