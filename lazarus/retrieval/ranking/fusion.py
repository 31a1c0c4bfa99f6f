"""From the paths' scores to one order of pages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lazarus.retrieval.dense.neural import SearchModels, Trace
from lazarus.retrieval.dense.vectors import passage_text
from lazarus.retrieval.lexical.bm25 import Scores
from lazarus.retrieval.ranking.pool import Pool, best_first
from lazarus.retrieval.routing.topics import Topic

#: The share of a passage's lexical score that comes from the rest of its page.
_PAGE_SHARE = 0.35
_DENSE_SHARE = 0.35
_RERANK_SHARE = 0.35
#: Cosines this far below the best, and logits this far, count for nothing.
_COSINE_RANGE, _LOGIT_RANGE = 0.25, 10.0
#: A second passage of a page is shown with the first if it scores this share of it.
_NEARLY_AS_GOOD = 0.7


@dataclass
class RankedPage:
    #: The page's best passages, best first.
    rows: list[int]
    score: float


def sparse_scores(pool: Pool, topics: Sequence[Topic]) -> Scores:
    """From 0 to 1."""
    if not topics:
        return np.zeros(len(pool))
    by_topic = pool.lexicon.scores(topics)
    own, page = by_topic.sum(axis=0), pool.best_on_page(by_topic).sum(axis=0)
    scores: Scores = np.where(own > 0, (1 - _PAGE_SHARE) * own + _PAGE_SHARE * page, 0)
    return scores / (scores.max() or 1)


def fuse(sparse: Scores | None, cosines: Scores | None) -> Scores | None:
    """Scores are blended, not ranks: a rare word's match should be able to win outright."""
    if cosines is None:
        return sparse
    dense: Scores = np.maximum(1 + (cosines - np.nanmax(cosines)) / _COSINE_RANGE, 0)
    if sparse is None:
        return np.nan_to_num(dense + (1 + cosines) / 100)
    return np.where(np.isnan(dense), sparse, (1 - _DENSE_SHARE) * sparse + _DENSE_SHARE * dense)


def rerank(
    pool: Pool,
    scores: Scores,
    priors: Scores,
    text: str,
    depth: int,
    models: SearchModels,
    trace: Trace,
) -> Scores:
    """Blend the cross-encoder's view into the best passages, which stay ahead of the rest."""
    rows = best_first(scores, depth)
    found = models.relevance(text, [passage_text(pool.passages[row]) for row in rows], trace)
    if found is None:
        return scores
    trace.stages.append("rerank")
    relevance = np.maximum(1 + (np.array(found) - max(found)) / _LOGIT_RANGE, 0)
    blended = (1 - _RERANK_SHARE) * scores
    blended[rows] += _RERANK_SHARE * relevance * priors[rows]
    return blended


def best_pages(pool: Pool, scores: Scores, count: int) -> list[RankedPage]:
    pages: dict[tuple[str, int], RankedPage] = {}
    for row in best_first(scores, 8 * count):
        page = pages.setdefault(pool.place(row), RankedPage([row], scores[row]))
        # A summary repeats sentences of its page.
        kinds = {pool.passages[row].kind, pool.passages[page.rows[0]].kind}
        close = scores[row] >= _NEARLY_AS_GOOD * page.score and "summary" not in kinds
        if page.rows != [row] and len(page.rows) == 1 and close:
            page.rows.append(row)
    return list(pages.values())[:count]
