"""The few filings that are worth searching passage by passage."""

from collections import Counter
from collections.abc import Mapping

from lazarus.retrieval.dense.neural import SearchModels, Trace
from lazarus.retrieval.dense.vectors import FEW_FILINGS
from lazarus.retrieval.routing.query import Query
from lazarus.settings import Settings
from lazarus.store.view import CorpusView

_PAGES = 60
_RANK_OFFSET = 5


def by_weight(weights: Mapping[str, float], least: float) -> list[str]:
    return sorted((s for s in weights if weights[s] >= least), key=lambda s: -weights[s])


def by_content(
    query: Query,
    corpus: CorpusView,
    weights: Mapping[str, float],
    settings: Settings,
    models: SearchModels | None,
    trace: Trace,
) -> list[str]:
    """Asks the database's full-text index and Chroma, which each span the corpus."""
    if len(weights) < len(corpus.filings):
        corpus = corpus.only(map(corpus.filing, weights))
    rankings = []
    if settings.sparse:
        wordings = [topic.wording for topic in query.topics if topic.essential]
        pages = corpus.full_text(wordings if settings.router else query.asked.split(), _PAGES)
        rankings.append([sha256 for sha256, _ in pages])
        trace.stages.append("full text")
    if settings.dense and models:
        text = query.text if settings.router else query.asked
        rankings.append(models.nearest_filings(text, corpus, trace))
        trace.stages += ["vector index"] if rankings[-1] else []
    votes: Counter[str] = Counter()
    for ranking in rankings:
        for rank, sha256 in enumerate(dict.fromkeys(ranking)):
            votes[sha256] += weights[sha256] / (_RANK_OFFSET + rank)  # type: ignore[assignment]
    return [sha256 for sha256, _ in votes.most_common(FEW_FILINGS)]
