"""A measure of the catalogue, worked out over any source of statement lines."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal

from lazarus.analyst import figures
from lazarus.analyst.choosing.measures import opening, year_before
from lazarus.analyst.choosing.statements import months_of
from lazarus.analyst.figures import Figure, NoFigureError, combine, constant
from lazarus.finance.calculator import parse
from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import DAYS, names_in
from lazarus.finance.periods import Period

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


@dataclass(frozen=True)
class Evaluator:
    catalogue: Catalogue
    #: A concept as it is printed for a period, or None.
    read: Callable[[Concept, Period], Figure | None]
    #: Whether a statement is there for a period, so that a line absent from it is nil.
    prints: Callable[[str | None, Period], bool]
    #: The concepts being worked out from others, which therefore cannot be among those.
    pending: frozenset[str] = frozenset()

    def figure(self, measure: Measure, period: Period) -> Figure:
        """Raises `NoFigureError`, naming the line that is missing."""
        if isinstance(measure, Concept):
            return self._concept(measure, period)
        figure = self._expression(measure.expression, period)
        figure = figures.as_percent(figure) if measure.unit == "percent" else figure
        unit = measure.unit if measure.unit in ("days", "ratio") else figure.unit
        return replace(figure, unit=unit, label=measure.name) if figure.parts else figure

    def _concept(self, concept: Concept, period: Period) -> Figure:
        if found := self.read(concept, period):
            return found
        inner = replace(self, pending=self.pending | {concept.key})
        for expression in () if concept.key in self.pending else concept.fallbacks:
            try:
                return inner._expression(expression, period)
            except NoFigureError:
                continue
        raise NoFigureError("not_disclosed", f"no {concept.name} on the statements")

    def _expression(self, expression: str, period: Period) -> Figure:
        if figure := self._node(parse(expression), period):
            return figure
        raise NoFigureError("not_disclosed", "none of its lines on the statements")

    def _node(self, node: ast.expr, period: Period) -> Figure | None:
        """None for an optional line that the filer does not have."""
        match node:
            case ast.Constant(value=number):
                return constant(Decimal(str(number)))
            case ast.Name(id=name) if name == DAYS:
                return constant(365 * months_of(period) // 12)
            case ast.Name(id=name):
                return self.figure(self.catalogue.measure(name), period)
            case ast.UnaryOp(operand=operand):
                return _apply("-", None, self._node(operand, period))
            case ast.BinOp(left=left, op=op, right=right):
                sides = self._node(left, period), self._node(right, period)
                return _apply(_OPERATORS[type(op)], *sides)
            case ast.Call(func=ast.Name(id=function), args=[only]):
                return self._call(function, ast.unparse(only), period)
        raise AssertionError(ast.dump(node))

    def _call(self, function: str, expression: str, period: Period) -> Figure | None:
        if function == "prior":
            return self._expression(expression, year_before(period))
        try:
            now = self._expression(expression, period)
        except NoFigureError:
            named = (self.catalogue.measure(name) for name in names_in(expression))
            lines = (concept for measure in named for concept in self.catalogue.expand(measure))
            if function == "optional" and all(self.prints(c.statement, period) for c in lines):
                return None
            raise
        if function in ("optional", "abs"):
            return figures.magnitude(now) if function == "abs" else now
        earlier = opening(period) if now.instant and function != "growth" else year_before(period)
        before = self._expression(expression, earlier)
        if function == "average":
            return figures.average([before, now])
        return combine("-", now, before) if function == "change" else figures.growth(before, now)


def _apply(operator: str, left: Figure | None, right: Figure | None) -> Figure | None:
    if left and right:
        return combine(operator, left, right)
    if (operator in "+-" and not right) or (operator == "+" and right):
        return left or right
    return combine(operator, left or constant(0), right or constant(0))
