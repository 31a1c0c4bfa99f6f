"""The little of an element's inline CSS that bears on reading it."""

import re
from functools import lru_cache
from typing import NamedTuple

_LENGTH = re.compile(r"(-?\d*\.?\d+)([a-z%]*)")
_POINTS = {"pt": 1, "px": 0.75, "em": 10, "rem": 10, "in": 72, "cm": 28.3, "mm": 2.83, "%": 3}
_BREAKS = ("always", "page", "left", "right")


class ElementStyle(NamedTuple):
    hidden: bool
    break_before: bool
    break_after: bool
    #: Set above the line, as a footnote's mark is.
    raised: bool
    #: True or False where it overrules the element's own kind.
    block: bool | None
    #: In points.
    indent: float


@lru_cache(maxsize=4096)
def read_style(declarations: str) -> ElementStyle:
    pairs = (part.partition(":") for part in declarations.lower().split(";"))
    css = {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs}
    lifted = css.get("position") == "relative" and (
        _points(css.get("top")) < 0 or _points(css.get("bottom")) > 0
    )
    return ElementStyle(
        hidden=css.get("display") == "none",
        break_before=css.get("page-break-before", css.get("break-before")) in _BREAKS,
        break_after=css.get("page-break-after", css.get("break-after")) in _BREAKS,
        raised=lifted or css.get("vertical-align") == "super",
        block={"block": True, "inline": False, "inline-block": False}.get(css.get("display", "")),
        indent=_left(css, "margin") + _left(css, "padding") + _points(css.get("text-indent")),
    )


def _left(css: dict[str, str], name: str) -> float:
    """The shorthand gives one value for all sides, or else goes round from the top."""
    sides = css.get(name, "").split()[:4]
    return _points(css.get(f"{name}-left", sides[(0, 0, 1, 1, 3)[len(sides)]] if sides else ""))


def _points(length: str | None) -> float:
    found = _LENGTH.fullmatch(length or "")
    return float(found[1]) * _POINTS.get(found[2], 1) if found else 0.0
