"""Covers as the SEC's forms word them."""

from lazarus.corpus.identity import identify
from lazarus.values.filing import Page

MASTHEAD = "UNITED STATES\nSECURITIES AND EXCHANGE COMMISSION\nWashington, D.C. 20549\n"
CAPTION = "\n(Exact name of registrant as specified in its charter)\n"
ACT = "REPORT PURSUANT TO SECTION 13 OR 15(d) OF THE SECURITIES EXCHANGE ACT OF 1934\n"


def identified(*texts, declared=None):
    return identify([Page(number, text) for number, text in enumerate(texts, 1)], declared)


def of(*texts, declared=None):
    return identified(*texts, declared=declared).identity


def annual(ended="December 31, 2023", name="ACME ANVIL CORP" + CAPTION):
    return f"{MASTHEAD}FORM 10-K\nANNUAL {ACT}For the fiscal year ended {ended}\n{name}"


def quarterly(ended):
    period = f"For the quarterly period ended {ended}\n"
    return f"{MASTHEAD}FORM 10-Q\nQUARTERLY {ACT}{period}Acme Anvil Corp{CAPTION}"
