"""The figure for a line as the asker worded it, with every word accounted for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lazarus.analyst.choosing.cells import Query, stems_of
from lazarus.analyst.choosing.measures import Measures
from lazarus.analyst.choosing.statements import Statements
from lazarus.analyst.choosing.wording import Wording
from lazarus.analyst.figures import Figure, NoFigureError, combine, printed, total
from lazarus.analyst.plan import Line, Plan
from lazarus.analyst.solution import Reading
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula, names_in
from lazarus.finance.periods import Period
from lazarus.text.words import phrase_key

_STATEMENTS = frozenset({"income", "balance", "cash_flow"})
_SPENT = frozenset({"purchase", "payment", "repayment", "acquisition", "repurchase", "addition"})
_PROFITS = frozenset(
    {"GrossProfit", "OperatingIncomeLoss", "IncomeLossBeforeIncomeTaxes", "ebitda"}
)
_COSTS = frozenset({
    "ResearchAndDevelopmentExpense", "SellingGeneralAndAdministrativeExpense", "Depreciation",
    "PaymentsToAcquirePropertyPlantAndEquipment",
})  # fmt: skip


@dataclass(frozen=True)
class Lookup:
    measures: Measures
    plan: Plan

    def figure(self, line: Line, period: Period) -> Figure:
        """The first reading of the line that is clear, or else the first that is found."""
        doubtful, failure = None, None
        for reading in self._readings(line):
            try:
                figure = self._adjusted(self._find(reading, period), reading, period)
            except NoFigureError as error:
                failure = failure or error
                continue
            if dropped := tuple(word for word in line.words if word not in reading.words):
                figure = replace(figure, unexplained=dropped)
            if not any(part.doubts for part in figure.walk()):
                return figure
            doubtful = doubtful or figure
        if doubtful:
            return doubtful
        if line.words or not failure:
            raise self.measures.ledger.missing(line.text, period)
        raise failure

    def _readings(self, line: Line) -> Iterator[Line]:
        if beside := line.beside:
            if line.measure is None:
                text = f"{line.text} {beside.measure.name if beside.measure else ''}".strip()
                yield replace(line, measure=beside.measure, named=beside.named, text=text)
            else:
                yield replace(
                    line, words=beside.words, text=f"{' '.join(beside.words)} {line.text}"
                )
        yield line
        ledger = self.measures.ledger
        wording = Wording(ledger.filings, ledger.corpus)
        if chatter := [word for word in line.loose if not wording.is_name(word)]:
            kept = tuple(word for word in line.words if word not in chatter)
            if kept or line.measure:
                yield replace(line, words=kept)

    def _find(self, line: Line, period: Period) -> Figure:
        measure = line.measure
        if measure and not line.words:
            return self._whole(line, period)
        found = self._plainly(line, period) or self._in_tables(line, period)
        if found is None:
            raise self.measures.ledger.missing(line.text, period)
        return found

    def _whole(self, line: Line, period: Period) -> Figure:
        """A measure of the whole company."""
        assert line.measure
        measures, measure = replace(self.measures, hints=line.hints), line.measure
        if isinstance(measure, Formula) and measure.key not in measures.overrides:
            try:
                return measures.formula(measure, period, self._variant(measure))
            except NoFigureError:
                query = Query((), measure, line.hints)
                if found := measures.ledger.in_tables(query, period, measure.name, spending=False):
                    return found
                raise
        named = self.plan.roles & _STATEMENTS
        if isinstance(measure, Concept) and len(named) == 1 and measure.statement not in named:
            statement = next(iter(named))
            if measure.key == "DepreciationDepletionAndAmortization" and (
                found := measures.ledger.on_statements(measure, period, statement=statement)
            ):
                return found
        if "both_terms" in line.roles and (found := self._both_terms(line, period)):
            return found
        return measures.figure(measure, period, called=" ".join(line.named))

    def _plainly(self, line: Line, period: Period) -> Figure | None:
        """The measure's own row, if that prints the other words too, as "merchandise inventory"."""
        if "both_terms" in line.roles or "all" in line.hints:
            found = self._both_terms(line, period)
            if "both_terms" in line.roles or (found and found.parts):
                return found
        if not (isinstance(line.measure, Concept) and line.measure.statement):
            return None
        found = self.measures.ledger.on_statements(line.measure, period)
        if not (found and found.reading):
            return None
        cell = found.reading.fact.cell
        row = stems_of(phrase_key(" ".join((*cell.parents, cell.label))))
        return found if stems_of(line.words) <= row else None

    def _in_tables(self, line: Line, period: Period) -> Figure | None:
        """By the measure and its qualifiers, or by all of the words as one label."""
        ledger, found = self.measures.ledger, []
        words = (*line.words, *(("beginning",) if "opening" in line.roles else ()))
        hints = (*line.hints, *(("due",) if "due" in line.roles else ()))
        kind = "count" if "count" in line.roles and self.plan.style.unit != "currency" else ""
        if (self.plan.style.scale and not kind) or self.plan.style.unit == "currency":
            kind = "money"
        is_cash_spent = line.named == ("cash",) and line.roles & {"spend", "paid"}
        if isinstance(line.measure, Formula):
            found.append(
                ledger.in_tables(
                    Query(words, line.measure, hints), period, line.text, spending=False
                )
            )
        if (
            line.measure
            and not is_cash_spent
            and not _is_clear(found)
            and (kind != "count" or line.measure.unit == "count")
        ):
            try:
                narrowed = replace(self.measures, words=words, hints=hints, overrides={})
                found.append(replace(narrowed.figure(line.measure, period), label=line.text))
            except NoFigureError:
                found.append(None)
        if not _is_clear(found):
            if line.measure and line.measure.unit != "percent":
                kind = kind or (
                    "money" if line.measure.unit.startswith("usd") else line.measure.unit
                )
            named = () if is_cash_spent else line.named
            query = Query(
                (*words, *named),
                None,
                hints,
                kind,
                self.plan.roles & _STATEMENTS,
                spending="spend" in line.roles,
            )
            spending = bool(line.roles & {"spend", "paid"} or _SPENT & set(words))
            found.append(ledger.in_tables(query, period, line.text, spending=spending))
        figures = [figure for figure in found if figure]
        return min(figures, key=lambda figure: not _is_clear([figure]), default=None)

    def _both_terms(self, line: Line, period: Period) -> Figure | None:
        """The current and noncurrent rows of a balance, added up."""
        if line.measure and line.measure.key == "OperatingLeaseLiability" and not line.words:
            return None
        ledger = self.measures.ledger
        wanted = stems_of((*line.words, *line.named)) - stems_of(["current", "total"])
        for filing in ledger.sources(period):
            rows = Statements.of(filing.sha256, ledger.corpus).rows
            fitting = (
                r
                for r in rows
                if r.table.statement == "balance" and wanted <= stems_of(r.label.split())
            )
            if facts := [fact for row in fitting if (fact := row.fact(period))]:
                readings = [
                    Reading(f, f.cell.label, None, ledger.company, period, f.cell.amount)
                    for f in facts
                ]
                return replace(total([printed(r) for r in readings]), label=line.text)
        return None

    def _variant(self, formula: Formula) -> str:
        """The convention that the asker chose by naming a balance or a line to use."""
        if self.plan.basis == "average" and "average(" not in formula.expression:
            return next((name for name, text in formula.variants.items() if "average(" in text), "")
        own = {formula.key, *names_in(formula.expression)}
        wanted = {line.measure.key for line in self.plan.using if line.measure} - own
        return next((n for n, text in formula.variants.items() if wanted & set(names_in(text))), "")

    def _adjusted(self, figure: Figure, line: Line, period: Period) -> Figure:
        """With what the asker excludes taken out, and what they include put in."""
        for other in line.excluded:
            if not self._stands_apart(other, figure, period):
                figure = self._without(figure, line, other, period)
        for other in line.included:
            if figure.instant and figure.unit == "usd" and not _is_total(figure):
                added = self.figure(other, period)
                if not {f.reading for f in added.walk()} - {None} <= {
                    f.reading for f in figure.walk()
                }:
                    label = f"{figure.label} including {other.text}"
                    figure = replace(combine("+", figure, added), label=label)
            elif figure.instant or not self._is_on_statements(
                other, period, {"income", "cash_flow"}
            ):
                figure = replace(figure, unexplained=(f"including {other.text}",))
        return figure

    def _without(self, figure: Figure, line: Line, other: Line, period: Period) -> Figure:
        label = f"{figure.label} excluding {other.text}"
        expense = isinstance(other.measure, Concept) and other.measure.sign != "printed"
        if line.measure and line.measure.key in _PROFITS and expense:
            return replace(combine("+", figure, self.figure(other, period)), label=label)
        if figure.reading and line.measure and line.measure.key not in _PROFITS:
            part = self.figure(replace(other, beside=None if other.measure else line), period)
            if part.instant == figure.instant and 0 <= part.amount <= figure.amount:
                found = replace(combine("-", figure, part), label=label)
                related = other.measure in (None, line.measure) or _is_total(figure)
                return found if related else found.doubted(f"{other.text} may be no part of it")
        raise self.measures.ledger.missing(label, period)

    def _stands_apart(self, other: Line, figure: Figure, period: Period) -> bool:
        """Whether it is on a statement row of its own, and so was never in the figure."""
        readings = [part.reading for part in figure.walk() if part.reading]
        wanted = stems_of((*other.words, *other.named))
        if figure.reading and _is_one_cost(figure):
            cost = figure.reading.fact
            by_words = replace(other, words=other.words or other.named)
            in_label = stems_of(by_words.words) <= stems_of(phrase_key(cost.cell.label))
            return not in_label and self._is_on_statements(
                by_words, period, {cost.table.statement or ""}
            )
        if any(wanted & stems_of(phrase_key(r.fact.cell.label)) - {"cash"} for r in readings):
            return False
        if wanted & {"noncontrol", "minor", "nci"}:
            return all(r.concept in ("NetIncomeLoss", "StockholdersEquity") for r in readings)
        if not figure.instant or _is_total(figure):
            return False
        return "restrict" in wanted or self._is_on_statements(other, period, {"balance"})

    def _is_on_statements(self, line: Line, period: Period, kinds: set[str]) -> bool:
        ledger = self.measures.ledger
        if isinstance(line.measure, Concept) and not line.words:
            return line.measure.statement in kinds
        wanted = stems_of(line.words or line.named)
        rows = (
            r
            for f in ledger.sources(period)[:2]
            for r in Statements.of(f.sha256, ledger.corpus).rows
        )
        return any(
            row.table.statement in kinds
            and wanted <= stems_of(" ".join((*row.parents, row.label)).split())
            for row in rows
        )


def _is_clear(found: list[Figure | None]) -> bool:
    return any(figure and not any(part.doubts for part in figure.walk()) for figure in found)


def _is_one_cost(figure: Figure) -> bool:
    """A row of costs that sums no other rows of its statement."""
    return bool(figure.reading and figure.reading.concept in _COSTS) and not _is_total(figure)


def _is_total(figure: Figure) -> bool:
    row = figure.reading.fact.cell.label.lower() if figure.reading else ""
    return row.startswith("total") and "cash" not in row
