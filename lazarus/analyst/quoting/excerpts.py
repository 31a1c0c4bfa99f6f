"""A page as the pieces that can be quoted: sentences, table rows, titles and cover entries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from lazarus.corpus.sentences import FilingSentence, sentences_of
from lazarus.corpus.structure.sections import CELL_GAP
from lazarus.store.view import CorpusView
from lazarus.text.stems import stemmed
from lazarus.values.filing import Page

_CAPTION = re.compile(r"\(?(?:State or (?:other )?jurisdiction|Address of)", re.IGNORECASE)
_FIGURES = re.compile(r" {2}[$(\s]*(?!(?:19|20)\d\d\b)\d")
#: In characters.
_LONGEST_TITLE, _LONGEST_HEAD = 90, 220


@dataclass(frozen=True, eq=False)
class Excerpt:
    sha256: str
    kind: Literal["sentence", "row", "title"]
    #: Its text and its place. A row or a title has the place of the sentence above it.
    place: FilingSentence
    #: Its position among the filing's sentences; -1 for a row or a title.
    number: int = -1
    #: The sentence before it under the same heading, or the line above a table.
    before: str = ""
    #: For a row, the line that names its table's columns.
    head: str = ""

    @property
    def text(self) -> str:
        return self.place.text

    @property
    def heading(self) -> str:
        return " > ".join((self.place.section, *self.place.headings))

    @cached_property
    def stems(self) -> str:
        return stemmed(self.text)

    @cached_property
    def above(self) -> str:
        """The stems of its headings."""
        return stemmed(f"{self.heading} | {self.head}")

    @cached_property
    def context(self) -> str:
        return self.above + stemmed(self.before)


def prose_of(corpus: CorpusView, sha256: str) -> tuple[Excerpt, ...]:
    """Every sentence of the filing, in order."""

    def cut() -> Iterator[Excerpt]:
        last = None
        for number, sentence in enumerate(sentences_of(corpus, sha256)):
            goes_on = last and (last.section, last.headings) == (
                sentence.section,
                sentence.headings,
            )
            yield Excerpt(
                sha256, "sentence", sentence, number, last.text if last and goes_on else ""
            )
            last = sentence

    return corpus.derive(sha256, "excerpts", lambda: tuple(cut()))


def excerpts_on(corpus: CorpusView, sha256: str, page: int) -> tuple[Excerpt, ...]:
    def cut() -> tuple[Excerpt, ...]:
        prose = [one for one in prose_of(corpus, sha256) if one.place.page == page]
        return *prose, *_other_lines(sha256, corpus.page(sha256, page), prose)

    return corpus.derive(sha256, ("excerpts", page), cut)


def _other_lines(sha256: str, page: Page, prose: list[Excerpt]) -> Iterator[Excerpt]:
    place = FilingSentence("", page.number, page.section, (), -1)
    last, lead, head = "", "", ""
    for line in filter(None, map(str.strip, page.text.split("\n"))):
        if _CAPTION.match(line):  # on a cover the value comes first, and then what it is
            yield Excerpt(sha256, "sentence", replace(place, text=f"{last} {line}"))
        elif CELL_GAP in line[8:]:
            yield Excerpt(sha256, "row", replace(place, text=line), before=lead, head=head)
            head = head if _FIGURES.search(line) or CELL_GAP in last[8:] else line[:_LONGEST_HEAD]
        elif own := next((one for one in reversed(prose) if line.endswith(one.text)), None):
            place, lead, head = own.place, own.text, ""
        elif len(line) < _LONGEST_TITLE:
            yield Excerpt(sha256, "title", replace(place, text=line))
            lead = f"{lead[-200:]} {line}"
        last = line
