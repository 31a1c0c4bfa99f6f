"""The search that the router asks for, over one company's filings or over several's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lazarus.retrieval.dense.neural import SearchModels, Trace
from lazarus.retrieval.lexical.bm25 import Scores
from lazarus.retrieval.ranking.fusion import best_pages, fuse, rerank, sparse_scores
from lazarus.retrieval.ranking.pool import Pool
from lazarus.retrieval.ranking.priors import priors, usual_places
from lazarus.retrieval.ranking.segments import extract_segments
from lazarus.retrieval.routing.query import Query
from lazarus.retrieval.routing.router import Strategy
from lazarus.retrieval.routing.targets import Target, merge_weights
from lazarus.retrieval.routing.topics import Topic, phrases_of
from lazarus.settings import Settings
from lazarus.values.facts import Statement
from lazarus.values.search import Hit

_RERANKED = 20
#: How many years before its own a filing's statement has a column for.
_COMPARATIVES = {"balance": 1}


@dataclass
class RoutedSearch:
    settings: Settings
    models: SearchModels
    query: Query
    strategy: Strategy
    pool: Pool
    company: str
    targets: Sequence[Target]
    trace: Trace

    def hits(self, k: int, *, segments: bool) -> list[Hit]:
        """The best pages, with a place kept for each statement, operand and year."""
        self.trace.queries += (self._label(target, self.query.text) for target in self.targets)
        scores = self._scores()
        ranked = [self.pool.hit(p.rows, p.score) for p in best_pages(self.pool, scores, k)]
        if segments:
            self.trace.stages.append("segments")
            ranked = [*extract_segments(self.pool, scores, k), *ranked]
        lead, statements = self.strategy.statements_after, list(self._statements())
        lead = min(lead, max(k - len(statements), (k + 1) // 2))
        kept = [*self._other_years(scores), *self._other_operands()]
        middle = max(lead, k - len(statements) - len(kept), 1)
        return distinct_pages([*ranked[:lead], *statements, *ranked[lead:middle], *kept, *ranked])

    def _scores(self) -> Scores:
        pool, query, settings, trace = self.pool, self.query, self.settings, self.trace
        neural = self.strategy.neural or not settings.sparse
        sparse = sparse_scores(pool, self._topics) if settings.sparse else None
        cosines = (
            pool.cosines(query.text, self.models, trace) if settings.dense and neural else None
        )
        paths = {"sparse": sparse is not None, "dense": cosines is not None}
        trace.stages += [name for name, ran in paths.items() if ran]
        fused = fuse(sparse, cosines)
        if fused is None:
            return np.zeros(len(pool))
        if settings.summaries:
            trace.stages.append("summaries")
        scores = fused * self._priors
        if query.scope.forms and not any(topic.essential for topic in self._topics):
            # With no subject of its own, it asks what the filing is about.
            scores += self._priors**4 / 2
        if neural:
            depth = max(8, _RERANKED // max(1, len(query.scope.companies)))
            scores = rerank(pool, scores, self._priors, query.text, depth, self.models, trace)
        usual = list(usual_places(pool, query))
        timely = np.array([self._weights[pool.owners[row]] for row in usual])
        scores[usual] = np.maximum(scores[usual], (scores.max() or 1) * timely**2)
        return scores

    @cached_property
    def _weights(self) -> dict[str, float]:
        return merge_weights(self.targets)

    @cached_property
    def _topics(self) -> list[Topic]:
        return [self.pool.lexicon.respelt(topic) for topic in self.query.topics]

    @cached_property
    def _priors(self) -> Scores:
        placed = priors(self.pool, self.query, self.strategy, summaries=self.settings.summaries)
        weights: Scores = np.array([self._weights[sha256] for sha256 in self.pool.owners])
        return placed * weights

    def _statements(self) -> Iterator[Hit]:
        """Each year's statements, but for those that a later filing's columns already give."""
        corpus = self.pool.corpus
        shown: dict[Statement, list[Target]] = {kind: [] for kind in self.strategy.statements}
        for target in (target for target in self.targets if target.covered):
            for kind, earlier in shown.items():
                if any(e.prints(target, _COMPARATIVES.get(kind, 2)) for e in earlier):
                    continue
                likely = (sha256 for sha256 in target.likeliest() if sha256 in self.pool.sha256s)
                found = (
                    [(s, t) for t in corpus.statements(s) if t.statement == kind] for s in likely
                )
                for sha256, table in next(filter(None, found), []):
                    earlier.append(target)
                    self.trace.stages.append("statements")
                    self._note_operands(target, kind)
                    yield Hit(
                        sha256=sha256,
                        document=corpus.filing(sha256).title,
                        page=table.page,
                        text=corpus.page(sha256, table.page).text,
                        score=1.0,
                        heading=table.title,
                        kind="table",
                    )

    def _note_operands(self, target: Target, kind: Statement) -> None:
        lines = (concept.name for concept in self.query.operands if concept.statement == kind)
        self.trace.queries += (self._label(target, line) for line in lines)

    def _other_years(self, scores: Scores) -> Iterator[Hit]:
        for target in self.targets[1:]:
            if target.covered:
                yield from self._best_in(target, scores)

    def _other_operands(self) -> Iterator[Hit]:
        """Those that no statement gives, or all of them where no statement was recognised."""
        found = "statements" in self.trace.stages
        operands = [c for c in self.query.operands if not (found and c.statement)]
        for concept in operands if self.settings.sparse and len(self.query.operands) > 1 else ():
            self.trace.queries.append(self._label(self.targets[0], concept.name))
            topic = Topic.of(concept.name, "measure", phrases_of(concept))
            scores = sparse_scores(self.pool, [topic]) * self._priors
            yield from self._best_in(self.targets[0], scores)

    def _best_in(self, target: Target, scores: Scores) -> Iterator[Hit]:
        best = target.likeliest()[0]
        within = np.array([sha256 == best for sha256 in self.pool.owners])
        return (self.pool.hit(p.rows, p.score) for p in best_pages(self.pool, scores * within, 1))

    def _label(self, target: Target, text: str) -> str:
        where = f"{self.company} {target.label}".strip()
        return f"{where}: {text}" if where else text


def distinct_pages(hits: Sequence[Hit]) -> list[Hit]:
    """Each page where it first comes, with the longest text that it was found with."""
    pages: dict[tuple[str, int], Hit] = {}
    for hit in hits:
        first = pages.setdefault((hit.sha256, hit.page), hit)
        if len(hit.text) > len(first.text):
            pages[hit.sha256, hit.page] = first.model_copy(update={"text": hit.text})
    return list(pages.values())
