"""Statements that their tags give away, where their titles were not understood."""

from collections.abc import Sequence

from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.values.facts import Statement

#: A statement has a tag from each of its groups.
_TELLTALES: dict[Statement, tuple[set[str], ...]] = {
    "balance": ({"Assets"}, {"LiabilitiesAndStockholdersEquity", "EquityAndLiabilities"}),
    "cash_flow": tuple(
        {f"NetCashProvidedByUsedIn{kind}Activities{tail}" for tail in ("", "ContinuingOperations")}
        | {f"CashFlowsFromUsedIn{kind}Activities"}
        for kind in ("Operating", "Financing")
    ),
    "income": (
        {"NetIncomeLoss", "ProfitLoss"},
        {"IncomeTaxExpenseBenefit", "OperatingIncomeLoss", "ProfitLossBeforeTax"},
        {
            "EarningsPerShareBasic",
            "EarningsPerShareDiluted",
            "EarningsPerShareBasicAndDiluted",
            "BasicEarningsLossPerShare",
        },
    ),
}


def find_by_tags(drafts: Sequence[Draft]) -> None:
    """The first table that fits is taken, since the statements come before their notes."""
    for kind, groups in _TELLTALES.items():
        if all(draft.statement != kind for draft in drafts):
            fitting = (draft for draft in drafts if not draft.statement and _fits(draft, groups))
            if found := next(fitting, None):
                found.statement = kind


def _fits(draft: Draft, groups: Sequence[set[str]]) -> bool:
    tags = (value.entry.tagged for column in draft.columns for value in column.values.values())
    concepts = {tag.concept.partition(":")[2] for tag in tags if tag}
    return all(concepts & group for group in groups)
