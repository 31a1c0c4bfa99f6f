"""The reasoner that needs no model: the analyst's figures, or else the filing's own sentences."""

from typing import get_args

from lazarus.agents.inquiry import Inquiry, Rung
from lazarus.agents.retrieval import Evidence
from lazarus.analyst.analyst import Analyst
from lazarus.analyst.changes import ChangeAnswers
from lazarus.analyst.guidance import GuidanceAnswers
from lazarus.analyst.quoting import quote_answer
from lazarus.analyst.screens.screener import Screener
from lazarus.analyst.solution import Refusal
from lazarus.analyst.tables.tabulator import Tabulator
from lazarus.retrieval.retriever import Retriever
from lazarus.settings import Settings
from lazarus.values.answer import PromptName, Proposal


class BuiltinReasoner:
    def __init__(self, settings: Settings, analyst: Analyst, retriever: Retriever) -> None:
        self._settings = settings
        self._analyst = analyst
        self._retriever = retriever
        #: Each answers its own kind of question, and returns None for any other.
        self._kinds = (
            Screener(analyst.catalogue),
            ChangeAnswers(analyst, retriever.relevance),
            GuidanceAnswers(analyst),
            Tabulator(analyst.catalogue, analyst.ranker),
        )

    def propose(self, inquiry: Inquiry, rung: Rung, evidence: Evidence) -> Proposal:
        corpus = inquiry.corpus
        if self._settings.retrieved_only:
            corpus = corpus.only_pages((hit.sha256, hit.page) for hit in evidence.hits())
        for kind in self._kinds if self._settings.facts else ():
            if proposal := kind(inquiry.request, corpus):
                return proposal
        outcome = self._analyst.solve(inquiry.request, corpus) if self._settings.facts else None
        if outcome and not (isinstance(outcome, Refusal) and outcome.try_prose):
            return outcome.proposal
        strictness = get_args(PromptName).index(rung.prompt)
        quoted = quote_answer(
            inquiry.request, evidence.hits(), corpus, self._retriever, strictness=strictness
        )
        # Where both refuse, the analyst's reason is the more exact.
        return outcome.proposal if outcome and quoted.abstention else quoted
