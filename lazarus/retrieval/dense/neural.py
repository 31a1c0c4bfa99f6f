"""The two models as a search uses them. Where one cannot run, the search goes on and says so."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lazarus.errors import ModelError
from lazarus.models.embedder import Embedder
from lazarus.models.reranker import Reranker
from lazarus.retrieval.dense.vectors import VectorIndex, passage_text
from lazarus.settings import Settings
from lazarus.store.cache import GroupedCache
from lazarus.store.view import CorpusView

if TYPE_CHECKING:
    from lazarus.values.matrix import Matrix

#: A passage embedded twice by one model, in any precision, agrees with itself better than this.
_SAME_MODEL = 0.97
_NEIGHBOURS = 60


@dataclass
class Trace:
    """What one search did."""

    queries: list[str] = field(default_factory=list)
    stages: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class SearchModels:
    def __init__(self, settings: Settings, embedder: Embedder, reranker: Reranker) -> None:
        self._embedder, self._reranker = embedder, reranker
        self._reranks = settings.rerank
        self._index = VectorIndex(settings)
        # A retry scores many of the same texts again.
        self._scored = GroupedCache(64)

    def cosines(self, text: str, corpus: CorpusView, sha256: str, trace: Trace) -> "Matrix | None":
        """One for each passage of the filing; None if it has no vectors that can be used."""
        matrix = corpus.vectors(sha256)
        if matrix is None:
            trace.notes.append(
                "Some filings have no vectors yet, so they were searched by their words alone. "
                "`lazarus ingest` adds vectors."
            )
            return None
        if any(passage.number >= len(matrix) for passage in corpus.passages(sha256)[-1:]):
            return None  # the filing was read again between loading the two
        try:
            if corpus.derive(sha256, "same model", lambda: self._made(matrix, corpus, sha256)):
                cosines: Matrix = matrix @ self._embedder.embed_query(text)
                return cosines[[passage.number for passage in corpus.passages(sha256)]]
            trace.notes.append(
                f"The model {self._embedder.name} has changed since it embedded the filings, so "
                "they were searched by their words alone. Give it a new name and ingest again."
            )
        except ModelError as error:
            trace.notes.append(f"{error} The search was by words alone.")
        return None

    def nearest_filings(self, text: str, corpus: CorpusView, trace: Trace) -> list[str]:
        """The filing of each of the nearest passages in the view, best first."""
        if not corpus.embedded():
            return []
        try:
            vector = self._embedder.embed_query(text)
        except ModelError:
            return []  # `cosines` gives the reason
        found = self._index.nearest(corpus, vector, _NEIGHBOURS, trace.notes)
        return [sha256 for _, sha256 in found]

    def relevance(self, query: str, texts: Sequence[str], trace: Trace) -> list[float] | None:
        """The cross-encoder's logits; None where it is switched off or cannot run."""
        if not (self._reranks and texts):
            return None
        known: dict[str, float] = self._scored.get(query, "scores", dict)
        fresh = [text for text in dict.fromkeys(texts) if text not in known]
        try:
            known.update(zip(fresh, self._reranker.score(query, fresh), strict=True))
        except ModelError as error:
            trace.notes.append(f"{error} The results were not reranked.")
            return None
        return [known[text] for text in texts]

    def _made(self, matrix: "Matrix", corpus: CorpusView, sha256: str) -> bool:
        """Vectors are kept under the model's name, and a folder's contents can change."""
        passages = corpus.passages(sha256)
        if not passages:
            return True
        shortest = min(passages, key=lambda passage: len(passage.text) + len(passage.heading))
        again, kept = (
            self._embedder.embed_passages([passage_text(shortest)])[0],
            matrix[shortest.number],
        )
        return len(again) == len(kept) and float(again @ kept) > _SAME_MODEL
