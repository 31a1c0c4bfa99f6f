"""A model's expression over ids, as a figure with its unit and its working."""

import ast
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from lazarus.agents.briefing.sheet import EvidenceSheet
from lazarus.analyst.choosing.rows import row_name
from lazarus.analyst.solution import Reading
from lazarus.analyst.solving import figures
from lazarus.analyst.solving.figures import Figure, NoFigureError
from lazarus.errors import InputError
from lazarus.finance.calculator import SYMBOLS, parse
from lazarus.finance.quantities import currency_of, find_quantities
from lazarus.finance.scales import SCALES
from lazarus.store.view import CorpusView

#: "amount" is money, in whatever currency the facts are in.
ResultUnit = Literal[
    "amount", "per_share", "count", "percent", "points", "basis_points", "ratio", "days"
]
_CHANGES_OF_UNIT = frozenset({100, 10_000, *SCALES.values()})
_DEEPEST = 40


@dataclass
class Worksheet:
    sheet: EvidenceSheet
    corpus: CorpusView
    question: str
    #: The results so far, by id, which later expressions may use.
    results: dict[str, Figure] = field(default_factory=dict)

    def figure(self, expression: str) -> Figure:
        """Raises `InputError`, with a reason that the model can act on."""
        try:
            return self._node(parse(expression), 0)
        except NoFigureError as error:
            raise InputError(str(error)) from None

    def _node(self, node: ast.expr, depth: int) -> Figure:
        def inner(child: ast.expr) -> Figure:
            return self._node(child, depth + 1)

        match node if depth < _DEEPEST else None:
            case ast.Constant(value=int() | float() as number) if abs(number) < 10**15:
                return figures.constant(Decimal(str(number + 0)))
            case ast.Name(id=name):
                return self.results.get(name) or self._printed(name)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return figures.derived("(-({}))", (negated := inner(operand),), negated.unit)
            case ast.BinOp(left=left, op=ast.Mult() | ast.Div(), right=by) if self._converts(by):
                return inner(left)
            case ast.BinOp(left=by, op=ast.Mult(), right=right) if self._converts(by):
                return inner(right)
            case ast.BinOp(left=left, op=ast.Pow(), right=right):
                return figures.derived("(({}) ^ ({}))", (inner(left), inner(right)), "ratio")
            case ast.BinOp(left=left, op=op, right=right) if type(op) in SYMBOLS:
                return figures.combine(SYMBOLS[type(op)], inner(left), inner(right))
            case ast.Call(func=ast.Name(id=function), args=[_, *_] as args, keywords=[]):
                return _call(function, [inner(argument) for argument in args])
        raise InputError("An expression may use only ids, numbers, + - * / ^, abs, avg and sum.")

    def _converts(self, node: ast.expr) -> bool:
        """Whether it is a factor such as 100 or 1000000. Units are changed here, and only once."""
        number = node.value if isinstance(node, ast.Constant) else None
        given = {float(abs(quantity.amount)) for quantity in find_quantities(self.question)}
        return number in _CHANGES_OF_UNIT and number not in given

    def _printed(self, name: str) -> Figure:
        if name not in self.sheet.entries:
            raise InputError(f"It uses {name}, which it was not given.")
        self.sheet.used[name] = None
        entry = self.sheet.entries[name]
        fact, company = entry.fact, self.corpus.filing(entry.fact.sha256).company or ""
        return figures.printed(
            Reading(fact, row_name(fact), None, company, fact.cell.period, entry.amount)
        )


def in_unit(figure: Figure, unit: ResultUnit) -> Figure:
    """A quotient of 0.9 becomes 90 percent. A printed figure takes the unit that is named."""
    currency = currency_of(figure.unit)
    if unit in ("amount", "per_share"):
        per_share = currency and unit == "per_share"
        return replace(figure, unit=f"{currency}_per_share") if per_share else figure
    if currency and unit != "count" and (figure.parts or abs(figure.amount) >= SCALES["thousand"]):
        raise InputError(f"Its expression comes to an amount of money, and not to {unit}.")
    if unit in ("percent", "points", "basis_points"):
        is_quotient = figure.unit == "ratio" and figure.parts
        return figures.as_percent(figure) if is_quotient else replace(figure, unit="percent")
    return replace(figures.as_ratio(figure), unit=unit)


def _call(function: str, arguments: list[Figure]) -> Figure:
    if function == "abs" and len(arguments) == 1:
        return figures.magnitude(arguments[0])
    if function in ("avg", "sum"):
        return figures.average(arguments) if function == "avg" else figures.total(arguments)
    raise InputError(f"An expression may call abs, avg and sum, but not {function}.")
