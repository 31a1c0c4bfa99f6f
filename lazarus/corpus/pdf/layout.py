"""Which lines are tables and which are paragraphs, and the page's text that follows from it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from lazarus.corpus.pdf.lines import Line, is_prose, read_flows
from lazarus.corpus.pdf.rules import Rule
from lazarus.corpus.pdf.spans import Frame, Span
from lazarus.corpus.tables.figures import is_amount, read_figure
from lazarus.corpus.tables.grid import Entry, Grid, Row

#: The most lines without figures that may come between two rows of one table.
_LONGEST_GAP = 9
_TALLEST_HEADER = 14
_OPENS_ITEM = re.compile(r"[•●▪■◦○·] ?|\(?(?:\d{1,2}|[a-z])\) |(?:item|note) \d", re.IGNORECASE)


def lay_out(
    number: int, spans: Sequence[Span], frame: Frame, read_rules: Callable[[], list[Rule]]
) -> tuple[str, list[Grid]]:
    """The text of a page, and its tables. Rules are costly, and read only if there is a table."""
    rules = cache(read_rules)
    blocks: list[str] = []
    grids: list[Grid] = []
    since = 0
    for lines in read_flows(spans, frame.width):
        flow = _Flow.of(lines)
        done = 0
        for start, stop in flow.tables():
            blocks += flow.paragraphs(done, start)
            above = "\n".join(blocks[since:])
            rows = _rows(lines[start:stop], frame, rules())
            grids.append(Grid(number, rows, above, measured=True))
            blocks.append("\n".join(line.text for line in lines[start:stop]))
            done, since = stop, len(blocks)
        blocks += flow.paragraphs(done, len(lines))
    return "\n\n".join(blocks), grids


def _first_amount(line: Line, margin: float) -> float | None:
    """Where the figures of a table row begin, or None if the line is not such a row."""
    spans = line.spans
    if len(spans) == 1:
        return None
    amounts = [span for span in spans if span.left > margin + 30 and is_amount(span.text)]
    if not amounts:
        return None
    if len(amounts) == 1 and is_prose(spans[-1]) and is_prose(spans[0]):
        return None
    return amounts[0].left


@dataclass(frozen=True, slots=True)
class _Flow:
    lines: Sequence[Line]
    left: float
    right: float
    #: For each line that is a row of figures, where they begin.
    figures: Sequence[float | None]

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "_Flow":
        left = min((line.left for line in lines), default=0.0)
        right = max((line.right for line in lines), default=0.0)
        return cls(lines, left, right, [_first_amount(line, left) for line in lines])

    def tables(self) -> Iterator[tuple[int, int]]:
        """For each table, the line at which its headings start, and the line after its last."""
        done = 0
        for first, edge in enumerate(self.figures):
            if edge is None or first < done:
                continue
            stop, edge = self._end(first, edge)
            start = self._start(first, edge, done)
            if start < first or stop - first > 1 or len(self.lines[first].spans) > 2:
                yield start, stop
                done = stop

    def _end(self, first: int, edge: float) -> tuple[int, float]:
        last = first
        for index in range(first + 1, len(self.lines)):
            line, above = self.lines[index], self.lines[index - 1]
            space = (line.top - above.bottom) / line.height
            figures = self.figures[index]
            if space > 4 or index - last > _LONGEST_GAP:
                break
            if figures is not None:
                last, edge = index, min(edge, figures)
            elif self._is_lone_total(line, edge) and space < 1.5:
                last = index
            elif self._runs_across(line, edge):
                break
        return last + 1 + self._has_trailing_label(last, edge), edge

    def _is_lone_total(self, line: Line, edge: float) -> bool:
        return line.left > edge - 30 and is_amount(line.text) and not self._is_centred(line)

    def _has_trailing_label(self, last: int, edge: float) -> bool:
        """Whether the last row's label wraps onto the line after its figures."""
        if last + 1 == len(self.lines):
            return False
        row, line = self.lines[last], self.lines[last + 1]
        close = line.top - row.bottom < 0.25 * line.height
        return close and line.right < edge and (line.text[0].islower() or line.top < row.bottom - 2)

    def _start(self, first: int, edge: float, floor: int) -> int:
        start = first
        headed = False
        for index in range(first - 1, max(floor, first - _TALLEST_HEADER) - 1, -1):
            line, below = self.lines[index], self.lines[index + 1]
            space = (below.top - line.bottom) / line.height
            if space > (2.6 if headed else 3.5) or self._runs_across(line, edge):
                break
            if line.right > edge - 10 and (len(line.spans) > 1 or self._over_figures(line, edge)):
                start, headed = index, True
            elif headed and not self._is_stub(index, edge, floor):
                break
            elif not headed and space < 0.6 and start == index + 1 and line.right < edge:
                start = index
        return start

    def _is_stub(self, index: int, edge: float, floor: int) -> bool:
        """Whether a line of label is hemmed in by headings, as a wrapped scale note is."""
        if index <= floor:
            return False
        line, above = self.lines[index], self.lines[index - 1]
        close = line.top - above.bottom < 0.5 * line.height
        return close and above.right > edge and above.spans[-1].left > line.right

    def _over_figures(self, line: Line, edge: float) -> bool:
        reach = min(0.22 * (self.right - self.left), 0.6 * (edge - self.left))
        return line.left > edge - reach and not self._is_title(line)

    def _runs_across(self, line: Line, edge: float) -> bool:
        """Whether a line is prose that starts among the labels and goes on over the figures."""
        first = line.spans[0]
        if first.left > self.left + 0.5 * (edge - self.left):
            return False
        if len(line.spans) > 1:
            return first.right > edge + 40 or (is_prose(line.spans[1]) and len(first.text) < 6)
        if first.text.count(" ") < 5:
            return False
        ends_sentence = (
            first.text.endswith((".", "follows:", "following:")) or "table" in first.text
        )
        wide = first.right > max(edge + 20, self.left + 0.8 * (self.right - self.left))
        return wide or (ends_sentence and first.text[0].isupper() and is_prose(first))

    def _is_centred(self, line: Line) -> bool:
        width = self.right - self.left
        offset = abs(line.left + line.right - self.left - self.right) / 2
        return offset < 0.02 * width and line.left > self.left + 0.08 * width

    def _is_title(self, line: Line) -> bool:
        """Whether a line stands alone in the middle, and is more than a word such as "Assets"."""
        return len(line.spans) == 1 and self._is_centred(line)

    def paragraphs(self, start: int, stop: int) -> list[str]:
        """The lines as blocks, with those that wrap joined up."""
        blocks: list[str] = []
        for index in range(start, stop):
            line = self.lines[index]
            joint = self._joint(self.lines[index - 1], line) if index > start else None
            if joint is None:
                blocks.append(line.text)
            else:
                blocks[-1] += joint + line.text
        return blocks

    def _joint(self, above: Line, line: Line) -> str | None:
        """What joins two lines of one block, or None if they belong to different ones."""
        height = line.height
        space = (line.top - above.bottom) / height
        runs_on = line.text[0].islower() and above.text[-1] not in ".:;"
        if space > (1.2 if runs_on else 0.5):
            return None
        if len(line.spans) > 2 or len(above.spans) > 2 or _OPENS_ITEM.match(line.text):
            return "\n"
        word = len(line.text.partition(" ")[0]) + 2
        full = above.right + 0.55 * height * word > self.right - (
            0.02 if above.text[-1] in ".:" else 0.14
        ) * (self.right - self.left)
        if runs_on or (full and above.text.count(" ") > 3 and abs(above.height - height) < 1.5):
            return "" if above.text[-1] == "-" and above.text[-2:-1].isalnum() else " "
        return "\n"


