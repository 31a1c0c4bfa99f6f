"""How well each excerpt answers a question."""

import re
from dataclasses import dataclass

from lazarus.analyst.quoting.excerpts import Excerpt, excerpts_of
from lazarus.analyst.quoting.figures import figures_in
from lazarus.analyst.quoting.reading import COVERED, Reading
from lazarus.retrieval.ranking.priors import heading_weight
from lazarus.retrieval.retriever import Retriever

#: How many excerpts are looked at closely, and how many of those the reranker reads.
_SHORTLIST, _RERANKED = 80, 24
_PER_LOGIT = 0.04
_POINTER = re.compile(
    r"\W*(?:see|refer to|for (?:a|more|further|additional) |the (?:following table|table below))",
    re.IGNORECASE,
)
_HYPOTHETICAL = re.compile(r"\b(?:may|might|could|if)\b")


@dataclass(frozen=True)
class Candidate:
    excerpt: Excerpt
    score: float
    #: The reranker's logit, where there is one.
    relevance: float | None = None


def rank_excerpts(reading: Reading, retriever: Retriever, *, thorough: bool) -> list[Candidate]:
    """Best first. `thorough` prefers an excerpt that has every topic to a likelier one."""
    rough: dict[Excerpt, float] = {}
    for rank, hit in enumerate(reading.hits):
        for excerpt in excerpts_of(reading.corpus, hit.sha256, hit.page):
            found = 0.3 / (2 + rank) + 0.05 * (excerpt.text[:60] in hit.text)
            rough.setdefault(excerpt, found + _on_topic(reading, excerpt, thorough))
    scores = {e: rough[e] + _of_use(reading, e) for e in _best(rough, _SHORTLIST)}
    best = _best(scores, _RERANKED)
    usual = any(place.is_answered_by(e.text) for place in reading.query.stock_answers for e in best)
    logits = None if usual else retriever.relevance(reading.query.text, list(map(_in_brief, best)))
    if logits is None:
        return [Candidate(excerpt, scores[excerpt]) for excerpt in best]
    scored = (
        Candidate(e, scores[e] + _PER_LOGIT * x, x) for e, x in zip(best, logits, strict=True)
    )
    return sorted(scored, key=lambda candidate: -candidate.score)


def _best(scores: dict[Excerpt, float], count: int) -> list[Excerpt]:
    """Filings repeat themselves, so each text comes once."""
    first: dict[str, Excerpt] = {}
    for excerpt in sorted(scores, key=lambda excerpt: -scores[excerpt]):
        first.setdefault(excerpt.text, excerpt)
    return list(first.values())[:count]


def _on_topic(reading: Reading, excerpt: Excerpt, thorough: bool) -> float:
    score = sum(worth * reading.covers(excerpt, topic) for topic, worth in reading.worth.items())
    if thorough and all(reading.covers(excerpt, t) >= COVERED for t in reading.essential):
        score += 0.15
    if any(place.is_answered_by(excerpt.text) for place in reading.query.stock_answers):
        # Of several such sentences the first is the plainest, whatever words it shares.
        score = 1.6 + score / 10 - excerpt.page / 2000 - excerpt.number / 500
    score += 0.4 * (heading_weight(excerpt.heading, reading.query) - 1)
    return score + 0.6 * (reading.timeliness.get(excerpt.sha256, 1) - 1)


def _of_use(reading: Reading, excerpt: Excerpt) -> float:
    """What its kind and its wording add or take away."""
    wants, text, timely = reading.wants, excerpt.whole, reading.is_of_the_period(excerpt)
    if any(place.is_answered_by(text) for place in reading.query.stock_answers):
        return 0.0
    asked = wants - {"verdict", "account"}
    given = sum(reading.gives(want, text) for want in asked) / max(len(asked), 1)
    signs = (
        (0.3 if "cause" in wants else 0.2, given),
        (0.2, reading.wants_only_a_figure and bool(figures_in(excerpt, reading))),
        (0.08, timely is True),
        (-0.25, timely is False),
        (-0.06, min(reading.narrows(excerpt), 3)),
        (-0.25, bool(_POINTER.match(text))),
        (-0.1, "account" not in wants and bool(_HYPOTHETICAL.search(text))),
        (-0.15, excerpt.kind == "row" and not wants & {"figure", "verdict"}),
        (-0.5, excerpt.kind == "title"),
        (-0.15, len(text) < 30),
    )
    return sum(weight * sign for weight, sign in signs)


def _in_brief(excerpt: Excerpt) -> str:
    return " ".join(filter(None, (f"{excerpt.subheading}:", excerpt.head, excerpt.whole[:500])))
