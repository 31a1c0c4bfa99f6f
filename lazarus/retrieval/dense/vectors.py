"""Making the filings' vectors, and finding the nearest of them across the corpus."""

import heapq
import threading
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from lazarus import deadline
from lazarus.errors import ModelError, StoreError
from lazarus.models.download import download
from lazarus.models.embedder import Embedder
from lazarus.retrieval.dense.chroma import BusyError, open_chroma
from lazarus.settings import Settings
from lazarus.store.store import Store
from lazarus.store.view import CorpusView
from lazarus.values.filing import Passage

if TYPE_CHECKING:
    from lazarus.values.matrix import Matrix

T = TypeVar("T")
Progress = Callable[[str, int, int, str], None]
#: A cosine, and the filing that holds the passage.
Neighbour = tuple[float, str]
#: A filter in Chroma's terms. None matches every vector.
Where = dict[str, Any] | None

#: Up to this many filings are searched passage by passage, with no index across them.
FEW_FILINGS = 10
#: The most vectors that one search adds to the index. It scans those that are still left.
_CATCH_UP = 4000
_BATCH = 2000
#: The most filings in one request to Chroma, whose SQLite takes 32,766 parameters.
_MOST_NAMED = 10_000
#: Seconds for which an index that failed is left alone.
_REST = 30


def passage_text(passage: Passage) -> str:
    return f"{passage.heading}\n{passage.text}".strip()


def embed_missing(
    store: Store,
    embedder: Embedder,
    settings: Settings,
    progress: Progress | None = None,
    only: Collection[str] | None = None,
) -> None:
    """Fetch the models if need be. Each filing is stored once embedded, so a second run resumes."""
    corpus = store.view()
    lacking = corpus.indexed() - corpus.embedded()
    wanted = lacking if only is None else lacking.intersection(only)
    filings = [filing for filing in corpus.filings if filing.sha256 in wanted]
    if filings:
        embedder.download()
    if filings and settings.rerank:
        # Search says so if the reranker is missing; that is no reason to go without vectors.
        with suppress(ModelError):
            download(settings.reranker, settings.models_dir)
    for done, filing in enumerate(filings):
        if progress:
            progress("embedding", done, len(filings), filing.name)
        texts = [passage_text(passage) for passage in corpus.passages(filing.sha256)]
        if texts:
            store.add_vectors(filing.sha256, embedder.embed_passages(texts))
    if progress and filings:
        progress("embedding", len(filings), len(filings), filings[-1].name)
    if len((corpus := store.view()).embedded()) > FEW_FILINGS:
        # If the index is busy or down, a search catches up later.
        with closing(VectorIndex(settings)) as index, suppress(StoreError):
            index.update(corpus)


def carry_vectors(
    embedder: Embedder, corpus: CorpusView, sha256: str, passages: Sequence[Passage]
) -> "Matrix | None":
    """Vectors for a new reading of an embedded filing. Only the changed passages are embedded."""
    import numpy as np

    matrix = corpus.vectors(sha256)
    if matrix is None or not passages:
        return None
    known = dict(zip(map(passage_text, corpus.passages(sha256)), matrix, strict=False))
    texts = list(map(passage_text, passages))
    if changed := [text for text in dict.fromkeys(texts) if text not in known]:
        known.update(zip(changed, embedder.embed_passages(changed), strict=True))
    return np.stack([known[text] for text in texts])