def _rows(lines: Sequence[Line], frame: Frame, rules: Sequence[Rule]) -> tuple[Row, ...]:
    rows = []
    for index, line in enumerate(lines):
        entries = [
            Entry(text, left, right, frame.box(left, top, right, bottom))
            if read_figure(text)
            else Entry(text, left, right)
            for text, left, top, right, bottom in line.spans
        ]
        if index + 1 < len(lines) and not any(is_amount(entry.text) for entry in entries):
            entries = _underlined(entries, line, lines[index + 1], rules)
        space = (line.top - lines[index - 1].bottom) / line.height if index else 0.0
        rows.append(Row(tuple(entries), line.spans[0].left, space))
    return tuple(rows)


def _underlined(
    entries: list[Entry], line: Line, below: Line, rules: Sequence[Rule]
) -> list[Entry]:
    """Note on each heading the reach of the rule that is under it and no other."""
    floor = min(below.top + 0.3 * below.height, line.bottom + line.height)
    for rule in rules:
        if line.bottom - 0.2 * line.height < rule.y < floor:
            over = [
                index
                for index, entry in enumerate(entries)
                if rule.left < (entry.left + entry.right) / 2 < rule.right
            ]
            if len(over) == 1:
                entries[over[0]] = entries[over[0]]._replace(rule=(rule.left, rule.right))
    return entries
