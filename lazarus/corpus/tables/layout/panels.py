"""A grid's rows sorted into headings and body. Each fresh set of headings starts a new panel."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from lazarus.corpus.tables.layout.grid import Grid, GridEntry, GridRow
from lazarus.corpus.tables.layout.locations import without_locations
from lazarus.corpus.tables.periods.headings import is_only_time, read_wording
from lazarus.corpus.tables.units.printed_figure import (
    CURRENCIES,
    PrintedFigure,
    is_amount,
    read_figure,
    read_range,
)
from lazarus.corpus.tables.units.scale import read_scale
from lazarus.finance.scales import SCALES
from lazarus.values.facts import Box

_FILLER = re.compile(r"n/?[am]\.?|n\.[am]\.?|[*#]+|[^a-z]*\d.*|\(\w\)|[$%)]", re.IGNORECASE)
_CLOSERS = {")", "%", ")%", "%)", ") %", "pts", "bps", "x"}


class PlacedFigure(NamedTuple):
    figure: PrintedFigure
    entry: GridEntry
    #: The upper end, where the figure is the lower end of a range.
    high: PrintedFigure | None = None


class PanelLine(NamedTuple):
    """A row, parted into its label, its figures and any other text."""

    label: str
    values: tuple[PlacedFigure, ...]
    texts: tuple[GridEntry, ...]
    indent: float
    space: float
    #: Where the label ends.
    reach: float
    page: int
    #: The place of the label, if it holds digits.
    box: Box | None = None


@dataclass(slots=True)
class Panel:
    #: Whether its places are in points, and not in columns.
    measured: bool
    #: Lines of text between the panel before and this one's headings.
    caption: list[str] = field(default_factory=list)
    header: list[PanelLine] = field(default_factory=list)
    body: list[PanelLine] = field(default_factory=list)
    #: Whether no page lies between it and the panel before.
    adjacent: bool = True


def split_panels(grid: Grid) -> list[Panel]:
    rows = [row._replace(entries=_glued(row.entries, grid.measured)) for row in grid.rows]
    rows = list(without_locations([row for row in rows if row.entries]))
    starts = [entry.left for row in rows for entry in row.entries[1:] if _is_value(entry.text)] or [
        row.entries[0].left for row in rows if is_amount(row.entries[0].text)
    ]
    if not starts:
        return []
    edge = min(starts)
    margin = min(row.entries[0].left for row in rows)
    labelled = any(
        not is_amount(row.entries[0].text) and is_amount(entry.text)
        for row in rows
        for entry in row.entries[1:]
    )
    # Text that starts beyond this point is a heading, though nothing comes before it.
    zone = margin + 0.55 * (edge - margin) if grid.measured else max(edge - 1.5, margin + 0.5)
    lines = [_line(row, grid.page, edge, zone, labelled) for row in rows]

    panels: list[Panel] = []
    pending: list[PanelLine] = []
    for line in lines:
        if not line.values:
            pending.append(line)
            continue
        _place(pending, panels, grid.measured)
        panels[-1].body.append(line)
        pending = []
    if panels:
        panels[-1].body += takewhile(lambda line: not line.texts, pending)
    return panels


def _is_value(text: str) -> bool:
    return is_amount(text) or (text[0] == "$" and read_range(text) is not None)


def _glued(entries: Sequence[GridEntry], measured: bool) -> tuple[GridEntry, ...]:
    """Join each "$" to the figure after it, and each ")", "%" or "million" to the one before."""
    glued: list[GridEntry] = []
    for entry in entries:
        last = glued[-1] if glued else None
        if last and last.text.lower() in CURRENCIES and read_figure(f"{last.text} {entry.text}"):
            glued[-1] = entry._replace(text=f"{last.text} {entry.text}")
        elif last and entry.text in _CLOSERS and _closes(last.text, entry.text):
            glued[-1] = last._replace(text=last.text + " " * measured + entry.text)
        elif last and entry.text in SCALES and is_amount(f"{last.text} {entry.text}"):
            glued[-1] = last._replace(text=f"{last.text} {entry.text}")
        else:
            glued.append(entry)
    return tuple(glued)


def _closes(text: str, closer: str) -> bool:
    """A "%" after a year is the heading of the next column."""
    return is_amount(f"{text} {closer}") and not is_only_time(text)


def _line(row: GridRow, page: int, edge: float, zone: float, labelled: bool) -> PanelLine:
    entries = row.entries
    first = entries[0]
    figure = read_figure(first.text)
    if figure and not figure.like_year:
        has_label = labelled and first.right <= edge and first.left < zone and not figure.is_dash
    else:
        has_label = first.left < zone and first.left < edge
    rest = entries[has_label:]
    label, reach = (first.text, first.right) if has_label else ("", first.left)
    line = PanelLine(
        label, (), rest, row.indent, row.space, reach, page, first.box if label else None
    )
    ranges = bool(label and rest) and all(read_range(entry.text) for entry in rest)
    if not ranges and not any(is_amount(entry.text) for entry in rest):
        return line
    values, texts = [], []
    for entry in rest:
        if figure := read_figure(entry.text):
            values.append(PlacedFigure(figure, entry))
        elif (values or entry.right > edge or ranges) and (ends := read_range(entry.text)):
            values.append(PlacedFigure(ends[0], entry, ends[1]))
        elif entry.right <= edge and not values and entry.text != "$":
            label, reach = f"{label} {entry.text}".strip(), entry.right
        else:
            texts.append(entry)
    if _is_heading(values, texts):
        return line
    return line._replace(label=label, values=tuple(values), texts=tuple(texts), reach=reach)


def _is_heading(values: Sequence[PlacedFigure], texts: Sequence[GridEntry]) -> bool:
    """Whether a row's only amounts are footnote marks or dashes among years and words."""
    amounts = [value.figure for value in values if not value.figure.like_year]
    dated = len(values) - len(amounts) + sum(is_only_time(entry.text) for entry in texts)
    return dated >= 2 and all(re.fullmatch(r"\(\d\)|\$? ?'?000", f.printed) for f in amounts)


