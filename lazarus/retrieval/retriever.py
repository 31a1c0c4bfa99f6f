"""The search: from a question to the pages that bear on it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, zip_longest

from lazarus.finance.catalogue import Catalogue
from lazarus.models.embedder import Embedder
from lazarus.models.reranker import Reranker
from lazarus.question.request import Request
from lazarus.retrieval.dense.neural import SearchModels, Trace
from lazarus.retrieval.dense.vectors import FEW_FILINGS
from lazarus.retrieval.routing.query import Query, read_query
from lazarus.retrieval.routing.router import Strategy, choose_strategy
from lazarus.retrieval.routing.shortlist import by_content, by_weight
from lazarus.retrieval.routing.targets import UNLIKELY, Target, find_targets, merge_weights
from lazarus.settings import Settings
from lazarus.store.view import CorpusView
from lazarus.values.search import CompanyMention, Hit, Route, SearchResult

#: The least weight of a filing that is searched: for a statement's lines, and by the plain filter.
_LIKELY, _OWN = 0.6, 0.8


class Retriever:
    def __init__(
        self,
        settings: Settings,
        embedder: Embedder,
        reranker: Reranker,
        catalogue: Catalogue,
    ) -> None:
        self._settings = settings
        self._catalogue = catalogue
        self._models = SearchModels(settings, embedder, reranker)

    def read(self, request: Request) -> Query:
        return read_query(request, self._catalogue)

    def route(self, request: Request) -> Route:
        if not self._settings.router:
            return "open"
        return choose_strategy(self.read(request)).route

    def relevance(self, query: str, texts: Sequence[str]) -> list[float] | None:
        """The reranker's logit for each text; None where it is off or absent."""
        return self._models.relevance(query, texts, Trace())

    def search(
        self,
        request: Request,
        corpus: CorpusView,
        k: int,
        *,
        hints: Sequence[str] = (),
        segments: bool = False,
    ) -> SearchResult:
        """At most `k` results. `hints` are further words, and `segments` joins neighbours."""
        query, trace = self.read(request), Trace()
        strategy = choose_strategy(query) if self._settings.router else None
        companies = query.scope.companies if self._settings.scope_filter else ()
        missing = [company.name for company in companies if not company.filings]
        trace.notes += (f"{name} is not among the filings." for name in missing)
        everyone = CompanyMention("", (), corpus.filings)
        present = [company for company in companies or [everyone] if company.filings]
        if strategy:
            query = query.with_hints(hints)
            found = [self._routed(query, strategy, c, corpus, k, segments, trace) for c in present]
        else:
            found = [self._plain(query, hints, present, corpus, k, segments, trace)]
        in_turn = filter(None, chain.from_iterable(zip_longest(*found)))
        return SearchResult(
            results=_descending(list(in_turn)[:k]),
            route=strategy.route if strategy else "open",
            queries=_once(trace.queries),
            stages=_once(trace.stages),
            missing=tuple(missing),
            notes=_once(trace.notes),
        )

    def _routed(
        self,
        query: Query,
        strategy: Strategy,
        company: CompanyMention,
        corpus: CorpusView,
        k: int,
        segments: bool,
        trace: Trace,
    ) -> list[Hit]:
        # Imported here, as routing needs no numpy, and most questions are answered with no search.
        from lazarus.retrieval.ranking.pool import Pool
        from lazarus.retrieval.routed_search import RoutedSearch

        targets = self._targets(query, company, trace)
        weights = merge_weights(targets)
        least = UNLIKELY + 0.01 if strategy.neural else _LIKELY
        sha256s = by_weight(weights, least if targets[0].covered else 0)
        if len(sha256s) > FEW_FILINGS:
            certain = [t.likeliest()[0] for t in targets] + sha256s[:3] if company.name else []
            dated = company.name and query.scope.periods
            models = self._models if strategy.neural else None
            likely = {sha256: weights[sha256] for sha256 in sha256s}
            found = (
                sha256s
                if dated
                else by_content(query, corpus, likely, self._settings, models, trace)
            )
            sha256s = list(_once([*certain, *found]))[: max(FEW_FILINGS, len(targets))]
        pool = Pool(corpus, sha256s)
        if not pool:
            trace.notes += _unindexed(company, corpus)
            return []
        search = RoutedSearch(
            self._settings, self._models, query, strategy, pool, company.name, targets, trace
        )
        return search.hits(k, segments=segments)

    def _plain(
        self,
        query: Query,
        hints: Sequence[str],
        companies: Sequence[CompanyMention],
        corpus: CorpusView,
        k: int,
        segments: bool,
        trace: Trace,
    ) -> list[Hit]:
        from lazarus.retrieval.hybrid_search import plain_search
        from lazarus.retrieval.ranking.pool import Pool

        targets = [target for c in companies for target in self._targets(query, c, trace)]
        least = _OWN if query.scope.periods else 0
        sha256s = list(_once(s for target in targets for s in by_weight(target.weights, least)))
        if len(sha256s) > FEW_FILINGS:
            even = dict.fromkeys(sha256s, 1.0)
            sha256s = by_content(query, corpus, even, self._settings, self._models, trace)
        if not (pool := Pool(corpus, sha256s)):
            trace.notes += (note for company in companies for note in _unindexed(company, corpus))
            return []
        text = " ".join((query.asked, *hints))
        return plain_search(text, pool, k, self._settings, self._models, trace, segments=segments)

    def _targets(self, query: Query, company: CompanyMention, trace: Trace) -> list[Target]:
        if not self._settings.scope_filter:
            return [Target(None, {filing.sha256: 1.0 for filing in company.filings})]
        trace.stages.append("scope")
        targets = find_targets(query, company.filings)
        if not targets[0].covered:
            whose = f" of {company.name}" if company.name else ""
            trace.notes.append(
                f"No filing{whose} covers {targets[0].label}; the nearest are shown."
            )
        return targets


def _unindexed(company: CompanyMention, corpus: CorpusView) -> list[str]:
    if any(filing.sha256 in corpus.indexed() for filing in company.filings):
        return []
    return ["The filings have no passages under these settings: run `lazarus ingest` again."]


def _once(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))


def _descending(hits: list[Hit]) -> tuple[Hit, ...]:
    """A page that was given its place takes its score from it, so that sorting changes nothing."""
    scores = list(accumulate((hit.score for hit in reversed(hits)), max))
    return tuple(hit.model_copy(update={"score": scores.pop()}) for hit in hits)
