"""A measure that is worked out from concepts, with the convention that it follows."""

import ast
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, ConfigDict

from lazarus.errors import InputError
from lazarus.finance.calculator import parse
from lazarus.finance.concepts import CatalogueEntry

#: `average` is of the opening and closing balance; `optional` is zero where there is no such line.
FUNCTIONS = frozenset({"average", "change", "growth", "prior", "optional", "abs"})
#: The length of the period: 365 for a year.
DAYS = "days"


class Formula(CatalogueEntry):
    unit: str = "ratio"
    #: Over the keys of concepts and formulas. A percentage is written as a plain fraction.
    expression: str
    #: In words, for the answer.
    convention: str = ""
    #: Whether all define it alike, so that the company's own print of it need not be looked for.
    standard: bool = False
    #: Other accepted conventions, from their description to their expression.
    variants: dict[str, str] = {}  # noqa: RUF012 - pydantic copies defaults


class RuleOfThumb(BaseModel):
    """One test of a rule of thumb."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    measure: str
    test: Literal["above", "below"]
    threshold: Decimal


class Assessment(CatalogueEntry):
    """A judgement such as "capital intensive", made by a stated rule of thumb."""

    rules: tuple[RuleOfThumb, ...]
    #: How many of the rules must hold.
    needs: Literal["any", "all"] = "all"


class Industry(BaseModel):
    """A kind of company whose statements lack some of the usual lines."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    #: The concepts whose presence on the statements shows it.
    prints: tuple[str, ...]
    lacks: tuple[str, ...]
    reason: str


def names_in(expression: str) -> tuple[str, ...]:
    """The concepts and formulas in an expression, or `InputError` if it is no formula."""
    return tuple(dict.fromkeys(_names(parse(expression))))


def _names(node: ast.expr) -> list[str]:
    match node:
        case ast.Name(id=name):
            return [] if name == DAYS else [name]
        case ast.Constant(value=int() | float()):
            return []
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return _names(operand)
        case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div()):
            return _names(node.left) + _names(node.right)
        case ast.Call(func=ast.Name(id=name), args=[only], keywords=[]) if name in FUNCTIONS:
            return _names(only)
    allowed = ", ".join(sorted(FUNCTIONS))
    raise InputError(f"A formula may use + - * / and {allowed}, but not {ast.unparse(node)}.")
