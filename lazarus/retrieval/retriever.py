"""The search: from a question to the pages that bear on it."""

from collections.abc import Sequence

from lazarus.corpus.gazetteer import Gazetteer
from lazarus.finance.catalogue import Catalogue
from lazarus.models.embedder import Embedder
from lazarus.models.reranker import Reranker
from lazarus.retrieval.scope import resolve_scope
from lazarus.retrieval.terms import stem, words
from lazarus.settings import Settings
from lazarus.store.view import CorpusView
from lazarus.values.search import Hit, Route, SearchResult


class Retriever:
    def __init__(
        self,
        settings: Settings,
        embedder: Embedder,
        reranker: Reranker,
        catalogue: Catalogue,
        gazetteer: Gazetteer | None = None,
    ) -> None:
        self._catalogue, self._gazetteer = catalogue, gazetteer

    def route(self, question: str, corpus: CorpusView) -> Route:
        return "lookup" if self._catalogue.mentioned(question) else "open"

    def search(
        self,
        question: str,
        corpus: CorpusView,
        k: int,
        *,
        hints: Sequence[str] = (),
        segments: bool = False,
    ) -> SearchResult:
        scope = resolve_scope(question, corpus, self._gazetteer)
        if scope.companies:
            corpus = corpus.only(f for company in scope.companies for f in company.filings)
        terms = [word for word in words(" ".join((question, *hints))) if stem(word)]
        hits = (
            Hit(
                sha256=sha256,
                document=corpus.filing(sha256).title,
                page=page,
                text=corpus.page(sha256, page).text,
                score=1 / rank,
            )
            for rank, (sha256, page) in enumerate(corpus.full_text(terms, k), 1)
        )
        return SearchResult(
            results=tuple(hits),
            route=self.route(question, corpus),
            stages=("sparse",),
            missing=tuple(company.name for company in scope.companies if not company.filings),
        )
