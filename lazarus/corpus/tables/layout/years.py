"""A column of years, under which each name has a row for each of several years."""

import re
from collections.abc import Mapping
from itertools import pairwise

from lazarus.corpus.tables.layout.labels import Label
from lazarus.corpus.tables.layout.panels import Panel

_HEADING = re.compile(r"(?:fiscal )?year(?: ?\(\w\))?", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")


def with_row_years(labels: Mapping[int, Label], panel: Panel) -> dict[int, Label]:
    """The labels with each row's year as a heading over it, and the name carried down."""
    headed = any(_HEADING.fullmatch(entry.text) for line in panel.header for entry in line.texts)
    if not headed and not _repeats_names(labels, panel):
        return dict(labels)
    dated: dict[int, Label] = {}
    name = ""
    for line, label in sorted(labels.items()):
        first = panel.body[line].values[0].figure
        alone = _YEAR.fullmatch(label.text)
        name = name if alone or not label.text else label.text
        year = label.text if alone else first.printed if first.like_year else ""
        dated[line] = Label(name, (*label.parents, year)) if year and name else label
    return dated


def _repeats_names(labels: Mapping[int, Label], panel: Panel) -> bool:
    """Whether several rows with a name and a year are each followed by one with only a year."""

    def year_of(line: int) -> str:
        first = panel.body[line].values[0].figure
        return first.printed if first.like_year else labels[line].text

    pairs = sum(
        bool(_YEAR.fullmatch(year_of(above)) and _YEAR.fullmatch(year_of(below)))
        for above, below in pairwise(sorted(labels))
        if any(map(str.isalpha, labels[above].text))
        and not any(map(str.isalpha, labels[below].text))
    )
    return pairs > 1
