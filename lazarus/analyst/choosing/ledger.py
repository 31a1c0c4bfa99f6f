"""One company's filings: which to read a period from, and what to say where none has it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from lazarus.analyst.choosing.periods import months_of, reports
from lazarus.analyst.choosing.statements import Statements, covers
from lazarus.analyst.names import possessive
from lazarus.analyst.solution import Reading
from lazarus.analyst.solving.figures import Figure, NoFigureError, in_order, printed, total
from lazarus.corpus.identity.amendments import amendments_of
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.finance.quantities import format_quantity
from lazarus.question.scope import filings_for
from lazarus.store.view import CorpusView
from lazarus.text.words import label_key
from lazarus.values.facts import Fact
from lazarus.values.filing import Filing

_MOST_COMPARED = 4
#: Smaller differences between filings are rounding and reclassification.
_RESTATED = Decimal("0.002")
_STATEMENT_NAMES = {
    "income": "income statement", "balance": "balance sheet", "cash_flow": "cash flow statement",
}  # fmt: skip


@dataclass(frozen=True)
class Ledger:
    company: str
    filings: tuple[Filing, ...]
    corpus: CorpusView
    #: The last period of the calculation. Its filing's comparatives are read where they reach.
    anchor: Period | None = None
    forms: tuple[str, ...] = ()
    #: "restated" for the latest print of a figure, and "original" for the first, amended or not.
    version: str = ""
    #: A co-registrant whose own statements are meant.
    entity: str = ""

    def sources(self, period: Period, *, newest: bool = False) -> list[Filing]:
        """The filings to read the period from, best first."""
        found = filings_for(period, self.filings)
        if self.anchor and in_order(self.anchor) > in_order(period) and self.version != "original":
            last = self.anchor.fiscal_year
            if newest:
                found.sort(
                    key=lambda f: -(f.fiscal_year or 0) if (f.fiscal_year or 0) <= last else 0
                )
            own = filings_for(self.anchor, self.filings)[:1]
            found.sort(key=lambda filing: filing not in own)
        if self.version == "restated":
            found.sort(key=lambda filing: -(filing.fiscal_year or 0))
        found.sort(key=lambda filing: filing.form not in self.forms)
        if self.version == "original":
            return sorted(found, key=lambda filing: (filing.form or "").endswith("/A"))
        amended = ((*amendments_of(filing, found), filing) for filing in found)
        return list(dict.fromkeys(filing for versions in amended for filing in versions))

    def nearest(self, period: Period) -> list[Filing]:
        """A report that does not cover the period may still tell of an event in it."""
        dated = (f for f in reports(self.filings) if f.fiscal_year)
        return sorted(dated, key=lambda f: abs((f.fiscal_year or 0) - period.fiscal_year))[:1]

    def statements(self, filing: Filing) -> Statements:
        return Statements.of(filing.sha256, self.corpus, self.entity)

    def on_statements(
        self, concept: Concept, period: Period, *, called: str = "", statement: str | None = None
    ) -> Figure | None:
        """From the first filing whose statement has a column for the period."""
        statement = statement or concept.statement
        # A split changes every earlier per-share figure, so the latest print is the comparable one.
        for filing in self.sources(period, newest=concept.unit != "usd"):
            statements = self.statements(filing)
            if facts := statements.find(concept, period, called=called, statement=statement):
                readings = [self.reading(f, concept, period, statements) for f in facts]
                if len(readings) == 1:
                    return self._as_first_reported(readings[0], concept)
                is_one_row = len({fact.cell.row for fact in facts}) == 1
                names = (fact.cell.heading if is_one_row else fact.cell.label for fact in facts)
                # A predecessor's and a successor's stub each has a period of its own.
                dated = (
                    replace(r, period=r.fact.cell.period) if is_one_row else r for r in readings
                )
                parts = [printed(*named) for named in zip(dated, names, strict=True)]
                return replace(total(parts), label=concept.name, period=period)
            if statements.prints(statement, period):
                break
        return None

    def prints(self, statement: str | None, period: Period) -> bool:
        return any(self.statements(f).prints(statement, period) for f in self.sources(period))

    def with_restatement(self, figure: Figure, concept: Concept) -> Figure:
        """Mention another filing that prints another figure for the same line and period."""
        if not (figure.reading and figure.period and figure.reading.fact.table.statement):
            return figure
        for other in self._other_prints(figure.reading, concept, figure.period):
            filing = self.corpus.filing(other.fact.sha256)
            amount = format_quantity(other.amount, figure.unit)
            return figure.noted(
                f"{filing.title} gives {figure.period} as {amount}.", printed(other)
            )
        return figure

    def has_own_report(self, period: Period) -> bool:
        ends = ((f.fiscal_year, f.fiscal_quarter or 4) for f in reports(self.filings))
        return in_order(period) in ends

    def has_report(self, period: Period) -> bool:
        """Whether the period's own report is on file, or another that has columns for it."""
        is_own = self.has_own_report(period) and not (
            period.quarter == 4 and months_of(period) < 12
        )
        return is_own or not self.company or any(self.prints(k, period) for k in _STATEMENT_NAMES)

    def missing(self, what: str, period: Period, statement: str | None = None) -> NoFigureError:
        """Why the filings do not give it, and what to add."""
        sources = self.sources(period)
        whose = possessive(self.company) if self.company else "the"
        is_absent = statement in _STATEMENT_NAMES and not self.prints(statement, period)
        own = [f for f in sources[:1] if not self.corpus.statements(f.sha256)]
        if own and own[0].unreadable_pages:
            message = f"{own[0].title} has pages that could not be read, and {what} is on no other."
            return NoFigureError("page_unreadable", message)
        if is_absent and own and own[0].base_form == "10-K":
            return NoFigureError(
                "not_disclosed",
                f"{own[0].title} has no financial statements, so it does not give {what}. "
                "They may be in its Exhibit 13: add that.",
            )
        if self.company and (is_absent or not self.has_report(period)):
            held = ", ".join(dict.fromkeys(_period_name(f) for f in reports(self.filings)))
            return NoFigureError(
                "period_missing",
                f"No filing in the corpus gives {whose} {what} for {period}. "
                f"{_where(period, statement)} The corpus holds {held or 'no dated report'}.",
            )
        when = f" for {period}" if period.fiscal_year else ""
        return NoFigureError("not_disclosed", f"Nothing in {whose} filings gives {what}{when}.")

    def _as_first_reported(self, reading: Reading, concept: Concept) -> Figure:
        """A later filing gives the first figure only in a column for it, if it was revised."""
        filing, period = self.corpus.filing(reading.fact.sha256), reading.period
        is_later = period and in_order(period) < (
            filing.fiscal_year or 0,
            filing.fiscal_quarter or 4,
        )
        if (
            self.version != "original"
            or not period
            or not (is_later or filing.form != filing.base_form)
        ):
            return printed(reading)
        for table in self.corpus.tables(filing.sha256):
            for cell in (c for c in table.cells if "previously_reported" in (c.basis or ())):
                if covers(cell, period) and concept.rank(label_key(cell.label)) is not None:
                    fact = Fact(filing.sha256, table, cell)
                    return printed(replace(reading, fact=fact, amount=cell.amount))
        return printed(reading).doubted("the filing that first reported it is not in the corpus")

    def _other_prints(
        self, reading: Reading, concept: Concept, period: Period
    ) -> Iterator[Reading]:
        for filing in filings_for(period, self.filings)[:_MOST_COMPARED]:
            statements = self.statements(filing)
            facts = statements.find(concept, period, called=reading.fact.cell.label.lower())
            if len(facts) == 1 and filing.sha256 != reading.fact.sha256:
                other = self.reading(facts[0], concept, period, statements)
                if abs(other.amount - reading.amount) > abs(reading.amount) * _RESTATED:
                    yield other

    def reading(
        self, fact: Fact, concept: Concept, period: Period, statements: Statements
    ) -> Reading:
        amount = statements.amount(concept, fact)
        return Reading(fact, concept.name, concept.key, self.company, period, amount)


def _period_name(filing: Filing) -> str:
    return str(Period(filing.fiscal_year or 0, quarter=filing.fiscal_quarter or 4))


def _where(period: Period, statement: str | None) -> str:
    """The reports that would print the period."""
    year, quarter = period.fiscal_year, period.quarter
    what = f"The {period} {_STATEMENT_NAMES.get(statement or '', 'figure')}"
    if quarter < 4 and months_of(period) > 3 * quarter:
        return f"{what} takes the Q{quarter} FY{year} 10-Q and the FY{year - 1} 10-K."
    if quarter < 4:
        return f"{what} is in the Q{quarter} FY{year} 10-Q."
    if months_of(period) < 12 and statement != "balance":
        return (
            f"{what} takes the FY{year} 10-K and the Q{4 - months_of(period) // 3} FY{year} 10-Q."
        )
    return f"{what} is in the FY{year} or FY{year + 1} 10-K."
