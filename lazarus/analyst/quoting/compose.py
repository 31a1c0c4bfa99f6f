"""Choosing the excerpts to quote, and setting them out within the length of an answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from lazarus.analyst.quoting.causes import CAUSE
from lazarus.analyst.quoting.excerpts import OMISSION, Excerpt, excerpts_of
from lazarus.analyst.quoting.fit import Candidate
from lazarus.analyst.quoting.reading import COVERED, Reading
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation

LONGEST_ANSWER = 699
_REFERS_BACK = re.compile(
    r"(?:This|These|That|Those|Such|It|They|She|He|(?:In|De)creases|The (?:\w+ )?(?:increases?"
    r"|decreases?|declines?|changes?|growth|transaction|acquisition|consideration)\b"
    r"(?! in (?!the)))\b"
)
#: A further excerpt must score within this of the best, or within twice this if it adds a topic.
_MARGIN = 0.2


def choose(reading: Reading, candidates: Sequence[Candidate]) -> list[Excerpt]:
    """The best excerpt, then whatever adds most to it and still fits."""
    chosen = [candidates[0].excerpt]
    if reading.wants_only_a_figure:
        return chosen
    usual = _usual_answers(reading, candidates)
    for excerpt in usual or _additions(reading, candidates, chosen):
        length = len(_set_out([*chosen, excerpt], reading.corpus, None)[0])
        if length <= LONGEST_ANSWER and not any(_repeats(excerpt, other) for other in chosen):
            chosen.append(excerpt)
    return chosen


def _usual_answers(reading: Reading, candidates: Sequence[Candidate]) -> list[Excerpt]:
    """The best for each stock question asked, and then its like from the same filing."""
    own = [c.excerpt for c in candidates if c.excerpt.sha256 == candidates[0].excerpt.sha256]
    found = [
        [e for e in own if place.is_answered_by(e.text)] for place in reading.query.stock_answers
    ]
    firsts = [excerpts[0] for excerpts in found if excerpts]
    others = [e for excerpts in found for e in excerpts[1:] if e.kind == "row" or e is excerpts[1]]
    return [*firsts, *others]


def _additions(
    reading: Reading, candidates: Sequence[Candidate], chosen: list[Excerpt]
) -> Iterator[Excerpt]:
    """In order of need. `chosen` grows as these are taken."""
    best, top = candidates[0].excerpt, candidates[0].score
    page = excerpts_of(reading.corpus, best.sha256, best.page)
    after = [e for e in page[best.number + 1 :][:3] if e.before and e.subheading == best.subheading]
    if best.before and best.kind == "sentence" and _REFERS_BACK.match(best.text):
        yield page[best.number - 1]
    if "cause" in reading.wants and not CAUSE.search(best.whole):
        yield from [excerpt for excerpt in after if CAUSE.search(excerpt.whole)][:1]
    for company in reading.query.scope.companies:
        own = {filing.sha256 for filing in company.filings}
        yield from [c.excerpt for c in candidates if c.excerpt.sha256 in own][:1]
    usable = [c for c in candidates if reading.is_of_the_period(c.excerpt) is not False]
    near = [c.excerpt for c in usable if c.score >= top - 2 * _MARGIN]
    yield from (excerpt for excerpt in (*near, *after[:1]) if _adds(reading, excerpt, chosen))
    if after and (
        best.kind != "sentence" or best.text.endswith(":") or _goes_on(reading, after[0])
    ):
        yield after[0]
    rivals = [c.excerpt for c in usable if c.score >= top - _MARGIN]
    yield from (excerpt for excerpt in rivals if reading.narrows(excerpt) <= reading.narrows(best))
    yield from after[:2]


def _goes_on(reading: Reading, following: Excerpt) -> bool:
    explains = "cause" in reading.wants and CAUSE.search(following.whole)
    return bool(_REFERS_BACK.match(following.text) or (explains and not reading.narrows(following)))


def _adds(reading: Reading, excerpt: Excerpt, chosen: list[Excerpt]) -> bool:
    lacking = [t for t in reading.essential if all(reading.covers(e, t) < COVERED for e in chosen)]
    unmet = [w for w in reading.wants if not any(reading.gives(w, e.whole) for e in chosen)]
    adds_topic = any(topic.match(excerpt.stems) >= COVERED for topic in lacking)
    return adds_topic or any(reading.gives(want, excerpt.whole) for want in unmet)


def _repeats(excerpt: Excerpt, other: Excerpt) -> bool:
    words, said = set(excerpt.stems.split()), set(other.stems.split())
    return len(words & said) >= 0.85 * len(words)


def set_out(excerpts: Sequence[Excerpt], corpus: CorpusView) -> tuple[str, tuple[Citation, ...]]:
    """The text of the answer, and a citation for each page. The best excerpt's page leads."""
    text, citations = _set_out(excerpts, corpus, None)
    if len(text) <= LONGEST_ANSWER:
        return text, citations
    return _set_out([replace(excerpts[0], rest="")], corpus, LONGEST_ANSWER)


def _set_out(
    excerpts: Sequence[Excerpt], corpus: CorpusView, limit: int | None
) -> tuple[str, tuple[Citation, ...]]:
    pieces = [piece for excerpt in excerpts for piece in _by_page(excerpt)]
    pages = list(dict.fromkeys((piece.sha256, piece.page) for piece in pieces))
    pieces.sort(key=lambda piece: (pages.index((piece.sha256, piece.page)), piece.number))
    parts: list[str] = []
    citations: list[Citation] = []
    for (sha256, page), on_page in groupby(pieces, lambda piece: (piece.sha256, piece.page)):
        title = corpus.filing(sha256).title
        same_filing = citations and citations[-1].sha256 == sha256
        source = f"(page {page})" if same_filing else f"({title[:100]}, page {page})"
        quote = _joined(list(on_page))
        if limit and len(quote) >= limit - len(source):
            quote = quote[: limit - len(source + OMISSION)].rsplit(" ", 1)[0] + OMISSION.rstrip()
        citations.append(Citation(sha256=sha256, document=title, page=page, quote=quote))
        parts.append(f"{quote} {source}")
    return " ".join(parts), tuple(citations)


def _by_page(excerpt: Excerpt) -> Iterator[Excerpt]:
    yield excerpt
    if excerpt.rest:
        yield replace(excerpt, text=excerpt.rest, rest="", page=excerpt.page + 1, number=-1)


def _joined(excerpts: list[Excerpt]) -> str:
    parts: list[str] = []
    for last, excerpt in zip([None, *excerpts], excerpts, strict=False):
        if last and excerpt.kind == "sentence" and excerpt.before == last.text:
            parts[-1] += f" {excerpt.text}"
        elif excerpt.head and not (last and last.head == excerpt.head):
            parts += [excerpt.head, excerpt.text]
        else:
            parts.append(excerpt.text)
    return OMISSION.join(parts)
