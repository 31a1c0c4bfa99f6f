"""The figure for a concept or a standard formula, in one company and period."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from lazarus.analyst import figures
from lazarus.analyst.choosing.cells import Query
from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.statements import months_of
from lazarus.analyst.choosing.totals import with_both_terms
from lazarus.analyst.figures import Figure, NoFigureError, combine, constant
from lazarus.finance.calculator import parse
from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import DAYS, Formula
from lazarus.finance.periods import Period
from lazarus.text.words import Key

_OPERATORS: Mapping[type[ast.operator], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
}
_DAYS_IN = {3: 91, 6: 182, 9: 273, 12: 365}


def year_before(period: Period, years: int = 1) -> Period:
    return replace(period, fiscal_year=period.fiscal_year - years, end=None)


def quarter_before(period: Period) -> Period:
    year, quarter = divmod(4 * period.fiscal_year + period.quarter - 2, 4)
    return Period(year, None, 3, quarter + 1)


def opening(period: Period) -> Period:
    """The period whose closing balances this one opens with."""
    if months_of(period) == 3:
        return replace(quarter_before(period), months=None)
    return Period(period.fiscal_year - 1)


@dataclass(frozen=True)
class Measures:
    catalogue: Catalogue
    ledger: Ledger
    #: The asker's own formulas by key, which win over the catalogue's.
    overrides: Mapping[str, Callable[[Period], Figure]] = field(default_factory=dict)
    #: Concepts to read in place of others, by the key of the one replaced.
    substitutes: Mapping[str, Concept] = field(default_factory=dict)
    #: "closing" turns every average balance into the closing one.
    basis: str = ""
    #: Words, such as a segment's name, that narrow every concept.
    words: Key = ()
    hints: Key = ()
    #: The concepts being worked out from others, which therefore cannot be among those.
    pending: frozenset[str] = frozenset()

    def figure(self, measure: Measure, period: Period, *, called: str = "") -> Figure:
        if measure.key in self.overrides:
            return self.overrides[measure.key](period)
        if isinstance(measure, Formula):
            return self.formula(measure, period)
        concept = self.substitutes.get(measure.key, measure)
        found = (
            self._narrowed(concept, period)
            if self.words
            else self._concept(concept, period, called)
        )
        if found is None:
            raise self.ledger.missing(" ".join((*self.words, concept.name)), period)
        return replace(found, lower_is_better=concept.better == "lower")

    def formula(self, formula: Formula, period: Period, variant: str = "") -> Figure:
        figure = self.evaluate(formula.variants.get(variant, formula.expression), period)
        if formula.unit == "percent":
            figure = figures.as_percent(figure)
        if not figure.parts:  # a sum of which only one row is printed
            figure = figures.derived("{}", (figure,), figure.unit)
        closing = self.basis == "closing" and "average(" in formula.expression
        variant = variant or ("on closing balances" if closing else "")
        return replace(
            figure,
            unit=formula.unit if formula.unit in ("days", "ratio") else figure.unit,
            label=" ".join((*self.words, formula.name)),
            period=period,
            convention=variant or formula.convention,
            lower_is_better=formula.better == "lower",
        )

    def evaluate(self, expression: str, period: Period) -> Figure:
        figure = self._node(parse(expression), period)
        if figure is None:
            raise self.ledger.missing("any of the lines that it is made from", period)
        return figure

    def _concept(self, concept: Concept, period: Period, called: str) -> Figure | None:
        ledger = self.ledger
        if concept.statement:
            found = ledger.on_statements(concept, period, called=called)
            if found and concept.both_terms:
                return with_both_terms(found, concept, period, ledger.corpus)
            found = (
                found or self._worked_out(concept, period) or ledger.by_difference(concept, period)
            )
            if found or self.pending:
                return found
        query = Query((), concept, self.hints)
        return ledger.in_tables(query, period, concept.name, spending=False)

    def _narrowed(self, concept: Concept, period: Period) -> Figure | None:
        whole = concept.statement and self.ledger.on_statements(concept, period)
        query = Query(self.words, concept, self.hints, whole=whole.amount if whole else None)
        phrase = " ".join((*self.words, concept.name))
        found = self.ledger.in_tables(query, period, phrase, spending=False)
        if found and not found.doubts:
            return found
        worked = self._worked_out(concept, period, most=1)
        return worked if worked and not any(f.doubts for f in worked.walk()) else found

    def _worked_out(
        self, concept: Concept, period: Period, most: int | None = None
    ) -> Figure | None:
        if concept.key in self.pending:
            return None
        inner = replace(self, pending=self.pending | {concept.key})
        for expression in concept.fallbacks[:most]:
            try:
                figure = inner.evaluate(expression, period)
            except NoFigureError:
                continue
            if figure.parts:
                note = (
                    f"No row gives {concept.name}, so it is worked out from those that make it up."
                )
                return replace(figure, label=concept.name, period=period).noted(note)
            return figure
        return None

    def _node(self, node: ast.expr, period: Period) -> Figure | None:
        """None for an optional line that the filer does not have."""
        match node:
            case ast.Constant(value=number):
                return constant(Decimal(str(number)))
            case ast.Name(id=name) if name == DAYS:
                return constant(_DAYS_IN[months_of(period)])
            case ast.Name(id=name):
                return self.figure(self.catalogue.measure(name), period)
            case ast.UnaryOp(operand=operand):
                return _apply("-", None, self._node(operand, period))
            case ast.BinOp(left=left, op=op, right=right):
                return _apply(
                    _OPERATORS[type(op)], self._node(left, period), self._node(right, period)
                )
            case ast.Call(func=ast.Name(id="optional"), args=[only]):
                return self._optional(only, period)
            case ast.Call(func=ast.Name(id=function), args=[only]):
                return self._call(function, ast.unparse(only), period)
        raise AssertionError(ast.dump(node))

    def _optional(self, node: ast.expr, period: Period) -> Figure | None:
        """A line may be absent from a statement, but the statement itself must be there."""
        try:
            return replace(self, pending=self.pending | {""})._node(node, period)
        except NoFigureError:
            measure = self.catalogue.measure(node.id) if isinstance(node, ast.Name) else None
            statement = measure.statement if isinstance(measure, Concept) else None
            if self.words or (statement and not self.ledger.prints(statement, period)):
                raise
            return None

    def _call(self, function: str, expression: str, period: Period) -> Figure:
        if function == "prior":
            return self.evaluate(expression, year_before(period))
        now = self.evaluate(expression, period)
        if function == "abs":
            return figures.magnitude(now)
        if function == "average" and self.basis == "closing":
            return now
        balance = now.instant and function != "growth"
        before = self.evaluate(expression, opening(period) if balance else year_before(period))
        if function == "average":
            return replace(figures.average([before, now]), label=f"average {now.label}")
        if function == "change":
            return replace(combine("-", now, before), label=f"change in {now.label}")
        return figures.growth(before, now)


def _apply(operator: str, left: Figure | None, right: Figure | None) -> Figure | None:
    if left and right:
        return combine(operator, left, right)
    if (operator in "+-" and not right) or (operator == "+" and right):
        return left or right
    return combine(operator, left or constant(0), right or constant(0))
