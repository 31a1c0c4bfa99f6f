"""The reasoner that needs no model: the analyst's figures, or else the filing's own sentences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import get_args

from lazarus.agents.inquiry import Inquiry, Pages, Rung
from lazarus.agents.retrieval import Evidence
from lazarus.analyst.analyst import Analyst
from lazarus.analyst.changes import ChangeAnswers
from lazarus.analyst.guidance import GuidanceAnswers
from lazarus.analyst.quoting import quote_answer
from lazarus.analyst.screens.screener import Screener
from lazarus.analyst.solution import Refusal, Solution
from lazarus.analyst.tables.tabulator import Tabulator
from lazarus.question.request import Request
from lazarus.retrieval.retriever import Retriever
from lazarus.store.view import CorpusView
from lazarus.values.answer import PromptName, Proposal

#: Answers its own kind of question from the facts, and returns None for any other.
Kind = Callable[[Request, CorpusView], Proposal | Solution | Refusal | None]


def kinds_of_answer(analyst: Analyst, retriever: Retriever) -> tuple[Kind, ...]:
    """In the order in which they are tried."""
    return (
        Screener(analyst),
        ChangeAnswers(analyst, retriever.relevance),
        GuidanceAnswers(analyst, retriever.relevance),
        Tabulator(analyst.catalogue, analyst.ranker, retriever.relevance),
        analyst.solve,
    )


def every_page(_: Evidence) -> Pages:
    return None


def retrieved_pages(evidence: Evidence) -> Pages:
    """For ablations: as a language model is, it is held to what search returns."""
    return frozenset((hit.sha256, hit.page) for hit in evidence.hits())


@dataclass(frozen=True)
class BuiltinReasoner:
    kinds: Sequence[Kind]
    retriever: Retriever
    readable: Callable[[Evidence], Pages] = every_page

    def propose(self, inquiry: Inquiry, rung: Rung, evidence: Evidence) -> Proposal:
        pages = self.readable(evidence)
        corpus = inquiry.corpus if pages is None else inquiry.corpus.only_pages(pages)
        if pages not in inquiry.solved:
            inquiry.solved[pages] = self._solve(inquiry.request, corpus)
        outcome = inquiry.solved[pages]
        if outcome and not (isinstance(outcome, Refusal) and outcome.try_prose):
            return outcome.proposal
        strictness = get_args(PromptName).index(rung.prompt)
        quoted = quote_answer(
            inquiry.request, evidence.hits(), corpus, self.retriever, strictness=strictness
        )
        # Where both refuse, the analyst's reason is the more exact.
        return outcome.proposal if outcome and quoted.abstention else quoted

    def _solve(self, request: Request, corpus: CorpusView) -> Solution | Refusal | None:
        found = next(filter(None, (kind(request, corpus) for kind in self.kinds)), None)
        return Solution(found) if isinstance(found, Proposal) else found
