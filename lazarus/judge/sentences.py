"""A text as sentences, each with the headings that it stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lazarus.judge.wording import Terms, terms, without_sources

_END = re.compile(r"(?<=[.!?])[\"”’)]?\s+(?=[\"“(]?[A-Z\d$])")
_ABBREVIATION = re.compile(
    r"(?:\b(?:Inc|Corp|Co|Ltd|Mr|Ms|Mrs|Dr|No|vs|approx|pp?|St|Jr|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
    r"|e\.g|i\.e|[A-Z])|^\W*\d{1,2})\.$"
)
_BULLET = re.compile(r"\s*(?:[-*•+]\s+|\(?\d{1,2}[.)]\s+)?")
_RULE = re.compile(r"[\s|:-]+")
_LONGEST_TITLE = 60


@dataclass(frozen=True)
class Sentence:
    start: int
    text: str
    #: The lines that introduce it, nearest first. A table's cell has its row and its column.
    headings: tuple[str, ...] = ()
    #: The sentence before it in its paragraph.
    follows: str = ""

    @property
    def setting(self) -> str:
        """Itself, with what leads up to it."""
        return " ; ".join((self.text, self.follows, *self.headings))

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @cached_property
    def terms(self) -> Terms:
        return terms(without_sources(self.text))

    @property
    def introduces(self) -> bool:
        return self.text.endswith(":")


def split_sentences(text: str) -> list[Sentence]:
    """Each line is one or more sentences, and so is each cell of a Markdown table."""
    sentences: list[Sentence] = []
    headings: tuple[str, ...] = ()
    columns: list[str] = []
    spent = False
    for line in re.finditer(r"^.*$", text, re.MULTILINE):
        if line[0].count("|") >= 2:
            if columns and not _RULE.fullmatch(line[0]):
                sentences += _cells(line, columns, headings)
            columns = columns or [cell.strip() for cell in line[0].strip().strip("|").split("|")]
            continue
        columns = []
        found = list(_in_line(line, headings))
        sentences += found
        if not found:
            # A heading holds over one block of lines, and its own heading over the next blocks.
            headings, spent = headings[1:] if spent else headings, False
        elif _is_heading(found[-1]):
            headings, spent = (found[-1].text, *headings[spent:][:1]), False
        else:
            spent = True
    return sentences


def _in_line(line: re.Match[str], headings: tuple[str, ...]) -> Iterator[Sentence]:
    text = line[0].rstrip()
    bullet = _BULLET.match(text)
    at, last = bullet.end() if bullet else 0, ""
    for end in _END.finditer(text, at):
        before = text[max(at, end.start() - 12) : end.start()]
        if not _ABBREVIATION.search(before) or (before == "No." and not text[end.end()].isdigit()):
            piece = text[at : end.end()].rstrip()
            yield Sentence(line.start() + at, piece, headings, last)
            at, last = end.end(), piece
    if text[at:]:
        yield Sentence(line.start() + at, text[at:], headings, last)


def _is_heading(sentence: Sentence) -> bool:
    bare = len(sentence.text) < _LONGEST_TITLE and not re.search(r"[.=:$%]|\d,\d", sentence.text)
    return sentence.introduces or bare


def _cells(line: re.Match[str], columns: list[str], above: tuple[str, ...]) -> Iterator[Sentence]:
    cells = list(re.finditer(r"(?<=\|)[^|]*(?=\|)|^[^|]*[^|\s][^|]*|[^|]*[^|\s][^|]*$", line[0]))
    for index, cell in enumerate(cells):
        if text := cell[0].strip():
            row = cells[0][0].strip() if index else ""
            column = columns[index] if index < len(columns) else ""
            start = line.start() + cell.start() + cell[0].index(text)
            yield Sentence(start, text, (f"{row}, {column}:", *above[:1]))