def _place(pending: Sequence[PanelLine], panels: list[Panel], measured: bool) -> None:
    """Put the lines that came before a row of figures into a header or a body."""
    heads = [index for index, line in enumerate(pending) if line.texts]
    if panels and not _starts_panel([pending[index] for index in heads]):
        panels[-1].body += pending
        return
    if not heads:
        panels.append(Panel(measured, body=list(pending)))
        return
    first, last = heads[0], heads[-1]
    while last > first and _is_centred_label(pending[last], pending[first:last]):
        last = max(index for index in heads if index < last)
    while last + 1 < len(pending) and _is_only_scale(pending[last + 1].label):
        last += 1
    caption = [line.label for line in pending[:first]]
    if panels and caption and caption[0][0].islower() and pending[0].space < 0.3:
        panels[-1].body.append(pending[0])
        del caption[0]
    body = [
        line if line.label else line._replace(label=line.texts[0].text, texts=(), indent=-1.0)
        for line in pending[last + 1 :]
    ]
    panels.append(Panel(measured, caption, list(pending[first : last + 1]), body))


def _is_only_scale(text: str) -> bool:
    return len(read_scale(text).note) > max(0, len(text) - 3)


def _is_centred_label(line: PanelLine, above: Sequence[PanelLine]) -> bool:
    """Whether a line below the headings is a row heading, such as "ASSETS" in mid-page."""
    if line.label or len(line.texts) > 1:
        return False
    entry = line.texts[0]
    leftmost = min(text.left for row in above for text in row.texts)
    return entry.left < leftmost and entry.right < leftmost + 20 and not _dates_or_scales(entry)


def _dates_or_scales(entry: GridEntry) -> bool:
    return read_wording(entry.text).says_when or _is_only_scale(entry.text)


def _starts_panel(lines: Sequence[PanelLine]) -> bool:
    """Whether text in the middle of a table is new headings, and not cells such as "N/A"."""
    for line in lines:
        if all(is_only_time(entry.text) or _is_only_scale(entry.text) for entry in line.texts):
            corner = not line.label or read_scale(line.label).note or is_only_time(line.label)
            if corner or len(line.texts) > 1 or line.space > 0.5:
                return True
        words = [entry for entry in line.texts if not _FILLER.fullmatch(entry.text)]
        named = not line.label or line.space > 0.5 or read_scale(line.label).note
        if named and words and (len(words) > 1 or any(map(_dates_or_scales, line.texts))):
            return True
    return False
