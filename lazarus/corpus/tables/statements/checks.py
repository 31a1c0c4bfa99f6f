"""Whether the statements agree with themselves and with one another."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.units.ties import SURELY_WHOLE
from lazarus.corpus.tables.vocabulary import words

_ROWS = words("checks")
#: In the last digit printed. Filers round each line by itself.
_ROUNDING = 2
_CENTS = re.compile(r"\.\d\d")


def check_statements(tables: Sequence[OpenTable]) -> None:
    """Set `doubt` on each statement that fails a check. One that cannot be made is not failed."""
    for entity in {table.draft.entity for table in tables if table.kind}:
        own = [table for table in tables if table.draft.entity == entity]
        balance, income, cash_flow = (
            [table for table in own if table.kind == kind]
            for kind in ("balance", "income", "cash_flow")
        )
        for fault in _imbalances(balance):
            _doubt(balance, fault)
        for fault in _differences(income, cash_flow):
            _doubt([*income, *cash_flow], fault)


def check_scales(tables: Sequence[OpenTable]) -> None:
    """Doubt a table whose scale is assumed, or that has none though the statements have one."""
    sizes = {c.scale for table in tables if table.statement for c in table.cells if c.is_money}
    for table in (table for table in tables if sizes and 1 not in sizes and not table.kind):
        amounts = [cell for cell in table.cells if cell.is_money]
        unscaled = all(cell.origins["scale"] == "default" for cell in amounts)
        # Cents show that they are prices.
        priced = any(_CENTS.search(cell.printed) for cell in amounts)
        most = 2 * len(amounts) > len(table.cells)
        if any(cell.origins["scale"] == "default" and cell.scale > 1 for cell in amounts):
            table.doubt = "the table states no scale, so that of the statements is assumed"
        elif (
            most and unscaled and not priced and max(abs(c.amount) for c in amounts) < SURELY_WHOLE
        ):
            table.doubt = "the table states no scale, though the statements do"


def _doubt(tables: Sequence[OpenTable], fault: str) -> None:
    for table in tables:
        table.doubt = table.doubt or fault


def _named(tables: Sequence[OpenTable], line: str) -> list[OpenCell]:
    rows = (row for table in tables for row in table.rows if _ROWS[line].search(row[0].label))
    return [cell for row in rows for cell in row if cell.is_money and cell.period]


def _beside(cell: OpenCell, others: Sequence[OpenCell]) -> list[OpenCell]:
    """Those for the same period, currency and basis."""
    key = cell.period, cell.unit, cell.basis
    return [other for other in others if (other.period, other.unit, other.basis) == key]


def _agrees(cell: OpenCell, amounts: Sequence[Decimal]) -> bool:
    return any(abs(cell.amount - amount) <= _ROUNDING * cell.scale for amount in amounts)


def _imbalances(balance: Sequence[OpenTable]) -> Iterator[str]:
    assets = _named(balance, "assets")
    for claims in _named(balance, "claims"):
        totals = _beside(claims, assets)
        if totals and not _agrees(claims, [total.amount for total in totals]):
            yield (
                f"the balance sheet does not balance for {claims.period}: assets are "
                f"{totals[0].printed}, and liabilities and equity {claims.printed}"
            )


def _differences(income: Sequence[OpenTable], cash_flow: Sequence[OpenTable]) -> Iterator[str]:
    """A cash flow statement may start from any of the income statement's last few lines."""
    cells = [cell for table in income for cell in table.cells]
    results, shares = _named(income, "net_income"), _named(income, "others_share")
    starts = _named(cash_flow, "net_income")
    for start in (cell for cell in starts if cell.row == starts[0].row):
        stated = _beside(start, results)
        amounts = [cell.amount for cell in _beside(start, cells)] + [
            result.amount + sign * share.amount
            for result in stated
            for share in _beside(start, shares)
            for sign in (1, -1)
        ]
        if stated and not _agrees(start, amounts):
            yield (
                f"net income for {start.period} is {stated[0].amount:,f} in the income statement "
                f"and {start.amount:,f} in the cash flow statement"
            )
