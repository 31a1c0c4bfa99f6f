"""Terminals to a tree of plan nodes, by the grammar in grammar.lark."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import lark
from lark.lexer import Lexer

from lazarus.analyst.plan import OVER_TIME, Across, Arithmetic, Defined, Group, Line, Node, Number


class Terminal(NamedTuple):
    kind: str
    #: A node for LINE and NUMBER, an `Across` with no part for BEFORE and AFTER, or an operator.
    value: Any = None


def parse(terminals: Sequence[Terminal]) -> Node | None:
    """None if the terminals are no sentence of the grammar."""
    try:
        node: Any = _parser().parse(terminals)
    except lark.UnexpectedInput:
        return None
    return node if isinstance(node, Node) else None


def applied(operation: Across, node: Node) -> Node:
    """An operation on a node, whose periods and companies become the operation's."""
    if isinstance(node, Across):
        kinds = {operation.operation, node.operation}
        if kinds <= OVER_TIME or len(kinds) == 1:  # "growth rate of the increase"
            strongest = max(operation.operation, node.operation, key=_RANKS.find)
            operation = replace(operation, operation=strongest, years=operation.years or node.years)
            return replace(operation, parts=node.parts, **_scope(operation, node))
        if "total" in kinds and kinds & OVER_TIME:  # "grew in total"
            kept = node if operation.operation == "total" else operation
            return replace(kept, parts=node.parts, **_scope(operation, node))
    if isinstance(node, Group) and any(_is(part, operation.operation) for part in node.parts[1:]):
        first, *rest = _lowered(node).parts  # "average A and average B"
        return _joined(Group(parts=(applied(operation, first), *rest)))
    bare = replace(node, periods=(), companies=())
    return replace(operation, parts=(bare,), **_scope(operation, node))


_RANKS = "change growth cagr"


def _scope(outer: Node, inner: Node) -> dict[str, Any]:
    periods = sorted({*outer.periods, *inner.periods}, key=lambda period: period.span)
    companies = {company.name: company for company in (*outer.companies, *inner.companies)}
    return {"periods": tuple(periods), "companies": tuple(companies.values())}


def _is(node: Node, operation: str) -> bool:
    return isinstance(node, Across) and node.operation == operation


def _joined(node: Node) -> Node:
    """Periods or companies that only one part names are those of all the parts."""
    for field in ("periods", "companies"):
        naming = [part for part in node.parts if getattr(part, field)]
        kept_inside = field == "periods" and isinstance(node, Arithmetic)
        if len(naming) == 1 and not (kept_inside and _spans_time(naming[0], node)):
            parts = tuple(replace(part, **{field: ()}) for part in node.parts)
            node = replace(node, parts=parts, **{field: getattr(naming[0], field)})
    return node


def _spans_time(part: Node, node: Node) -> bool:
    """Whether the part needs its periods for itself, as "average assets of 2021 and 2022" does."""
    return isinstance(part, Across) and part.operation != "margin" and part in node.parts


def _lowered(node: Node) -> Node:
    """The reverse of `_joined`."""
    parts = tuple(
        replace(p, periods=p.periods or node.periods, companies=p.companies or node.companies)
        for p in node.parts
    )
    return replace(node, parts=parts, periods=(), companies=())


def _neighbours(nodes: Sequence[Node]) -> tuple[Node, ...]:
    """Fill each elided line from its neighbour, and let the others know theirs."""
    lines = [line for node in nodes for line in node.lines() if line.text]
    return tuple(_beside(node, lines) if isinstance(node, Line) else node for node in nodes)


def _beside(line: Line, lines: Sequence[Line]) -> Line:
    others = [other for other in lines if other is not line]
    if not line.text and others:
        return replace(others[0], periods=line.periods, companies=line.companies)
    if line.measure is None:
        return replace(line, beside=next((o for o in reversed(others) if o.measure), None))
    narrower = [
        o for o in lines[: lines.index(line)] if o.words and o.measure not in (None, line.measure)
    ]
    whole = {"total", "consolidated", "overall", "company"} & {*line.hints, *line.named}
    return replace(line, beside=narrower[0]) if narrower and not line.words and not whole else line


def _arithmetic(operator: str, left: Node, right: Node) -> Node:
    return _joined(Arithmetic(operator=operator, parts=_neighbours([left, right])))


