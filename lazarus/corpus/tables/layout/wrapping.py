"""The rows of a panel, each with the lines of its label joined."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from lazarus.corpus.tables.layout.panels import Panel, PanelLine
from lazarus.corpus.tables.vocabulary import words
from lazarus.values.facts import Box

#: Indents this close, in points, are the same.
SAME_INDENT = 2.5
_UNFINISHED = words("rows")["unfinished"]
_MARKS = re.compile(r"(?:\s*(?<!\$)(?:\( ?(?:\d\d?|[a-h]) ?\)|[*†‡]+),?)+(?=:?$)")
_MID_SENTENCE = re.compile(
    r"\(?[a-z]{2}(?![a-z]*[A-Z])|[$\d][\d,.]+,? (?:and|shares|in|at|as|per|par)\b"
)
_CHARACTER_WIDTH = 4.5


@dataclass(slots=True)
class LabelledRow:
    text: str
    indent: float
    #: The clear space above it, in lines.
    space: float
    #: Where the last line of its label ends.
    reach: float
    page: int
    box: Box | None
    #: The index of the line that holds its figures. None for a row heading.
    line: int | None
    #: Whether its label ended in a colon.
    opens: bool = False


def read_items(panel: Panel, edge: float) -> list[LabelledRow]:
    """`edge` is where the figures begin."""
    items = [
        LabelledRow(*(line.label, line.indent, line.space, line.reach, line.page, line.box), index)
        for index, line in _rows(panel.body)
    ]
    if panel.measured:
        items = _unwrap(items, edge, _padding(panel.body))
    for item in items:
        text = _MARKS.sub("", item.text)
        item.text, item.opens = text.rstrip(": "), text.endswith(":")
    return items


def _rows(body: Sequence[PanelLine]) -> list[tuple[int | None, PanelLine]]:
    return [
        (index if line.values else None, line)
        for index, line in enumerate(body)
        if line.values or (line.label and not line.texts)
    ]


def _padding(body: Sequence[PanelLine]) -> float:
    """The least space that parts two rows. Lines that are closer share a cell."""
    spaces = [b.space for a, b in pairwise(body) if a.values and b.values and a.page == b.page]
    return min(spaces) if len(spaces) > 1 else -1.0


def _unwrap(lines: Sequence[LabelledRow], edge: float, padding: float) -> list[LabelledRow]:
    items: list[LabelledRow] = []
    for item, following in zip(lines, [*lines[1:], None], strict=True):
        last = items[-1] if items else None
        if last is None or (last.line is not None and item.line is not None):
            goes_on = False
        elif item.space > 0.6:
            goes_on = last.line is None and _is_unfinished(last.text) and item.text[:1].islower()
        else:
            tight = item.space < padding - 0.14 and item.page == last.page
            ahead = last.line is None
            goes_on = (
                _leads_to(last, item, edge, tight)
                if ahead
                else _trails(last, item, following, tight)
            )
        if last and goes_on:
            _append(last, item)
        else:
            items.append(item)
    return items


def _append(last: LabelledRow, item: LabelledRow) -> None:
    joint = "" if last.text.endswith("-") and last.text[-2:-1].isalpha() else " "
    last.text = f"{last.text}{joint}{item.text}".strip()
    last.reach = item.reach if item.text else last.reach
    last.line = item.line if last.line is None else last.line
    if last.box and item.box and last.page == item.page:
        last.box = (*map(min, last.box[:2], item.box[:2]), *map(max, last.box[2:], item.box[2:]))  # type: ignore[assignment]
    elif item.box:
        last.box, last.page = item.box, item.page


def _leads_to(last: LabelledRow, item: LabelledRow, edge: float, tight: bool) -> bool:
    """Whether a line without figures is the start of the next line's label."""
    if not item.text:
        return item.space < -0.15 or not last.text.endswith(":")
    if last.text.endswith(":"):
        return bool(_MID_SENTENCE.match(item.text))
    if tight or _is_unfinished(last.text) or _MID_SENTENCE.match(item.text):
        return True
    first_word = _CHARACTER_WIDTH * (len(item.text.partition(" ")[0]) + 8)
    full = last.reach + first_word > edge - 15 and len(last.text) > 30
    return full and item.space < 0.15 and item.indent > last.indent - SAME_INDENT


def _trails(
    last: LabelledRow, item: LabelledRow, following: LabelledRow | None, tight: bool
) -> bool:
    """Whether a line is the rest of a label whose figures came first, or midway down it."""
    if item.space < -0.3 or not last.text:
        return item.space < -0.15
    if tight or _is_unfinished(last.text):
        return True
    starts_next = following and following.line is not None and following.text[:1].islower()
    return bool(_MID_SENTENCE.match(item.text)) and not starts_next


def _is_unfinished(text: str) -> bool:
    return (
        text.endswith((",", ";", "-", "–", "—", "&", "/"))
        or text.count("(") > text.count(")")
        or bool(_UNFINISHED.search(text[-14:]))
    )
