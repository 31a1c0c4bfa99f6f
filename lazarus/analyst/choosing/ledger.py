"""One company's figures across its filings: which filing to read, and what the others say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from lazarus.analyst.choosing.cells import CellFinder, Query, path_of
from lazarus.analyst.choosing.statements import Statements, is_bracketed_cost, months_of
from lazarus.analyst.figures import Figure, NoFigureError, combine, in_order, printed, total
from lazarus.analyst.names import short_name
from lazarus.analyst.solution import Reading
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.finance.quantities import format_quantity
from lazarus.question.scope import filings_for
from lazarus.store.view import CorpusView
from lazarus.values.facts import Fact
from lazarus.values.filing import Filing

#: Loading all of a filing's tables is slow, and a note reaches back only two years.
_MOST_SEARCHED = 4
#: Smaller differences between filings are rounding and reclassification.
_RESTATED = Decimal("0.002")


@dataclass(frozen=True)
class Ledger:
    company: str
    filings: tuple[Filing, ...]
    corpus: CorpusView
    finder: CellFinder
    #: The last period of the calculation. Its filing's comparatives are read where they reach.
    anchor: Period | None = None
    forms: tuple[str, ...] = ()
    #: True where the asker wants the latest restatement, and not the figure as first reported.
    restated: bool = False

    @property
    def name(self) -> str:
        return short_name(self.company)

    def sources(self, period: Period, *, newest: bool = False) -> list[Filing]:
        """The filings to read the period from, best first."""
        found = filings_for(period, self.filings)
        if self.anchor and in_order(self.anchor) > in_order(period):
            last = self.anchor.fiscal_year
            if newest:
                found.sort(
                    key=lambda f: -(f.fiscal_year or 0) if (f.fiscal_year or 0) <= last else 0
                )
            own = filings_for(self.anchor, self.filings)[:1]
            found.sort(key=lambda filing: filing not in own)
        if self.restated:
            found.sort(key=lambda filing: -(filing.fiscal_year or 0))
        return sorted(found, key=lambda filing: filing.form not in self.forms)

    def on_statements(
        self, concept: Concept, period: Period, *, called: str = "", statement: str | None = None
    ) -> Figure | None:
        """From the first filing whose statement has a column for the period."""
        statement = statement or concept.statement
        # A split changes every earlier per-share figure, so the latest print is the comparable one.
        for filing in self.sources(period, newest=concept.unit != "usd"):
            statements = Statements.of(filing.sha256, self.corpus)
            if facts := statements.find(concept, period, called=called, statement=statement):
                readings = [self._reading(f, concept, period, statements) for f in facts]
                if len(readings) == 1:
                    return printed(readings[0])
                parts = [printed(reading, reading.fact.cell.label) for reading in readings]
                return replace(total(parts), label=concept.name)
            if statements.prints(statement, period):
                break
        return None

    def by_difference(self, concept: Concept, period: Period) -> Figure | None:
        """A quarter that no statement prints, as a year-to-date figure less the rest of it."""
        if months_of(period) != 3 or concept.unit != "usd":
            return None
        year, last = period.fiscal_year, max(period.quarter, 2)
        others = last - 1 if period.quarter > 1 else last
        spans = Period(year, None, 3 * last, last), Period(year, None, 3 * (last - 1), others)
        whole, rest = (self.on_statements(concept, span) for span in spans)
        if not (whole and rest) or whole.instant:
            return None
        return replace(combine("-", whole, rest), label=concept.name, period=period)

    def in_tables(
        self, query: Query, period: Period, phrase: str, *, spending: bool
    ) -> Figure | None:
        best = None
        for filing in self.sources(period)[:_MOST_SEARCHED]:
            if matches := self.finder.find(query, filing.sha256, period, self.corpus):
                found = self._matched(matches[0].fact, query, period, phrase, spending=spending)
                doubt = self.finder.doubt(matches)
                if not doubt:
                    return found
                best = best or found.doubted(doubt)
        return best

    def prints(self, statement: str | None, period: Period) -> bool:
        sources = (Statements.of(filing.sha256, self.corpus) for filing in self.sources(period))
        return any(statements.prints(statement, period) for statements in sources)

    def with_restatement(self, figure: Figure, concept: Concept) -> Figure:
        """Mention a later filing that prints another figure for the same line and period."""
        if not (figure.reading and figure.period and figure.reading.fact.table.statement):
            return figure
        for other in self._other_prints(figure.reading, concept, figure.period):
            filing = self.corpus.filing(other.fact.sha256)
            amount = format_quantity(other.amount, figure.unit)
            note = (
                f"{filing.title} gives {figure.period} as {amount} (page {other.fact.table.page})."
            )
            return figure.noted(note, other)
        return figure

    def missing(self, what: str, period: Period) -> NoFigureError:
        """Why the filings do not give it."""
        sources = self.sources(period)
        whose = f"{self.name}'s" if self.name else "the"
        if not any(self.prints(kind, period) for kind in ("income", "balance", "cash_flow")):
            own = [f for f in sources if in_order(period) == (f.fiscal_year, f.fiscal_quarter or 4)]
            if self.name and not own:
                held = ", ".join(dict.fromkeys(_period_name(filing) for filing in self._dated()))
                return NoFigureError(
                    "period_missing",
                    f"No filing in the corpus gives {whose} {what} for {period}. It holds {held}.",
                )
        if unreadable := [
            f for f in sources[:1] if f.unreadable_pages and not self.corpus.statements(f.sha256)
        ]:
            return NoFigureError(
                "page_unreadable",
                f"{unreadable[0].title} has pages that could not be read, "
                f"and {what} is on no other.",
            )
        return NoFigureError(
            "not_disclosed", f'No table in {whose} filings gives "{what}" for {period}.'
        )

    def latest(self) -> Period:
        """The last whole year, or else the last quarter."""
        dated = self._dated()
        if not dated:
            tables = (
                t for f in self.filings[:_MOST_SEARCHED] for t in self.corpus.tables(f.sha256)
            )
            periods = [cell.period for table in tables for cell in table.cells if cell.period]
            return replace(max(periods, key=in_order, default=Period(0)), end=None, months=None)
        last = ([filing for filing in dated if not filing.fiscal_quarter] or dated)[-1]
        return Period(last.fiscal_year or 0, quarter=last.fiscal_quarter or 4)

    def _dated(self) -> list[Filing]:
        dated = (f for f in self.filings if f.fiscal_year and not (f.form or "").startswith("8-K"))
        return sorted(dated, key=lambda filing: (filing.fiscal_year, filing.fiscal_quarter or 4))

    def _other_prints(
        self, reading: Reading, concept: Concept, period: Period
    ) -> Iterator[Reading]:
        for filing in filings_for(period, self.filings)[:_MOST_SEARCHED]:
            statements = Statements.of(filing.sha256, self.corpus)
            facts: Sequence[Fact] = statements.find(
                concept, period, called=reading.fact.cell.label.lower()
            )
            if len(facts) == 1 and filing.sha256 != reading.fact.sha256:
                other = self._reading(facts[0], concept, period, statements)
                if abs(other.amount - reading.amount) > abs(reading.amount) * _RESTATED:
                    yield other

    def _reading(
        self, fact: Fact, concept: Concept, period: Period, statements: Statements
    ) -> Reading:
        amount = statements.amount(concept, fact)
        return Reading(fact, concept.name, concept.key, self.company, period, amount)

    def _matched(
        self, fact: Fact, query: Query, period: Period, phrase: str, *, spending: bool
    ) -> Figure:
        concept = query.measure if isinstance(query.measure, Concept) else None
        spending = spending or bool(concept and concept.sign == "spending")
        amount = abs(fact.cell.amount) if spending or is_bracketed_cost(fact) else fact.cell.amount
        key = concept.key if concept and not query.words else None
        return printed(
            Reading(fact, phrase or path_of(fact.cell), key, self.company, period, amount)
        )


def _period_name(filing: Filing) -> str:
    return str(Period(filing.fiscal_year or 0, quarter=filing.fiscal_quarter or 4))
