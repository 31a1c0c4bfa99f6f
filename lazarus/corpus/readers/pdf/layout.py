"""A page's text in reading order, with its lines joined into paragraphs, and its tables."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from lazarus.corpus.readers.pdf.lines import TextLine, read_flows
from lazarus.corpus.readers.pdf.regions import Flow
from lazarus.corpus.readers.pdf.rules import Rule
from lazarus.corpus.readers.pdf.spans import PageFrame, Span
from lazarus.corpus.tables.layout.grid import Grid, GridEntry, GridRow
from lazarus.corpus.tables.units.notation import may_be_amount
from lazarus.corpus.tables.units.printed_figure import read_figure

_DIGIT = re.compile(r"\d")
_OPENS_ITEM = re.compile(r"[•●▪■◦○·] ?|\(?(?:\d{1,2}|[a-z])\) |(?:item|note) \d", re.IGNORECASE)


def lay_out(
    number: int, spans: Sequence[Span], frame: PageFrame, read_rules: Callable[[], list[Rule]]
) -> tuple[str, list[Grid]]:
    """The text of a page, and its tables. Rules are costly, and read only if there is a table."""
    rules = cache(read_rules)
    blocks: list[str] = []
    grids: list[Grid] = []
    since = 0
    for lines in read_flows(spans, frame.width):
        flow = Flow.of(lines)
        done = 0
        for start, stop in flow.tables():
            blocks += _paragraphs(flow, done, start)
            above = "\n".join(blocks[since:])
            rows = _rows(lines[start:stop], frame, rules())
            grids.append(Grid(number, rows, above, measured=True))
            blocks.append("\n".join(line.text for line in lines[start:stop]))
            done, since = stop, len(blocks)
        blocks += _paragraphs(flow, done, len(lines))
    return "\n\n".join(blocks), grids


def _paragraphs(flow: Flow, start: int, stop: int) -> list[str]:
    """The lines as blocks, with those that wrap joined up."""
    blocks: list[str] = []
    for index in range(start, stop):
        joint = _joint(flow, index) if index > start else None
        if joint is None:
            blocks.append(flow.lines[index].text)
        else:
            blocks[-1] += joint + flow.lines[index].text
    return blocks


def _joint(flow: Flow, index: int) -> str | None:
    """What joins a line to the one above, or None if they belong to different blocks."""
    above, line = flow.lines[index - 1], flow.lines[index]
    runs_on = line.text[0].islower() and above.text[-1] not in ".:;"
    if flow.space_above(index) > (1.2 if runs_on else 0.5):
        return None
    if len(line.spans) > 2 or len(above.spans) > 2 or _OPENS_ITEM.match(line.text):
        return "\n"
    if runs_on or _was_full(above, line, flow):
        return "" if above.text[-1] == "-" and above.text[-2:-1].isalnum() else " "
    return "\n"


def _was_full(above: TextLine, line: TextLine, flow: Flow) -> bool:
    """Whether a line of the same type wrapped because the next word would not fit on it."""
    word = 0.55 * line.height * (len(line.text.partition(" ")[0]) + 2)
    ragged = (0.02 if above.text[-1] in ".:" else 0.14) * flow.width
    same_type = abs(above.height - line.height) < 1.5
    if line.left > above.left + 0.1 * flow.width:  # centred, as a title is
        return False
    return same_type and above.text.count(" ") > 3 and above.right + word > flow.right - ragged


def _rows(
    lines: Sequence[TextLine], frame: PageFrame, rules: Sequence[Rule]
) -> tuple[GridRow, ...]:
    rows = []
    for index, line in enumerate(lines):
        entries = [
            GridEntry(text, left, right, frame.box(left, top, right, bottom))
            if _DIGIT.search(text) or read_figure(text)
            else GridEntry(text, left, right)
            for text, left, top, right, bottom in line.spans
        ]
        if index + 1 < len(lines) and not any(may_be_amount(entry.text) for entry in entries):
            entries = _underlined(entries, line, lines[index + 1], rules)
        space = (line.top - lines[index - 1].bottom) / line.height if index else 0.0
        rows.append(GridRow(tuple(entries), line.spans[0].left, space))
    return tuple(rows)


def _underlined(
    entries: list[GridEntry], line: TextLine, below: TextLine, rules: Sequence[Rule]
) -> list[GridEntry]:
    """Note on each heading the reach of the rule that is under it and no other."""
    floor = min(below.top + 0.3 * below.height, line.bottom + line.height)
    for rule in rules:
        if line.bottom - 0.2 * line.height < rule.y < floor:
            over = [
                index
                for index, entry in enumerate(entries)
                if rule.left < (entry.left + entry.right) / 2 < rule.right
            ]
            if len(over) == 1 and _is_as_wide(rule, entries[over[0]]):
                entries[over[0]] = entries[over[0]]._replace(rule=(rule.left, rule.right))
    return entries


def _is_as_wide(rule: Rule, entry: GridEntry) -> bool:
    return rule.right - rule.left > 0.8 * (entry.right - entry.left)
