"""A measure of the catalogue, worked out over any source of its lines."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from lazarus.analyst.choosing.periods import DAYS_IN, months_of, year_before
from lazarus.analyst.solving import figures
from lazarus.analyst.solving.figures import Figure, NoFigureError, combine, constant
from lazarus.finance.calculator import SYMBOLS, parse
from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import DAYS, Formula, names_in
from lazarus.finance.periods import Period
from lazarus.question.subject import Line


def _not_printed(concept: Concept, period: Period) -> Figure:
    raise NoFigureError("not_disclosed", f"no {concept.name} on the statements")


@dataclass(frozen=True)
class Evaluator:
    catalogue: Catalogue
    #: A concept as it is printed for a period, or None.
    read: Callable[[Concept, Period], Figure | None]
    #: Whether a statement is there for a period, so that a line absent from it is nil.
    prints: Callable[[str | None, Period], bool]
    #: Looks further for a concept that `read` and its identities do not give, or says why not.
    search: Callable[[Concept, Period], Figure] = _not_printed
    #: The asker's own formulas by key, which win over the catalogue's.
    overrides: Mapping[str, Callable[[Period], Figure]] = field(default_factory=dict)
    #: Concepts to read in place of others, by the key of the one replaced.
    substitutes: Mapping[str, Concept] = field(default_factory=dict)
    #: "closing" turns every average balance into the closing one.
    balances: str = ""
    #: The concepts being worked out from others, which therefore cannot be among those.
    pending: frozenset[str] = frozenset()

    def figure(self, measure: Measure, period: Period) -> Figure:
        """Raises `NoFigureError`, naming the line that is missing."""
        if measure.key in self.overrides:
            return self.overrides[measure.key](period)
        if isinstance(measure, Formula):
            return self.formula(measure, period)
        concept = self.substitutes.get(measure.key, measure)
        return replace(self._concept(concept, period), lower_is_better=concept.better == "lower")

    def formula(self, formula: Formula, period: Period, variant: str = "") -> Figure:
        expression = formula.variants.get(variant, formula.expression)
        figure = self._expression(expression, period)
        if formula.unit == "percent":
            figure = figures.as_percent(figure)
        if not figure.parts:  # a sum of which only one row is printed
            figure = figures.derived("{}", (figure,), figure.unit)
        if self.balances == "closing" and "average(" in expression:
            variant = "on closing balances"
        if formula.unit != "days" and months_of(period) < 12 and _mixes_flow_and_balance(figure):
            figure = figure.noted("It is for that part of the year alone, and is not annualised.")
        return replace(
            figure,
            unit=formula.unit if formula.unit in ("days", "ratio") else figure.unit,
            label=formula.name,
            period=period,
            convention=variant or formula.convention,
            lower_is_better=formula.better == "lower",
        )

    def _concept(self, concept: Concept, period: Period) -> Figure:
        found = self.read(concept, period) or self._worked_out(concept, concept.identities, period)
        if found:
            return found
        if self.pending:
            return _not_printed(concept, period)
        try:
            found = self.search(concept, period)
        except NoFigureError:
            if not (found := self._rebuilt(concept, period)):
                raise
        return found if found.is_clear else self._rebuilt(concept, period) or found

    def _rebuilt(self, concept: Concept, period: Period) -> Figure | None:
        found = self._worked_out(concept, concept.fallbacks, period)
        return found and found.doubted(f"no row gives {concept.name}, so it is rebuilt from others")

    def _worked_out(
        self, concept: Concept, expressions: tuple[str, ...], period: Period
    ) -> Figure | None:
        inner = replace(self, pending=self.pending | {concept.key})
        for expression in () if concept.key in self.pending else expressions:
            try:
                figure = inner._expression(expression, period)
            except NoFigureError:
                continue
            return replace(figure, label=concept.name, period=period) if figure.parts else figure
        return None

    def _expression(self, expression: str, period: Period) -> Figure:
        if figure := self._node(parse(expression), period):
            return figure
        raise NoFigureError("not_disclosed", "The statements have none of its lines.")

    def _node(self, node: ast.expr, period: Period) -> Figure | None:
        """None for an optional line that the filer does not have."""
        match node:
            case ast.Constant(value=number):
                return constant(Decimal(str(number)))
            case ast.Name(id=name) if name == DAYS:
                return constant(DAYS_IN[months_of(period)])
            case ast.Name(id=name):
                return self.figure(self.catalogue.measure(name), period)
            case ast.UnaryOp(operand=operand):
                return _apply("-", None, self._node(operand, period))
            case ast.BinOp(left=left, op=op, right=right):
                sides = self._node(left, period), self._node(right, period)
                return _apply(SYMBOLS[type(op)], *sides)
            case ast.Call(func=ast.Name(id="optional"), args=[only]):
                return self._optional(ast.unparse(only), period)
            case ast.Call(func=ast.Name(id=function), args=[only]):
                return self._call(function, ast.unparse(only), period)
        raise AssertionError(ast.dump(node))

    def _optional(self, expression: str, period: Period) -> Figure | None:
        """A line may be absent from a statement, but the statement itself must be there."""
        try:
            return replace(self, pending=self.pending | {""})._expression(expression, period)
        except NoFigureError:
            named = (self.catalogue.measure(name) for name in names_in(expression))
            lines = (concept for measure in named for concept in self.catalogue.expand(measure))
            absent = [c for c in lines if c.statement and not self.prints(c.statement, period)]
            return self.search(absent[0], period) if absent else None

    def _call(self, function: str, expression: str, period: Period) -> Figure:
        if function == "prior":
            return self._expression(expression, year_before(period))
        now = self._expression(expression, period)
        if function == "abs":
            return figures.magnitude(now)
        if function == "average" and self.balances == "closing":
            return now
        is_balance = now.instant and function != "growth"
        before = self._expression(expression, period.opening if is_balance else year_before(period))
        if function == "average":
            return replace(figures.average([before, now]), label=f"average {now.label}")
        if function == "change":
            return replace(combine("-", now, before), label=f"change in {now.label}")
        return figures.growth(before, now)


def margin_of(line: Line, catalogue: Catalogue) -> Measure | None:
    """The profit, if the line is one profit over revenue."""
    expression = line.measure.expression if isinstance(line.measure, Formula) else ""
    profit, _, base = expression.partition(" / ")
    return catalogue.measure(profit) if base == "Revenues" and profit.isidentifier() else None


def _apply(operator: str, left: Figure | None, right: Figure | None) -> Figure | None:
    if left and right:
        return combine(operator, left, right)
    if (operator in "+-" and not right) or (operator == "+" and right):
        return left or right
    return combine(operator, left or constant(0), right or constant(0))


def _mixes_flow_and_balance(figure: Figure) -> bool:
    return len({part.instant for part in figure.walk() if part.reading}) == 2
