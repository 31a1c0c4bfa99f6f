"""The facts whose aspects rule them out for a line, before any is ranked."""

import re
from dataclasses import dataclass

from lazarus.analyst.choosing.periods import months_of
from lazarus.analyst.choosing.statements import covers
from lazarus.analyst.solving.figures import in_order
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import Period, find_periods
from lazarus.finance.quantities import currency_of
from lazarus.question.scope import resolve_period
from lazarus.question.subject import Line
from lazarus.retrieval.facts.index import stems_in
from lazarus.retrieval.facts.wanted import Wanted, kind_of
from lazarus.values.facts import Fact
from lazarus.values.filing import Filing

_DEFERRED_TAX = re.compile(r"(?i)deferred (?:income )?tax (?:asset|liabilit)")


@dataclass(frozen=True)
class AspectFilter:
    line: Line
    wanted: Wanted
    #: None where any period will do.
    period: Period | None
    #: The filings that report on the period, whose undated figures are taken to be for it.
    own_filings: frozenset[str]
    #: The co-registrant, the page and the currency that the question names, if it does.
    entity: str = ""
    page: int | None = None
    currency: str = ""
    #: Whether the filings have statements, on which a balance would be found.
    has_statements: bool = True
    filings: tuple[Filing, ...] = ()

    def __call__(self, fact: Fact) -> bool:
        return (
            self._fits_period(fact)
            and self._fits_place(fact)
            and self._fits_measure(fact)
            and self._fits_unit(fact)
            and not is_tax_effect(self.line, fact)
        )

    def _fits_period(self, fact: Fact) -> bool:
        cell = fact.cell
        if cell.due != self.line.due and (self.line.due or self.line.measure):
            return False
        if self.period is None:
            return True
        is_own = fact.sha256 in self.own_filings
        if cell.period is None:
            is_dated = any(other.period for other in fact.table.cells)
            return (is_own and not is_dated) or self._is_told_of(fact, self.period)
        return covers(cell, self.period) or (is_own and self._is_event(fact, self.period))

    def _is_told_of(self, fact: Fact, asked: Period) -> bool:
        """Whether its sentence names a month of the quarter: "the June 2023 offering"."""
        if asked.months or asked.end or fact.table.cells[1:]:
            return False
        told = (m for m in find_periods(fact.table.lead) if m.month and not m.months)
        return any(in_order(resolve_period(m, self.filings)) == in_order(asked) for m in told)

    def _is_event(self, fact: Fact, asked: Period) -> bool:
        """A report's sentence may tell of one day in its year, or of a count since the year end."""
        own = fact.cell.period
        if not own or fact.table.cells[1:] or asked.end or self.wanted.instant:
            return False
        if months_of(asked) == 12 == 3 * asked.quarter and own.fiscal_year == asked.fiscal_year:
            return own.months in (0, 3)
        return not own.months and in_order(own) > in_order(asked)

    def _fits_place(self, fact: Fact) -> bool:
        table = fact.table
        is_owned = self.entity and (table.statement or table.entity)
        is_others = is_owned and stems_in(table.entity) != stems_in(self.entity)
        named = self.wanted.statements
        if len(named) == 1 and table.statement not in (None, *named) and not self.line.measure:
            return False
        return not is_others and self.page in (None, table.page)

    def _fits_measure(self, fact: Fact) -> bool:
        cell, statement = fact.cell, fact.table.statement
        if "guidance" in (cell.basis or ()):
            return False
        if statement == "cash_flow" and cell.measure == "change":
            # It is the effect on cash, and has the other sign for an asset.
            return "cash_flow" in self.wanted.statements
        is_balance = wants_balance(self.line, self.wanted)
        if cell.period is None or cell.period.months is None or is_balance is None:
            return True
        # Outside the statements, a part of a balance may stand under a bare year.
        is_unsure = (
            is_balance and not statement and (self.line.narrowing or not self.has_statements)
        )
        return bool(is_unsure) or is_balance == (cell.period.months == 0)

    def _fits_unit(self, fact: Fact) -> bool:
        unit = fact.cell.unit
        if {self.wanted.kind, kind_of(unit)} == {"count", "money"} and fact.table.scale_note:
            return False
        return not self.currency or currency_of(unit) in (None, self.currency)


def is_tax_effect(line: Line, fact: Fact) -> bool:
    """A table of deferred taxes names its rows after the lines whose tax effect they are."""
    if not line.measure or fact.table.statement or line.says("tax", "dta", "dtl"):
        return False
    return any(map(_DEFERRED_TAX.search, fact.cell.parents))


def wants_balance(line: Line, wanted: Wanted) -> bool | None:
    """None unless it is spending, or a statement's line is the last word that names it."""
    concept = line.measure
    if line.due:
        return None  # a schedule of expenses to come is dated as a balance is
    if line.spending and not line.says("rate", "price"):
        return False
    is_head = not any(word.standing in ("attached", "verb") for word in line.words)
    if isinstance(concept, Formula) and concept.key in ("total_debt", "net_debt") and is_head:
        return True if wanted.measure == "level" else None
    if isinstance(concept, Concept) and concept.statement and is_head and wanted.measure == "level":
        return True if concept.statement == "balance" else False if not line.narrowing else None
    return None
