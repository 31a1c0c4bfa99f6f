"""Figures in words, as an analyst would say them."""

import re

from lazarus.analyst.names import possessive
from lazarus.analyst.solving.figures import Figure
from lazarus.finance.periods import Period
from lazarus.finance.quantities import format_quantity
from lazarus.question.style import Style

_AFTER_HEAD = re.compile(
    r" (?:of|as a|from|on|per|in|to|for|before|after|less|outstanding|paid|/)(?: |$)|,"
)
_MOVED = {"up": "rose", "down": "fell", "flat": "was unchanged"}


def sentence(figure: Figure, style: Style) -> str:
    if figure.ends:
        earlier, later = figure.ends
        plain = Style(scale=style.scale)
        size = f" by {shown(figure, style, signed=False)}" if figure.amount else ""
        return (
            f"{whose(later)} {_MOVED[figure.direction]}{size}, from {shown(earlier, plain)}"
            f"{when(earlier)} to {shown(later, plain)}{when(later)}."
        )
    return f"{whose(figure)} {was(figure)} {shown(figure, style)}{when(figure)}."


def shown(figure: Figure, style: Style, *, signed: bool = True) -> str:
    amount = figure.amount if signed else abs(figure.amount)
    decimals = style.decimals
    if decimals is None and figure.reading and figure.unit in ("percent", "ratio", "days"):
        decimals = max(0, -int(amount.normalize().as_tuple().exponent))
    text = format_quantity(amount, figure.unit or "ratio", scale=style.scale, decimals=decimals)
    if figure.unit == "percent" and figure.template.startswith("{} - "):
        if style.unit == "basis_points":
            return f"{amount * 100:,.0f} basis points"
        return f"{text.removesuffix('%')} percentage points"
    return text


def whose(figure: Figure) -> str:
    name = figure.name
    return f"{possessive(figure.company)} {name}" if figure.company else capitalized(name)


def when(figure: Figure) -> str:
    if figure.since:
        return f" from {figure.since} to {figure.period}"
    if not figure.period or not figure.period.fiscal_year:
        return ""
    if figure.instant and (day := figure.period.end) and 7 < day.day < 22:  # no period's end
        return f" as of {day:%B} {day.day}, {day.year}"
    if figure.instant:
        return f" at the end of {Period(figure.period.fiscal_year, quarter=figure.period.quarter)}"
    return f" in {'the ' * str(figure.period)[0].isdigit()}{figure.period}"


def capitalized(text: str) -> str:
    """ "iPhone" keeps its small letter."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def was(figure: Figure) -> str:
    noun = _AFTER_HEAD.split(figure.name)[0].rsplit(" ", 1)[-1]
    is_plural = noun.islower() and noun.endswith("s") and not noun.endswith(("ss", "us", "is"))
    return "were" if is_plural else "was"
