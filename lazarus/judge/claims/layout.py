"""A text as sentences, headings and the cells of tables, each with what stands above it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from lazarus.finance.quantities import find_quantities
from lazarus.judge.claims.markup import Plain
from lazarus.text.sentences import Span, sentence_spans

_LINE = re.compile(r"[^\n]*\S[^\n]*")
_BULLET = re.compile(r"\s*(?:>\s*)*(?:[-*•+–]|\(?\d{1,2}[.)])\s+(?=\S)")
_HEADING = re.compile(r"\s*(?:(?P<level>#{1,6})\s|(?P<bold>\*\*|__)[^*_]+(?P=bold)[.:]?(?:\s|$))")
_RULE = re.compile(r"[\s|:=_*+-]+")
_CELL = re.compile(r"[^|]+")
#: A line in bold is a heading below any that is marked with "#".
_BOLD_LEVEL = 7
_LONGEST_RUN_IN = 6


@dataclass(frozen=True, slots=True)
class Block:
    span: Span
    kind: Literal["sentence", "heading", "cell"]
    #: The headings in force, outermost first.
    headings: tuple[Span, ...] = ()
    #: What leads to its list or table, outermost first: "Revenue by segment:".
    leads: tuple[Span, ...] = ()
    #: For a cell: its row's label, its column's heading, and the headings to the left of that.
    labels: tuple[Span, ...] = ()


def read_blocks(plain: Plain, written: str) -> Iterator[Block]:
    """The blocks of the plain text, in order. `written` still has the marks of its headings."""
    reader = _Reader(plain, written)
    for line in _LINE.finditer(plain.text):
        yield from reader.read(line.span())


class _Reader:
    def __init__(self, plain: Plain, written: str) -> None:
        self._plain, self._text, self._written = plain, plain.text, written
        self._headings: list[tuple[int, Span]] = []
        #: Each lead, with the indent of the lines that it leads to.
        self._leads: list[tuple[int, Span]] = []
        self._columns: list[Span] = []
        self._end = 0

    def read(self, line: Span) -> Iterator[Block]:
        start, end = line
        text, is_apart = self._text[start:end], "\n\n" in self._text[self._end : start]
        follows_lead = bool(self._leads) and self._leads[-1][1][1] >= self._end - 1
        self._end = end
        if _RULE.fullmatch(text):
            return
        if text.count("|") > 1 or ("|" in text and self._columns):
            yield from self._row(line)
            return
        self._columns = []
        bullet = _BULLET.match(text)
        depth = bullet.end() if bullet else 0
        if bullet:
            self._leads = [lead for lead in self._leads if lead[0] < depth]
        elif is_apart and not follows_lead:
            self._leads = []
        sentences = [
            (start + depth + a, start + depth + b) for a, b in sentence_spans(text[depth:])
        ]
        if sentences and not bullet and (level := self._level(sentences[0], line)):
            heading = line if level < _BOLD_LEVEL else sentences[0]
            self._headings = [*(one for one in self._headings if one[0] < level), (level, heading)]
            self._leads = []
            yield self._block(heading, "heading")
            sentences = [span for span in sentences if span[0] >= heading[1]]
        yield from (self._block(span, "sentence") for span in sentences)
        if sentences and text.rstrip().endswith(":"):
            self._leads = [*(one for one in self._leads if one[0] < depth), (depth, sentences[-1])]

    def _level(self, first: Span, line: Span) -> int:
        """0 unless the line, or its first sentence, is marked as a heading."""
        origin = self._plain.origins[line[0]]
        marked = _HEADING.match(self._written, self._written.rfind("\n", 0, origin) + 1)
        if not marked or marked["level"]:
            return len(marked["level"]) if marked else 0
        words = self._text[slice(*first)]
        is_whole = self._plain.origins[first[1] - 1] < marked.end()
        is_short = len(words.split()) <= _LONGEST_RUN_IN or first[1] >= line[1]
        return _BOLD_LEVEL if is_whole and is_short and not find_quantities(words) else 0

    def _row(self, line: Span) -> Iterator[Block]:
        start = line[0] + len(self._text[slice(*line)]) - len(self._text[slice(*line)].lstrip())
        cells = [found.span() for found in _CELL.finditer(self._text, start, line[1])]
        is_heading = not self._columns and not find_quantities(self._text[slice(*line)])
        if is_heading or not self._columns:
            self._columns = cells if is_heading else [(0, 0)]
        for index, cell in enumerate([] if is_heading else cells):
            if index and self._text[slice(*cell)].strip(" -–—"):
                heading = self._columns[index] if index < len(self._columns) else (0, 0)
                yield self._block(cell, "cell", (cells[0], heading, *self._columns[:index]))

    def _block(
        self, span: Span, kind: Literal["sentence", "heading", "cell"], labels: Sequence[Span] = ()
    ) -> Block:
        headings, leads = (tuple(span for _, span in one) for one in (self._headings, self._leads))
        return Block(span, kind, headings, leads, tuple(labels))
