"""Each panel with its columns, labels and surroundings, before its figures are typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lazarus.corpus.tables.columns import Column, find_columns
from lazarus.corpus.tables.dates import is_only_time, read_wording
from lazarus.corpus.tables.grid import Grid
from lazarus.corpus.tables.labels import Label, read_labels
from lazarus.corpus.tables.panels import Panel, split_panels
from lazarus.corpus.tables.scale import NO_SCALE, Scale, read_scale
from lazarus.corpus.tables.vocabulary import words
from lazarus.values.facts import Statement

_PAGE_COLUMN = words("columns")["page"]
_SENTENCE_END = re.compile(r"(?<=[a-z\d)][.])\s+(?=[A-Z])")
_FURNITURE = re.compile(
    r"table of contents|index|\(?unaudited\)?|[\W\d]*|[A-Z]-\d+|\(?continued\)?", re.IGNORECASE
)
_LONGEST_TITLE = 120


@dataclass(slots=True)
class Draft:
    page: int
    #: The lines of text that lead up to it, nearest last.
    above: list[str]
    #: The words in its top left corner, line by line.
    corner: list[str]
    columns: list[Column]
    labels: dict[int, Label]
    #: The table that this one carries on, under the same words of introduction.
    continues: "Draft | None" = None
    #: Whether it is the first table on its page.
    leads_page: bool = False
    statement: Statement | None = None
    entity: str = ""
    title: str = ""

    @property
    def headlines(self) -> list[str]:
        """The short lines just above it, nearest first."""
        found = []
        for line in reversed(self.above[-8:]):
            if is_sentence(line):
                break
            found.append(line)
        return found

    @property
    def lead(self) -> str:
        """The sentence that introduces it, or else its nearest heading."""
        nearby = self.above[-len(self.headlines) - 1 :]
        if nearby and is_sentence(nearby[0]) and (len(nearby) == 1 or _introduces(nearby[0])):
            sentences = _SENTENCE_END.split(nearby[0])
            pointing = [text for text in sentences[-3:] if _introduces(text)]
            return pointing[-1] if pointing else sentences[-1]
        return self.continues.lead if self.continues else self.heading

    @property
    def heading(self) -> str:
        """The nearest line above that reads as a title."""
        for line in reversed(self.above[-8:]):
            plain = line.replace(read_scale(line).note, "").strip() or line
            if not (is_sentence(line) or _FURNITURE.fullmatch(plain) or is_only_time(plain)):
                if plain != read_scale(line).note and not plain.startswith(("(", "•")):
                    return line
        return self.continues.heading if self.continues else ""

    @property
    def scale(self) -> Scale:
        """What the table's own notes say."""
        scale = read_scale(" ".join(self.corner))
        # A note over some columns alone is read with those columns.
        notes = {read_scale(column.heading) for column in self.columns}
        if len(notes) == 1:
            scale = scale.over(notes.pop())
        for line in (*self.headlines, *self.above[-len(self.headlines) - 1 :][:1]):
            if not is_sentence(line) or len(self.headlines) < 3:
                scale = scale.over(read_scale(line))
        return scale.over(self.continues.scale if self.continues else NO_SCALE)


def is_sentence(line: str) -> bool:
    if len(line) - len(read_scale(line).note) > _LONGEST_TITLE:
        return True
    return line.count(" ") > 3 and (
        (
            line.endswith((":", "."))
            and not line.istitle()
            and not line.isupper()
            and not _is_name(line)
        )
        or "following" in line
        or "as follows" in line
    )


def _is_name(line: str) -> bool:
    return line.endswith(("Inc.", "Co.", "Corp.", "Ltd.", "L.P.", "N.V.", "INC."))


def _introduces(sentence: str) -> bool:
    return sentence.endswith(":") or bool(re.search(r"follow|\btables?\b|\bbelow\b", sentence))


def draft_tables(grids: Sequence[Grid]) -> list[Draft]:
    drafts: list[Draft] = []
    for grid in grids:
        drafts += _drafts(grid, drafts[-1] if drafts else None)
    return drafts


def _drafts(grid: Grid, last: Draft | None) -> Iterator[Draft]:
    above = [line.strip() for line in grid.above.split("\n") if line.strip()]
    for index, panel in enumerate(split_panels(grid)):
        columns = find_columns(panel, grid.measured)
        if not columns or any(_PAGE_COLUMN.match(column.heading) for column in columns):
            continue
        draft = Draft(
            grid.page,
            (above if index == 0 else []) + panel.caption,
            [line.label for line in panel.header if line.label],
            columns,
            read_labels(panel.body, columns, grid.measured),
            leads_page=last is None or last.page != grid.page,
        )
        if last and _carries_on(draft, last, panel):
            draft.continues = last
            _inherit_headings(draft, last, panel, grid.measured)
        yield draft
        last = draft


def _carries_on(draft: Draft, last: Draft, panel: Panel) -> bool:
    """Whether nothing comes between two tables but a page break or a sub-heading."""
    if draft.page - last.page > 1:
        return False
    prose = [line for line in draft.above if is_sentence(line)]
    if draft.page == last.page:
        return not prose or (not panel.header and len(draft.above) == 1)
    if prose or len(draft.above) > 5:
        return False
    same_headings = [c.heading for c in draft.columns] == [c.heading for c in last.columns]
    marked = any("continued" in line.lower() for line in draft.above)
    untitled = all(_FURNITURE.fullmatch(line) for line in draft.above)
    return (
        not panel.header
        or (untitled and not draft.corner)
        or (same_headings and (marked or untitled))
    )


def _inherit_headings(draft: Draft, last: Draft, panel: Panel, measured: bool) -> None:
    """Give a continuation the headings that it does not repeat, if its columns line up."""
    if max((len(line.texts) for line in panel.header), default=0) * 2 > len(draft.columns) and any(
        len(line.texts) > 1 for line in panel.header
    ):
        return
    pairs = [
        (column, max(last.columns, key=lambda other: other.overlap(column.left, column.right)))
        for column in draft.columns
    ]
    aligned = all(
        other.overlap(column.left, column.right) > -3 * measured for column, other in pairs
    )
    if len(draft.columns) == len(last.columns) and (
        aligned or draft.page == last.page or not measured
    ):
        pairs = list(zip(draft.columns, last.columns, strict=True))
    elif not aligned or len({id(other) for _, other in pairs}) < len(pairs):
        return
    for column, other in pairs:
        new = read_wording(column.heading)
        column.tiers += [
            tier
            for tier in other.tiers
            if tier not in column.tiers
            and not (new.years and read_wording(tier).says_when)
            and not (new.months and read_wording(tier).months)
        ]
    draft.corner = draft.corner or [
        line for line in last.corner if not panel.header or not read_wording(line).years
    ]
