"""Running a plan: each node gives a figure for every company and period in its scope."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from lazarus.analyst import figures
from lazarus.analyst.choosing.cells import CellFinder, stems_of
from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.lookup import Lookup
from lazarus.analyst.choosing.measures import Measures, opening, quarter_before, year_before
from lazarus.analyst.choosing.statements import months_of
from lazarus.analyst.figures import Figure, NoFigureError, combine, in_order
from lazarus.analyst.operations import Operations
from lazarus.analyst.plan import (
    COMPARING,
    OVER_TIME,
    Across,
    Arithmetic,
    Defined,
    Group,
    Line,
    Node,
    Number,
    Plan,
)
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period, PeriodMention
from lazarus.question.scope import filings_for, resolve_period
from lazarus.store.view import CorpusView
from lazarus.text.words import Key, phrase_key
from lazarus.values.search import CompanyMention

When = PeriodMention | Period
_MOST_YEARS = 30
_OVER_A_RATE = "the formula, as read, divides an amount by a rate"


@dataclass(frozen=True)
class Scope:
    """The companies, periods and definitions in force at a node."""

    companies: tuple[CompanyMention, ...]
    periods: tuple[When, ...]
    definitions: Mapping[Key, Node]
    #: Inside arithmetic a line has one period: the last, unless it names its own.
    single: bool = False

    def at(self, node: Node) -> "Scope":
        periods = node.periods or (self.periods[-1:] if self.single else self.periods)
        return replace(
            self, companies=node.companies or self.companies, periods=periods, single=False
        )


@dataclass(frozen=True)
class Solver:
    plan: Plan
    catalogue: Catalogue
    finder: CellFinder
    corpus: CorpusView

    def solve(self, node: Node, periods: Sequence[When] = ()) -> list[Figure]:
        plan = self.plan
        return self._figures(
            node, Scope(plan.companies, tuple(periods) or plan.periods, plan.definitions)
        )

    def ledger(self, company: CompanyMention) -> Ledger:
        plan, filings = self.plan, company.filings
        if plan.source:
            filings = tuple(filings_for(resolve_period(plan.source, filings), filings)[:1])
        ledger = Ledger(
            company.name,
            filings,
            self.corpus,
            self.finder,
            None,
            plan.forms,
            "restated" in plan.roles,
        )
        return replace(
            ledger, anchor=max(self.periods(company, plan.periods, ledger), key=in_order)
        )

    def periods(
        self, company: CompanyMention, whens: Sequence[When], ledger: Ledger | None = None
    ) -> list[Period]:
        """In the order named, with each range spelt out; the latest year if none is named."""
        found = []
        for when in whens:
            if isinstance(when, Period):
                found.append(when)
                continue
            years = range(when.year, min(when.through or when.year, when.year + _MOST_YEARS) + 1)
            found += [resolve_period(replace(when, year=year), company.filings) for year in years]
        unique = {(in_order(period), months_of(period)): period for period in found}
        return list(unique.values()) or [(ledger or self.ledger(company)).latest()]

    def _figures(self, node: Node, outer: Scope) -> list[Figure]:
        scope = outer.at(node)
        match node:
            case Number(amount=amount, unit=unit):
                return [figures.constant(amount, "" if unit in ("days", "ratio") else unit)]
            case Group(parts=parts):
                return [figure for part in parts for figure in self._figures(part, scope)]
            case Across():
                return self._across(node, scope)
        return [
            self._figure(node, replace(scope, companies=(company,), periods=(period,)))
            for company in self._companies(node, scope)
            for period in self._periods(node, company, scope)
        ]

    def _companies(self, node: Node, scope: Scope) -> Sequence[CompanyMention]:
        """Where its parts name their own companies, the node is worked out only once."""
        inner = any(
            part.companies
            for n in self._with_definitions(node, scope)
            for part in n.walk()
            if part is not node
        )
        return scope.companies[:1] if inner else scope.companies

    def _periods(self, node: Node, company: CompanyMention, scope: Scope) -> Sequence[Period]:
        periods = self.periods(company, scope.periods)
        inner = any(
            part.periods
            for n in self._with_definitions(node, scope)
            for part in n.walk()
            if part is not node
        )
        return [max(periods, key=in_order)] if inner and not node.periods else periods

    def _with_definitions(self, node: Node, scope: Scope) -> list[Node]:
        defined = (scope.definitions.get(line.identity) for line in node.lines())
        return [node, *filter(None, defined)]

    def _figure(self, node: Node, scope: Scope) -> Figure:
        """A line or a formula, for one company and period."""
        match node:
            case Defined(parts=(Line() as name, formula)):
                return self._defined(name, formula, scope)
            case Line() if node.identity in scope.definitions:
                return self._defined(node, scope.definitions[node.identity], scope)
            case Line():
                return self._line(node, scope)
        assert isinstance(node, Arithmetic)
        left, right = (self._operand(part, scope) for part in node.parts)
        if node.operator == "%" and left.unit == "percent" and _uses(left, right):
            return left  # "gross margin as a percentage of sales"
        if node.operator == "/" and left.unit == "usd" and right.unit in ("ratio", "percent"):
            left = left if isinstance(node.parts[1], Number) else left.doubted(_OVER_A_RATE)
        if node.operator != "%":
            return combine(node.operator, left, right)
        share = figures.as_percent(combine("/", left, right))
        return replace(share, label=f"{_name(left)} as a percentage of {_name(right)}")

    def _operand(self, node: Node, scope: Scope) -> Figure:
        found = self._figures(node, replace(scope, single=True))
        if len(found) > 1 and not isinstance(node, Group):
            raise NoFigureError("not_understood", "One term of the formula names several periods.")
        return self._operations.total(found)

    def _defined(self, name: Line, formula: Node, scope: Scope) -> Figure:
        others = {key: node for key, node in scope.definitions.items() if key != name.identity}
        figure = self._operand(formula, replace(scope, definitions=others))
        if name.measure and any(line.identity == name.identity for line in formula.lines()):
            figure = _doubt_if_circular(figure, name)
        left_in = (f"excluding {o.text}" for o in name.excluded if _may_hold(figure, o))
        figure = replace(figure, unexplained=(*figure.unexplained, *left_in))
        wanted = name.measure.unit if name.measure else ""
        if figure.unit == "ratio" and wanted == "days":
            figure = replace(figure, unit="days")
        if figure.unit == "ratio" and wanted == "percent" and self.plan.style.decimals is None:
            figure = figures.as_percent(figure)
        if figure.label or not figure.parts:
            figure = figures.derived("{}", (figure,), figure.unit, figure.binding)
        label = name.measure.name if name.measure and not name.words else name.text
        lower = bool(name.measure and name.measure.better == "lower")
        period = scope.periods[0] if isinstance(scope.periods[0], Period) else figure.period
        return replace(
            figure,
            label=label,
            period=period,
            convention="as defined in the question",
            lower_is_better=lower,
        )

    def _line(self, line: Line, scope: Scope) -> Figure:
        (company,), (period,) = scope.companies, scope.periods
        assert isinstance(period, Period)
        lookup = Lookup(self.measures(company, scope), self.plan)
        if "trailing" in self.plan.roles and period.quarter != 4:
            return _trailing(lookup, line, period)
        figure = lookup.figure(line, period)
        if "opening" in line.roles and not line.words:
            return lookup.figure(line, opening(period) if figure.instant else year_before(period))
        return figure

    def measures(self, company: CompanyMention, scope: Scope) -> Measures:
        def defined(key: str, period: Period) -> Figure:
            name = Line(measure=self.catalogue.measure(key))
            return self._figure(name, replace(scope, periods=(period,)))

        known = self.catalogue.concepts.keys() | self.catalogue.formulas.keys()
        overrides = {
            key[0]: partial(defined, key[0])
            for key in scope.definitions
            if len(key) == 1 and key[0] in known
        }
        used = (line.measure for line in self.plan.using if isinstance(line.measure, Concept))
        substitutes = {concept.instead_of: concept for concept in used if concept.instead_of}
        return Measures(
            self.catalogue, self.ledger(company), overrides, substitutes, self.plan.basis
        )

    def _across(self, node: Across, scope: Scope) -> list[Figure]:
        (part,), operation = node.parts, node.operation
        if operation in ("margin", "share"):
            return self._figures(self._over_whole(node), scope)
        listed = isinstance(part, Group) and operation not in OVER_TIME
        several = len(self.periods(scope.companies[0], scope.periods)) > 1 or node.years
        if operation in ("excess", "shortfall") and len(scope.companies) > 1:
            several = False
        if operation in OVER_TIME or (not listed and several):
            return [f for company in scope.companies for f in self._over_time(node, company, scope)]
        if listed and len(scope.companies) > 1 and not any(p.companies for p in part.parts):
            return [
                f
                for c in scope.companies
                for f in self._across(node, replace(scope, companies=(c,)))
            ]
        found = self._figures(part, scope)
        if operation in ("total", "average") and not listed and self.plan.roles & COMPARING:
            return found  # "who spent more in total" does not add the companies up
        if len(found) > 1:
            return [self._operations.apply(operation, found)]
        needs_two = operation in ("difference", "excess", "shortfall")
        if needs_two or (operation == "average" and found[0].instant):
            return self._over_time(node, scope.companies[0], scope)
        if operation == "average" and not _is_an_average(found[0]):
            return [found[0].doubted("an average was asked for, and this is one figure")]
        return found

    def _over_time(self, node: Across, company: CompanyMention, scope: Scope) -> list[Figure]:
        periods = self._span(node, self.periods(company, scope.periods))
        columns = [
            self._figures(node.parts[0], replace(scope, companies=(company,), periods=(period,)))
            for period in periods
        ]
        ledger = self.ledger(company)
        return [
            self._operations.over_time(node.operation, _checked(row, ledger, self.catalogue))
            for row in zip(*columns, strict=True)
        ]

    def _span(self, node: Across, periods: list[Period]) -> list[Period]:
        """The periods that an operation runs over, with those that the wording only implies."""
        last, operation = max(periods, key=in_order), node.operation
        if len(periods) == 1 and operation in ("average", "total") and node.years:
            return [
                year_before(last, back) for back in reversed(range(min(node.years, _MOST_YEARS)))
            ]
        if len(periods) == 1:
            if "quarter_on_quarter" in self.plan.roles:
                earlier = quarter_before(last)
            else:
                earlier = (
                    opening(last) if operation == "average" else year_before(last, node.years or 1)
                )
            return [earlier, last] if operation in ("average", *OVER_TIME) else [last, earlier]
        inner = node.parts[0]
        if operation == "average" and isinstance(inner, Across) and inner.operation in OVER_TIME:
            return periods if node.years == len(periods) else years_between(periods)[1:]
        if operation in ("average", "total"):
            spans = node.years and len(years_between(periods)) == node.years
            return years_between(periods) if spans else periods
        return [periods[0], periods[-1]]

    def _over_whole(self, node: Across) -> Node:
        """ "R&D margin" is over revenue, and "the share of Europe's sales" over all sales."""
        (part,) = node.parts
        lines = part.lines()
        if node.operation == "margin":
            if all(line.measure and line.measure.unit == "percent" for line in lines):
                return part
            named = isinstance(part, Line) and part.measure and part.words
            whole = Line(
                text="revenue", measure=self.catalogue.measure("Revenues"), named=("revenue",)
            )
            whole = (
                replace(whole, words=lines[0].words, text=f"{' '.join(lines[0].words)} revenue")
                if named
                else whole
            )
        elif lines and lines[-1].measure and lines[-1].words:
            whole = Line(
                text=lines[-1].measure.name, measure=lines[-1].measure, named=lines[-1].named
            )
        else:
            raise NoFigureError(
                "not_understood", "The question does not say what it is a share of."
            )
        return Arithmetic(operator="%", parts=(part, whole))

    @property
    def _operations(self) -> Operations:
        return Operations(self.catalogue, self.plan.style.unit, self.plan.roles)


def _name(figure: Figure) -> str:
    return figure.written(lambda part: part.label or None)


def _uses(figure: Figure, line: Figure) -> bool:
    return bool(line.reading) and any(part.reading == line.reading for part in figure.walk())


def _doubt_if_circular(figure: Figure, name: Line) -> Figure:
    """A printed line may be adjusted under its own name. A formula that uses itself was misread."""
    if isinstance(name.measure, Concept):
        return figure
    return figure.doubted(f"the definition of {name.text} was read as using itself")


def _may_hold(figure: Figure, line: Line) -> bool:
    """Whether a line that the asker leaves out could be inside one of their formula's terms."""
    labels = [p.reading.fact.cell.label.lower() for p in figure.walk() if p.reading]
    printed = stems_of(phrase_key(" ".join(labels)))
    return not figure.instant or bool(printed & stems_of((*line.words, *line.named, "total")))


