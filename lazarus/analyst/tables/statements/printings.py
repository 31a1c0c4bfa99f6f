"""One statement as one filing prints it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import groupby

from lazarus.analyst.choosing.statements import StatementRow, Statements
from lazarus.analyst.tables.footing import Addend, find_sums, last_digit_of
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.store.view import CorpusView
from lazarus.values.facts import Fact, Statement, Table
from lazarus.values.filing import Filing

#: The totals that close each section. A row keeps its section from one filing to the next.
_SECTION_ENDS: Mapping[Statement, tuple[str, ...]] = {
    "balance": ("AssetsCurrent", "Assets", "LiabilitiesCurrent"),
    "cash_flow": (
        "NetCashProvidedByUsedInOperatingActivities",
        "NetCashProvidedByUsedInInvestingActivities",
        "NetCashProvidedByUsedInFinancingActivities",
    ),
}
_END = re.compile(r"\b(?:(?P<opening>beginning|start)|end|ending)\b", re.IGNORECASE)
_BALANCE = re.compile(r"^\W*(?:total )?(?:cash|balance)", re.IGNORECASE)
_CHANGE_IN_CASH = "CashAndCashEquivalentsPeriodIncreaseDecrease"
#: A column with less than this share of the fullest one's figures is a stray, not a period.
_FULL_ENOUGH = 0.4


@dataclass(frozen=True, eq=False)
class PrintedRow:
    row: StatementRow
    #: By the column's period, which has no date, and no length on a balance sheet.
    facts: Mapping[Period, Fact]
    #: The catalogue's key for it, or "".
    concept: str
    section: str
    #: "opening" or "closing" for a cash balance on the cash flow statement, which is no flow.
    balance: str = ""

    @property
    def unit(self) -> str:
        return self.row.cells[0].unit

    @property
    def is_money(self) -> bool:
        return currency_of(self.unit) == self.unit

    def amount(self, period: Period) -> Decimal:
        """A blank in a printed row is nil."""
        return self.facts[period].cell.amount if period in self.facts else Decimal(0)


@dataclass(frozen=True, eq=False)
class Printing:
    filing: Filing
    rows: tuple[PrintedRow, ...]
    periods: tuple[Period, ...]
    statements: Statements

    @property
    def quarter_number(self) -> int:
        """Its place in time: the quarters from year 0 to its latest column."""
        return max(4 * period.fiscal_year + period.quarter for period in self.periods)

    @cached_property
    def sums(self) -> dict[int, tuple[Addend, ...]]:
        """The terms of each total, by their places in `rows`."""
        amounts = [[*map(r.amount, self.periods)] if r.is_money else None for r in self.rows]
        return find_sums(amounts, self.last_digit)

    @cached_property
    def last_digit(self) -> Decimal:
        return last_digit_of(cell for row in self.rows if row.is_money for cell in row.row.cells)


def read_printing(
    filing: Filing, kind: Statement, corpus: CorpusView, catalogue: Catalogue
) -> Printing | None:
    """None where the filing does not print that statement."""
    statements = Statements.of(filing.sha256, corpus)
    rows = [row for row in statements.rows if row.table.statement == kind]
    facts = [
        found
        for _, part in groupby(rows, key=lambda row: id(row.table))
        for found in _by_period(list(part), kind)
    ]
    counts = Counter(period for found in facts for period in found)
    fullest = max(counts.values(), default=0)
    periods = tuple(period for period, count in counts.items() if count >= _FULL_ENOUGH * fullest)
    if not periods:
        return None
    concepts = _concepts(statements, kind, facts, catalogue)
    sections = _sections(concepts, _SECTION_ENDS.get(kind, ()))
    printed = map(PrintedRow, rows, facts, concepts, sections)
    printing = Printing(filing, tuple(row for row in printed if row.facts), periods, statements)
    return _with_cash_balances(printing) if kind == "cash_flow" else printing


def _with_cash_balances(printing: Printing) -> Printing:
    """Opening and closing cash are known by their labels or, where those are dates, by the sums."""
    rows = printing.rows
    ends = {at: end for at, row in enumerate(rows) if (end := _named_end(row, first=at == 0))}
    for total, terms in printing.sums.items():
        if len(terms) == 2 and rows[terms[0].row].concept == _CHANGE_IN_CASH:
            ends = {terms[1].row: "opening", total: "closing"} | ends
    closing = [[*map(rows[at].amount, printing.periods)] for at in ends if ends[at] == "closing"]
    for total, terms in printing.sums.items():
        # Closing cash is often printed again, split into its restricted and unrestricted parts.
        if total not in ends and [*map(rows[total].amount, printing.periods)] in closing:
            ends = dict.fromkeys([total, *(term.row for term in terms)], "closing") | ends
    marked = (replace(row, balance=ends.get(at, "")) for at, row in enumerate(rows))
    return replace(printing, rows=tuple(marked))


def _named_end(row: PrintedRow, *, first: bool) -> str:
    cell = row.row.cells[0]
    found = _END.search(cell.label) if first or not row.section else None
    if not (found and any(map(_BALANCE.match, (*cell.parents[-1:], cell.label)))):
        return ""
    return "opening" if found["opening"] else "closing"


def _by_period(rows: Sequence[StatementRow], kind: Statement) -> Iterator[dict[Period, Fact]]:
    """Going by the column, since opening cash is dated a period before the column it is in."""
    periods = _column_periods(rows[0].table, kind)
    for row in rows:
        dated = (cell for cell in row.cells if cell.column in periods)
        yield {periods[cell.column]: Fact(row.sha256, row.table, cell) for cell in dated}


def _column_periods(table: Table, kind: Statement) -> dict[int, Period]:
    votes: dict[int, Counter[Period]] = defaultdict(Counter)
    for cell in table.cells:
        if (own := cell.period) and cell.unit != "percent":
            months = None if kind == "balance" else own.months or (12 if own.quarter == 4 else 3)
            votes[cell.column][Period(own.fiscal_year, None, months, own.quarter)] += 1
    periods = {column: counts.most_common(1)[0][0] for column, counts in votes.items()}
    # Of two columns for one period, such as a predecessor's and a successor's, neither is whole.
    times = Counter(periods.values())
    return {column: period for column, period in periods.items() if times[period] == 1}


def _concepts(
    statements: Statements,
    kind: Statement,
    facts: Sequence[Mapping[Period, Fact]],
    catalogue: Catalogue,
) -> list[str]:
    """For each row, the concept that is read from that row alone."""
    places = {id(fact.cell): at for at, row in enumerate(facts) for fact in row.values()}
    period = Counter(period for row in facts for period in row).most_common(1)[0][0]
    keys = [""] * len(facts)
    for concept in catalogue.concepts.values():
        found = statements.find(concept, period) if concept.statement == kind else []
        if len(found) == 1 and (at := places.get(id(found[0].cell))) is not None:
            keys[at] = concept.key if concept.key in _SECTION_ENDS.get(kind, ()) else keys[at]
            keys[at] = keys[at] or concept.key
    return keys


def _sections(concepts: Sequence[str], ends: Sequence[str]) -> list[str]:
    """For each row, the first closing total at or below it."""
    sections, section = [], ""
    for concept in reversed(concepts):
        section = concept if concept in ends else section
        sections.append(section)
    return sections[::-1]
