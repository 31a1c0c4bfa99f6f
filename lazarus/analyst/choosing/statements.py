"""Concepts on a filing's face statements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate, groupby

from lazarus.analyst.choosing.periods import months_of
from lazarus.corpus.identity.names import entity_key
from lazarus.corpus.tables import amount_named
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period, find_periods
from lazarus.finance.quantities import currency_of
from lazarus.store.view import CorpusView
from lazarus.text.words import label_key
from lazarus.values.facts import Cell, Fact, Table

#: How far below a tax or minority line its subtotal may be.
_ROWS_TO_SUBTOTAL = 5
_STUB, _CLASS = re.compile(r"(?i)predecessor|successor"), re.compile(r"(?i)\bclass [a-d]\b")
_COST = re.compile(r"\b(?:expense|cost|charge|allowance|impairment|accumulated [ad])", re.I)
#: A heading that says what its brackets mean.
_COSTS_BRACKETED = re.compile(r"(?i)\(expenses?\)")
_ANY_REVENUE = re.compile(r"(?!.*\b(?:cost|expense|gain|loss)\b).*\b(?:revenue|sale(?: net)?$).*")
_ONE_REVENUE = re.compile(r"(?!.*\b(?:cost|other|gain|of)\b).*\b(?:revenue|sale)(?: net)?")
_FIRST_COST = re.compile(r"(?:direct )?cost|(?:operating )?expense|operating cost")
_NEVER_A_CREDIT = re.compile(r"(?i)impairment|depreciation")
_EITHER_WAY = re.compile(
    r"income|gain|benefit|credit\)|revers|recover|change|adjust|prepaid|accrued|deferred|deficit",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, eq=False)
class StatementRow:
    sha256: str
    table: Table
    #: As `label_key` gives them.
    label: str
    parents: tuple[str, ...]
    cells: tuple[Cell, ...]

    def fact(self, period: Period, unit: str = "") -> Fact | None:
        dated = (
            c for c in self.cells if covers(c, period) and c.measure not in ("growth", "share")
        )
        cells = (c for c in dated if not unit or is_in(c.unit, unit))
        return next((Fact(self.sha256, self.table, cell) for cell in cells), None)

    def stubs(self, period: Period) -> list[Fact]:
        """A predecessor's and a successor's columns under a heading for the whole period."""
        cells = [cell for cell in self.cells if _STUB.search(cell.heading) and cell.period]
        headed = [
            c
            for c in cells
            if [m.months for m in find_periods(c.heading)[:1]] == [months_of(period)]
        ]
        own = [
            cell for cell in headed if cell.period and cell.period.fiscal_year == period.fiscal_year
        ]
        ends = {cell.period.quarter for cell in own if cell.period}
        is_whole = len(own) == 2 and max(ends) == period.quarter
        return [Fact(self.sha256, self.table, cell) for cell in own] if is_whole else []


def _each_class(ranked: Sequence[tuple[int, StatementRow]], period: Period) -> list[Fact]:
    """A count of shares that is printed only class by class, for adding up."""
    cells = [
        (row, c) for _, row in ranked for c in row.cells if covers(c, period) and c.unit == "count"
    ]
    classes = {_CLASS.search(" ".join((c.heading, *c.parents, c.label))): None for _, c in cells}
    if None in classes:
        return []
    named: dict[str, Fact] = {}
    for (row, cell), found in zip(cells, classes, strict=True):
        named.setdefault(found[0].lower() if found else "", Fact(row.sha256, row.table, cell))
    return list(named.values()) if len(named) > 1 else []


def covers(cell: Cell, period: Period) -> bool:
    """Whether the cell is for the period. A balance serves every period that ends on its date."""
    own = cell.period
    if own is None or (own.fiscal_year, own.quarter) != (period.fiscal_year, period.quarter):
        return False
    if own.end and period.end and abs((own.end - period.end).days) > 10:
        return False
    return own.months == 0 or months_of(own) == months_of(period)


def is_in(unit: str, wanted: str) -> bool:
    """The catalogue's "usd" stands for the filer's own currency."""
    if currency_of(unit) and currency_of(wanted):
        return unit.endswith("_per_share") == wanted.endswith("_per_share")
    return unit == wanted


class Statements:
    """The statements of one filing."""

    def __init__(self, sha256: str, tables: Sequence[Table]) -> None:
        self.rows = tuple(row for table in tables for row in _rows(sha256, table))
        self._ranked: dict[tuple[Concept, str | None], list[tuple[int, StatementRow]]] = {}

    @staticmethod
    def of(sha256: str, corpus: CorpusView, entity: str = "") -> "Statements":
        """The registrant's own, or those of a co-registrant."""

        def tables() -> Sequence[Table]:
            if not entity:
                return corpus.statements(sha256)
            own = (t for t in corpus.tables(sha256) if entity_key(t.entity) == entity_key(entity))
            return [replace(t, statement=t.entity_statement) for t in own if t.entity_statement]

        return corpus.derive(sha256, ("statements", entity), lambda: Statements(sha256, tables()))

    def prints(self, statement: str | None, period: Period) -> bool:
        """Whether the statement has a column for the period, and not just a stray figure."""
        found = (row for row in self.rows if row.table.statement == statement and row.fact(period))
        return len(list(zip(found, range(4), strict=False))) == 4

    def find(
        self, concept: Concept, period: Period, *, called: str = "", statement: str | None = None
    ) -> list[Fact]:
        """The concept's row, or the rows that add up to it. `called` is the asker's name for it."""
        statement = statement or concept.statement
        ranked = self._rank(concept, statement)
        # Where a filer prints both "net sales" and "total revenues", each means its own row.
        is_other = called and called != label_key(concept.name)
        if is_other and called in map(label_key, concept.printed_labels):
            ranked = [pair for pair in ranked if pair[1].label == called] + ranked
        whole = next(filter(None, (row.fact(period, concept.unit) for _, row in ranked)), None)
        if whole and concept.unit == "count" and (classes := _each_class(ranked, period)):
            return classes
        if whole and not (concept.parts and " excluding " in whole.cell.label.lower()):
            return [whole]
        parts = self._parts(concept, period, called, statement)
        parts = parts or next(filter(None, (row.stubs(period) for _, row in ranked)), [])
        if concept.key == "Revenues" and not ranked:
            parts = parts or self._sole_revenue(period)
        # A row that says "excluding" is the whole only if no other row has what it leaves out.
        return parts if whole is None or (whole in parts and parts[1:]) else [whole]

    def _sole_revenue(self, period: Period) -> list[Fact]:
        """A first row such as "Service revenue" is all the revenue where the costs come next."""
        rows = list(self._on("income"))
        if len(rows) < 2 or not _ONE_REVENUE.fullmatch(rows[0].label):
            return []
        is_sole = any(map(_FIRST_COST.match, (*rows[1].parents, rows[1].label)))
        is_sole = is_sole and not any(_ANY_REVENUE.fullmatch(row.label) for row in rows[1:])
        return [fact] if is_sole and (fact := rows[0].fact(period, "usd")) else []

    def _parts(
        self, concept: Concept, period: Period, called: str, statement: str | None
    ) -> list[Fact]:
        parts = [r for r in self._on(statement) if concept.has_part(r.label, r.parents)]
        parts = [row for row in parts if row.label in (called, f"{called} net")] or parts
        facts = [fact for row in parts if (fact := row.fact(period, concept.unit))]
        return [fact for fact in facts if fact.table.page - facts[0].table.page <= 1]

    def amount(self, concept: Concept, fact: Fact) -> Decimal:
        """As calculations use it: spending positive, and an expense negative only as a credit."""
        amount = fact.cell.amount
        if concept.sign == "printed":
            named, either_way, _ = concept.name.partition(" (")  # "other income (expense)"
            return amount_named(fact.cell, named) if either_way else amount
        if concept.sign == "spending" or (concept.sign == "expense" and not fact.table.statement):
            return abs(amount) if concept.sign == "spending" else amount
        return -amount if concept.sign == "expense" and _is_negated(fact) else amount

    def _on(self, statement: str | None) -> Iterator[StatementRow]:
        # Some filers print one statement of income and comprehensive income.
        kinds = (statement, "income") if statement == "comprehensive_income" else (statement,)
        return (row for row in self.rows if row.table.statement in kinds)

    def _rank(self, concept: Concept, statement: str | None) -> list[tuple[int, StatementRow]]:
        if (concept, statement) not in self._ranked:
            ranks = ((_rank(concept, row), row) for row in self._on(statement))
            found = [(rank, row) for rank, row in ranks if rank is not None]
            # Of two totals under one name, the first is a subtotal.
            self._ranked[concept, statement] = sorted(
                found, key=lambda pair: (pair[0], _later(pair[1]))
            )
        return self._ranked[concept, statement]


