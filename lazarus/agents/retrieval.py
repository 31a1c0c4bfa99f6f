"""The retrieval agent: one attempt's evidence, steered by what the judge found."""

from collections.abc import Iterable
from functools import cached_property

from lazarus.agents.inquiry import Inquiry, Rung
from lazarus.agents.remedies import REMEDIES
from lazarus.logs.trail import Recorder
from lazarus.question.request import Request
from lazarus.retrieval.retriever import Retriever
from lazarus.values.answer import Finding
from lazarus.values.search import Hit, SearchResult


class Evidence:
    """The passages for one attempt. The search runs only if something asks for them."""

    def __init__(self, retriever: Retriever, inquiry: Inquiry, rung: Rung) -> None:
        self._retriever = retriever
        self._inquiry = inquiry
        self._rung = rung
        self._hints = _hints(inquiry.findings)
        self._further: list[Hit] = []
        #: Whether the model asked for lookups of its own.
        self.was_extended = False

    @cached_property
    def result(self) -> SearchResult:
        inquiry, rung = self._inquiry, self._rung
        result = self._retriever.search(
            inquiry.request, inquiry.corpus, rung.k, hints=self._hints, segments=rung.segments
        )
        record_search(inquiry.recorder, result, attempt=rung.number, k=rung.k, hints=self._hints)
        for note in result.notes:
            inquiry.note(note)
        return result

    def hits(self) -> tuple[Hit, ...]:
        return self.result.results

    def further(self, request: Request, k: int) -> tuple[Hit, ...]:
        """Another search within the attempt, which the model asked for."""
        result = self._retriever.search(request, self._inquiry.corpus, k)
        record_search(self._inquiry.recorder, result, attempt=self._rung.number, k=k)
        self._further += result.results
        return result.results

    @property
    def was_searched(self) -> bool:
        return "result" in vars(self)

    @property
    def pages(self) -> tuple[tuple[str, int], ...]:
        """The pages found so far, best first."""
        hits = self.hits() if self.was_searched else ()
        return tuple(dict.fromkeys((hit.sha256, hit.page) for hit in (*hits, *self._further)))


def record_search(recorder: Recorder, result: SearchResult, **context: object) -> None:
    # The text is left out: the filing's hash and the page pin it down.
    passages = [hit.model_dump(exclude={"text"}) for hit in result.results]
    how = result.model_dump(exclude={"results"})
    recorder.event("passages", passages=passages, **how, **context)


def _hints(findings: Iterable[Finding]) -> tuple[str, ...]:
    hints = (finding.search_for or REMEDIES[finding.type].search for finding in findings)
    return tuple(dict.fromkeys(hint for hint in hints if hint))
