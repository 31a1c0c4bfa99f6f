"""The catalogue's ratios as spreadsheet formulas over the cells of the statements."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from lazarus.analyst.choosing.formulas import Evaluator
from lazarus.analyst.solving.figures import Figure, NoFigureError
from lazarus.analyst.tables.statements.joining import JoinedStatement
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import Period

_SHOWN = (
    "revenue_growth", "gross_margin", "operating_margin", "pretax_margin", "net_margin", "ebitda",
    "ebitda_margin", "effective_tax_rate", "efficiency_ratio", "free_cash_flow",
    "free_cash_flow_margin", "capex_intensity", "return_on_assets", "return_on_equity",
    "asset_turnover", "current_ratio", "quick_ratio", "total_debt", "net_debt", "debt_to_equity",
    "interest_coverage", "days_sales_outstanding", "days_inventory_outstanding",
    "days_payable_outstanding",
)  # fmt: skip


class Ratio(NamedTuple):
    figure: Figure
    #: Without its leading "=".
    formula: str


def find_ratios(
    statements: Sequence[JoinedStatement],
    periods: Sequence[Period],
    references: Mapping[int, str],
    catalogue: Catalogue,
) -> Iterator[tuple[Formula, dict[Period, Ratio]]]:
    """Each ratio that some period has. `references` gives each figure's cell, by its `id`."""
    by_kind: dict[str | None, JoinedStatement] = {one.kind: one for one in statements}

    def read(concept: Concept, period: Period) -> Figure | None:
        """As a figure whose whole formula is its cells."""
        statement = by_kind.get(concept.statement)
        if not (found := statement and statement.read(concept, period)):
            return None
        cells = found.written(lambda part: references.get(id(part)))
        cells = f"({cells})" if " + " in cells else cells
        return Figure(found.amount, found.unit, cells, period=period, instant=found.instant)

    evaluator = Evaluator(catalogue, read, lambda kind, p: kind in by_kind and by_kind[kind].has(p))
    for ratio in filter(None, map(catalogue.formulas.get, _SHOWN)):
        found = {}
        for period in periods:
            with suppress(NoFigureError):
                figure = evaluator.figure(ratio, period)
                written = figure.written(lambda _: None)
                found[period] = Ratio(figure, written.replace("abs(", "ABS("))
        if found:
            yield ratio, found
