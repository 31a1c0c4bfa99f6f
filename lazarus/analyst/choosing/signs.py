"""The sign and the unit that an asker means, where the page prints another or none."""

import re
from decimal import Decimal

from lazarus.analyst.choosing.statements import is_bracketed_cost
from lazarus.corpus.tables import amount_named
from lazarus.finance.concepts import Concept
from lazarus.question.subject import Line
from lazarus.values.facts import Fact

_EITHER_WAY = re.compile(r"(?i)\bnet\b(?! of)|\btotal|\bother\b|\(|change")
_PAYMENT = re.compile(
    r"(?i)(?:cash )?(?:payments|(?:re)?purchase(?:s| of)|distributions|repayments)\b"
)
_OF_SHARES = re.compile(r"(?i)share|eps|stock|unit|option|dilut|dividend")
_DEDUCTED = re.compile(r"(?:less\W+)?allowance\b|less\W+(?!.*(?:income|loss|net\b))", re.IGNORECASE)
#: A column may print its percent sign only on the first row, and days have no sign at all.
_UNMARKED = {("ratio", "percent"), ("count", "days"), ("ratio", "days")}


def signed_amount(fact: Fact, line: Line) -> Decimal:
    """Spending, costs and allowances are positive, however the page prints them."""
    cell, concept = fact.cell, line.measure
    if cell.measure in ("change", "growth"):
        return cell.amount
    is_positive = (
        line.spending
        or (isinstance(concept, Concept) and concept.sign == "spending")
        # A roll-forward prints the options that were exercised in brackets.
        or (cell.unit == "count" and not line.says("net"))
        or _is_held(fact, line)
        or _is_outlay(fact)
        or is_bracketed_cost(fact)
    )
    return abs(cell.amount) if is_positive else amount_named(cell, line.text)


def unit_meant(fact: Fact, line: Line) -> str:
    unit, wanted = fact.cell.unit, line.measure.unit if line.measure else ""
    if is_per_something_else(fact, line):
        return unit.removesuffix("_per_share")
    return wanted if (unit, wanted) in _UNMARKED else unit


def is_per_something_else(fact: Fact, line: Line) -> bool:
    """Whether it was read as an amount per share, though nothing around it speaks of shares."""
    cell, table = fact.cell, fact.table
    if not cell.unit.endswith("_per_share") or table.statement:
        return False
    around = (line.text, cell.label, cell.subject, cell.heading, *cell.parents, table.title)
    is_known = line.measure is not None and line.measure.unit == cell.unit
    return not (is_known or _OF_SHARES.search(" ".join(around)))


def _is_held(fact: Fact, line: Line) -> bool:
    """A balance such as an allowance, which is deducted on the page, or losses carried forward."""
    is_flow = bool(fact.cell.period and fact.cell.period.months)
    is_allowance = line.says("allowance", "reserve") or _DEDUCTED.match(fact.cell.label)
    return line.says("nol", "carryforward") or bool(is_allowance and not is_flow)


def _is_outlay(fact: Fact) -> bool:
    """Whether it is one investing or financing payment, and no net flow that may go either way."""
    section = " ".join(fact.cell.parents).lower()
    if _PAYMENT.match(fact.cell.label) and not _EITHER_WAY.search(fact.cell.label):
        return True
    is_one = fact.table.statement == "cash_flow" and not _EITHER_WAY.search(fact.cell.label)
    return is_one and ("investing" in section or "financing" in section)
