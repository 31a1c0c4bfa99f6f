"""The sentence that an answer leads with: a figure, a winner, a direction, a yes or a no."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from lazarus.analyst.names import listed, short_name
from lazarus.analyst.solution import Conclusion
from lazarus.analyst.solving.figures import Figure, NoFigureError
from lazarus.analyst.writing.sentences import capitalized, sentence, shown, was, when, whose
from lazarus.finance.formulas import Assessment
from lazarus.finance.quantities import format_quantity
from lazarus.question.comparison import Comparison
from lazarus.question.request import Request
from lazarus.question.style import Style

#: How far a rate may move in a year, in points, and still be called steady.
_STEADY = Decimal(2)
#: More figures than this are left to the table.
_MOST_TOLD = 6


@dataclass(frozen=True)
class Lead:
    text: str
    #: Each thing asked for. The first is the answer's value.
    figures: tuple[Figure, ...]
    conclusion: Conclusion | None = None


def conclude(found: Sequence[Figure], request: Request) -> Lead:
    comparison, style = request.comparison, request.style
    named = [figure for figure in found if figure.label or figure.parts]
    limit = next((figure for figure in found if figure not in named), None)
    if not named:
        raise NoFigureError("not_understood", "The question names no figure to give.")
    if limit and comparison.order:
        return _against_limit(named, limit, request)
    if limit:
        raise NoFigureError(
            "not_understood", "A number in the question has no part in the working."
        )
    if len(found) > 1 and comparison.supposes == "steady":
        return _steadiness(found, comparison, style)
    if len(found) > 1 and request.shape in ("pick", "ranking"):
        return _pick(found, request)
    yes = _verdict(found, comparison) if request.shape == "yes_no" else None
    direction = found[0].direction if len(found) == 1 and found[0].ends else None
    conclusion = Conclusion(yes=yes, direction=direction) if direction or yes is not None else None
    return Lead(_with_verdict(yes, _told(found, style)), tuple(found), conclusion)


def assess(assessment: Assessment, found: Sequence[Figure], style: Style) -> Lead:
    """Judge by the rule of thumb, with one figure for each of its rules."""
    held = [
        figure.amount > rule.threshold if rule.test == "above" else figure.amount < rule.threshold
        for figure, rule in zip(found, assessment.rules, strict=True)
    ]
    yes = all(held) if assessment.needs == "all" else any(held)
    reasons = [
        f"{figure.name} was {shown(figure, style)}, which is {'' if holds else 'not '}"
        f"{rule.test} {format_quantity(rule.threshold, figure.unit, decimals=0)}"
        for figure, rule, holds in zip(found, assessment.rules, held, strict=True)
    ]
    subject = short_name(found[0].company) or "The company"
    text = f"{subject} was {'' if yes else 'not '}{assessment.name} in {found[0].period}: "
    text += f"its {', and its '.join(reasons)}."
    by_convention = any(rule.threshold for rule in assessment.rules)
    text += " This is a rule of thumb." if by_convention else ""
    conclusion = Conclusion(yes=yes, by_convention=by_convention)
    return Lead(_with_verdict(yes, text), tuple(found), conclusion)


def _told(found: Sequence[Figure], style: Style) -> str:
    is_series = len({(figure.company, figure.name) for figure in found}) == 1
    if len(found) > 1 and is_series and not found[0].ends:
        series = listed([shown(figure, style) + when(figure) for figure in found])
        return f"{whose(found[0])} {was(found[0])} {series}."
    if len(found) <= _MOST_TOLD:
        return " ".join(sentence(figure, style) for figure in found)
    names = listed(list(dict.fromkeys(figure.name for figure in found)))
    companies = listed(list(dict.fromkeys(short_name(figure.company) for figure in found)))
    return f"The table gives {names}{f' for {companies}' if companies else ''}."


def _verdict(found: Sequence[Figure], comparison: Comparison) -> bool | None:
    if comparison.order and len(found) == 2:
        first, second = (figure.amount for figure in found)
        return first > second if _wants_highest(found[0], comparison) else first < second
    held = [_is_as_supposed(figure, comparison) for figure in found]
    return None if None in held else all(held)


def _is_as_supposed(figure: Figure, comparison: Comparison) -> bool | None:
    """None if the question offers both ways, or neither."""
    good, bad = ("down", "up") if figure.lower_is_better else ("up", "down")
    ways = {"up": "up", "down": "down", "improve": good, "worsen": bad}
    supposed = comparison.supposes
    cell = figure.reading and figure.reading.fact.cell
    if figure.ends or (cell and cell.measure in ("change", "growth")):
        if supposed == "change":
            return figure.direction != "flat"
        return figure.direction == ways[supposed] if supposed in ways else None
    if supposed == "cover" and figure.unit == "ratio":
        return figure.amount >= 1
    return {"positive": figure.amount > 0, "negative": figure.amount < 0}.get(supposed)


def _wants_highest(figure: Figure, comparison: Comparison) -> bool:
    if comparison.order in ("better", "worse"):
        return (comparison.order == "better") != figure.lower_is_better
    is_falling = comparison.supposes == "down" and bool(figure.ends)
    return (comparison.order != "lower") != is_falling


def _against_limit(found: Sequence[Figure], limit: Figure, request: Request) -> Lead:
    above = _wants_highest(found[0], request.comparison)
    met = [f for f in found if (f.amount > limit.amount if above else f.amount < limit.amount)]
    if len(found) == 1 and request.shape == "pick":
        raise NoFigureError("not_understood", "The question names nothing to choose between.")
    if len(found) > 1 and request.shape != "yes_no":
        names = dict(zip(found, _distinguished(found, request.style), strict=True))
        text = f"{listed([names[figure] for figure in met]) if met else 'None'}."
        conclusion = Conclusion(winner=text[:-1])
        return Lead(
            f"{text} {_told(found, request.style)}",
            (*met, *(f for f in found if f not in met)),
            conclusion,
        )
    yes = len(met) == len(found)
    return Lead(_with_verdict(yes, _told(found, request.style)), tuple(found), Conclusion(yes=yes))


def _pick(found: Sequence[Figure], request: Request) -> Lead:
    style, highest = request.style, _wants_highest(found[0], request.comparison)
    if len({figure.unit for figure in found}) > 1:
        raise NoFigureError("premise_unsupported", "The figures are in unlike units or currencies.")
    if style.decimals is None and all(
        f.unit == "percent" and f.parts and abs(f.amount) > Decimal("0.1") for f in found
    ):
        style = replace(style, decimals=1)  # so that they line up
    ranked = sorted(found, key=lambda figure: figure.amount, reverse=highest)
    names = _distinguished(ranked, style)
    degree = ("high" if highest else "low") + ("er" if len(found) == 2 else "est")
    measures = {f.name.replace(f"{f.member} ", "", bool(f.member)) for f in found}
    rank = f"had the {degree} {measures.pop()}" if len(measures) == 1 else f"was the {degree}"
    period = when(ranked[0]) if len({str(figure.period) for figure in found}) == 1 else ""
    others = [
        f"{shown(f, style)} for {name}" for f, name in zip(ranked[1:], names[1:], strict=True)
    ]
    text = f"{capitalized(names[0])} {rank}{period}: {shown(ranked[0], style)}, "
    text += f"against {listed(others[:_MOST_TOLD])}."
    return Lead(text, tuple(ranked), Conclusion(winner=names[0], losers=tuple(names[1:])))


def _distinguished(found: Sequence[Figure], style: Style) -> list[str]:
    """Each by its company, its line or its period: whichever differs."""
    companies = [short_name(figure.company) for figure in found]
    for names in (companies, [figure.member or figure.name for figure in found]):
        if len(set(names)) > 1:
            return names
    return [str(figure.period).removeprefix("FY" * style.bare_years) for figure in found]


def _steadiness(found: Sequence[Figure], comparison: Comparison, style: Style) -> Lead:
    is_rate = found[0].unit == "percent"
    moves = [
        abs(b.amount - a.amount) * (1 if is_rate else 100 / (abs(a.amount) or Decimal(1)))
        for a, b in pairwise(found)
    ]
    yes = max(moves) <= (comparison.tolerance or _STEADY)
    series = listed([shown(figure, style) + when(figure) for figure in found])
    text = f"{whose(found[-1])} was {'' if yes else 'not '}consistent: it was {series}."
    conclusion = Conclusion(yes=yes, by_convention=not comparison.tolerance)
    return Lead(_with_verdict(yes, text), tuple(found[::-1]), conclusion)


def _with_verdict(yes: bool | None, text: str) -> str:
    return text if yes is None else f"{'Yes' if yes else 'No'}. {text}"
