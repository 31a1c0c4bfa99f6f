"""The form that the answer's figure is to take."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lazarus.finance.periods import says_fiscal
from lazarus.finance.quantities import find_quantities
from lazarus.question.tokens import Token, has, values

AskedUnit = Literal[
    "basis_points", "points", "percent", "days", "multiple", "currency", "count", ""
]
_UNITS: tuple[AskedUnit, ...] = (
    "basis_points", "points", "percent", "days", "multiple", "currency", "count",
)  # fmt: skip
_SCALES = {"thousands": 10**3, "millions": 10**6, "billions": 10**9}


@dataclass(frozen=True)
class Style:
    unit: AskedUnit = ""
    scale: int | None = None
    decimals: int | None = None
    #: The code of a currency that is asked for by name. A bare "dollars" names none.
    currency: str = ""
    #: Whether the figure is wanted without its sign.
    unsigned: bool = False
    #: Whether the asker wrote "2019", and not "FY2019".
    bare_years: bool = False


def read_style(asking: Sequence[Token], others: Sequence[Token], text: str) -> Style:
    """In a remark, a unit counts only after "in" or "as": "answer in millions"."""
    told = [t for at, t in enumerate(others) if _is_told(others[max(0, at - 3) : at + 1])]
    tokens = [*asking, *told]
    roles = [token.role for token in tokens]
    decimals = next((n for n in values([*asking, *others], "decimals") if n is not None), None)
    if decimals is None and (
        has([*asking, *others], "whole") or re.search(r"(?i)\bnearest\b", text)
    ):
        decimals = 0
    return Style(
        unit=next((unit for unit in _UNITS if unit in roles), ""),
        scale=next((_SCALES[role] for role in reversed(roles) if role in _SCALES), None),
        decimals=decimals,
        currency=next(filter(None, map(_currency, tokens)), ""),
        unsigned="magnitude" in roles,
        bare_years=not says_fiscal(text),
    )


def _is_told(tokens: Sequence[Token]) -> bool:
    return any(token.keys[:1] in (("in",), ("as",)) for token in tokens)


def _currency(token: Token) -> str:
    if token.role != "currency" or token.key in ("dollar", "$"):
        return ""
    found = find_quantities(f"1 {token.text}")
    return (found[0].unit or "") if found else ""
