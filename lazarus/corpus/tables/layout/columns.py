"""The columns of a panel, found from where its figures lie, and the headings over each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from lazarus.corpus.tables.layout.captions import is_company
from lazarus.corpus.tables.layout.grid import GridEntry
from lazarus.corpus.tables.layout.panels import Panel, PanelLine, PlacedFigure
from lazarus.corpus.tables.periods.headings import is_only_time, read_wording
from lazarus.corpus.tables.units.scale import read_scale
from lazarus.corpus.tables.vocabulary import words

#: A centred dash may miss the right-aligned figures of its column by this many points.
_NEAR = 22.0
#: A rule whose ends are this close to those of the words, in points, only underlines them.
_UNDERLINE = 2.0
_NAME = re.compile(r"[A-Za-z]{3}")
_NOTE_TITLE = re.compile(r"(?i)note \d+ ?[–—:.-] ?[a-z]")
_AGAINST_PRIOR = re.compile(r" (?:vs\.?|versus) (?:prior|last) (?:period|year)", re.IGNORECASE)
_CHANGE, _NOTES = words("columns")["change"], words("columns")["notes"]


@dataclass(slots=True)
class PanelColumn:
    left: float
    right: float
    #: By the index of their line in the panel's body. A column of words has none.
    values: dict[int, PlacedFigure] = field(default_factory=dict)
    #: Its headings from the top down.
    tiers: list[str] = field(default_factory=list)
    #: Its own rows' labels, where a long list is printed in several columns side by side.
    labels: dict[int, str] = field(default_factory=dict)

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def heading(self) -> str:
        return " ".join(self.tiers).replace("- ", "-")

    def overlap(self, left: float, right: float) -> float:
        return min(self.right, right) - max(self.left, left)


def find_columns(panel: Panel) -> list[PanelColumn]:
    """The columns of figures, from left to right, with their headings."""
    measured = panel.measured
    columns = _cluster(panel.body, _NEAR if measured else 0.0)
    for entry in (entry for line in panel.body if line.values for entry in line.texts):
        if len(entry.text) > 1 and all(c.overlap(entry.left, entry.right) <= 0 for c in columns):
            columns.append(PanelColumn(entry.left, entry.right))
    columns.sort(key=lambda column: column.centre)
    _add_empty_columns(columns, panel.header, measured)
    for line in reversed(panel.header):
        for entry, covered in zip(line.texts, _cover(line.texts, columns, measured), strict=True):
            # A running head may share a line with the title.
            is_running = len(covered) == len(columns) and is_company(entry.text)
            if not (is_running or _NOTE_TITLE.match(entry.text)):
                _add_tier(entry.text, [columns[index] for index in covered])
    for column in columns:
        # The lowest heading says what a column is, so a scale note under it is moved up.
        column.tiers.sort(key=lambda tier: not (tier.startswith("(") and _is_note(tier)))
    _label_repeats([column for column in columns if column.values], panel.body)
    return [
        column
        for column in columns
        if not all(value.figure.like_year for value in column.values.values())
        and not _refers_to_notes(column)
    ]


def _add_tier(text: str, covered: Sequence[PanelColumn]) -> None:
    """Over the columns of both years, "Sales vs. prior year" does not make them changes."""
    if len({read_wording(column.heading).year for column in covered} - {None}) > 1:
        text = _AGAINST_PRIOR.sub("", text)
    for column in covered:
        column.tiers.insert(0, text)


def _label_repeats(columns: Sequence[PanelColumn], body: Sequence[PanelLine]) -> None:
    """Under a heading that comes round again, a figure belongs to the words just left of it."""
    headings = [column.heading for column in columns]
    for index, column in enumerate(columns):
        first = headings.index(headings[index])
        if first == index or not headings[index]:
            continue
        for row, value in column.values.items():
            names = [
                entry.text
                for entry in body[row].texts
                if columns[first].right <= entry.left < value.entry.left
                and _NAME.search(entry.text)
            ]
            column.labels |= {row: names[-1]} if names else {}
        if 2 * len(column.labels) <= len(column.values):
            column.labels = {}


def _refers_to_notes(column: PanelColumn) -> bool:
    """Whether it gives the number of each row's note, as IFRS statements do."""
    named = any(_NOTES.fullmatch(tier) for tier in (*column.tiers[-1:], column.heading))
    figures = (value.figure for value in column.values.values())
    return named and all(abs(figure.number) < 100 and not figure.unit for figure in figures)


