"""Whether each figure is a level, a change, a rate of growth, a share or the end of a range."""

import re
from collections.abc import Sequence
from functools import partial

from lazarus.corpus.tables.layout.grid import Tagged
from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.vocabulary import says
from lazarus.values.aspects import Measure, Origin

_says = partial(says, "measures")
_POINTS = re.compile(r"(?:pp?ts?|bps?|points?)\W*$", re.IGNORECASE)
_CHANGE_CONCEPT = re.compile(r"Increase|Decrease|ChangeIn(?!Control)|PercentageChange")
_ENDS_BRIDGE = re.compile(r"\d{4}|period|balance|year|^total", re.IGNORECASE)
_ENDS: tuple[Measure, ...] = ("low", "high")


def is_change_column(heading: str) -> bool:
    return _says("change_column", heading)


def measure_of_tag(tagged: Tagged) -> Measure:
    """For a tagged figure in a sentence, which has no headings to go by."""
    ends = [end for end in _ENDS for _, member in tagged.members if _says(end, member)]
    if ends or not _CHANGE_CONCEPT.search(tagged.concept):
        return ends[0] if ends else "level"
    return "growth" if tagged.unit == "percent" else "change"


def mark_measures(table: OpenTable) -> None:
    """Set `measure` on each of the table's cells."""
    of_whole = any(_says("share", caption) for caption in table.captions)
    for row in table.rows:
        levels = [c for c in row if table.kind or not is_change_column(c.heading)]
        in_points = bool(levels) and all(cell.unit == "percent" for cell in levels)
        for cell in (cell for cell in row if cell.measure == "level"):
            if table.kind or not is_change_column(cell.heading):
                found = _of_percent(cell, of_whole) if cell.unit == "percent" else _of_amount(cell)
            else:
                grows = cell.unit == "percent" and not in_points and not _is_points(cell)
                found = "growth" if grows else "change", "heading"
            if found:
                cell.measure, cell.origins["measure"] = found
    if table.kind == "cash_flow":
        _mark_movements(table.rows)


def _is_points(cell: OpenCell) -> bool:
    return bool(_POINTS.search(cell.printed) or _POINTS.search(cell.heading))


def _of_amount(cell: OpenCell) -> tuple[Measure, Origin] | None:
    is_cause = (
        cell.parents and _says("bridge", cell.parents[-1]) and not _ENDS_BRIDGE.search(cell.label)
    )
    if is_cause or _says("change_row", cell.label):
        return "change", "row"
    for end in _ENDS:
        if _says(end, cell.label):
            return end, "row"
        if _says(end, cell.heading.rpartition(" ")[2]):
            return end, "heading"
    return None


def _of_percent(cell: OpenCell, of_whole: bool) -> tuple[Measure, Origin] | None:
    """The nearest words decide: the label, then the column's heading, then the row's headings."""
    if _POINTS.search(cell.printed) and _says("change_row", cell.label):
        return "change", "figure"
    for text in (cell.label, cell.heading, *reversed(cell.parents)):
        origin: Origin = "heading" if text is cell.heading else "row"
        if _says("growth", text):
            return "growth", origin
        if _says("share", text):
            return "share", origin
    return ("share", "caption") if of_whole else _of_amount(cell)


def _mark_movements(rows: Sequence[Sequence[OpenCell]]) -> None:
    """A cash flow statement names its movements in working capital after the balances."""
    for row in rows:
        first = row[0]
        if _says("operating_total", first.label) and not _says("balances", first.label):
            break
        headed = any(_says("movements", parent) for parent in first.parents)
        named = _says("balances", first.label) and not _says("charges", first.label)
        if headed or named or first.concept.startswith("IncreaseDecreaseIn"):
            for cell in row:
                cell.measure, cell.origins["measure"] = "change", "statement"
