"""Statements that their tags give away, where their titles were not understood."""

from collections.abc import Sequence
from dataclasses import replace

from lazarus.values.facts import Statement, Table

#: A statement has a tag from each of its groups.
_TELLTALES: dict[Statement, tuple[set[str], ...]] = {
    "balance": ({"Assets"}, {"LiabilitiesAndStockholdersEquity"}),
    "cash_flow": tuple(
        {f"NetCashProvidedByUsedIn{kind}Activities{tail}" for tail in ("", "ContinuingOperations")}
        for kind in ("Operating", "Financing")
    ),
    "income": (
        {"NetIncomeLoss", "ProfitLoss"},
        {"IncomeTaxExpenseBenefit", "OperatingIncomeLoss"},
        {"EarningsPerShareBasic", "EarningsPerShareDiluted", "EarningsPerShareBasicAndDiluted"},
    ),
}


def with_tagged_statements(tables: Sequence[Table]) -> list[Table]:
    """The first table that fits is taken, since the statements come before their notes."""
    found = list(tables)
    for kind, groups in _TELLTALES.items():
        if all(table.statement != kind for table in found):
            fitting = (n for n, table in enumerate(found) if _fits(table, groups))
            if (index := next(fitting, None)) is not None:
                found[index] = replace(found[index], statement=kind)
    return found


def _fits(table: Table, groups: Sequence[set[str]]) -> bool:
    tags = {cell.tag.removeprefix("us-gaap:") for cell in table.cells if cell.tag}
    return not (table.statement or table.entity) and all(tags & group for group in groups)