def _cluster(body: Sequence[PanelLine], near: float) -> list[PanelColumn]:
    columns: list[PanelColumn] = []
    # The fullest rows go first, so that a stray wide figure cannot bridge two columns.
    for row in sorted(range(len(body)), key=lambda row: -len(body[row].values)):
        for value in body[row].values:
            left, right = value.entry.left, value.entry.right
            best, most = None, 0.0
            for column in columns:
                if column.left < right and left < column.right and row not in column.values:
                    shared = column.overlap(left, right)
                    if shared > most:
                        best, most = column, shared
            if best is None:
                columns.append(PanelColumn(left, right, {row: value}))
            else:
                best.left, best.right = min(best.left, left), max(best.right, right)
                best.values[row] = value
    merged: list[PanelColumn] = []
    for column in sorted(columns, key=lambda column: column.centre):
        last = merged[-1] if merged else None
        if (
            last
            and column.left - last.right < near
            and last.values.keys().isdisjoint(column.values)
        ):
            last.values |= column.values
            last.right = max(last.right, column.right)
        else:
            merged.append(column)
    return merged


def _add_empty_columns(
    columns: list[PanelColumn], header: Sequence[PanelLine], measured: bool
) -> None:
    """Give a column to each heading that has nothing under it, lest it take a neighbour's."""
    lowest = max((line.texts for line in reversed(header)), key=len, default=())
    if len(lowest) <= len(columns):
        return
    taken = {min(lowest, key=lambda e: _distance(e, column)) for column in columns}
    columns += [PanelColumn(entry.left, entry.right) for entry in lowest if entry not in taken]
    columns.sort(key=lambda column: column.centre)


def _reach(entry: GridEntry) -> tuple[float, float]:
    return entry.rule or (entry.left, entry.right)


def _distance(entry: GridEntry, column: PanelColumn) -> float:
    """Figures are set to the right of their column, so a heading tends to lie to their left."""
    left, right = _reach(entry)
    if left > column.right:
        return 2.5 * (left - column.right)
    return -column.overlap(left, right)


def _cover(
    entries: Sequence[GridEntry], columns: Sequence[PanelColumn], measured: bool
) -> list[range]:
    """For each heading in one row, the columns that it stands over."""
    if not entries or not columns:
        return [range(0)] * len(entries)
    if len(entries) == len(columns) and (not measured or not any(c.tiers for c in columns)):
        return [range(index, index + 1) for index in range(len(columns))]
    entries = [entry._replace(rule=None) if _is_border(entry) else entry for entry in entries]
    bases = [_under(entry, columns, measured) for entry in entries]
    groups = _repeating_groups(columns)
    covers: list[range] = []
    for index, (entry, base) in enumerate(zip(entries, bases, strict=True)):
        if not base or not _may_spread(entry, base, columns, measured):
            covers.append(base)
            continue
        floor = max((cover.stop for cover in covers if cover), default=0)
        ceiling = min((other.start for other in bases[index + 1 :] if other), default=len(columns))
        room = range(min(floor, base.start), max(ceiling, base.stop))
        room = _open_to(entry.text, base, room, columns)
        covers.append(_spread(entry, base, room, columns, groups, measured))
    return covers


def _is_border(entry: GridEntry) -> bool:
    """Whether the rule under a heading is the whole row's, and reaches far to the left of it."""
    if entry.rule is None or read_wording(entry.text).says_when or _is_note(entry.text):
        return False
    before, after = entry.left - entry.rule[0], entry.rule[1] - entry.right
    return before > max(2.5 * after, 2 * (entry.right - entry.left))


def _open_to(text: str, base: range, room: range, columns: Sequence[PanelColumn]) -> range:
    """The room less the columns whose own headings already answer what this one says."""
    says = read_wording(text)

    def fits(index: int) -> bool:
        below = read_wording(columns[index].heading)
        if _CHANGE.search(text) and not says.says_when:
            return below.year is None or read_wording(columns[base.start].heading).year is not None
        return not (says.months and below.months and not below.quarter) and not (
            says.day and below.day
        )

    start, stop = base.start, base.stop
    while start > room.start and fits(start - 1):
        start -= 1
    while stop < room.stop and fits(stop):
        stop += 1
    return range(start, stop)


