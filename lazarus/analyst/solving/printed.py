"""When a phrase that reads as arithmetic is the name of a row, which then comes first.

"Revenue per package" and "organic sales growth" are read as operations, and are often rows.
"""

import re
from collections.abc import Mapping
from typing import Literal

from lazarus.analyst.solving.figures import Figure
from lazarus.finance.quantities import currency_of
from lazarus.question.request import Request
from lazarus.question.subject import OVER_TIME, Across, Arithmetic, Group, Node
from lazarus.retrieval.facts.index import stems_in
from lazarus.values.aspects import Measure

#: When to look for the row: before the arithmetic, after it, or not at all.
Turn = Literal["first", "last", "never"]
_MEASURES: Mapping[str, Measure] = {
    "growth": "growth", "change": "change", "share": "share", "%": "share",
}  # fmt: skip
_MOVES: Mapping[str, Measure] = {"percent": "growth", "currency": "change"}
#: Only the company can work these out.
_OWN_GROWTH = ("constant", "organic", "organically", "comparable", "add")
_QUOTIENT = re.compile(r"(?i)\b(?:per|ratio|average|rate|price|(?:over|to)(?= [a-z]))\b")


def turn_of_row(node: Node, request: Request, periods: int, *, is_operand: bool) -> Turn:
    """`periods` is how many the question names."""
    lines = node.lines()
    if node.whole is None or any(part.periods or part.companies for part in node.parts):
        return "never"
    is_standard = all(line.measure and not line.narrowing for line in lines)
    if isinstance(node, Across):
        return _turn_in_operation(node, request, periods, is_standard=is_standard)
    is_own = any(line.says("report", "reported") or line.measure is None for line in lines)
    is_adjusted = any(word.is_basis for line in lines for word in line.words)
    # An operand that is a list may be one row: "loans and notes payable plus bonds".
    if is_own or is_adjusted or (isinstance(node, Group) and (is_operand or node.shares_a_noun)):
        return "first"
    return "never" if is_standard else "last"


def _turn_in_operation(node: Across, request: Request, periods: int, *, is_standard: bool) -> Turn:
    if node.operation in OVER_TIME:
        if periods > 2 or node.years or request.timing.since or request.timing.against == "quarter":
            return "never"
        line = node.lines()[0]
        on_cash_flows = node.operation == "change" and request.statements == ("cash_flow",)
        return "first" if on_cash_flows or line.says(*_OWN_GROWTH) or line.excluded else "last"
    if node.operation == "total" or (node.operation == "average" and (periods > 1 or node.years)):
        return "never"
    return "last" if is_standard and node.operation != "average" else "first"


def sort_of_row(node: Node, unit: str) -> tuple[Measure, str]:
    """Its measure and its kind of quantity. `unit` is the one that the question asks for."""
    name = _operation(node)
    measure = _MEASURES.get(name, "level")
    if name in ("change", "growth"):
        measure = _MOVES.get(unit, measure)
    is_ratio = name == "/" and all(line.measure for line in node.lines())
    return measure, "percent" if name == "margin" else "ratio" if is_ratio else ""


def can_stand_for(node: Node, figure: Figure) -> bool:
    """A part is never 100% of its whole, and an amount is a quotient only if its row says so."""
    name = _operation(node)
    if name in OVER_TIME and figure.reading and figure.reading.fact.cell.measure == "level":
        return not currency_of(figure.unit) or figure.is_clear
    if name == "share" and figure.amount == 100:
        return False
    if name == "%":
        return figure.amount != 100 and not currency_of(figure.unit)
    if name != "/" or not figure.reading or figure.unit not in ("count", currency_of(figure.unit)):
        return True
    cell, table = figure.reading.fact.cell, figure.reading.fact.table
    around = (cell.label, cell.heading, cell.subject, *cell.parents, table.title)
    return bool(_QUOTIENT.search(" ".join(around)))


def settles(node: Node, figure: Figure) -> bool:
    """Whether the row is to be taken though it is in doubt, since arithmetic would be absurd."""
    if not figure.reading:
        return False
    if isinstance(node, Across):  # there is no growth in a rate of growth
        return figure.unit == "percent" and node.lines()[0].says(*_OWN_GROWTH)
    label = figure.reading.fact.cell.label
    has_names = " and " in label and stems_in(figure.reading.phrase) <= stems_in(label)
    return isinstance(node, Group) and has_names  # "salaries and benefits"


def _operation(node: Node) -> str:
    if isinstance(node, Arithmetic):
        return node.operator
    return node.operation if isinstance(node, Across) else ""
