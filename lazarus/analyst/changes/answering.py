"""Answers to questions about what changed from one filing to another."""

import re
from dataclasses import replace

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.changes.asking import ChangeAsk, filings_to_compare, read_ask
from lazarus.analyst.changes.figure_changes import figures_in_both, tell_figures
from lazarus.analyst.changes.first_mention import first_mention
from lazarus.analyst.changes.guidance_changes import find_revision, tell_revision
from lazarus.analyst.changes.subjects import topics_of
from lazarus.analyst.changes.text_changes import FilingPair, tell_changes
from lazarus.analyst.guidance import GuidanceAnswers
from lazarus.analyst.guidance.asking import read_ask as read_guidance_ask
from lazarus.analyst.named_filings import without_forms
from lazarus.analyst.solution import Solution
from lazarus.finance.periods import find_periods
from lazarus.question.request import Request
from lazarus.retrieval.facts.ranker import Relevance
from lazarus.retrieval.routing.topics import Topic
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
        may_be_guidance = ask.kind == "guidance" or _looks_past_both(ask)
        topics = topics_of(ask, self._analyst.catalogue)
        if may_be_guidance and (revised := self._revision(request, ask, corpus)):
            pair = filings_to_compare(ask) if revised.doubts and ask.sources[1:] else None
            if pair is None:
                return revised
            compared = FilingPair(*pair, corpus)
            return _both(revised, tell_changes(request, ask, topics, compared, self._relevance))
        if ask.kind == "first_mention":
            return first_mention(ask, topics, corpus) if topics else None
        # "How does it expect sales to change?" asks for guidance, and for no change in it.
        if ask.kind == "guidance" and len(ask.sources) < 2:
            return None
        may_be_figure = not (ask.of_wording or _ASKS_WHAT.search(request.focus))
        # "From the 2022 10-K to the 2023 10-K" may only be a way to name two years.
        lines = request.subject.lines() if request.subject else []
        is_standard = lines and all(
            getattr(line.measure, "statement", True) and line.measure for line in lines
        )
        if may_be_figure and is_standard and not find_periods(ask.subject):
            solved = self._analyst.solve(without_forms(request.text), corpus)
            if isinstance(solved, Solution) and not solved.proposal.doubts:
                return solved.proposal
        pair = filings_to_compare(ask)
        if pair is None:
            text = f"The store lacks one of the two filings of {ask.company.name} to compare."
            refusal = Proposal(text=text, reasoner="builtin", abstention="period_missing")
            return refusal if len(ask.sources) > 1 or ask.section else None
        return self._compare(request, ask, topics, FilingPair(*pair, corpus), may_be_figure)

    def _compare(
        self,
        request: Request,
        ask: ChangeAsk,
        topics: list[Topic],
        compared: FilingPair,
        may_be_figure: bool,
    ) -> Proposal:
        is_open = topics and ask.kind == "text" and ask.wanted == "changed" and not ask.section
        figures = figures_in_both(ask.subject, compared, self._analyst) if is_open else []
        is_clear = figures and not any(one.doubts for one in figures)
        names_a_line = any(topic.role == "measure" for topic in topics)
        if is_clear and may_be_figure:
            return tell_figures(figures, compared)
        amounts = [one.value.amount for one in figures if one.value]
        told = tell_changes(request, ask, topics, compared, self._relevance, amounts)
        if figures and (is_clear or names_a_line) and (told.doubts or told.abstention):
            return _both(tell_figures(figures, compared), told)
        doubts = ("a figure may have been meant",) * (may_be_figure and names_a_line)
        return told.model_copy(update={"doubts": (*told.doubts, *doubts)})

    def _revision(self, request: Request, ask: ChangeAsk, corpus: CorpusView) -> Proposal | None:
        plain = replace(request, focus=ask.subject, guidance=True)
        asked = read_guidance_ask(plain, corpus, self._analyst)
        is_revision = ask.sources or _GUIDANCE.search(request.focus)
        if not (asked and asked.line and is_revision):
            return None
        found = find_revision(ask, asked, GuidanceAnswers(self._analyst, self._relevance), corpus)
        return tell_revision(request, asked, found, corpus) if found else None


def _both(figures: Proposal, words: Proposal) -> Proposal:
    """Where neither the figures nor the sentences are sure, the reader is shown both."""
    if words.abstention:
        return figures
    joined = {
        "text": f"{figures.text}\n{words.text.removeprefix('Yes. ')}",
        "citations": (*figures.citations, *words.citations),
        "doubts": (*figures.doubts, *words.doubts),
    }
    return figures.model_copy(update=joined)


def _looks_past_both(ask: ChangeAsk) -> bool:
    """Whether its year had not ended by either filing, which can then only have guided to it."""
    pair = filings_to_compare(ask) if len(ask.sources) > 1 else None
    years = [mention.year for mention in find_periods(ask.subject)]
    if not (pair and years and pair[1].fiscal_year):
        return False
    return (min(years), 4) > (pair[1].fiscal_year, pair[1].fiscal_quarter or 4)
