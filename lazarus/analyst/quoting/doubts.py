"""What keeps a quotation from being the whole answer. With any doubt, it is not verified."""

import re
from collections.abc import Iterator, Sequence

from lazarus.analyst.quoting.causes import effect_of, moves
from lazarus.analyst.quoting.compose import rivals_of
from lazarus.analyst.quoting.excerpts import Excerpt
from lazarus.analyst.quoting.fit import ScoredExcerpt
from lazarus.analyst.quoting.question import ProseQuestion
from lazarus.analyst.quoting.wants import Want
from lazarus.finance.quantities import find_quantities
from lazarus.question.request import Request
from lazarus.text.function_words import QUESTION_WORDS

#: "Who controls it?" has only a verb, which may be spelt like a noun of another matter.
_WHO_DOES = re.compile(r"(?i)\W*who (?!is|was|are|were|has)\w+")
_TABLE = re.compile(r"(?i)\b(?:following table|table below)\b")
_TIMELY = 0.8
#: The less that can be checked of an answer's form, the surer the reranker must be.
_LEAST_RELEVANCE: dict[Want, float] = {"cause": -2, "verdict": 4, "account": 6}


def doubts_about(
    question: ProseQuestion, ranked: Sequence[ScoredExcerpt], chosen: Sequence[Excerpt]
) -> Iterator[str]:
    best = ranked[0]
    if usual := question.query.stock_answers:
        if not all(any(place.is_answered_by(one.text) for one in chosen) for place in usual):
            yield "the usual statement of this was not found"
    else:
        yield from _off_topic(question, best)
        text = " ".join(one.text for one in chosen)
        unmet = (want for want in sorted(question.wants) if not question.gives(want, text))
        yield from (f"the quotation gives no {want}" for want in unmet)
        if any(rival not in chosen for rival in rivals_of(question, ranked)[:2]):
            yield "another sentence answers differently, and nearly as well"
    yield from _further_questions(question.request)
    lists = [one for one in chosen if one.text.endswith(":") or _TABLE.search(one.text)]
    if lists and not any(one.place.bullet or one.kind == "row" for one in chosen):
        yield "the filing goes on in a table, which is not quoted"
    if question.request.shape in ("pick", "ranking") and "largest" not in best.excerpt.text:
        yield "the comparison is left to the reader"
    dated = None if usual else question.is_of_the_period(best.excerpt)
    is_own = question.timeliness.get(best.excerpt.sha256, 0) >= _TIMELY
    # An explanation in a later filing has the next year's change in view.
    if dated is False or not (is_own or (dated and "cause" not in question.wants)):
        yield "the quotation may be about another period"
    for company in question.query.scope.companies:
        if {filing.sha256 for filing in company.filings}.isdisjoint(e.sha256 for e in chosen):
            yield f"nothing is quoted from {company.name}"


def _further_questions(request: Request) -> Iterator[str]:
    """One name does not answer "from whom to whom?", nor a quotation what was never looked for."""
    asking = [
        token for token in request.tokens if token.keys[:1] and token.keys[0] in QUESTION_WORDS
    ]
    ends = [token for token in request.tokens if token.role == "stop"]
    asked = [t for t in asking if next(e for e in ends if e.start >= t.end).text == "?"]
    if any(token not in request.in_focus for token in asked):
        yield "a further question was taken for a remark"
    if sum(token.key in ("who", "whom") for token in asking) > 1:
        yield "it asks for two names, and which is which is left to the reader"


def _off_topic(question: ProseQuestion, best: ScoredExcerpt) -> Iterator[str]:
    excerpt = best.excerpt
    # Topics that are scattered over several excerpts say nothing of each other.
    yield from (topic.wording for topic in question.lacking(excerpt))
    is_bare_verb = len(question.essential) == 1 and _WHO_DOES.match(question.query.asked)
    if is_bare_verb or not question.essential:
        yield "the question names no subject to check the quotation against"
    if excerpt.kind != "sentence":
        yield "the quotation is a line of a table or a title, whose columns were not read"
    asks = {token.key for token in question.request.in_focus} & QUESTION_WORDS
    if question.wants == {"account"} and not asks and len(find_quantities(excerpt.text)) > 2:
        yield "the question may ask for one of the quotation's figures"
    if "cause" in question.wants:
        yield from _off_the_effect(question, excerpt)
    if best.relevance is None:
        # A sentence that explains the very thing asked about vouches for itself.
        if "cause" not in question.wants:
            yield "no reranker has confirmed that the quotation is about the question"
    elif best.relevance < min(_LEAST_RELEVANCE.get(want, 2) for want in question.wants):
        yield "the quotation may only touch on the question"


def _off_the_effect(question: ProseQuestion, excerpt: Excerpt) -> Iterator[str]:
    has_moved = moves(effect_of(excerpt.text)) or moves(effect_of(excerpt.before))
    if question.moves_the_other_way(excerpt):
        yield "the filing reports a move the other way"
    elif not has_moved and (question.ways or any(t.role == "measure" for t in question.topics)):
        yield "the quotation speaks of no change"
    if question.narrows(excerpt):
        yield "the quotation may explain something narrower than what was asked"
