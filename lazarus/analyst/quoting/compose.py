"""Choosing whole sentences to quote, within the length of an answer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from lazarus.analyst.quotations import Quotation, set_out
from lazarus.analyst.quoting.causes import CAUSE
from lazarus.analyst.quoting.excerpts import Excerpt, prose_of
from lazarus.analyst.quoting.fit import ScoredExcerpt
from lazarus.analyst.quoting.question import COVERED, ProseQuestion
from lazarus.store.view import CorpusView

#: In characters. An answer grows past the usual length only to finish a sentence or a list,
#: to cover the rest of the question, or to show a rival.
USUAL_LENGTH, LONGEST = 690, 1180
_REFERS_BACK = re.compile(
    r"(?:This|These|That|Those|Such|It|They|She|He|(?:In|De)creases|Partially|Partly|The (?:\w+ )?"
    r"(?:increases?|decreases?|declines?|changes?|growth|transaction|acquisition|consideration)\b"
    r"(?! in (?!the)))\b"
)
#: A further excerpt must score within this of the best, or within twice this if it adds a topic.
_MARGIN = 0.2


def choose(question: ProseQuestion, ranked: Sequence[ScoredExcerpt]) -> list[Excerpt]:
    """The best excerpt and what it needs, then whatever adds most to it and still fits."""
    best, corpus = ranked[0].excerpt, question.corpus
    following = _following(best, corpus)
    chosen = fitting([best], _needed(question, best, following), corpus, LONGEST)
    if question.wants_only_a_figure:
        return chosen
    usual = [one.excerpt for one in ranked if one.excerpt.sha256 == best.sha256]
    found = [[e for e in usual if p.is_answered_by(e.text)] for p in question.query.stock_answers]
    further = [e for some in found for e in some[:1]]
    further += (e for some in found for e in some[1:] if e.kind == "row" or e is some[1])
    if further:
        return fitting(chosen, further, corpus)
    chosen = fitting(chosen, _called_for(question, ranked, chosen, following), corpus, LONGEST)
    return fitting(chosen, _near(question, ranked, following), corpus)


def widened(
    question: ProseQuestion, ranked: Sequence[ScoredExcerpt], chosen: list[Excerpt]
) -> list[Excerpt]:
    """Where the best excerpt may not be the answer, the reader is shown the next best too."""
    after = _following(ranked[0].excerpt, question.corpus)[:2]
    usable = (one for one in ranked[1:] if one.score >= ranked[0].score - 2 * _MARGIN)
    others = [one.excerpt for one in usable if question.is_of_the_period(one.excerpt) is not False]
    further = (*others[:1], *after[:1], *others[1:3], *after[1:], *others[3:])
    is_on_topic = len(question.lacking(ranked[0].excerpt)) * 2 < len(question.essential)
    return fitting(chosen, further, question.corpus, USUAL_LENGTH if is_on_topic else LONGEST)


def rivals_of(question: ProseQuestion, ranked: Sequence[ScoredExcerpt]) -> list[Excerpt]:
    """Those that answer nearly as well as the best, and with another name or date."""
    best = ranked[0]
    wants = question.wants & {"name", "date"}
    return [
        one.excerpt
        for one in ranked[1:]
        if one.score >= best.score - _MARGIN
        and not question.lacking(one.excerpt)
        and question.is_of_the_period(one.excerpt) is not False
        and any(question.gives(want, one.excerpt.text, best.excerpt.text) for want in wants)
    ]


def fitting(
    chosen: list[Excerpt], further: Iterable[Excerpt], corpus: CorpusView, limit: int = USUAL_LENGTH
) -> list[Excerpt]:
    """Adds to `chosen` each further excerpt that says something else and fits."""
    for excerpt in further:
        words = set(excerpt.stems.split())
        repeats = any(len(words & set(e.stems.split())) >= 0.85 * len(words) for e in chosen)
        if not repeats and len(set_out(quotations_of([*chosen, excerpt]), corpus)[0]) <= limit:
            chosen.append(excerpt)
    return chosen


def quotations_of(excerpts: Sequence[Excerpt]) -> Iterator[Quotation]:
    """One for each page, in reading order within it. The best excerpt's page leads."""
    pages = list(dict.fromkeys((one.sha256, one.place.page) for one in excerpts))
    ordered = sorted(excerpts, key=lambda e: (pages.index((e.sha256, e.place.page)), e.number))
    for (sha256, page), run in groupby(ordered, lambda one: (one.sha256, one.place.page)):
        text, last = "", None
        for one in run:
            head = f"{one.head} ... " if one.head and one.head not in text else ""
            text, last = f"{text}{_link(last, one) if last else ''}{head}{one.text}", one
        yield Quotation(
            sha256, page, text if len(text) < LONGEST else f"{text[: LONGEST - 80]} ..."
        )


