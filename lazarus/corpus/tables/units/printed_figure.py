"""One printed figure: "$ (1,577 )", "12.5 %", "—"."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from lazarus.finance.scales import SCALE_WORD, scale_of

CURRENCIES = {
    "$": "usd",
    "us$": "usd",
    "u.s.$": "usd",
    "usd": "usd",
    "€": "eur",
    "eur": "eur",
    "£": "gbp",
    "gbp": "gbp",
    "¥": "jpy",
    "jpy": "jpy",
    "c$": "cad",
    "cdn$": "cad",
    "cad": "cad",
    "a$": "aud",
    "aud": "aud",
    "hk$": "hkd",
    "nt$": "twd",
    "s$": "sgd",
    "r$": "brl",
    "chf": "chf",
    "rmb": "cny",
    "₹": "inr",
}
_SUFFIX_UNITS = {"%": "percent", "x": "ratio", "days": "days", "years": "count", "yrs": "count"}

_CURRENCY = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
_SUFFIX = rf"%|x|days|years|yrs|pts?|ppts?|bps?|¢|{SCALE_WORD}s?|mm|bn|[kmb]"
_FIGURE = re.compile(
    rf"""
    (?P<before>[(+\-−–]?)\ ?(?P<currency>{_CURRENCY})?\ ?(?P<after>[(+\-−–]?)\ ?
    (?:(?P<digits>(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,15}})(?:\.\d+)?|\.\d+)|(?P<nil>[—–−‒―\-]+|nil))
    \ ?(?P<inner>{_SUFFIX})?\ ?(?P<close>\)?)\ ?(?P<outer>{_SUFFIX})?
    (?P<mark>(?:\ ?(?:\((?:\d\d?|[a-z])\)|[*†‡]+),?)*)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_YEAR = re.compile(r"(?:19[5-9]|20[0-7])\d")


class PrintedFigure(NamedTuple):
    #: As printed, with its sign and before any scale.
    number: Decimal
    printed: str
    #: What its own symbols say that it is, if anything.
    unit: str | None
    #: The scale that it carries itself, as "$1.2 billion" does.
    scale: int | None
    #: Four bare digits, which may as well be a heading or a label.
    like_year: bool
    is_dash: bool
    #: The code of its currency sign, if it prints one.
    currency: str | None
    decimals: int


@lru_cache(maxsize=1 << 14)
def read_figure(text: str) -> PrintedFigure | None:
    """The figure that is the whole of this text, footnote marks aside."""
    found = _FIGURE.fullmatch(text) if len(text) < 40 else None
    if not found:
        return None
    before, currency, after, digits, _, inner, close, outer, mark = found.groups("")
    signs = before + after
    if close and "(" not in signs:
        return None
    number = Decimal(digits.replace(",", "") or 0)
    if signs.strip("+") and number:
        number = -number
    printed = text[: len(text) - len(mark)].strip()
    unit, scale = CURRENCIES.get(currency.lower()), None
    if suffix := (inner or outer).lower():
        number, unit, scale = _with_suffix(number, unit, suffix)
    like_year = bool(_YEAR.fullmatch(printed))
    code = unit if unit in CURRENCIES.values() else None
    decimals = -int(number.as_tuple().exponent)
    return PrintedFigure(number, printed, unit, scale, like_year, not digits, code, decimals)


def _with_suffix(number: Decimal, unit: str | None, suffix: str) -> tuple[Decimal, str | None, int]:
    if suffix in _SUFFIX_UNITS:
        return number, _SUFFIX_UNITS[suffix], 1
    if suffix == "¢":
        return number / 100, "usd", 1
    if suffix.startswith("bp"):
        return number / 100, "percent", 1
    if suffix.startswith("p"):
        return number, "percent", 1
    return number, unit, scale_of(suffix)


def is_amount(text: str) -> bool:
    """Whether the text is a figure that cannot be taken for a year."""
    figure = read_figure(text)
    return figure is not None and not figure.like_year


_RANGE = re.compile(r"(.*?[\d%)]) ?(?:[-–—]|to) ?([$€£(]? ?[\d.].*)")


def read_range(text: str) -> tuple[PrintedFigure, PrintedFigure] | None:
    """The two ends of "0.03% - 6.65%" or "$10.5 to $11.5 billion", each with the other's unit."""
    found = _RANGE.fullmatch(text) if len(text) < 40 else None
    low, high = map(read_figure, found.groups()) if found else (None, None)
    if not low or not high or (unit := low.unit or high.unit) is None or unit in ("count", "days"):
        return None
    scale = low.scale or high.scale
    return (
        low._replace(unit=unit, scale=scale),
        high._replace(unit=unit, currency=high.currency or low.currency),
    )
