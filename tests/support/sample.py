"""Writes the sample filings: `python -m tests.support.sample`."""

from pathlib import Path

from tests.support.filings import Centred, Heading, cover, statement, write_pdf
from tests.support.sample_books import books

COMPANY = "Nonesuch Kites, Inc."
FOLDER = Path(__file__).parents[2] / "lazarus" / "sample"
_BOOKS = books()

# A row is a label and the figure's name in the books; a minus prints it as an outflow.
_INCOME = """
Net sales|sales
Cost of sales|cost
  Gross profit|gross
Operating expenses:
 Selling, general and administrative|selling
 Research and development|research
 Restructuring charges|restructuring
  Total operating expenses|expenses
Operating income|operating
Interest expense|interest
Income before income taxes|pretax
Provision for income taxes|tax
Net income|net
Earnings per share:
 Basic|eps
 Diluted|diluted_eps
Weighted average shares outstanding:
 Basic|shares
 Diluted|diluted_shares"""
_BALANCE = """
Assets
Current assets:
 Cash and cash equivalents|cash
 Accounts receivable, net|receivables
 Inventories|inventories
 Prepaid expenses and other current assets|prepaid
  Total current assets|current_assets
Property, plant and equipment, net|property
Operating lease right-of-use assets|lease_assets
Goodwill|goodwill
  Total assets|assets
Liabilities and Stockholders' Equity
Current liabilities:
 Accounts payable|payables
 Accrued liabilities|accrued
 Current operating lease liabilities|current_lease
 Current portion of long-term debt|current_debt
  Total current liabilities|current_liabilities
Long-term debt|long_debt
Long-term operating lease liabilities|long_lease
Deferred income taxes|deferred_tax
  Total liabilities|liabilities
Stockholders' equity:
 Common stock and additional paid-in capital|capital
 Retained earnings|retained
  Total stockholders' equity|equity
  Total liabilities and stockholders' equity|claims"""
_CASH_FLOW = """
Cash flows from operating activities:
 Net income|net
 Depreciation and amortization|depreciation
 Stock-based compensation|stock_pay
 Deferred income taxes|deferred
 Changes in operating assets and liabilities:
  Accounts receivable|receivables_change
  Inventories|inventories_change
  Prepaid expenses and other current assets|prepaid_change
  Accounts payable|payables_change
  Accrued liabilities|accrued_change
   Net cash provided by operating activities|operations
Cash flows from investing activities:
 Purchases of property, plant and equipment|-capex
   Net cash used in investing activities|-capex
Cash flows from financing activities:
 Repayments of long-term debt|-repaid
 Repurchases of common stock|-buybacks
 Dividends paid|-dividends
   Net cash used in financing activities|financing
Net increase (decrease) in cash and cash equivalents|cash_change
Cash and cash equivalents at beginning of year|opening_cash
Cash and cash equivalents at end of year|cash"""
_SEGMENTS = """
Net sales:
 Kites|kite_sales
 Windsocks|sock_sales
  Total net sales|sales
Operating income:
 Kites|kite_income
 Windsocks|sock_income
 Corporate and unallocated|unallocated
  Total operating income|operating"""
_LEASES = """
Operating lease cost|lease_cost
Operating lease right-of-use assets|lease_assets
Current operating lease liabilities|current_lease
Long-term operating lease liabilities|long_lease
  Total operating lease liabilities|lease_assets"""
_DEBT = """
4.25% senior notes due 2031|notes
Term loan due 2028|term_loan
  Total debt|debt
Less current portion|-current_debt
Long-term debt|long_debt"""
_TAX = """
Current federal|federal_tax
Current state|state_tax
Deferred|deferred
  Total provision for income taxes|tax"""

_REASONS = {
    2023: {
        "sales": "higher selling prices for stunt kites and the launch of the Zephyr line",
        "margin": "lower freight costs and cheaper ripstop nylon",
        "capex": "new cutting tables at the Gale Harbor plant",
        "event": "In 2023 we closed our Doldrums warehouse and recorded restructuring charges of "
        "$17 million, mostly for severance.",
    },
    2024: {
        "sales": "strong demand for airport windsocks and higher volumes of box kites",
        "margin": "automation of the sewing lines and a richer mix of windsocks",
        "capex": "construction of a second windsock factory in Breezy Point",
        "event": "We recorded no restructuring charges in 2024, compared with $17 million in 2023.",
    },
}


def write_sample(folder):
    return [write_pdf(folder / f"nonesuch-{year}-10k.pdf", _pages(year)) for year in _REASONS]


def _pages(year):
    three, two = (year, year - 1, year - 2), (year, year - 1)
    notice = f"This is a sample. {COMPANY}, its auditor and all of its figures are fictional."
    statements = (
        ("Consolidated Statements of Income", three, _INCOME),
        ("Consolidated Balance Sheets", two, _BALANCE),
        ("Consolidated Statements of Cash Flows", three, _CASH_FLOW),
    )
    return [
        [*cover(COMPANY.upper(), year, ticker="NSKT"), notice],
        _business(year),
        _discussion(year),
        _audit_report(year),
        *(
            [Centred(COMPANY), *statement(title, years, _rows(rows, years)), _SEE_NOTES]
            for title, years, rows in statements
        ),
        *_notes(year, three, two),
    ]


_SEE_NOTES = "See the accompanying notes to the consolidated financial statements."