def _under(entry: GridEntry, columns: Sequence[PanelColumn], measured: bool) -> range:
    left, right = _reach(entry)
    inside = [
        index
        for index, column in enumerate(columns)
        if column.overlap(left, right) > 0.4 * min(column.right - column.left, right - left)
    ]
    if inside:
        return range(inside[0], inside[-1] + 1)
    nearest = min(range(len(columns)), key=lambda index: _distance(entry, columns[index]))
    too_far = _distance(entry, columns[nearest]) > (60 if measured else 1)
    if too_far and not read_wording(entry.text).says_when:
        return range(0)
    return range(nearest, nearest + 1)


def _may_spread(
    entry: GridEntry, base: range, columns: Sequence[PanelColumn], measured: bool
) -> bool:
    """Whether a heading may cover more than it touches, and is not the top of a wrapped one."""
    below = columns[base.start].heading
    if _is_ruled_off(entry, below) or (not measured and len(base) > 1):
        return False
    if _is_note(entry.text):
        return True
    if below and len(base) == 1 and entry.text.endswith((" of", " to")):
        return False
    if not below or _is_note(below):
        return len(base) > 1 or is_only_time(entry.text)
    return (
        len(base) > 1
        or read_wording(entry.text).says_when
        or is_only_time(below)
        or bool(_CHANGE.search(entry.text) and "%" in entry.text.lower().replace("percent", "%"))
        or (not measured and len(_repeating_groups(columns)) > 1)
    )


def _is_ruled_off(entry: GridEntry, below: str) -> bool:
    """Whether the rule under a heading shows all of the columns that it covers.

    One that only underlines the words does not. Nor may one under a span such as "Three Months
    Ended", which is often drawn in pieces, a column at a time.
    """
    if entry.rule is None:
        return False
    underlines = abs(entry.rule[0] - entry.left) + abs(entry.rule[1] - entry.right) < _UNDERLINE
    spans = bool(read_wording(entry.text).months and read_wording(below).years)
    return not (spans or (underlines and below))


def _is_note(text: str) -> bool:
    return len(read_scale(text).note) > len(text) - 3 > 0 or text.lower() == "(unaudited)"


def _repeating_groups(columns: Sequence[PanelColumn]) -> list[range]:
    """Runs of columns, each ending before a heading comes round again: 2023 2022 | 2023 2022."""
    starts = [0]
    seen: list[str] = []
    for index, column in enumerate(columns):
        heading = column.heading
        if heading and heading in seen and (heading == seen[0] or is_only_time(heading)):
            starts.append(index)
            seen = []
        seen.append(heading)
    return [range(a, b) for a, b in pairwise([*starts, len(columns)])]


def _spread(
    entry: GridEntry,
    base: range,
    room: range,
    columns: Sequence[PanelColumn],
    groups: Sequence[range],
    measured: bool,
) -> range:
    if _is_note(entry.text):
        return room
    for group in groups:
        holds = group.start <= base.start and base.stop <= group.stop
        if holds and len(groups) > 1 and room.start <= group.start and group.stop <= room.stop:
            return group
    if not measured:
        # Where spans are lost, a heading is left in its first column or near its middle.
        return (
            room
            if len(groups) == 1 and room == range(len(columns))
            else range(
                room.start if base.start - room.start <= room.stop - base.stop else base.start,
                room.stop,
            )
        )
    centre = (entry.left + entry.right) / 2
    pitch = (columns[-1].right - columns[0].right) / max(len(columns) - 1, 1)
    candidates = [
        range(start, stop)
        for start in range(room.start, base.start + 1)
        for stop in range(base.stop, room.stop + 1)
        # A column starts well to the left of its figures.
        if abs((columns[start].right - 0.8 * pitch + columns[stop - 1].right) / 2 - centre)
        < 0.3 * pitch
    ]
    return max(candidates, key=len, default=base)