def _rank(concept: Concept, row: StatementRow) -> int | None:
    """A label comes first, since a filer puts one XBRL tag on a total and on its parts."""
    rank = concept.rank(row.label, row.parents)
    tag = (row.cells[0].tag or "").partition(":")[2]
    return 100 if rank is None and tag in (concept.key, *concept.tags) else rank


def _later(row: StatementRow) -> tuple[int, int]:
    is_total = row.label.startswith("total ") and ("revenue" in row.label or "asset" in row.label)
    return row.table.page, -row.cells[0].row if is_total else 0


def _rows(sha256: str, table: Table) -> Iterator[StatementRow]:
    by_row = sorted(table.cells, key=lambda cell: cell.row)
    for _, group in groupby(by_row, key=lambda cell: cell.row):
        cells = tuple(group)
        parents = tuple(label_key(parent) for parent in cells[0].parents)
        yield StatementRow(sha256, table, label_key(cells[0].label), parents, cells)


def is_bracketed_cost(fact: Fact) -> bool:
    """Whether the row is a cost or an allowance whose brackets only show that it is deducted."""
    cell, table = fact.cell, fact.table
    if cell.amount >= 0 or not _COST.search(cell.label) or _EITHER_WAY.search(cell.label):
        return False
    if table.statement and not _NEVER_A_CREDIT.search(cell.label):
        is_headed = any(map(_COSTS_BRACKETED.search, cell.parents[-1:]))
        return table.statement == "income" and (is_headed or _is_negated(fact))
    return all(other.amount <= 0 for other in table.cells if other.row == cell.row)


def _is_negated(fact: Fact) -> bool:
    """Whether the statement prints this expense as a negative, going by its own subtotals."""
    cell = fact.cell
    column = [c for c in fact.table.cells if c.column == cell.column and c.unit == cell.unit]
    at = column.index(cell)
    below = [c.amount for c in column[at + 1 : at + 1 + _ROWS_TO_SUBTOTAL]]
    if at and cell.amount:
        for sign in (1, -1):
            start = column[at - 1].amount + sign * cell.amount
            between = [Decimal(0), *accumulate(below)]
            for step, end in zip(between, column[at + 1 :], strict=False):
                if end.amount in (start + step, start - step):
                    # What is added to a profit is negated, and what is added to costs is not.
                    return sign == 1 and not (_COST.search(end.label) and end.amount > 0)
    costs = [c.amount for c in column if label_key(c.label).startswith(("cost of", "total cost"))]
    return bool(costs) and costs[0] < 0