def _is_an_average(figure: Figure) -> bool:
    """Whether it is a quotient, or printed as an average, as a count of shares often is."""
    if figure.unit != "usd":
        return True
    if figure.reading is None:
        return any("/" in part.template for part in figure.walk())
    fact = figure.reading.fact
    around = (fact.cell.label, fact.cell.heading, *fact.cell.parents, fact.table.title)
    return "average" in " ".join(around).lower()


def years_between(periods: Sequence[Period]) -> list[Period]:
    first, last = min(periods, key=in_order), max(periods, key=in_order)
    years = min(last.fiscal_year - first.fiscal_year, _MOST_YEARS)
    return [year_before(last, back) for back in range(years, -1, -1)]


def _trailing(lookup: Lookup, line: Line, period: Period) -> Figure:
    """The last twelve months: last year, plus this year to date, less last year to date."""
    to_date = replace(period, months=3 * period.quarter)
    now = lookup.figure(line, to_date)
    if now.instant:
        return now
    if now.unit in ("percent", "ratio", "days"):
        raise NoFigureError("not_understood", f"Define trailing {now.label} by its lines.")
    year, before = (lookup.figure(line, p) for p in (opening(to_date), year_before(to_date)))
    figure = combine("-", combine("+", year, now), before)
    return replace(
        figure, label=f"trailing twelve-month {now.label}", period=replace(period, months=None)
    )


def _checked(row: Sequence[Figure], ledger: Ledger, catalogue: Catalogue) -> list[Figure]:
    """Disclose a restatement of any figure in a series that no one filing prints."""
    if len({figure.reading.fact.sha256 for figure in row if figure.reading}) < 2:
        return list(row)
    concepts = [catalogue.concepts.get(f.reading.concept or "") if f.reading else None for f in row]
    return [ledger.with_restatement(f, c) if c else f for f, c in zip(row, concepts, strict=True)]
