"""What a filing should have and does not."""

import re
from collections.abc import Iterator, Sequence

from lazarus.values.facts import Table
from lazarus.values.filing import Identity, Page

IN_AN_EXHIBIT = (
    "its financial statements are in an exhibit that is not in this file, as a rule Exhibit 13; "
    "ingest that too, or use `lazarus fetch`"
)
NO_STATEMENTS = "no financial statements were found in it"
_STATEMENTS = {
    "income": "income statement",
    "balance": "balance sheet",
    "cash_flow": "cash flow statement",
}
CITES_AN_EXHIBIT = re.compile(
    r"(?i)exhibit\s\(?13\b|annual\sreport\sto\s(?:\w+\s)?(?:share|stock|security\s?)(?:hold|own)ers"
)


def shortfalls(identity: Identity, pages: Sequence[Page], tables: Sequence[Table]) -> Iterator[str]:
    """A warning for each statement that is missing, or that fails its own checks."""
    statements = [table for table in tables if table.statement]
    doubted = {
        (table.statement, table.doubt): table for table in reversed(statements) if table.doubt
    }
    for (kind, doubt), table in sorted(doubted.items(), key=lambda pair: pair[1].page):
        name = _STATEMENTS.get(kind or "", f"{kind} statement".replace("_", " "))
        yield f"no figure from the {name} on page {table.page} is verified: {doubt.rstrip('.')}"
    if not _has_statements(identity):
        return
    found = {table.statement for table in statements}
    missing = [name for kind, name in _STATEMENTS.items() if kind not in found]
    if len(missing) == len(_STATEMENTS):
        cited = identity.form == "40-F" or any(CITES_AN_EXHIBIT.search(page.text) for page in pages)
        is_annual = not identity.base_form.startswith("10-Q") and not identity.part_of
        yield IN_AN_EXHIBIT if cited and is_annual else NO_STATEMENTS
    elif missing:
        yield f"no {' or '.join(missing)} was found in it"


def _has_statements(identity: Identity) -> bool:
    """Most amendments change other parts, and a savings plan's 11-K has other statements."""
    is_whole = identity.form == identity.base_form or identity.restates
    return identity.is_periodic and is_whole and identity.base_form != "11-K"
