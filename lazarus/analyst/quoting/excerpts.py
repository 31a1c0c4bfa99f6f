"""A page as the pieces that can be quoted: sentences, lists, table rows and cover entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Literal

from lazarus.store.view import CorpusView
from lazarus.text.stems import stems
from lazarus.values.filing import Passage

OMISSION = " ... "
_END = re.compile(r"(?<=[.!?])[\"”’)]?\s+(?=[\"“(]?[A-Z\d$•]|[a-z][A-Z])")
_ABBREVIATION = re.compile(
    r"\b(?:Inc|Corp|Co|Ltd|Mrs?|Ms|Dr|Messrs|Nos?|vs?|St|Jr|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|[A-Z])\.$"
)
_BULLET = r"(?:[•●▪◦·■]|[*–-]\s)"
_CAPTION = re.compile(r"\(?(?:State or (?:other )?jurisdiction|Address of)", re.IGNORECASE)
_LIST = re.compile(rf": {_BULLET}")
_FIGURES = re.compile(r" {2}[$(\s]*(?!(?:19|20)\d\d\b)\d")
#: In characters.
_LONGEST_TITLE, _LONGEST_HEAD, _LONGEST_LIST = 90, 220, 1500


@dataclass(frozen=True)
class Excerpt:
    text: str
    kind: Literal["sentence", "row", "title"]
    #: The section and the subheading that it stands under.
    heading: str
    #: The sentence before it, where no subheading comes between.
    before: str = ""
    #: For a row, the lines that name its table's columns.
    head: str = ""
    #: The end of a sentence that runs over to the next page.
    rest: str = ""
    sha256: str = ""
    page: int = 0
    #: Its place among the excerpts of the page.
    number: int = 0

    @property
    def whole(self) -> str:
        return f"{self.text} {self.rest}".rstrip()

    @property
    def subheading(self) -> str:
        return self.heading.rpartition(" > ")[2]

    @cached_property
    def stems(self) -> str:
        return stemmed(self.whole)

    @cached_property
    def above(self) -> str:
        """The stems of its headings."""
        return stemmed(f"{self.heading} | {self.head}")

    @cached_property
    def context(self) -> str:
        return self.above + stemmed(self.before)


def stemmed(text: str) -> str:
    """As `Topic.match` takes it."""
    return f" {' '.join(stems(text))} "


def excerpts_of(corpus: CorpusView, sha256: str, page: int) -> tuple[Excerpt, ...]:
    def cut() -> tuple[Excerpt, ...]:
        found = list({e.text: e for e in _on_page(corpus, sha256, page)}.values())
        found = _with_captions(found) if page == 1 else found
        if found and found[-1].kind == "sentence" and found[-1].text[-1] not in '.:?!)"”':
            first = next(_on_page(corpus, sha256, page + 1), None)
            if first and first.text[0].islower():
                found[-1] = replace(found[-1], rest=first.text)
        return tuple(replace(e, sha256=sha256, page=page, number=n) for n, e in enumerate(found))

    return corpus.derive(sha256, ("excerpts", page), cut)


def _with_captions(excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    """Part of a cover is often read as a table, which parts a value from its caption below."""
    joined: list[Excerpt] = []
    for excerpt in excerpts:
        if joined and _CAPTION.match(excerpt.text):
            text = f"{joined[-1].text} {excerpt.text}"
            joined[-1] = Excerpt(text, "sentence", excerpt.heading)
        else:
            joined.append(excerpt)
    return joined


def _on_page(corpus: CorpusView, sha256: str, page: int) -> Iterator[Excerpt]:
    passages = [p for p in corpus.passages(sha256) if p.page == page and p.kind != "summary"]
    for is_table, group in groupby(passages, lambda passage: passage.kind == "table"):
        if is_table:
            yield from (row for passage in group for row in _rows(passage))
        else:
            yield from _prose(_paragraphs(list(group), on_cover=page == 1))


def _paragraphs(passages: Sequence[Passage], *, on_cover: bool) -> list[tuple[str, str]]:
    """Each as its heading and its text. What was cut in mid-sentence is joined again."""
    found: list[tuple[str, str]] = []
    for passage in passages:
        for line in filter(None, map(str.strip, passage.text.split("\n"))):
            if found and (
                _continues(found[-1][1], line) or (on_cover and _labels(found[-1][1], line))
            ):
                found[-1] = found[-1][0], f"{found[-1][1]} {line}"
            else:
                found.append((passage.heading, line))
    return found


def _continues(last: str, line: str) -> bool:
    if re.match(_BULLET, line):
        return len(last) < _LONGEST_LIST and (last.endswith(":") or bool(_LIST.search(last)))
    if last[-1] in ".:?!":
        return bool(re.search(r"\b(?:Mrs?|Ms|Dr|U\.S)\.$", last))
    return line.split()[0].islower() or (len(last) > 2 * _LONGEST_TITLE and not _LIST.search(last))


def _labels(last: str, line: str) -> bool:
    """On a cover the value comes first, and then in brackets what it is."""
    unlabelled = len(last) < _LONGEST_TITLE and not last.endswith((")", "."))
    return unlabelled and ("(" in line or not line.isupper())


def _prose(paragraphs: Sequence[tuple[str, str]]) -> Iterator[Excerpt]:
    before, title, above = "", "", ""
    for heading, text in paragraphs:
        if heading != above:
            title, above = "", heading
        if _is_title(text):
            before, title = "", text.rstrip(":")
            yield Excerpt(text, "title", heading)
            continue
        path = heading if title in heading else f"{heading} > {title}"
        for sentence in _sentences(text):
            yield Excerpt(sentence, "sentence", path, before)
            before = sentence


def _is_title(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 3]
    capitals = sum(not word.islower() for word in words) >= 0.7 * len(words)
    says = ": " in text or text.endswith((".", ")"))
    return len(text) < _LONGEST_TITLE and capitals and not says


def _sentences(text: str) -> Iterator[str]:
    """A list stays with the sentence that introduces it."""
    listed = _LIST.search(text)
    at = 0
    for end in _END.finditer(text, 0, listed.start() if listed else len(text)):
        if not _ABBREVIATION.search(text[max(at, end.start() - 8) : end.start()]):
            yield text[at : end.end()].strip()
            at = end.end()
    yield text[at:].strip()


def _rows(passage: Passage) -> Iterator[Excerpt]:
    lines = list(filter(None, map(str.strip, passage.text.split("\n"))))
    first = next((n for n, line in enumerate(lines) if _FIGURES.search(line)), 0)
    captions = [line for line in lines[:first] if line.endswith((".", ":")) and len(line) > 40]
    yield from _prose([(passage.heading, line) for line in captions])
    head = OMISSION.join(line for line in lines[:first] if line not in captions)
    head = head if len(head) <= _LONGEST_HEAD else lines[first - 1][:_LONGEST_HEAD]
    group = ""
    for line in lines[first:]:
        if len(line) > 2 * _LONGEST_TITLE or line.endswith("."):
            yield from _prose([(passage.heading, line)])
        elif "  " in line:
            yield Excerpt(line, "row", passage.heading, " ".join((*captions, group)), head)
        else:
            group = line
            yield Excerpt(line, "title", passage.heading)
