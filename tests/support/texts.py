"""Small filings as plain text, which is the quickest format to read."""

from tests.support.covers import CAPTION, annual, quarterly

INCOME = """CONSOLIDATED STATEMENTS OF INCOME
(In millions)

                                   Year Ended December 31,
                                     2023          2022
Net sales                          $1,200        $1,000
Cost of sales                         900           800
Net income                            300           200
"""
BUSINESS = "Item 1. Business\n\nWe make anvils in Tumbleweed."


def write_text(path, *pages):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        "\f".join(page.replace("\n", "\n\n") if CAPTION in page else page for page in pages)
    )
    return path


def write_annual(path, *pages, company="Acme Anvil Corp"):
    """The 10-K for 2023. With no pages, it has a description and an income statement."""
    return write_text(path, annual(name=company + CAPTION), *pages or (BUSINESS, INCOME))


def write_first_quarter(path):
    return write_text(path, quarterly("March 31, 2023"), "See the year ended December 31, 2022.")
