"""Choosing the excerpts to quote, and setting them out within the length of an answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from lazarus.analyst.prose.excerpts import OMISSION, Excerpt, excerpts_of
from lazarus.analyst.prose.fit import Candidate, Reading
from lazarus.analyst.prose.wants import CAUSE, gives
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation

LONGEST_ANSWER = 699
_REFERS_BACK = re.compile(
    r"(?:This|These|That|Those|Such|It|They|She|He|The (?:\w+ )?(?:increases?|decreases?|declines?"
    r"|changes?|growth|transaction|acquisition)\b(?! in)|(?:In|De)creases)\b"
)
#: A further excerpt is quoted if it scores within this of the best, or within twice this if it adds a topic.
_MARGIN = 0.22


def choose(reading: Reading, candidates: Sequence[Candidate]) -> list[Excerpt]:
    """The best excerpt, then whatever adds most to it and still fits."""
    chosen = [candidates[0].excerpt]
    for excerpt in _additions(reading, candidates, chosen):
        fresh = not any(_repeats(excerpt, other) for other in chosen)
        if (
            fresh
            and len(set_out([*chosen, excerpt], reading.corpus, clip=False)[0]) <= LONGEST_ANSWER
        ):
            chosen.append(excerpt)
    return chosen


def _additions(
    reading: Reading, candidates: Sequence[Candidate], chosen: list[Excerpt]
) -> Iterator[Excerpt]:
    """In order of need. `chosen` grows as these are taken."""
    best, top = candidates[0].excerpt, candidates[0].score
    page = excerpts_of(reading.corpus, best.sha256, best.page)
    following = [
        e
        for e in page[best.number + 1 : best.number + 4]
        if e.heading == best.heading and e.is_row == best.is_row
    ]
    if best.before and not best.is_row and _REFERS_BACK.match(best.text):
        yield page[best.number - 1]
    if "cause" in reading.wants and not CAUSE.search(best.text):
        yield from [e for e in following if CAUSE.search(e.text)][:1]
    for company in reading.query.scope.companies[1:] and reading.query.scope.companies:
        own = {filing.sha256 for filing in company.filings}
        yield from [c.excerpt for c in candidates if c.excerpt.sha256 in own][:1]
    near = [c.excerpt for c in candidates if c.score >= top - 2 * _MARGIN]
    yield from (e for e in (*near, *following[:1]) if _adds(reading, e, chosen))
    if following and (
        best.is_row
        or best.text.endswith(":")
        or _REFERS_BACK.match(following[0].text)
        or ("cause" in reading.wants and CAUSE.search(following[0].text))
    ):
        yield following[0]
    yield from (c.excerpt for c in candidates if c.score >= top - _MARGIN)
    yield from following[:1]


def _adds(reading: Reading, excerpt: Excerpt, chosen: list[Excerpt]) -> bool:
    question = reading.query.question
    lacking = [t for t in reading.essential if all(reading.covers(e, t) < 0.5 for e in chosen)]
    unmet = [w for w in reading.wants if not any(gives(w, e.text, question) for e in chosen)]
    adds_topic = any(topic.match(excerpt.stems) > 0.5 for topic in lacking)
    return adds_topic or any(gives(want, excerpt.text, question) for want in unmet)


def _repeats(excerpt: Excerpt, other: Excerpt) -> bool:
    words, said = set(excerpt.stems.split()), set(other.stems.split())
    return len(words & said) >= 0.85 * len(words)


def set_out(
    excerpts: Sequence[Excerpt], corpus: CorpusView, *, clip: bool = True
) -> tuple[str, tuple[Citation, ...]]:
    """The text of the answer, and a citation for each page. The best excerpt's page leads."""
    pages = list(dict.fromkeys((excerpt.sha256, excerpt.page) for excerpt in excerpts))
    ordered = sorted(excerpts, key=lambda e: (pages.index((e.sha256, e.page)), e.number))
    parts: list[str] = []
    citations: list[Citation] = []
    for (sha256, page), on_page in groupby(ordered, lambda e: (e.sha256, e.page)):
        title = corpus.filing(sha256).title
        same_filing = citations and citations[-1].sha256 == sha256
        source = f"(page {page})" if same_filing else f"({title[:100]}, page {page})"
        quote = _joined(list(on_page))
        if clip:
            quote = _clipped(quote, LONGEST_ANSWER - len(source) - 1)
        citations.append(Citation(sha256=sha256, document=title, page=page, quote=quote))
        parts.append(f"{quote} {source}")
    return " ".join(parts), tuple(citations)


def _joined(excerpts: list[Excerpt]) -> str:
    text, last = "", None
    for excerpt in excerpts:
        new_table = excerpt.head and (last is None or last.head != excerpt.head)
        adjacent = last and excerpt.number == last.number + 1 and excerpt.before == last.text
        gap = " " if adjacent else OMISSION
        text += (
            (gap if text else "") + (excerpt.head + OMISSION if new_table else "") + excerpt.text
        )
        last = excerpt
    return text


def _clipped(quote: str, room: int) -> str:
    if len(quote) <= room:
        return quote
    return quote[: room - len(OMISSION)].rsplit(" ", 1)[0] + OMISSION.rstrip()
