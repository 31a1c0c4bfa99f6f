"""What a figure's sign means: losses printed without brackets, and costs printed with them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.vocabulary import words
from lazarus.values.aspects import Sense
from lazarus.values.facts import Cell

_WORDS = words("signs")
_BRACKETED = re.compile(r"\(([^()]*)\)")
#: XBRL concepts that are negative only as a loss or a deficit, wherever they are printed.
_RESULTS = re.compile(
    r"(?:NetIncomeLoss|ProfitLoss|OperatingIncomeLoss|GrossProfit|ComprehensiveIncome"
    r"|IncomeLossFromContinuingOperations|(?:Basic|Diluted)?Earnings(?:Loss)?PerShare"
    r"|RetainedEarnings|NetCashProvidedByUsedIn)(?!.*AttributableToNoncontrolling)"
)
_OPPOSITE: dict[Sense, Sense] = {"inflow": "outflow", "outflow": "inflow"}


def amount_named(cell: Cell, phrase: str) -> Decimal:
    """The cell's amount, signed as the phrase names it.

    "Other income" is 5 where "Other (income) expense" prints (5), and "claims paid" is 3 where a
    roll-forward prints (3). Under a phrase that names neither side, or both, it is as printed.
    """
    named = _side(phrase, _WORDS["spending"], _WORDS["cost"])
    return -cell.amount if named and cell.sense and named != cell.sense else cell.amount


def _side(text: str, *outflows: re.Pattern[str]) -> Sense | None:
    inward, outward = _WORDS["inflow"].search(text), any(p.search(text) for p in outflows)
    return None if bool(inward) == outward else "inflow" if inward else "outflow"


def mark_signs(tables: Sequence[OpenTable]) -> None:
    """Make each loss negative, and set `sense` where a row's words and signs give it."""
    losses = {abs(c.amount) for t in tables if t.kind for row in t.rows for c in _losses(row)}
    for table in tables:
        for index, row in enumerate(table.rows):
            for cell in _losses(row):
                if table.kind or cell.tagged or (cell.amount in losses and cell.measure == "level"):
                    cell.amount = -cell.amount
                    cell.origins["sign"] = "tag" if cell.tagged else "row"
            if table.kind == "cash_flow" and _WORDS["used"].search(row[0].label):
                _mark_used(row, table.rows[:index])
            if sense := _sense(table, index):
                for cell in row:
                    cell.sense = sense if cell.is_money and cell.measure == "level" else None


def _mark_used(row: Sequence[OpenCell], above: Sequence[Sequence[OpenCell]]) -> None:
    """Make "Net cash used" negative where the rows above show it. The label may be stale."""
    section = list(
        takewhile(lambda cells: "activities" not in cells[0].label.lower(), reversed(above))
    )
    spent = all(_one_sided(cells[0].label) == "spending" for cells in section)
    for cell in (cell for cell in row if cell.amount > 0):
        total = sum(c.amount for cells in section for c in cells if c.column == cell.column)
        if total == -cell.amount or (spent and total == cell.amount):
            cell.amount, cell.origins["sign"] = -cell.amount, "arithmetic"


def _losses(row: Sequence[OpenCell]) -> list[OpenCell]:
    """The cells that print a loss as a positive figure."""
    first = row[0]
    if first.tagged:
        negative = [c for c in row if c.amount > 0 and c.tagged and (c.tagged.number or 0) < 0]
        return negative if negative and _RESULTS.match(first.concept) else []
    per_share = first.unit.endswith("_per_share") and first.parents
    named = _is_loss(first.label) or (per_share and _is_loss(f"{first.parents[-1]}, {first.label}"))
    levels = [cell for cell in row if named and cell.unit != "count" and cell.measure == "level"]
    return [c for c in levels if c.amount] if all(c.amount >= 0 for c in levels) else []


@lru_cache(maxsize=1 << 12)
def _is_loss(label: str) -> bool:
    return bool(_WORDS["loss"].search(label)) and not _WORDS["not_loss"].search(label)


def _sense(table: OpenTable, index: int) -> Sense | None:
    row = table.rows[index]
    label = row[0].label
    if two_sided := _two_sided(label):
        return two_sided
    kind = _one_sided(label)
    if kind is None or table.kind == "balance":
        return None
    signs = {cell.amount > 0 for cell in row if cell.amount and cell.measure == "level"}
    if table.kind == "income" and (found := _by_subtotal(table.rows, index)):
        return found
    if len(signs) != 1 or kind == "either":
        return None
    return "outflow" if signs == {True} else "inflow"


@lru_cache(maxsize=1 << 12)
def _two_sided(label: str) -> Sense | None:
    """In "Other (income) expense", the side in brackets is the one printed in brackets."""
    sides = {_side(text, _WORDS["outflow"]) for text in _BRACKETED.findall(label) if len(text) < 16}
    inner = sides.pop() if len(sides) == 1 else None
    if inner is None:
        return None
    other = _WORDS["outflow" if inner == "inflow" else "inflow"]
    return _OPPOSITE[inner] if other.search(_BRACKETED.sub("", label)) else None


@lru_cache(maxsize=1 << 12)
def _one_sided(label: str) -> str | None:
    """ "spending" for what is only ever paid out, and "either" for what may be a credit."""
    if _WORDS["spending"].search(label) and not re.search(r"proceeds|received", label, re.I):
        return "spending"
    if re.search(r"\b(?:other|tax(?:es)?|net)\b", label, re.IGNORECASE):
        about = _WORDS["outflow"].search(label) or re.match(r"other\b.*income", label, re.I)
        return "either" if about else None
    return "spending" if _side(label, _WORDS["cost"]) == "outflow" else None


def _by_subtotal(rows: Sequence[Sequence[OpenCell]], index: int) -> Sense | None:
    """Whether the row is added to the profit above it to give the profit below, or taken away."""
    if not 0 < index < len(rows) - 1 or not _WORDS["inflow"].search(rows[index - 1][0].label):
        return None
    above, below = ({cell.column: cell.amount for cell in rows[n]} for n in (index - 1, index + 1))
    for cell in rows[index]:
        if cell.amount and cell.column in above and cell.column in below:
            step = below[cell.column] - above[cell.column]
            if abs(step) == abs(cell.amount):
                return "inflow" if step == cell.amount else "outflow"
    return None