def _is_amount(node: Node) -> bool:
    """Whether it is money, which cannot be added to a ratio."""
    match node:
        case Line(measure=measure):
            return measure is None or measure.unit == "usd"
        case Arithmetic(operator="/" | "%", parts=(left, right)):
            return _is_amount(left) and not _is_amount(right)
        case Arithmetic(operator="*", parts=parts):
            return any(map(_is_amount, parts))
        case Across(operation="growth" | "cagr" | "margin" | "ratio" | "share"):
            return False
    return bool(node.parts) and _is_amount(node.parts[-1])


def _grouped(operands: Sequence[Node], operators: Sequence[str], loosest: str) -> Node:
    """Split at the last of the loosest operators, so that equals run from left to right."""
    if not operators:
        return operands[0]
    at = max((i for i, op in enumerate(operators) if op in loosest), default=len(operators) - 1)
    left = _grouped(operands[: at + 1], operators[:at], loosest)
    return _arithmetic(
        operators[at], left, _grouped(operands[at + 1 :], operators[at + 1 :], loosest)
    )


def _adds_like_to_like(node: Node) -> bool:
    sums = (n for n in node.walk() if isinstance(n, Arithmetic) and n.operator in "+-")
    return all(_is_amount(n.parts[0]) == _is_amount(n.parts[1]) for n in sums)


@lark.v_args(inline=True)
class _Builder(lark.Transformer[lark.Token, Node]):
    def __default_token__(self, token: lark.Token) -> Any:
        return token.value

    def start(self, *items: Any) -> Node:
        first, *rest = items[::2]
        if not rest:
            return first  # type: ignore[no-any-return]
        if isinstance(first, Across) and first.operation in ("difference", "ratio"):
            return applied(
                replace(first, periods=(), companies=()),
                self.group(*_lowered(first).parts, None, *items[2:]),
            )
        return self.group(*items)

    def steps(self, node: Node, *rest: Any) -> Node:
        for operator, operand in zip(rest[::2], rest[1::2], strict=True):
            node = _arithmetic(operator, node, operand)
        return node

    def chain(self, *items: Any) -> Node:
        usual = _grouped(items[::2], items[1::2], "+-")
        if _adds_like_to_like(usual):
            return usual
        spoken = _grouped(items[::2], items[1::2], "*/")
        return spoken if _adds_like_to_like(spoken) else usual

    def before(self, operation: Across, node: Node) -> Node:
        return applied(operation, node)

    def after(self, node: Node, *operations: Across) -> Node:
        for operation in operations:
            node = applied(operation, node)
        return node

    def part_of_whole(self, part: Node, _: None, whole: Node) -> Node:
        return _arithmetic("%", part, whole)

    def share_part_first(self, _: None, part: Node, __: None, whole: Node) -> Node:
        return _arithmetic("%", part, whole)

    def share_whole_first(self, _: None, whole: Node, __: None, part: Node) -> Node:
        return _arithmetic("%", part, whole)

    def share_of_total(self, _: None, part: Node) -> Node:
        return applied(Across(operation="share"), part)

    def quotient(self, top: Node, _: None, bottom: Node) -> Node:
        return _arithmetic("/", top, bottom)

    def inverse_quotient(self, bottom: Node, _: None, top: Node) -> Node:
        return _arithmetic("/", top, bottom)

    def taken_from(self, _: None, taken: Node, __: None, whole: Node) -> Node:
        return _arithmetic("-", whole, taken)

    def group(self, *items: Any) -> Node:
        nodes: Sequence[Node] = items[::2]
        return nodes[0] if len(nodes) == 1 else _joined(Group(parts=_neighbours(nodes)))

    def bracketed(self, _: None, node: Node, __: None) -> Node:
        return node

    def defined(self, name: Line | Number, _: None, node: Node, __: None) -> Node:
        bare = replace(name, periods=(), companies=())
        return Defined(parts=(bare, node), periods=name.periods, companies=name.companies)


class _Terminals(Lexer):
    """Hands the parser terminals that are already made."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, terminals: Sequence[Terminal]) -> Iterator[lark.Token]:  # type: ignore[override]
        for kind, value in terminals:
            token = lark.Token(kind, "")
            token.value = value
            yield token


class _Parser:
    def __init__(self) -> None:
        grammar = (files(__package__) / "grammar.lark").read_text(encoding="utf-8")
        self._lark = lark.Lark(grammar, parser="lalr", lexer=_Terminals)

    def parse(self, terminals: Sequence[Terminal]) -> Node:
        return _Builder().transform(self._lark.parse(terminals))


_parser = cache(_Parser)
