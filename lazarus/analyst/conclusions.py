"""The sentence that an answer leads with: a figure, a winner, a direction, a yes or a no."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from lazarus.analyst.figures import Figure, NoFigureError
from lazarus.analyst.names import possessive, short_name
from lazarus.analyst.operations import listed, name_of
from lazarus.analyst.plan import COMPARING, Plan, Style
from lazarus.analyst.solution import Conclusion, Direction
from lazarus.finance.formulas import Assessment
from lazarus.finance.quantities import format_quantity

_MOVED = {"up": "rose", "down": "fell", "flat": "was unchanged"}
#: How far a rate may move in a year, in points, and still be called steady.
_STEADY = Decimal(2)


@dataclass(frozen=True)
class Lead:
    text: str
    #: Each thing asked for. The first is the answer's value.
    figures: tuple[Figure, ...]
    conclusion: Conclusion | None = None


def conclude(found: Sequence[Figure], plan: Plan) -> Lead:
    if not found:
        raise NoFigureError("not_understood", "The question names no figure to give.")
    roles, first = plan.roles, found[0]
    if roles & {"steady", "fluctuate"} and len(found) > 1:
        return _steadiness(found, plan)
    if {"whether", "every"} <= roles and len(found) > 1 and not roles & COMPARING:
        return _every_year(found, plan)
    testing = "whether" in roles and "which" not in roles and not _is_either(plan)
    if testing and roles & COMPARING and len(found) == 2:
        return _test(found, plan)
    if len(found) > 1 and (roles & COMPARING or "which" in roles):
        return _pick(found, plan)
    text = " ".join(sentence(figure, plan.style) for figure in found)
    if len(found) > 1:
        return Lead(text, tuple(found))
    direction = _direction(first) if _movement(first) else None
    yes = _expected(first, direction, roles) if "whether" in roles else None
    conclusion = Conclusion(yes=yes, direction=direction) if direction or yes is not None else None
    return Lead(_with_verdict(yes, text), (first,), conclusion)


def assess(assessment: Assessment, found: Sequence[Figure], style: Style) -> Lead:
    """Judge by the rule of thumb, with one figure for each of its rules."""
    held = [
        figure.amount > rule.threshold if rule.test == "above" else figure.amount < rule.threshold
        for figure, rule in zip(found, assessment.rules, strict=True)
    ]
    yes = all(held) if assessment.needs == "all" else any(held)
    reasons = [
        f"{name_of(figure)} was {shown(figure, style)}, which is {'' if holds else 'not '}"
        f"{rule.test} {format_quantity(rule.threshold, figure.unit, decimals=0)}"
        for figure, rule, holds in zip(found, assessment.rules, held, strict=True)
    ]
    subject = short_name(found[0].company) or "The company"
    text = f"{subject} was {'' if yes else 'not '}{assessment.name} in {found[0].period}: "
    text += f"its {', and its '.join(reasons)}."
    by_convention = any(rule.threshold for rule in assessment.rules)
    text += " This is a rule of thumb." if by_convention else ""
    return Lead(
        _with_verdict(yes, text), tuple(found), Conclusion(yes=yes, by_convention=by_convention)
    )


def sentence(figure: Figure, style: Style) -> str:
    if ends := _movement(figure):
        earlier, later = ends
        size = "" if not figure.amount else f" by {shown(figure, style, signed=False)}"
        return (
            f"{_whose(later)} {_MOVED[_direction(figure)]}{size}, "
            f"from {shown(earlier, _plain(style))}"
            f" in {earlier.period} to {shown(later, _plain(style))} in {later.period}."
        )
    return f"{_whose(figure)}{_when(figure)} was {shown(figure, style)}."


def shown(figure: Figure, style: Style, *, signed: bool = True) -> str:
    amount = figure.amount if signed else abs(figure.amount)
    text = format_quantity(
        amount, figure.unit or "ratio", scale=style.scale, decimals=style.decimals
    )
    if figure.unit == "percent" and figure.template == "{} - {}":
        if style.unit == "basis_points":
            return f"{amount * 100:,.0f} basis points"
        return f"{text.removesuffix('%')} percentage points"
    return text


def _plain(style: Style) -> Style:
    return Style(scale=style.scale)


def _whose(figure: Figure) -> str:
    name = name_of(figure)
    if figure.company:
        return f"{possessive(figure.company)} {name}"
    return name[:1].upper() + name[1:]


def _when(figure: Figure) -> str:
    if figure.since:
        return f" from {figure.since} to {figure.period}"
    if not figure.period or not figure.period.fiscal_year:
        return ""
    return f" {'at the end of' if figure.instant else 'in'} {figure.period}"


def _movement(figure: Figure) -> tuple[Figure, Figure] | None:
    """The earlier and the later figure, if this one is the change between them."""
    if figure.since and figure.label.startswith(("change in ", "growth in ", "decrease in ")):
        while figure.template != "{} - {}" and figure.template != "{} - ({})":
            figure = figure.parts[0]
        return figure.parts[1], figure.parts[0]
    return None


def _direction(figure: Figure) -> Direction:
    ends = _movement(figure)
    moved = ends[1].amount - ends[0].amount if ends else figure.amount
    return "up" if moved > 0 else "down" if moved < 0 else "flat"


def _expected(figure: Figure, direction: Direction | None, roles: frozenset[str]) -> bool | None:
    """Whether the figure is as the question supposes; None if it offers both ways, or neither."""
    good, bad = ("down", "up") if figure.lower_is_better else ("up", "down")
    ways = {"up": "up", "growth": "up", "down": "down", "improve": good, "worsen": bad}
    asked = {way for role, way in ways.items() if role in roles}
    if len(roles & ways.keys() - {"growth"}) > 1:
        return None
    if direction and len(asked) == 1:
        return direction in asked
    if roles & {"cover", "covered"} and figure.unit == "ratio":
        return figure.amount >= 1
    if ("positive" in roles) != ("negative" in roles):
        return figure.amount > 0 if "positive" in roles else figure.amount < 0
    return direction != "flat" if direction and not asked else None


def _is_either(plan: Plan) -> bool:
    return "either" in plan.roles or {"higher", "lower"} <= plan.roles


def _wants_highest(figure: Figure, roles: frozenset[str]) -> bool:
    if roles & {"better", "worse"} and not roles & {"higher", "lower"}:
        return ("better" in roles) != figure.lower_is_better
    falling = "down" in roles and bool(_movement(figure))
    return ("higher" in roles or not roles & {"lower", "slower"}) != falling


def _test(found: Sequence[Figure], plan: Plan) -> Lead:
    first, second = found
    yes = (
        first.amount > second.amount
        if _wants_highest(first, plan.roles)
        else first.amount < second.amount
    )
    text = " ".join(
        sentence(figure, plan.style) for figure in found if figure.label or figure.parts
    )
    kept = tuple(figure for figure in found if figure.label or figure.parts)
    return Lead(_with_verdict(yes, text), kept, Conclusion(yes=yes))


def _pick(found: Sequence[Figure], plan: Plan) -> Lead:
    highest = _wants_highest(found[0], plan.roles)
    ranked = sorted(found, key=lambda figure: figure.amount, reverse=highest)
    names = _distinguished(ranked, plan.style)
    degree = ("high" if highest else "low") + ("er" if len(found) == 2 else "est")
    measures = {
        name_of(figure).replace(f"{figure.member} ", "", bool(figure.member)) for figure in found
    }
    rank = f"had the {degree} {measures.pop()}" if len(measures) == 1 else f"was the {degree}"
    when = _when(ranked[0]) if len({str(figure.period) for figure in found}) == 1 else ""
    others = [
        f"{shown(f, plan.style)} for {name}" for f, name in zip(ranked[1:], names[1:], strict=True)
    ]
    text = f"{names[0][:1].upper()}{names[0][1:]} {rank}{when}: "
    text += f"{shown(ranked[0], plan.style)}, against {listed(others)}."
    return Lead(text, tuple(ranked), Conclusion(winner=names[0], losers=tuple(names[1:])))


def _distinguished(found: Sequence[Figure], style: Style) -> list[str]:
    """Each by its company, its line or its period: whichever differs."""
    for names in (
        [short_name(figure.company) for figure in found],
        [figure.member or name_of(figure) for figure in found],
    ):
        if len(set(names)) > 1:
            return names
    return [str(figure.period).removeprefix("FY" * style.bare_years) for figure in found]


def _every_year(found: Sequence[Figure], plan: Plan) -> Lead:
    """Each of the figures is one year's level, or one year's change."""
    held = [
        _expected(figure, _direction(figure) if _movement(figure) else None, plan.roles)
        for figure in found
    ]
    yes = None if None in held else all(held)
    text = " ".join(sentence(figure, plan.style) for figure in found)
    return Lead(_with_verdict(yes, text), tuple(found), None if yes is None else Conclusion(yes))


def _steadiness(found: Sequence[Figure], plan: Plan) -> Lead:
    limit = plan.tolerance or _STEADY
    rate = found[0].unit == "percent"
    moves = [
        abs(b.amount - a.amount) * (1 if rate else 100 / (abs(a.amount) or Decimal(1)))
        for a, b in pairwise(found)
    ]
    yes = max(moves) <= limit
    series = listed([f"{shown(figure, plan.style)} in {figure.period}" for figure in found])
    verdict = "was consistent" if yes else "was not consistent"
    text = f"{_whose(found[-1])} {verdict}: it was {series}."
    return Lead(
        _with_verdict(yes, text),
        tuple(found[::-1]),
        Conclusion(yes=yes, by_convention=not plan.tolerance),
    )


def _with_verdict(yes: bool | None, text: str) -> str:
    return text if yes is None else f"{'Yes' if yes else 'No'}. {text}"