def _link(last: Excerpt, one: Excerpt) -> str:
    """A table or a heading may lie between two paragraphs, so only a list runs on unbroken."""
    apart = one.place.paragraph - last.place.paragraph
    if not 0 < one.number == last.number + 1 or apart > one.place.bullet:
        return " ... "
    return " • " if apart else " "


def _following(best: Excerpt, corpus: CorpusView) -> list[Excerpt]:
    """The sentences after it under the same heading."""
    after = prose_of(corpus, best.sha256)[best.number + 1 : best.number + 16]
    return list(takewhile(lambda one: one.before, after)) if best.number >= 0 else []


def _needed(question: ProseQuestion, best: Excerpt, following: list[Excerpt]) -> Iterator[Excerpt]:
    """The start or the rest of its sentence or list, and the cause where that comes next."""
    if (
        best.before
        and best.number > 0
        and (_REFERS_BACK.match(best.text) or best.text[0].islower())
    ):
        yield prose_of(question.corpus, best.sha256)[best.number - 1]
    last, explained = best, "cause" not in question.wants or CAUSE.search(best.text)
    for at, excerpt in enumerate(following):
        is_open = not last.text.endswith((".", "”", '"', ")"))
        is_listed = excerpt.place.bullet and last is not best and last.place.bullet
        is_offset = (
            excerpt.text.endswith(":") and last is not best and _REFERS_BACK.match(excerpt.text)
        )
        if not (is_open or is_listed or is_offset or (not explained and at < 2)):
            return
        yield excerpt
        last, explained = excerpt, explained or CAUSE.search(excerpt.text)


def _called_for(
    question: ProseQuestion,
    ranked: Sequence[ScoredExcerpt],
    chosen: list[Excerpt],
    following: list[Excerpt],
) -> Iterator[Excerpt]:
    """In order of need. `chosen` grows as these are taken."""
    top = ranked[0].score
    for company in question.query.scope.companies:
        own = {filing.sha256 for filing in company.filings}
        yield from [one.excerpt for one in ranked if one.excerpt.sha256 in own][:1]
    usable = [one for one in ranked if question.is_of_the_period(one.excerpt) is not False]
    after = [e for e in following[:4] if question.is_of_the_period(e) is not False]
    near = [one.excerpt for one in usable if one.score >= top - 2 * _MARGIN]
    yield from (excerpt for excerpt in (*near, *after[:3]) if _adds(question, excerpt, chosen))
    causes = [e for e in after if "cause" in question.wants and CAUSE.search(e.text)]
    causes = [excerpt for excerpt in causes if not question.narrows(excerpt)]
    causes = [excerpt for excerpt in causes if not question.lacking(excerpt)]
    yield from takewhile(lambda e: e in causes or _REFERS_BACK.match(e.text), after)
    yield from rivals_of(question, ranked)


def _near(
    question: ProseQuestion, ranked: Sequence[ScoredExcerpt], following: list[Excerpt]
) -> Iterator[Excerpt]:
    best = ranked[0].excerpt
    close = [one.excerpt for one in ranked if one.score >= ranked[0].score - _MARGIN]
    same = [e for e in following[:2] if e.place.paragraph == best.place.paragraph]
    for excerpt in (*close, *same):
        is_apt = excerpt in same or question.narrows(excerpt) <= question.narrows(best)
        if is_apt and question.is_of_the_period(excerpt) is not False:
            yield excerpt


def _adds(question: ProseQuestion, excerpt: Excerpt, chosen: list[Excerpt]) -> bool:
    lacking = set.intersection(*(set(question.lacking(one)) for one in chosen))
    unmet = [w for w in question.wants if not any(question.gives(w, e.text) for e in chosen)]
    adds_topic = any(topic.match(excerpt.stems) >= COVERED for topic in lacking)
    return adds_topic or any(question.gives(want, excerpt.text) for want in unmet)


def risk_captions(sha256: str, corpus: CorpusView) -> list[Excerpt]:
    """The sentences that head the first risk factors. Filers put first what they fear most."""
    prose = [e for e in prose_of(corpus, sha256) if "Risk Factors" in e.place.section]
    runs = [list(run) for _, run in groupby(prose, lambda one: one.place.paragraph)]
    alone = (run[0] for run in runs[1:] if len(run) == 1 and 40 < len(run[0].text) < 190)
    return fitting(
        [], (one for one in alone if one.text[0].isupper() and one.text[-1] != ":"), corpus, LONGEST
    )
