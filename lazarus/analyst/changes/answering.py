"""Answers to questions about what changed from one filing to another."""

import re
from dataclasses import replace

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.changes.asking import ChangeAsk, filings_to_compare, read_ask
from lazarus.analyst.changes.first_mention import first_mention
from lazarus.analyst.changes.guidance_changes import find_revision, tell_revision
from lazarus.analyst.changes.subjects import topics_of
from lazarus.analyst.changes.text_changes import FilingPair, tell_changes
from lazarus.analyst.guidance import GuidanceAnswers
from lazarus.analyst.guidance.asking import read_ask as read_guidance_ask
from lazarus.analyst.named_filings import without_forms
from lazarus.analyst.solution import Solution
from lazarus.question.request import Request
from lazarus.retrieval.facts.ranker import Relevance
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal

#: As a noun it can itself change, which "expects sales to change" does not say.
_GUIDANCE = re.compile(r"\b(?:guid(?:ance|e)|outlook|forecast|expectations?)\b", re.IGNORECASE)
_ASKS_WHAT = re.compile(r"\bwhat(?:['’]s| is| has)? (?:changed|new|different)\b", re.IGNORECASE)


class ChangeAnswers:
    def __init__(self, analyst: Analyst, relevance: Relevance) -> None:
        self._analyst = analyst
        self._relevance = relevance

    def __call__(self, request: Request, corpus: CorpusView) -> Proposal | None:
        """None where the question compares no filings, or compares their statements' figures."""
        ask = read_ask(request)
        if ask is None:
            return None
        if ask.kind == "guidance" and (revised := self._revision(request, ask, corpus)):
            return revised
        topics = topics_of(ask, self._analyst.catalogue)
        if ask.kind == "first_mention":
            return first_mention(ask, topics, corpus) if topics else None
        # "How does it expect sales to change?" asks for guidance, and for no change in it.
        if ask.kind == "guidance" and len(ask.sources) < 2:
            return None
        may_be_figure = not (ask.of_wording or _ASKS_WHAT.search(request.focus))
        if may_be_figure and request.subject:
            # "From the 2022 10-K to the 2023 10-K" may only be a way to name two years.
            solved = self._analyst.solve(without_forms(request.text), corpus)
            if isinstance(solved, Solution) and not solved.proposal.doubts:
                return solved.proposal
        pair = filings_to_compare(ask)
        if pair is None:
            text = f"The store lacks one of the two filings of {ask.company.name} to compare."
            refusal = Proposal(text=text, reasoner="builtin", abstention="period_missing")
            return refusal if len(ask.sources) > 1 or ask.section else None
        told = tell_changes(request, ask, topics, FilingPair(*pair, corpus), self._relevance)
        if may_be_figure and any(topic.role == "measure" for topic in topics):
            return told.model_copy(
                update={"doubts": (*told.doubts, "a figure may have been meant")}
            )
        return told

    def _revision(self, request: Request, ask: ChangeAsk, corpus: CorpusView) -> Proposal | None:
        plain = replace(request, focus=ask.subject, guidance=True)
        asked = read_guidance_ask(plain, corpus, self._analyst)
        is_revision = ask.sources or _GUIDANCE.search(request.focus)
        if not (asked and asked.line and is_revision):
            return None
        found = find_revision(ask, asked, GuidanceAnswers(self._analyst, self._relevance), corpus)
        return tell_revision(request, found, corpus) if found else None
