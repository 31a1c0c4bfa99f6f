"""Search with no router, as published: hybrid, reciprocal rank fusion, and a rerank."""

import numpy as np

from lazarus.retrieval.dense.neural import SearchModels, Trace
from lazarus.retrieval.dense.vectors import passage_text
from lazarus.retrieval.ranking.pool import Pool, best_first
from lazarus.retrieval.ranking.segments import extract_segments
from lazarus.retrieval.routing.topics import Topic
from lazarus.settings import Settings
from lazarus.text.stems import stems
from lazarus.values.search import Hit

_RERANKED = 30
_RANK_OFFSET = 60


def plain_search(
    text: str,
    pool: Pool,
    k: int,
    settings: Settings,
    models: SearchModels,
    trace: Trace,
    *,
    segments: bool,
) -> list[Hit]:
    trace.queries.append(text)
    topics = [Topic.of(word, "subject", [(word,)]) for word in stems(text)]
    cosines = pool.cosines(text, models, trace) if settings.dense else None
    paths = {
        "sparse": pool.lexicon.scores(topics).sum(axis=0) if settings.sparse and topics else None,
        "dense": None if cosines is None else np.nan_to_num(1 + cosines),
    }
    searched = np.array([settings.summaries or p.kind != "summary" for p in pool.passages])
    depth, scores = max(k, _RERANKED), np.zeros(len(pool))
    for name, found in paths.items():
        if found is not None:
            trace.stages.append(name)
            rows = best_first(found * searched, depth)
            scores[rows] += 1 / (_RANK_OFFSET + 1 + np.arange(len(rows)))
    rows = best_first(scores, depth)
    if logits := models.relevance(text, [passage_text(pool.passages[row]) for row in rows], trace):
        trace.stages.append("rerank")
        scores = np.zeros(len(pool))
        scores[rows] = 1 / (1 + np.exp(-np.array(logits)))
    if segments:
        trace.stages.append("segments")
        return list(extract_segments(pool, scores, k))
    return [pool.hit([row], scores[row]) for row in best_first(scores, k)]
