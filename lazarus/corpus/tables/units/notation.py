"""Other ways of writing a figure: "41.315", "41 315" and "41'315" for thousands, "2,19" for cents.

One figure cannot show which is meant, so the way is decided for a whole filing.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from lazarus.corpus.tables.layout.grid import Grid
from lazarus.corpus.tables.units.printed_figure import is_amount

_DIGITS = re.compile(r"\d[\d.,'’ ]*\d")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,'’ ])\d{3}(?:(?P=mark)\d{3})*(?:[.,]\d+)?")
_FRACTION = re.compile(r"(?:0(?=[.,]\d)|\d+(?=[.,](?:\d\d?|\d{4,})$))(?P<mark>[.,])\d+")
#: So many grouped figures show how a filing writes them.
_LEAST_GROUPED = 6


class Notation(NamedTuple):
    group: str = ","
    point: str = "."

    def to_plain(self, text: str) -> str:
        """A cell's figure with commas between its thousands and a decimal point."""
        found = _DIGITS.search(text)
        if not found or not self._writes(found[0]):
            return text
        digits = found[0].translate({ord(self.group): ",", ord(self.point): "."})
        plain = text.replace(found[0], digits, 1)
        return plain if is_amount(plain) else text

    def as_printed(self, plain: str) -> str:
        marks = {ord(","): self.group, ord("."): self.point}
        return _DIGITS.sub(lambda found: found[0].translate(marks), plain)

    def _writes(self, digits: str) -> bool:
        whole = digits.partition(self.point)[0]
        grouped = _GROUPED.fullmatch(whole)
        return whole.isdigit() or bool(grouped and grouped["mark"] == self.group)


PLAIN = Notation()
_OTHERS = (Notation(".", ","), Notation(" ", ","), Notation("'", "."), Notation("’", "."))


def may_be_amount(text: str) -> bool:
    """Whether the text is a figure in any notation, for readers that only look for tables."""
    if is_amount(text):
        return True
    found = _DIGITS.search(text) if len(text) < 24 else None
    if not found or found[0].isdigit():
        return False
    return any(notation.to_plain(text) != text for notation in (*_OTHERS, Notation(" ", ".")))


def notation_of(grids: Sequence[Grid]) -> Notation:
    """The notation of nearly all of a filing's grouped figures, if its fractions agree."""
    groups: list[str] = []
    points: list[str] = []
    for entry in (entry for grid in grids for row in grid.rows for entry in row.entries[1:]):
        digits = entry.text.strip("$€£()%-–− ")
        if found := _FRACTION.fullmatch(digits):
            points.append(found["mark"])
        elif found := _GROUPED.fullmatch(digits):
            groups.append(found["mark"])
    group = max(set(groups), key=groups.count, default=",")
    if group == "," or groups.count(group) < max(_LEAST_GROUPED, 0.9 * len(groups)):
        return PLAIN
    if group != ".":
        return Notation(group, "," if 2 * points.count(",") > len(points) else ".")
    # Rates and prices are printed to three places too, but then others are to one or two.
    doubted = points.count(".") > max(points.count(","), len(groups) / 10)
    return PLAIN if doubted else Notation(".", ",")


def in_plain_notation(grid: Grid, notation: Notation) -> Grid:
    rows = (
        row._replace(entries=tuple(e._replace(text=notation.to_plain(e.text)) for e in row.entries))
        for row in grid.rows
    )
    return replace(grid, rows=tuple(rows))
