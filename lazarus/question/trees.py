"""Joining nodes into one tree: precedence, and what each part shares with its neighbours."""

from collections.abc import Sequence
from dataclasses import replace

from lazarus.question.subject import (
    OVER_TIME,
    Across,
    Arithmetic,
    Line,
    Node,
)

_STRENGTHS = ("change", "growth", "cagr")


def applied(operation: Across, node: Node) -> Node:
    """An operation on a node, whose periods and companies become the operation's."""
    periods = sorted({*operation.periods, *node.periods}, key=lambda period: period.span)
    companies = {company.name: company for company in (*operation.companies, *node.companies)}
    operation = replace(operation, periods=tuple(periods), companies=tuple(companies.values()))
    if isinstance(node, Across):
        kinds = {operation.operation, node.operation}
        if len(kinds) == 1 or (kinds & OVER_TIME and kinds <= OVER_TIME | {"total"}):
            # "Growth rate of the increase" and "grew in total" are one operation each.
            kept = max(kinds, key=lambda kind: kind in _STRENGTHS and _STRENGTHS.index(kind) + 1)
            years = operation.years or node.years
            return replace(
                operation, operation=kept, years=years, parts=node.parts, whole=node.whole
            )
    return replace(operation, parts=(replace(node, periods=(), companies=()),))


def sharing_scope(node: Node) -> Node:
    """Periods or companies that only one part names are those of all the parts."""
    dated = [part for part in node.parts if part.periods]
    # "Average assets of 2021 and 2022" needs its periods for itself.
    if len(dated) == 1 and not (isinstance(node, Arithmetic) and _spans_time(dated[0])):
        parts = tuple(replace(part, periods=()) for part in node.parts)
        node = replace(node, parts=parts, periods=dated[0].periods)
    owned = [part for part in node.parts if part.companies]
    if len(owned) == 1:
        parts = tuple(replace(part, companies=()) for part in node.parts)
        node = replace(node, parts=parts, companies=owned[0].companies)
    return node


def _spans_time(node: Node) -> bool:
    return isinstance(node, Across) and node.operation not in ("margin", "total")


def side_by_side(nodes: Sequence[Node]) -> tuple[Node, ...]:
    """Fill each elided line from its neighbour, and let the others know theirs."""
    lines = [line for node in nodes for line in node.lines() if line.identity]
    return tuple(_with_neighbour(node, lines) for node in nodes)


def _with_neighbour(node: Node, lines: Sequence[Line]) -> Node:
    if isinstance(node, Across) and node.operation == "total":
        return replace(node, parts=(_with_neighbour(node.parts[0], lines),))
    others = [other for other in lines if other is not node]
    if not isinstance(node, Line) or not others:
        return node
    if not node.identity:
        return replace(others[0], periods=node.periods, companies=node.companies, due=node.due)
    if node.measure is None:
        return replace(node, beside=next((o for o in reversed(others) if o.measure), None))
    earlier = lines[: lines.index(node)] if node in lines else []
    narrower = [o for o in earlier if o.narrowing and o.measure not in (None, node.measure)]
    is_whole = node.narrowing or node.says("total", "consolidated", "overall", "company")
    return replace(node, beside=narrower[0]) if narrower and not is_whole else node


def by_precedence(operands: Sequence[Node], signs: Sequence[str], loosest: str) -> Node:
    """Split at the last of the loosest operators, so that equals run from left to right."""
    if not signs:
        return operands[0]
    at = max((at for at, sign in enumerate(signs) if sign in loosest), default=len(signs) - 1)
    left = by_precedence(operands[: at + 1], signs[:at], loosest)
    right = by_precedence(operands[at + 1 :], signs[at + 1 :], loosest)
    return sharing_scope(Arithmetic(operator=signs[at], parts=(left, right)))


def adds_alike(node: Node) -> bool:
    sums = (n for n in node.walk() if isinstance(n, Arithmetic) and n.operator in "+-")
    return all(_is_amount(n.parts[0]) == _is_amount(n.parts[1]) for n in sums)


def _is_amount(node: Node) -> bool:
    """Whether it is money, which cannot be added to a ratio."""
    match node:
        case Line(measure=measure):
            return measure is None or measure.unit == "usd"
        case Arithmetic(operator="/" | "%", parts=(left, right)):
            is_count = isinstance(right, Line) and right.measure and right.measure.unit == "count"
            return _is_amount(left) and not (_is_amount(right) or is_count)
        case Arithmetic(operator="*", parts=parts):
            return any(map(_is_amount, parts))
        case Across(operation="growth" | "cagr" | "margin" | "ratio" | "share"):
            return False
    return bool(node.parts) and _is_amount(node.parts[-1])
