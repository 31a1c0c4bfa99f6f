"""How well each excerpt answers a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lazarus.analyst.prose.excerpts import Excerpt, excerpts_of
from lazarus.analyst.prose.figures import figures_in
from lazarus.analyst.prose.wants import CAUSE, Want, gives, wants_of
from lazarus.retrieval.lexical import Lexicon
from lazarus.retrieval.priors import heading_weight
from lazarus.retrieval.query import Query, Topic
from lazarus.retrieval.retriever import Retriever
from lazarus.retrieval.targets import find_targets, merge_weights
from lazarus.retrieval.terms import stems
from lazarus.store.view import CorpusView
from lazarus.values.search import Hit

#: What a topic counts for when only the heading or the sentence before has it.
_IN_CONTEXT = 0.7
_RERANKED = 24
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_POINTER = re.compile(
    r"^\W*(?:see|refer to|for (?:a |more |further |additional )|the following table)", re.I
)
_HYPOTHETICAL = re.compile(r"\b(?:may(?! \d)|might|could|if)\b")


@dataclass(frozen=True)
class Candidate:
    excerpt: Excerpt
    score: float
    #: The reranker's logit, where there is one.
    relevance: float | None = None


class Reading:
    """One question, held against the pages that search found."""

    def __init__(self, query: Query, hits: Sequence[Hit], corpus: CorpusView) -> None:
        self.query, self.corpus, self._hits = query, corpus, hits
        self.wants: frozenset[Want] = wants_of(query)
        self.lexicon = Lexicon(corpus, list(dict.fromkeys(hit.sha256 for hit in hits)))
        self.topics = [self.lexicon.respelt(topic) for topic in query.topics]
        self.essential = [topic for topic in self.topics if topic.essential]
        self.years = {
            str(y) for p in query.scope.periods for y in range(p.year, (p.through or p.year) + 1)
        }

    @cached_property
    def worth(self) -> dict[Topic, float]:
        """Each topic's share of the question. One that the filings lack counts as a common one."""
        rarity = {
            t: self.lexicon.rarity(t) if self.lexicon.has(t) else 2.0 * t.essential
            for t in self.topics
        }
        raw = {
            t: t.weight * (1 + rarity[t]) * (1 if t.essential else 0.6)
            for t in self.topics
            if rarity[t]
        }
        return {topic: value / (sum(raw.values()) or 1) for topic, value in raw.items()}

    @cached_property
    def timeliness(self) -> dict[str, float]:
        """For each filing, how likely it is to be about the period asked."""
        groups = [c.filings for c in self.query.scope.companies if c.filings]
        merged = (merge_weights(find_targets(self.query, filings)) for filings in groups)
        return {sha256: weight for weights in merged for sha256, weight in weights.items()}

    def candidates(self, retriever: Retriever, *, thorough: bool) -> list[Candidate]:
        """Best first."""
        found: dict[Excerpt, float] = {}
        for rank, hit in enumerate(self._hits):
            for excerpt in excerpts_of(self.corpus, hit.sha256, hit.page):
                shown = 0.05 * (excerpt.text[:60] in hit.text)
                found.setdefault(excerpt, self._fit(excerpt, thorough) + shown + 0.3 / (2 + rank))
        best = sorted(found, key=lambda excerpt: -found[excerpt])
        best = list({excerpt.text: excerpt for excerpt in reversed(best)}.values())
        best = sorted(best, key=lambda excerpt: -found[excerpt])[:_RERANKED]
        logits = retriever.relevance(self.query.text, [_for_reranker(e) for e in best])
        if logits is None:
            return [Candidate(excerpt, found[excerpt]) for excerpt in best]
        scored = (Candidate(e, found[e] + 0.04 * x, x) for e, x in zip(best, logits, strict=True))
        return sorted(scored, key=lambda candidate: -candidate.score)

    def covers(self, excerpt: Excerpt, topic: Topic) -> float:
        own = excerpt.stems
        if "cause" in self.wants and topic.role in ("measure", "movement"):
            # What follows "due to" is the cause, not the thing explained.
            own = effect_of(excerpt)
        return max(
            topic.match(own),
            _IN_CONTEXT * topic.match(excerpt.context),
            0.3 * topic.match(excerpt.stems),
        )

    def is_of_another_year(self, excerpt: Excerpt) -> bool:
        """Going by the first year that it names; later ones are what that is compared with."""
        if not self.years or "date" in self.wants or excerpt.is_row:
            return False
        for text in (excerpt.text, excerpt.before, excerpt.subheading):
            if years := _YEAR.findall(text):
                return not self.years.intersection(years[:1] if "cause" in self.wants else years)
        return False

    def _fit(self, excerpt: Excerpt, thorough: bool) -> float:
        score = sum(worth * self.covers(excerpt, topic) for topic, worth in self.worth.items())
        if thorough and all(self.covers(excerpt, topic) > 0.5 for topic in self.essential):
            score += 0.15
        asked = self.wants - {"verdict", "account"}
        if score > 0.1 and asked:
            given = sum(gives(want, excerpt.text, self.query.question) for want in asked)
            score += (0.3 if "cause" in asked else 0.2) * given / len(asked)
        if (
            score > 0.4
            and self.wants == {"figure"}
            and figures_in(excerpt.text, self.query, self.essential)
        ):
            score += 0.2
        score += 0.4 * (heading_weight(excerpt.heading, self.query.places) - 1)
        score += 0.6 * (self.timeliness.get(excerpt.sha256, 1) - 1)
        faults = (
            (0.2, self.is_of_another_year(excerpt)),
            (0.25, bool(_POINTER.match(excerpt.text))),
            (0.1, "account" not in self.wants and bool(_HYPOTHETICAL.search(excerpt.text))),
            (0.15, excerpt.is_row and not self.wants & {"figure", "verdict"}),
            (0.15, len(excerpt.text) < 30),
        )
        return score - sum(cost for cost, found in faults if found)


def effect_of(excerpt: Excerpt) -> str:
    """The stems of what a sentence explains."""
    cause = CAUSE.search(excerpt.text)
    if not cause or cause.start() < 12:
        return excerpt.stems
    return f" {' '.join(stems(excerpt.text[: cause.start()]))} "


def _for_reranker(excerpt: Excerpt) -> str:
    return " ".join(filter(None, (f"{excerpt.subheading}:", excerpt.head, excerpt.text[:500])))
