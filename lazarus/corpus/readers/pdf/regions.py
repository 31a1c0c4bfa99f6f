"""Where the tables are in a column of text: from their highest heading to their last row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lazarus.corpus.readers.pdf.lines import TextLine, is_prose
from lazarus.corpus.tables.periods.headings import is_only_time
from lazarus.corpus.tables.units.notation import may_be_amount
from lazarus.corpus.tables.units.printed_figure import read_range

# In lines: the most without figures between two rows of a table, in its headings, and in a label.
_LONGEST_GAP = 12
_TALLEST_HEADER = 14
_TALLEST_LABEL = 6
#: Figures whose right ends are this close, in points, are in one column. A bracket may hang.
_FLUSH = 7.0
_INTRODUCES = re.compile(
    r"\b(?:follow(?:s|ing)|tables?|below)\b|(?<!Inc)(?<!Co)(?<!Corp)(?<!U\.S)\.$"
)


def _first_amount(line: TextLine, margin: float) -> float | None:
    """Where the figures of a table row begin, or None if the line is not such a row."""
    spans = line.spans
    if len(spans) == 1:
        return None
    amounts = [span for span in spans if span.left > margin + 30 and may_be_amount(span.text)]
    if not amounts:
        return None
    if len(amounts) == 1 and is_prose(spans[-1]) and is_prose(spans[0]):
        return None
    return amounts[0].left


def _holds_ranges(line: TextLine) -> bool:
    return len(line.spans) > 1 and all(read_range(span.text) for span in line.spans[1:])


@dataclass(frozen=True, slots=True)
class Flow:
    """The lines of one column of text. An `edge` is where a table's figures begin."""

    lines: Sequence[TextLine]
    left: float
    right: float
    #: For each line that is a row of figures, where they begin.
    figures: Sequence[float | None]

    @classmethod
    def of(cls, lines: Sequence[TextLine]) -> "Flow":
        left = min((line.left for line in lines), default=0.0)
        right = max((line.right for line in lines), default=0.0)
        return cls(lines, left, right, [_first_amount(line, left) for line in lines])

    @property
    def width(self) -> float:
        return self.right - self.left

    def space_above(self, index: int) -> float:
        """The clear space over a line, in lines."""
        line = self.lines[index]
        return (line.top - self.lines[index - 1].bottom) / line.height

    def tables(self) -> Iterator[tuple[int, int]]:
        """For each table, the line at which its headings start, and the line after its last.

        The last may be headings alone, which a page break has parted from their figures.
        """
        done = 0
        for first, edge in enumerate(self.figures):
            if edge is None or first < done:
                continue
            stop, edge = self._end(first, edge)
            start = self._start(first, edge, done)
            if start < first or stop - first > 1 or len(self.lines[first].spans) > 2:
                yield start, stop
                done = stop
        yield from self._stranded(done)

    def _end(self, first: int, edge: float) -> tuple[int, float]:
        last = first
        for index in range(first + 1, len(self.lines)):
            line, figures, space = self.lines[index], self.figures[index], self.space_above(index)
            if space > 4 or index - last > _LONGEST_GAP:
                break
            if figures is not None:
                last, edge = index, min(edge, figures)
            elif (self._is_lone_total(line, edge) or _holds_ranges(line)) and space < 1.5:
                last = index
            elif self._runs_across(line, edge) and not self._resumes(first, last):
                break
        return last + 1 + self._trailing_label(last, edge), edge

    def _resumes(self, first: int, last: int) -> bool:
        """Whether the same columns go on after lines that are wide, but are only a long label."""
        for index in range(last + 1, min(last + 2 + _TALLEST_LABEL, len(self.lines))):
            line = self.lines[index]
            if self.figures[index] is not None:
                known = [s.right for row in self.lines[first : last + 1] for s in row.spans[1:]]
                ends = [span.right for span in line.spans[1:] if may_be_amount(span.text)]
                flush = sum(any(abs(end - other) < _FLUSH for other in known) for end in ends)
                return 2 * flush > len(ends)
            if not self._may_be_label(index):
                break
        return False

    def _may_be_label(self, index: int) -> bool:
        line = self.lines[index]
        alone = len(line.spans) == 1 or line.spans[1].text == "$"
        return alone and self.space_above(index) < 2.2 and not _INTRODUCES.search(line.text)

    def _is_lone_total(self, line: TextLine, edge: float) -> bool:
        return line.left > edge - 30 and may_be_amount(line.text) and not self._is_centred(line)

    def _trailing_label(self, last: int, edge: float) -> int:
        """How many lines of the last row's label come after its figures."""
        count = 0
        for index in range(last + 1, min(last + 4, len(self.lines))):
            line, space = self.lines[index], self.space_above(index)
            if space > 0.25 or line.right > edge or not (line.text[0].islower() or space < -0.2):
                break
            count += 1
        return count

    def _start(self, first: int, edge: float, floor: int) -> int:
        start = first
        headed = False
        for index in range(first - 1, max(floor, first - _TALLEST_HEADER) - 1, -1):
            line, space = self.lines[index], self.space_above(index + 1)
            if space > (2.6 if headed else 3.5):
                break
            if self._runs_across(line, edge):
                if headed or not self._is_under_headings(index, edge, floor):
                    break
            elif self._is_heading(line, edge):
                start, headed = index, True
            elif headed and not self._is_stub(index, edge, floor):
                break
            elif not headed and space < 0.6 and start == index + 1 and line.right < edge:
                start = index
        return start

    def _is_heading(self, line: TextLine, edge: float) -> bool:
        if line.right < edge - 10:
            return False
        if len(line.spans) > 1:
            return True
        reach = min(0.22 * self.width, 0.6 * (edge - self.left))
        return line.left > edge - reach and not self._is_centred(line)

    def _is_under_headings(self, index: int, edge: float, floor: int) -> bool:
        """Whether a wide line is the first row's label, or a scale note, with headings over it."""
        for above in range(index, max(floor, index - _TALLEST_LABEL), -1):
            if not self._may_be_label(above):
                break
            line = self.lines[above - 1]
            if not self._runs_across(line, edge) and self._is_heading(line, edge):
                return True
        return False

    def _is_stub(self, index: int, edge: float, floor: int) -> bool:
        """Whether a line of label is hemmed in by headings, as a wrapped scale note is."""
        line = self.lines[index]
        for above in range(index - 1, max(floor, index - 2) - 1, -1):
            other = self.lines[above]
            if self.space_above(above + 1) > 0.5:
                break
            if other.right > edge:
                return other.spans[-1].left > line.right
        return False

    def _stranded(self, floor: int) -> Iterator[tuple[int, int]]:
        """Column headings at the foot, with at most a few labels and a page number under them."""
        count = len(self.lines)
        for index in range(count - 1, max(floor, count - _TALLEST_LABEL) - 1, -1):
            line = self.lines[index]
            beyond = [span for span in line.spans if span.left > self.left + 0.3 * self.width]
            dated = bool(beyond) and is_only_time(beyond[-1].text) and not self._is_centred(line)
            if dated or (len(beyond) > 1 and not any(map(is_prose, beyond))):
                last_row = index == floor > 0 and self.space_above(index) < 1
                if self.figures[index] is None and not last_row:
                    yield self._start(index, beyond[0].left, floor), self._after(index)
                    return
            if line.text.endswith(".") and is_prose(line.spans[0]):
                return

    def _after(self, heading: int) -> int:
        """The line after the row headings that follow a line of column headings."""
        stop = heading + 1
        while stop < len(self.lines) and self.space_above(stop) < 1.2:
            if self.lines[stop].left > self.left + 0.3 * self.width:
                break
            stop += 1
        return stop

    def _runs_across(self, line: TextLine, edge: float) -> bool:
        """Whether a line is prose that starts among the labels and goes on over the figures."""
        first = line.spans[0]
        if first.left > self.left + 0.5 * (edge - self.left):
            return False
        if len(line.spans) > 1:
            return first.right > edge + 40 or (is_prose(line.spans[1]) and len(first.text) < 6)
        if first.text.count(" ") < 5:
            return False
        wide = first.right > max(edge + 20, self.left + 0.8 * self.width)
        sentence = first.text[0].isupper() and is_prose(first) and _INTRODUCES.search(first.text)
        return wide or bool(sentence)

    def _is_centred(self, line: TextLine) -> bool:
        offset = abs(line.left + line.right - self.left - self.right) / 2
        alone = len(line.spans) == 1
        return alone and offset < 0.02 * self.width and line.left > self.left + 0.08 * self.width
