"""Amendments, and the reports that they amend."""

import re
from collections.abc import Iterable

from lazarus.corpus.identity.names import name_key
from lazarus.values.filing import Filing, Identity

_NOTE = re.compile(r"explanatory\s+(?:note|statement|paragraph)|purpose of this (?:amend|form)")
#: Not "amends and restates Part III", which most amendments do, nor the cover's check box.
_RESTATES = re.compile(
    r"(?<!and )(?<!not )restate[sd]? [^.]{,80}?financial statements|no longer be relied"
    r"|restatement of [^.]{,60}?financial statements"
)


def says_it_restates(text: str) -> bool:
    """Whether an amendment's explanatory note, in lower case, announces a restatement."""
    note = _NOTE.search(text, 0, 30_000)
    return bool(note and _RESTATES.search(text, note.start(), note.start() + 4000))


def is_same_report(one: Identity, other: Identity) -> bool:
    """Whether both are one company's periodic report for one period, amended or not."""
    if not one.is_periodic or one.base_form != other.base_form or one.part_of or other.part_of:
        return False
    periods = [(f.fiscal_year, f.fiscal_quarter, f.period_start) for f in (one, other)]
    return bool(one.fiscal_year) and periods[0] == periods[1] and is_same_company(one, other)


def is_same_company(one: Identity, other: Identity) -> bool:
    if one.cik and other.cik:
        return one.cik == other.cik
    return bool(one.company) and name_key(one.company or "") == name_key(other.company or "")


def amendments_of(filing: Filing, filings: Iterable[Filing]) -> list[Filing]:
    """Those of the filings that amend this one, the latest first."""
    later = [f for f in filings if _order(f) > _order(filing) and is_same_report(f, filing)]
    return sorted(later, key=_order, reverse=True)


def _order(filing: Filing) -> int:
    return (filing.amendment or 1) if (filing.form or "").endswith("/A") else 0