def _rows(layout, years):
    rows = []
    for line in layout.strip("\n").split("\n"):
        label, _, name = line.partition("|")
        sign = -1 if name.startswith("-") else 1
        figures = [sign * getattr(_BOOKS[year], name.lstrip("-")) for year in years if name]
        rows.append([label, *figures])
    return rows


def _table(layout, years, period="Year Ended December 31,"):
    return [["", period], ["", *map(str, years)], *_rows(layout, years)]


def _business(year):
    return [
        Heading("PART I"),
        Heading("Item 1. Business"),
        f"{COMPANY} (“Nonesuch,” “we” or the “Company”) designs and makes kites and windsocks. "
        "We report two segments: Kites, which sells to toy shops and festivals, and Windsocks, "
        "which sells to airports and chemical plants.",
        f"As of December 31, {year}, we had {_BOOKS[year].employees:,} employees. No customer "
        "accounted for more than 10% of net sales.",
        Heading("Item 1A. Risk Factors"),
        "Demand for our kites depends on the weather. A calm or rainy spring would reduce our "
        "sales, since we sell about half of our kites between March and June.",
        "We buy all of our ripstop nylon from two suppliers. The loss of either could halt "
        "production for several months and raise our costs.",
        "Our term loan bears interest at a floating rate, so higher interest rates would increase "
        "our interest expense.",
        Heading("Item 2. Properties"),
        "We own our headquarters and main plant in Gale Harbor, and lease four warehouses.",
        Heading("Item 3. Legal Proceedings"),
        "We are not a party to any material legal proceedings.",
        Heading("PART II"),
        Heading("Item 5. Market for Registrant's Common Equity"),
        "Our common stock trades under the symbol “NSKT”. We have paid a dividend every quarter "
        "since 2011.",
    ]


def _discussion(year):
    now, last, why = _BOOKS[year], _BOOKS[year - 1], _REASONS[year]

    def change(name):
        new, old = getattr(now, name), getattr(last, name)
        return (
            f"increased {new / old - 1:.1%} to ${new:,} million in {year} "
            f"from ${old:,} million in {year - 1}"
        )

    return [
        Heading("Item 7. Management's Discussion and Analysis of Financial Condition"),
        Heading("Results of Operations"),
        f"Net sales {change('sales')}, primarily due to {why['sales']}.",
        f"Gross margin rose to {now.gross / now.sales:.1%} in {year} from "
        f"{last.gross / last.sales:.1%} in {year - 1}, driven by {why['margin']}.",
        f"Operating income {change('operating')}, as gross profit grew faster than operating "
        f"expenses. {why['event']}",
        f"Net income {change('net')}, reflecting higher operating income and lower interest "
        "expense.",
        Heading("Liquidity and Capital Resources"),
        f"Cash provided by operating activities {change('operations')}, mainly because of higher "
        "net income.",
        f"Capital expenditures {change('capex')}, due to {why['capex']}. We paid "
        f"${now.dividends} million of dividends and repurchased ${now.buybacks} million of common "
        f"stock in {year}.",
        "We believe that our cash and our operations will fund our needs for the next twelve "
        "months.",
        Heading("Item 7A. Quantitative and Qualitative Disclosures About Market Risk"),
        "Our main market risks are the price of nylon and the interest rate on our term loan. We "
        "do not use derivatives.",
    ]


def _audit_report(year):
    return [
        Heading("Item 8. Financial Statements and Supplementary Data"),
        Centred("Report of Independent Registered Public Accounting Firm"),
        f"To the Board of Directors and Stockholders of {COMPANY}",
        f"We have audited the accompanying consolidated balance sheets of {COMPANY} as of "
        f"December 31, {year} and {year - 1}, and the related statements of income and cash flows "
        f"for each of the three years in the period ended December 31, {year}.",
        "In our opinion, the financial statements present fairly, in all material respects, the "
        "financial position of the Company and the results of its operations and its cash flows, "
        "in conformity with U.S. generally accepted accounting principles.",
        "/s/ Make & Believe LLP",
        "We have served as the Company's auditor since 2009.",
        f"February 20, {year + 1}",
    ]


def _notes(year, three, two):
    now = _BOOKS[year]
    yield [
        Centred("Notes to Consolidated Financial Statements"),
        Heading("Note 1. Summary of Significant Accounting Policies"),
        "We recognize revenue when control of a product passes to the customer, which is usually "
        "on shipment. Inventories are stated at the lower of cost, on a first-in, first-out basis, "
        "and net realizable value.",
        Heading("Note 2. Segment Information"),
        "Net sales and operating income by segment were as follows (in millions):",
        _table(_SEGMENTS, three),
        Heading("Note 3. Leases"),
        "We lease warehouses under operating leases, which were as follows (in millions):",
        _table(_LEASES, two, "December 31,"),
    ]
    yield [
        Heading("Note 4. Debt"),
        "Debt consisted of the following (in millions):",
        _table(_DEBT, two, "December 31,"),
        Heading("Note 5. Income Taxes"),
        "The provision for income taxes consisted of the following (in millions):",
        _table(_TAX, three),
        f"Our effective tax rate was {now.tax / now.pretax:.1%} in {year}. It differs from the "
        "federal statutory rate of 21% mainly because of state income taxes.",
        Heading("Item 9A. Controls and Procedures"),
        "Management concluded that our internal control over financial reporting was effective as "
        f"of December 31, {year}.",
    ]


if __name__ == "__main__":
    print(*write_sample(FOLDER), sep="\n")