class VectorIndex:
    """Chroma, kept in step with the database by whichever process uses it."""

    def __init__(self, settings: Settings) -> None:
        self._chroma = open_chroma(settings)
        self._lock = threading.Lock()
        self._held: set[str] | None = None
        self._resting_until = 0.0

    def update(self, corpus: CorpusView) -> None:
        self._repairing(lambda: self._catch_up(corpus, None))

    def nearest(
        self, corpus: CorpusView, vector: "Matrix", count: int, notes: list[str]
    ) -> list[Neighbour]:
        """Best first, from the view's filings alone. What the index lacks is scanned exactly."""
        found: list[Neighbour] = []
        rest = corpus.embedded()
        try:
            # Its work is bounded, and a write that was cut short would cost the whole index.
            with deadline.paused():
                found, rest = self._repairing(lambda: self._query(corpus, vector, count))
        except BusyError:
            pass
        except StoreError as error:
            notes.append(f"{error} The vectors were scanned instead, which is slower.")
        return heapq.nlargest(count, (*found, *_scan(corpus, rest, vector, count)))

    def close(self) -> None:
        with self._lock:
            self._chroma.close()
            self._held = None

    def _repairing(self, work: Callable[[], T]) -> T:
        """An index that fails is thrown away, and tried once more from nothing."""
        with self._lock:
            for _ in range(2 if time.monotonic() >= self._resting_until else 0):
                try:
                    return work()
                except BusyError:
                    raise
                except Exception as error:  # noqa: BLE001 - Chroma raises plain ones too
                    self._held = None
                    self._resting_until = time.monotonic() + _REST
                    with suppress(OSError):
                        self._chroma.discard()
                    if isinstance(error, TimeoutError):
                        break
        raise StoreError("The vector index cannot be used.")

    def _query(
        self, corpus: CorpusView, vector: "Matrix", count: int
    ) -> tuple[list[Neighbour], frozenset[str]]:
        held = self._catch_up(corpus, _CATCH_UP)
        visible = sorted(corpus.embedded() & held)
        if not visible:
            return [], corpus.embedded()
        filters = [None] if len(visible) == len(held) else _among(visible)
        found = [
            pair
            for where in filters
            for pair in self._chroma.call(partial(_neighbours, vector, count, where))
        ]
        self._resting_until = 0.0
        return [pair for pair in found if pair[1] in corpus], corpus.embedded() - held

    def _catch_up(self, corpus: CorpusView, budget: int | None) -> set[str]:
        held = self._held = self._chroma.call(_filings_in) if self._held is None else self._held
        removed = [sha256 for sha256 in held if not corpus.is_stored(sha256)]
        lacking = sorted(corpus.embedded() - held)
        if lacking:
            # Another replica may have added them.
            held |= self._chroma.call(_filings_in)
            lacking = sorted(corpus.embedded() - held)
        if removed or lacking:
            with self._chroma.writing():
                for where in _among(removed):
                    self._chroma.call(partial(_delete, where))
                held.difference_update(removed)
                held.update(self._add(corpus, lacking, budget))
        return held

    def _add(self, corpus: CorpusView, sha256s: list[str], budget: int | None) -> Iterable[str]:
        added = 0
        for sha256 in sha256s:
            matrix = corpus.vectors(sha256)
            if matrix is None or (budget and added >= budget):
                return
            for start in range(0, len(matrix), _BATCH):
                self._chroma.call(partial(_upsert, sha256, matrix, start))
            added += len(matrix)
            yield sha256


def _upsert(sha256: str, matrix: "Matrix", start: int, index: Any) -> None:
    """The last row is marked, so that a filing counts as held only once all of it is."""
    rows = range(start, min(start + _BATCH, len(matrix)))
    index.upsert(
        ids=[f"{sha256}:{row}" for row in rows],
        embeddings=matrix[rows.start : rows.stop],
        metadatas=[{"sha256": sha256, "last": row == len(matrix) - 1} for row in rows],
    )


def _among(sha256s: list[str]) -> list[Where]:
    """Filters that between them match these filings."""
    starts = range(0, len(sha256s), _MOST_NAMED)
    return [{"sha256": {"$in": sha256s[start : start + _MOST_NAMED]}} for start in starts]


def _neighbours(vector: "Matrix", count: int, where: Where, index: Any) -> list[Neighbour]:
    reply = index.query([vector], n_results=count, where=where, include=["distances"])
    found = zip(reply["distances"][0], reply["ids"][0], strict=True)
    return [(1 - distance, name.partition(":")[0]) for distance, name in found]


def _delete(where: Where, index: Any) -> None:
    index.delete(where=where)


def _filings_in(index: Any) -> set[str]:
    names: list[str] = []
    while True:
        page = index.get(where={"last": True}, include=[], limit=_MOST_NAMED, offset=len(names))
        names += page["ids"]
        if len(page["ids"]) < _MOST_NAMED:
            return {name.partition(":")[0] for name in names}


def _scan(
    corpus: CorpusView, sha256s: Iterable[str], vector: "Matrix", count: int
) -> Iterable[Neighbour]:
    for sha256 in sha256s:
        matrix = corpus.vectors(sha256)
        if matrix is not None and matrix.shape[1] == len(vector):
            cosines = matrix @ vector
            cosines.sort()
            yield from ((cosine, sha256) for cosine in cosines[-count:].tolist())
