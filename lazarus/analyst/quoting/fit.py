"""How well each excerpt answers a question."""

import re
from dataclasses import dataclass

from lazarus.analyst.quoting.excerpts import Excerpt, excerpts_on
from lazarus.analyst.quoting.figures import figures_for
from lazarus.analyst.quoting.question import ProseQuestion
from lazarus.retrieval.ranking.priors import heading_weight
from lazarus.retrieval.retriever import Retriever
from lazarus.retrieval.routing.targets import LOOKS_AHEAD

#: How many excerpts are looked at closely, and how many of those the reranker reads.
_SHORTLIST, _RERANKED = 80, 24
_PER_LOGIT = 0.04
_POINTER = re.compile(
    r"\W*(?:see|refer to|for (?:a|more|further|additional) |the (?:following table|table below))",
    re.IGNORECASE,
)
_WILL_LAST = re.compile(r"\b(?:sufficient|adequate|enough)(?: \w+)? to (?:fund|meet|finance)\b")
_HYPOTHETICAL = re.compile(r"\b(?:may|might|could|[Ii]f)\b")
_ASKS_WHAT_IF = re.compile(rf"{_HYPOTHETICAL.pattern}|\b(?:risks?|how|polic\w+)\b", re.IGNORECASE)


@dataclass(frozen=True)
class ScoredExcerpt:
    excerpt: Excerpt
    score: float
    #: The reranker's logit, where there is one.
    relevance: float | None = None


def rank_excerpts(
    question: ProseQuestion, retriever: Retriever, *, thorough: bool
) -> list[ScoredExcerpt]:
    """Best first. `thorough` prefers an excerpt that has every topic to a likelier one."""
    rough: dict[Excerpt, float] = {}
    for rank, hit in enumerate(question.hits):
        for excerpt in excerpts_on(question.corpus, hit.sha256, hit.page):
            found = 0.3 / (2 + rank) + 0.05 * (excerpt.text[:60] in hit.text)
            rough.setdefault(excerpt, found + _on_topic(question, excerpt, thorough))
    close = [excerpt for excerpt in _best(rough, _SHORTLIST) if _may_answer(question, excerpt)]
    scores = {excerpt: rough[excerpt] + _of_use(question, excerpt) for excerpt in close}
    best = _best(scores, _RERANKED)
    usual = any(question.is_usual_answer(excerpt.text) for excerpt in best)
    texts = [f"{e.heading.rpartition(' > ')[2]}: {e.head} {e.text[:500]}" for e in best]
    logits = None if usual else retriever.relevance(question.query.text, texts)
    if logits is None:
        return [ScoredExcerpt(excerpt, scores[excerpt]) for excerpt in best]
    pairs = zip(best, logits, strict=True)
    # The reranker is not shown whose explanation it is, so it cannot favour another segment's.
    gains = (
        (e, logit, min(logit, 0) if question.is_of_another_part(e) else logit) for e, logit in pairs
    )
    scored = (ScoredExcerpt(e, scores[e] + _PER_LOGIT * gain, logit) for e, logit, gain in gains)
    return sorted(scored, key=lambda one: -one.score)


def _best(scores: dict[Excerpt, float], count: int) -> list[Excerpt]:
    """Filings repeat themselves, so each text comes once."""
    first: dict[str, Excerpt] = {}
    for excerpt in sorted(scores, key=lambda excerpt: -scores[excerpt]):
        first.setdefault(excerpt.text, excerpt)
    return list(first.values())[:count]


def _may_answer(question: ProseQuestion, excerpt: Excerpt) -> bool:
    """A definition is no figure, and a result is no guidance."""
    if question.wants_only_a_figure:
        return bool(question.essential and figures_for(question, excerpt))
    return (
        not question.request.guidance
        or excerpt.place.outlook
        or bool(LOOKS_AHEAD.search(excerpt.text) or _WILL_LAST.search(excerpt.text))
    )


def _on_topic(question: ProseQuestion, excerpt: Excerpt, thorough: bool) -> float:
    score = sum(worth * question.covers(excerpt, topic) for topic, worth in question.worth.items())
    if thorough and not question.lacking(excerpt):
        score += 0.15
    if question.is_usual_answer(excerpt.text):
        # Of several such sentences the first is the plainest, whatever words it shares.
        score = 1.6 + score / 10 - excerpt.place.page / 2000 - excerpt.number / 10**4
    score += 0.4 * (heading_weight(excerpt.heading, question.query) - 1)
    return score + 0.6 * (question.timeliness.get(excerpt.sha256, 1) - 1)


def _of_use(question: ProseQuestion, excerpt: Excerpt) -> float:
    """What its kind and its wording add or take away."""
    wants, text, timely = question.wants, excerpt.text, question.is_of_the_period(excerpt)
    if question.is_usual_answer(text):
        return 0.0
    asked = wants - {"verdict", "account"}
    given = sum(question.gives(want, text) for want in asked) / max(len(asked), 1)
    signs = (
        (0.3 if "cause" in wants else 0.2, given),
        (0.08, timely is True),
        (-0.25, timely is False),
        (-0.06, min(question.narrows(excerpt), 4)),
        (-0.25, question.is_of_another_part(excerpt)),
        (-0.15, "cause" in wants and question.moves_the_other_way(excerpt)),
        (-0.25, bool(_POINTER.match(text))),
        (-0.15, not _ASKS_WHAT_IF.search(question.query.text) and bool(_HYPOTHETICAL.search(text))),
        (-0.15, excerpt.kind == "row" and "figure" not in wants),
        (-0.5, excerpt.kind == "title"),
        (-0.15, len(text) < 30 or text[0].islower()),
    )
    return sum(weight * sign for weight, sign in signs)
