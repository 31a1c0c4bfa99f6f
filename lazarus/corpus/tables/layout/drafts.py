"""Each panel with its columns, labels and surroundings, before its figures are typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lazarus.corpus.tables.layout.breaks import Placed
from lazarus.corpus.tables.layout.captions import (
    Caption,
    introduces,
    is_company,
    is_furniture,
    is_sentence,
    read_caption,
)
from lazarus.corpus.tables.layout.columns import PanelColumn, find_columns
from lazarus.corpus.tables.layout.labels import Label, read_labels
from lazarus.corpus.tables.layout.panels import Panel, PanelLine, split_panels
from lazarus.corpus.tables.layout.wrapping import LabelledRow, read_items
from lazarus.corpus.tables.layout.years import with_row_years
from lazarus.corpus.tables.periods.headings import is_only_time, read_wording
from lazarus.corpus.tables.units.scale import NO_SCALE, Scale, read_scale
from lazarus.corpus.tables.vocabulary import words
from lazarus.values.facts import Statement

_PAGE_COLUMN, _POINTS_AHEAD = words("columns")["page"], words("captions")["points_ahead"]
#: The right ends of figures in one column differ by less than this, in points.
_FLUSH = 7.0


@dataclass(slots=True)
class Draft:
    caption: Caption
    #: The words in its top left corner, line by line.
    corner: list[str]
    columns: list[PanelColumn]
    items: list[LabelledRow]
    #: The label and the page of each line that has figures, by its index.
    labels: dict[int, Label]
    pages: dict[int, int]
    has_header: bool
    #: Whether no page lies between it and the table before.
    adjacent: bool
    #: The table that this one carries on, under the same words of introduction.
    continues: "Draft | None" = None
    #: Whether it is the first table on its page.
    leads_page: bool = False
    statement: Statement | None = None
    entity: str = ""
    title: str = ""

    @property
    def page(self) -> int:
        return min(self.pages.values())

    @property
    def last_page(self) -> int:
        return max(self.pages.values())

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    @property
    def shares_lead(self) -> bool:
        """Whether it is more of the table before, or the same table for another period."""
        last = self.continues
        if last is None or _undated(self.headings) == _undated(last.headings):
            return last is not None
        rows = {label.text for label in last.labels.values()}
        return 2 * sum(label.text in rows for label in self.labels.values()) > len(self.labels)

    @property
    def lead(self) -> str:
        """The sentence that introduces it, or else its nearest heading."""
        earlier = self.continues.lead if self.continues and self.shares_lead else ""
        return self.caption.sentence or earlier or self.heading

    @property
    def heading(self) -> str:
        """Its title, or that of the table that it carries on or that it follows directly."""
        last = self.continues
        if self.caption.heading or last is None:
            return self.caption.heading
        return last.heading if self.shares_lead else last.caption.heading

    @property
    def scale(self) -> Scale:
        """What the table's own notes say."""
        scale = read_scale(" ".join(self.corner))
        # A note over some columns alone is read with those columns.
        notes = set(map(read_scale, self.headings))
        if len(notes) == 1:
            scale = scale.over(notes.pop())
        scale = scale.over(self.caption.scale)
        return scale.over(self.continues.scale if self.continues else NO_SCALE)


def draft_tables(placed: Iterable[Placed]) -> list[Draft]:
    drafts: list[Draft] = []
    for panel in _whole_panels(placed):
        columns = find_columns(panel)
        if not columns or any(_PAGE_COLUMN.search(tier) for c in columns for tier in c.tiers):
            continue
        items = read_items(panel, columns[0].left)
        labels = with_row_years(read_labels(items, columns), panel)
        draft = Draft(
            read_caption(panel.caption),
            [line.label for line in panel.header if line.label],
            columns,
            items,
            labels,
            {index: panel.body[index].page for index in labels},
            has_header=bool(panel.header),
            adjacent=panel.adjacent,
        )
        last = drafts[-1] if drafts else None
        draft.leads_page = last is None or last.last_page != draft.page
        if last and _carries_on(draft, last):
            draft.continues = last
            _inherit_headings(draft, last, panel)
        drafts.append(draft)
    return drafts


