"""A page as the pieces that can be quoted: sentences, lists, table rows and cover entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from lazarus.retrieval.terms import stems
from lazarus.store.view import CorpusView
from lazarus.values.filing import Passage

OMISSION = " ... "
_END = re.compile(r"(?<=[.!?])[\"”’)]?\s+(?=[\"“(]?[A-Z\d$•])")
_ABBREVIATION = re.compile(
    r"\b(?:Inc|Corp|Co|Ltd|Mr|Ms|Mrs|Dr|Messrs|Nos?|vs?|St|Jr|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|[A-Z])\.$"
)
_ITEM = re.compile(r"[•●▪◦·■*–-]\s?")
_CELLS = re.compile(r"\S {2}[$(\s]*[\d—]")
_FIGURES = re.compile(r" {2}[$(\s]*(?!(?:19|20)\d\d\b)\d")
#: In characters.
_LONGEST_TITLE, _LONGEST_HEAD, _LONGEST_LIST = 90, 220, 1500


@dataclass(frozen=True)
class Excerpt:
    sha256: str
    page: int
    #: Its place among the excerpts of the page.
    number: int
    text: str
    #: The section and the subheading that it stands under.
    heading: str
    #: The sentence before it, where no subheading comes between.
    before: str = ""
    #: For a row, the lines that name its table's columns.
    head: str = ""
    is_row: bool = field(default=False)

    @cached_property
    def stems(self) -> str:
        return _stemmed(self.text)

    @cached_property
    def context(self) -> str:
        return _stemmed(f"{self.heading} | {self.head} | {self.before}")

    @property
    def subheading(self) -> str:
        return self.heading.rpartition(" > ")[2]


def excerpts_of(corpus: CorpusView, sha256: str, page: int) -> tuple[Excerpt, ...]:
    def cut() -> tuple[Excerpt, ...]:
        passages = [p for p in corpus.passages(sha256) if p.page == page and p.kind != "summary"]
        pieces = {piece[0]: piece for piece in _pieces(passages, on_cover=page == 1)}
        return tuple(Excerpt(sha256, page, n, *piece) for n, piece in enumerate(pieces.values()))

    return corpus.derive(sha256, ("excerpts", page), cut)


def _stemmed(text: str) -> str:
    return f" {' '.join(stems(text))} "


_Piece = tuple[str, str, str, str, bool]


def _pieces(passages: Sequence[Passage], *, on_cover: bool) -> Iterator[_Piece]:
    for is_table, group in groupby(passages, lambda passage: passage.kind == "table"):
        if is_table:
            for passage in group:
                yield from _rows(passage)
        else:
            yield from _prose(_paragraphs(list(group), on_cover=on_cover))


def _paragraphs(passages: list[Passage], *, on_cover: bool) -> list[list[str]]:
    """Each as its heading and its text. What was cut in mid-sentence is joined again."""
    found: list[list[str]] = []
    for passage in passages:
        for line in filter(None, map(str.strip, passage.text.split("\n"))):
            if found and _continues(found[-1][1], line, on_cover=on_cover):
                found[-1][1] += f" {line}"
            else:
                found.append([passage.heading, line])
    return found


def _continues(last: str, line: str, *, on_cover: bool) -> bool:
    if on_cover and len(last) < _LONGEST_TITLE and not last.endswith((")", ".")):
        # On a cover the value comes first, and then in brackets what it is.
        return "(" in line or not line.isupper()
    if _ITEM.match(line):
        return len(last) < _LONGEST_LIST and (
            last.endswith(":") or bool(re.search(": [•●▪◦·■*–-]", last))
        )
    unfinished = last[-1] not in ".:?!" and (
        line[0].islower() or len(last) > 2 * _LONGEST_TITLE and ": •" not in last
    )
    return unfinished or bool(re.search(r"\b(?:Mr|Ms|Mrs|Dr|U\.S)\.$", last))


def _prose(paragraphs: list[list[str]]) -> Iterator[_Piece]:
    before, title, above = "", "", ""
    for heading, text in paragraphs:
        if heading != above:
            title, above = "", heading
        if _is_title(text):
            before, title = "", text.rstrip(":")
            continue
        path = heading if title in heading else f"{heading} > {title}"
        for sentence in _sentences(text):
            yield sentence, path, before, "", False
            before = sentence


def _is_title(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 3]
    capitals = sum(not word[0].islower() for word in words) >= 0.7 * len(words)
    signed = text.startswith("/s/") or ": " in text
    return len(text) < _LONGEST_TITLE and capitals and not (signed or text.endswith((".", ")")))


def _sentences(text: str) -> Iterator[str]:
    """A list stays with the sentence that introduces it."""
    listed = re.search(r": [•●▪◦·■*–-]", text)
    at = 0
    for end in _END.finditer(text, 0, listed.start() if listed else len(text)):
        if not _ABBREVIATION.search(text[max(at, end.start() - 8) : end.start()]):
            yield text[at : end.end()].strip()
            at = end.end()
    yield text[at:].strip()


def _rows(passage: Passage) -> Iterator[_Piece]:
    lines = [line for line in passage.text.split("\n") if line.strip()]
    first = next((n for n, line in enumerate(lines) if _FIGURES.search(line)), 0)
    captions = [line for line in lines[:first] if line.endswith((".", ":")) and len(line) > 40]
    yield from _prose([[passage.heading, line] for line in captions])
    head = OMISSION.join(line for line in lines[:first] if line not in captions)
    head = head if len(head) <= _LONGEST_HEAD else lines[first - 1][:_LONGEST_HEAD]
    group = ""
    for line in lines[first:]:
        if _CELLS.search(line) or "  " in line:
            yield line, passage.heading, f"{' '.join(captions)} {group}", head, True
        elif len(line) > _LONGEST_TITLE:
            yield from _prose([[passage.heading, line]])
        else:
            group = line
