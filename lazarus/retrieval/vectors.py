"""Embedding the filings that have no vectors yet."""

from collections.abc import Callable, Collection

from lazarus.models.embedder import Embedder
from lazarus.settings import Settings
from lazarus.store.store import Store

Progress = Callable[[str, int, int, str], None]


def embed_missing(
    store: Store,
    embedder: Embedder,
    settings: Settings,
    progress: Progress | None = None,
    only: Collection[str] | None = None,
) -> None:
    """Each filing's vectors are stored as soon as they are made, so a second run resumes."""
    corpus = store.view()
    lacking = corpus.indexed() - corpus.embedded()
    filings = [f for f in corpus.filings if f.sha256 in lacking and (only is None or f.sha256 in only)]
    if filings:
        embedder.download()
    for done, filing in enumerate(filings, 1):
        texts = [f"{p.heading}\n{p.text}".strip() for p in corpus.passages(filing.sha256)]
        store.add_vectors(filing.sha256, embedder.embed_passages(texts))
        if progress:
            progress("embedding", done, len(filings), filing.name)