def _whole_panels(placed: Iterable[Placed]) -> list[Panel]:
    """The panels, with rows that a page break or a gap cut off put back under their headings."""
    panels: list[Panel] = []
    for grid, above, adjacent in placed:
        for index, panel in enumerate(split_panels(grid)):
            if index == 0:
                panel.caption[:0], panel.adjacent = above, adjacent
            if panels and _is_remainder(panel, panels[-1]):
                _drop_sliced_row(panels[-1], panel)
                panels[-1].body += [*_as_row_headings(panel), *panel.body]
            else:
                panels.append(panel)
    return panels


def _is_remainder(panel: Panel, last: Panel) -> bool:
    if panel.header or not panel.measured or not panel.adjacent:
        return False
    between = [line for line in panel.caption if not is_company(line)]
    if len(between) > 3 or any(is_sentence(line) and not _may_head_rows(line) for line in between):
        return False
    known = {round(value.entry.right) for line in last.body for value in line.values}
    ends = [value.entry.right for line in panel.body[:8] for value in line.values]
    return sum(any(abs(end - other) < _FLUSH for other in known) for end in ends) > 0.7 * len(ends)


def _drop_sliced_row(last: Panel, rest: Panel) -> None:
    """A browser prints a row that the page's edge cuts through on both pages, clipped."""
    ends = last.body[-1], rest.body[0]
    letters = {"".join(filter(str.isalpha, line.label)) for line in ends}
    if ends[0].page != ends[1].page and len(letters) == 1 and ends[0].label and not rest.caption:
        last.body.pop()


def _may_head_rows(line: str) -> bool:
    return line.endswith(":") and not introduces(line[:-1]) and len(line) < 160


def _as_row_headings(panel: Panel) -> list[PanelLine]:
    first = next(line for line in panel.body if line.values)
    indent = min(line.indent for line in panel.body)
    return [
        PanelLine(text, (), (), indent, 0.5, indent, first.page)
        for text in panel.caption
        if not is_company(text) and not is_furniture(text)
    ]


def _carries_on(draft: Draft, last: Draft) -> bool:
    """Whether nothing comes between two tables but a page break or a sub-heading."""
    lines = draft.caption.lines
    if not draft.adjacent:
        return False
    if draft.page == last.last_page:
        anew = _POINTS_AHEAD.search(draft.caption.sentence) and len(draft.columns) < len(
            last.columns
        )
        return not draft.caption.has_prose or (len(lines) == 1 and not (anew or draft.has_header))
    if draft.caption.has_prose or len(lines) > 5:
        return False
    marked = any("continued" in line.lower() for line in lines)
    untitled = all(is_furniture(line) or is_company(line) or is_only_time(line) for line in lines)
    same = _undated(draft.headings) == _undated(last.headings)
    return (
        not draft.has_header or (untitled and not draft.corner) or (same and (marked or untitled))
    )


def _undated(headings: Sequence[str]) -> list[str]:
    return ["".join(filter(str.isalpha, heading)) for heading in headings]


def _inherit_headings(draft: Draft, last: Draft, panel: Panel) -> None:
    """Give a continuation the headings that it does not repeat, if its columns line up."""
    widest = max((len(line.texts) for line in panel.header), default=0)
    if widest > 1 and widest * 2 > len(draft.columns):
        return
    for column, other in _counterparts(draft, last, panel.measured):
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


def _counterparts(
    draft: Draft, last: Draft, measured: bool
) -> list[tuple[PanelColumn, PanelColumn]]:
    """Each column with the one that it carries on, or nothing if they do not line up."""
    pairs = [
        (column, max(last.columns, key=lambda other: other.overlap(column.left, column.right)))
        for column in draft.columns
    ]
    slack = -3.0 if measured else 0.0
    aligned = all(other.overlap(column.left, column.right) > slack for column, other in pairs)
    same_count = len(draft.columns) == len(last.columns)
    # Facing pages have different margins, so there the count must do.
    if same_count and (aligned or not measured or not draft.caption.heading):
        return list(zip(draft.columns, last.columns, strict=True))
    # The cells of two HTML tables line up by chance, if one has only a few of them.
    aligned = aligned and (measured or 2 * len(pairs) > len(last.columns))
    return pairs if aligned and len({id(other) for _, other in pairs}) == len(pairs) else []
