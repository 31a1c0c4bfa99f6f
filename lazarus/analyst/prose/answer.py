"""A quotation with its doubts, or the reason that there is none."""

import re
from collections.abc import Sequence

from lazarus.analyst.prose.compose import choose, set_out
from lazarus.analyst.prose.doubts import doubts_about
from lazarus.analyst.prose.figures import figures_in, is_dated_as_asked
from lazarus.analyst.prose.fit import Candidate, Reading
from lazarus.retrieval.query import Query
from lazarus.retrieval.retriever import Retriever
from lazarus.retrieval.targets import find_targets
from lazarus.store.view import CorpusView
from lazarus.values.answer import AbstainReason, Proposal, Value
from lazarus.values.search import Hit

#: For each strictness, how many pages are read.
_PAGES = (8, 12, 16)
_ASKS_WHOSE = re.compile(r"\b(?:which|what) (?:compan|fil|firm)|\bwho(?:se)?\b", re.IGNORECASE)
#: Below this share of the question's topics, or this logit, an excerpt is no answer at all.
_LEAST_COVERED, _LEAST_RELEVANT = 0.5, -4.0


def answer(
    query: Query, hits: Sequence[Hit], corpus: CorpusView, retriever: Retriever, strictness: int
) -> Proposal:
    if refusal := _out_of_scope(query):
        return refusal
    if not hits:
        return _refuse("not_disclosed", "Nothing in the filings bears on this question.")
    reading = Reading(query, hits[: _PAGES[strictness]], corpus)
    candidates = reading.candidates(retriever, thorough=strictness > 0)
    if reading.wants == {"figure"}:
        candidates = [c for c in candidates if _holds_figure(reading, c)]
    if refusal := _uncovered_period(reading, candidates) or _unanswered(reading, candidates):
        return refusal
    chosen = [candidates[0].excerpt] if reading.wants == {"figure"} else choose(reading, candidates)
    text, citations = set_out(chosen, corpus)
    quoted = " ".join(citation.quote for citation in citations)
    doubts = list(doubts_about(reading, candidates, chosen, quoted))
    value = None
    if reading.wants == {"figure"} and not (value := _only_figure(reading, quoted)):
        doubts.append("it is not certain which figure was asked for")
    return Proposal(
        text=text, reasoner="builtin", value=value, citations=citations, doubts=tuple(doubts)
    )


def _out_of_scope(query: Query) -> Proposal | None:
    companies = query.scope.companies
    if missing := [company.name for company in companies if not company.filings]:
        return _refuse("company_missing", f"There are no filings of {' or '.join(missing)} here.")
    has_name = any(topic.is_name for topic in query.topics)
    if not (companies or (has_name and _ASKS_WHOSE.search(query.asked))):
        return _refuse("company_not_named", "The question names none of the companies here.")
    return None


def _uncovered_period(reading: Reading, candidates: Sequence[Candidate]) -> Proposal | None:
    """A filing may still tell of an event in a year that it does not report on."""
    if candidates and any(year in candidates[0].excerpt.text for year in reading.years):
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
        absent = [topic for topic in absent if not said.issuperset(topic.phrases[-1][0])]
    if names := [topic.wording for topic in absent if topic.is_name]:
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
    what = "gives that figure" if reading.wants == {"figure"} else "answers this"
    if topics := [topic.wording for topic in reading.essential]:
        return _refuse("not_disclosed", f"No passage on {_listed(topics)} {what}.")
    return _refuse("not_disclosed", f"No passage {what}.")


def _is_an_answer(reading: Reading, best: Candidate) -> bool:
    worth = {topic: reading.worth[topic] for topic in reading.essential}
    covered = sum(share for t, share in worth.items() if reading.covers(best.excerpt, t) >= 0.3)
    if covered >= 0.99 * sum(worth.values()):
        return True
    relevant = best.relevance is None or best.relevance > _LEAST_RELEVANT
    return relevant and covered >= _LEAST_COVERED * sum(worth.values())


def _holds_figure(reading: Reading, candidate: Candidate) -> bool:
    excerpt = candidate.excerpt
    if excerpt.is_row:
        return all(reading.covers(excerpt, topic) > 0.5 for topic in reading.essential)
    return bool(figures_in(excerpt.text, reading.query, reading.essential))


def _only_figure(reading: Reading, text: str) -> Value | None:
    found = figures_in(text, reading.query, reading.essential)
    if len(found) != 1 or not is_dated_as_asked(text, reading.query):
        return None
    return Value(amount=found[0].amount, unit=found[0].unit or "count")


def _listed(words: Sequence[str]) -> str:
    return ", ".join(f"“{word[:40]}”" for word in words[:6])


def _refuse(reason: AbstainReason, text: str) -> Proposal:
    return Proposal(text=text, reasoner="builtin", abstention=reason)
