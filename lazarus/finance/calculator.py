"""Arithmetic in Decimal over named operands. An expression is parsed, and never executed."""

import ast
import operator
from collections.abc import Callable, Mapping, Sequence
from decimal import Context, Decimal, DecimalException, localcontext

from lazarus.errors import InputError, LimitError

MAX_EXPRESSION_LENGTH = 2000
_MAX_DEPTH = 200
#: The narrow exponent range turns a tower of powers into an error at once.
_CONTEXT = Context(prec=34, Emax=60, Emin=-60)
_SYMBOLS = str.maketrans({"×": "*", "÷": "/", "−": "-", "^": "**", "\n": " "})

_OPERATORS: Mapping[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_AGGREGATES: Mapping[str, Callable[[Sequence[Decimal]], Decimal]] = {
    "avg": lambda values: sum(values, Decimal(0)) / len(values),
    "sum": lambda values: sum(values, Decimal(0)),
    "min": min,
    "max": max,
}


def evaluate(expression: str, operands: Mapping[str, Decimal]) -> Decimal:
    """The value of an expression of `+ - * / ^`, `abs`, `avg`, `min`, `max` and `sum`.

    Raises `InputError` for anything else, an unknown name, or a result that is undefined.
    """
    tree = parse(expression)
    try:
        with localcontext(_CONTEXT):
            result = _value(tree, operands, 0)
    except ZeroDivisionError:
        raise InputError(f"{expression} divides by zero.") from None
    except DecimalException:
        raise InputError(f"{expression} has no defined value.") from None
    if not result.is_finite():
        raise InputError(f"{expression} has no defined value.")
    return result


SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def parse(expression: str) -> ast.expr:
    """The syntax tree of an expression, or `InputError`."""
    if len(expression) > MAX_EXPRESSION_LENGTH:
        raise LimitError(f"A calculation may be {MAX_EXPRESSION_LENGTH} characters at most.")
    try:
        return ast.parse(expression.translate(_SYMBOLS).strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"{expression!r} is not an arithmetic expression.") from None


def _value(node: ast.expr, operands: Mapping[str, Decimal], depth: int) -> Decimal:
    def inner(child: ast.expr) -> Decimal:
        return _value(child, operands, depth + 1)

    if depth > _MAX_DEPTH:
        raise LimitError(f"A calculation may nest {_MAX_DEPTH} operations at most.")
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            return Decimal(str(number))
        case ast.Name(id=name) if name in operands:
            return operands[name]
        case ast.Name(id=name):
            raise InputError(f"The calculation uses {name}, which is not one of its operands.")
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return -inner(operand) if isinstance(sign, ast.USub) else inner(operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](inner(left), inner(right))
        case ast.Call(func=ast.Name(id="abs"), args=[only], keywords=[]):
            return abs(inner(only))
        case ast.Call(func=ast.Name(id=name), args=[_, *_], keywords=[]) if name in _AGGREGATES:
            return _AGGREGATES[name]([inner(argument) for argument in node.args])
    raise InputError("A calculation may use only numbers, + - * / ^, abs, avg, min, max and sum.")
