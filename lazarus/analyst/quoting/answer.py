"""A quotation with its doubts, or the reason that there is none."""

import re
from collections.abc import Sequence

from lazarus.analyst.quoting.compose import choose, set_out
from lazarus.analyst.quoting.doubts import doubts_about
from lazarus.analyst.quoting.figures import holds_figure, only_figure
from lazarus.analyst.quoting.fit import Candidate, rank_excerpts
from lazarus.analyst.quoting.reading import Reading
from lazarus.retrieval.retriever import Retriever
from lazarus.retrieval.routing.query import Query
from lazarus.retrieval.routing.targets import find_targets
from lazarus.store.view import CorpusView
from lazarus.values.answer import AbstainReason, Proposal
from lazarus.values.search import Hit

#: For each strictness, how many pages are read.
_PAGES = (8, 12, 16)
_ASKS_WHOSE = re.compile(r"\b(?:which|what) (?:compan|fil|firm)|\bwho(?:se)?\b", re.IGNORECASE)
_LOGITS_PER_SHARE = 14


def answer(
    query: Query, hits: Sequence[Hit], corpus: CorpusView, retriever: Retriever, strictness: int
) -> Proposal:
    if refusal := _out_of_scope(query):
        return refusal
    if not hits:
        return _refuse("not_disclosed", "Nothing in the filings bears on this question.")
    reading = Reading(query, hits[: _PAGES[strictness]], corpus)
    candidates = rank_excerpts(reading, retriever, thorough=strictness > 0)
    if reading.wants_only_a_figure:
        candidates = [c for c in candidates if holds_figure(c.excerpt, reading)]
    if refusal := _uncovered_period(reading, candidates) or _unanswered(reading, candidates):
        return refusal
    text, citations = set_out(choose(reading, candidates), corpus)
    doubts, value = tuple(doubts_about(reading, candidates[0], citations)), None
    if reading.wants_only_a_figure and not (value := only_figure(candidates[0].excerpt, reading)):
        doubts += ("it is not certain which figure was asked for",)
    return Proposal(text=text, reasoner="builtin", value=value, citations=citations, doubts=doubts)


def _out_of_scope(query: Query) -> Proposal | None:
    companies = query.scope.companies
    if missing := [company.name for company in companies if not company.filings]:
        return _refuse("company_missing", f"There are no filings of {' or '.join(missing)} here.")
    has_name = any(topic.role == "name" for topic in query.topics)
    if not (companies or (has_name and _ASKS_WHOSE.search(query.asked))):
        return _refuse("company_not_named", "The question names none of the companies here.")
    return None


def _uncovered_period(reading: Reading, candidates: Sequence[Candidate]) -> Proposal | None:
    """A filing may still tell of an event in a year that it does not report on."""
    if candidates and any(str(year) in candidates[0].excerpt.text for year in reading.years):
        return None
    for company in reading.query.scope.companies:
        target = find_targets(reading.query, company.filings)[0]
        if not target.covered:
            whose = f" of {company.name}" if company.name else ""
            return _refuse("period_missing", f"No filing{whose} here covers {target.label}.")
    return None


def _unanswered(reading: Reading, candidates: Sequence[Candidate]) -> Proposal | None:
    best = candidates[0] if candidates else None
    absent = [topic for topic in reading.essential if not reading.lexicon.has(topic)]
    if best:
        # A name is in the answer too if its words are, in another order.
        said = set(f"{best.excerpt.stems} {best.excerpt.context}".split())
        absent = [topic for topic in absent if not said.issuperset(topic.key)]
    if names := [topic.wording for topic in absent if topic.role == "name"]:
        return _refuse(
            "premise_unsupported", f"The filings searched never mention {_listed(names)}."
        )
    if best and _is_an_answer(reading, best):
        return None
    if absent:
        words = _listed([topic.wording for topic in absent])
        return _refuse(
            "not_disclosed", f"Nothing answers this: the filings searched never mention {words}."
        )
    what = "gives that figure" if reading.wants_only_a_figure else "answers this"
    if topics := [topic.wording for topic in reading.essential]:
        return _refuse("not_disclosed", f"No passage on {_listed(topics)} {what}.")
    return _refuse("not_disclosed", f"No passage {what}.")


def _is_an_answer(reading: Reading, best: Candidate) -> bool:
    if any(place.is_answered_by(best.excerpt.text) for place in reading.query.stock_answers):
        return True
    lacking = [topic for topic in reading.essential if not reading.covers(best.excerpt, topic)]
    if not lacking or any(topic.role == "name" for topic in lacking):
        return not lacking
    share = sum(map(reading.worth.__getitem__, lacking)) / sum(
        map(reading.worth.__getitem__, reading.essential)
    )
    if best.relevance is None:
        return share <= 0.5
    # The reranker knows more synonyms than any list: the surer it is, the more may be lacking.
    return best.relevance > _LOGITS_PER_SHARE * (share - 0.6)


def _listed(words: Sequence[str]) -> str:
    return ", ".join(f"“{word[:40]}”" for word in words[:6])


def _refuse(reason: AbstainReason, text: str) -> Proposal:
    return Proposal(text=text, reasoner="builtin", abstention=reason)
