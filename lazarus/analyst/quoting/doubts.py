"""What keeps a quotation from being the whole answer. With any doubt, it is not verified."""

from collections.abc import Iterator

from lazarus.analyst.quoting.causes import effect_of, moves
from lazarus.analyst.quoting.excerpts import Excerpt
from lazarus.analyst.quoting.figures import figures_in
from lazarus.analyst.quoting.fit import Candidate
from lazarus.analyst.quoting.reading import COVERED, Reading
from lazarus.analyst.quoting.wants import Want
from lazarus.values.answer import Citation

_UNMET: dict[Want, str] = {
    "cause": "the quotation gives no cause",
    "name": "the quotation gives no name",
    "date": "the quotation gives no date",
    "figure": "the quotation gives no figure",
    "verdict": "the conclusion is left to the reader",
}
_TIMELY = 0.8


def doubts_about(
    reading: Reading, best: Candidate, citations: tuple[Citation, ...]
) -> Iterator[str]:
    quotes = [citation.quote for citation in citations]
    if usual := reading.query.stock_answers:
        pieces = [piece for quote in quotes for piece in (quote, *quote.split(" ... "))]
        if not all(any(map(place.is_answered_by, pieces)) for place in usual):
            yield "the usual statement of this was not found"
        if "verdict" in reading.wants:
            yield _UNMET["verdict"]
    else:
        yield from _off_topic(reading, best)
        text = " ".join(quotes)
        yield from (_UNMET[want] for want in sorted(reading.wants) if not reading.gives(want, text))
    if _may_be_untimely(reading, best.excerpt):
        yield "the quotation may be about another period"
    cited = {citation.sha256 for citation in citations}
    for company in reading.query.scope.companies:
        if not any(filing.sha256 in cited for filing in company.filings):
            yield f"nothing is quoted from {company.name}"


def _off_topic(reading: Reading, best: Candidate) -> Iterator[str]:
    excerpt = best.excerpt
    # Topics that are scattered over several excerpts say nothing of each other.
    yield from (t.wording for t in reading.essential if reading.covers(excerpt, t) < COVERED)
    if not reading.essential:
        yield "the question names no subject to check the quotation against"
    if reading.wants_only_a_figure and not figures_in(excerpt, reading):
        yield "no figure in the quotation is plainly the one asked for"
    if excerpt.kind != "sentence":
        yield "the quotation is a line of a table or a title, whose columns were not read"
    if "cause" in reading.wants:
        yield from _off_the_effect(reading, excerpt)
    if best.relevance is None:
        # A sentence that explains the very thing asked about vouches for itself.
        if "cause" not in reading.wants:
            yield "no reranker has confirmed that the quotation is about the question"
    elif best.relevance < _least_relevance(reading):
        yield "the quotation may only touch on the question"


def _least_relevance(reading: Reading) -> float:
    """The less that can be checked of an answer's form, the surer the reranker must be."""
    if "cause" in reading.wants:
        return -2.0
    return 5.0 if "account" in reading.wants else 2.0


def _off_the_effect(reading: Reading, excerpt: Excerpt) -> Iterator[str]:
    asked = moves(" ".join(topic.key[0] for topic in reading.topics if topic.role == "movement"))
    asked |= {t.key[0] for t in reading.topics if t.key[0] in ("up", "down")}
    told = moves(effect_of(excerpt.whole)) or moves(effect_of(excerpt.before))
    if asked and told and asked.isdisjoint(told):
        yield "the filing reports a move the other way"
    elif not told and (asked or any(topic.role == "measure" for topic in reading.topics)):
        yield "the quotation speaks of no change"
    if reading.narrows(excerpt):
        yield "the quotation may explain something narrower than what was asked"


def _may_be_untimely(reading: Reading, excerpt: Excerpt) -> bool:
    dated = None if reading.query.stock_answers else reading.is_of_the_period(excerpt)
    own = reading.timeliness.get(excerpt.sha256, 0) >= _TIMELY
    # An explanation in a later filing has the next year's change in view.
    return dated is False or not (own or (dated and "cause" not in reading.wants))
