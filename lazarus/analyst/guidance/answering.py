"""Answers to questions about guidance."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lazarus import deadline
from lazarus.analyst.analyst import Analyst
from lazarus.analyst.guidance.asking import GuidanceAsk, read_ask
from lazarus.analyst.guidance.expectations import (
    Expectation,
    beside_expectations,
    expectations_in,
    is_for,
)
from lazarus.analyst.guidance.matching import Guided, match_line
from lazarus.analyst.guidance.outcome import compare_result
from lazarus.analyst.guidance.ranking import nearest_expectation
from lazarus.analyst.guidance.scheduled import scheduled_amount
from lazarus.analyst.guidance.wording import (
    amount_in_words,
    ends_of,
    guidance_table,
    midpoint,
    quotation_of,
    range_in_words,
    subject_of,
)
from lazarus.analyst.named_filings import newest_first
from lazarus.analyst.quotations import set_out
from lazarus.analyst.solution import Solution
from lazarus.analyst.solving.doubts import NO_CONCLUSION
from lazarus.analyst.writing.working import calculation_of
from lazarus.finance.periods import Period, find_periods
from lazarus.question.request import Request
from lazarus.retrieval.facts.ranker import Relevance
from lazarus.retrieval.facts.wanted import kind_of
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal, Value
from lazarus.values.filing import Filing

#: How many filings are read for one question, and how many lines a whole outlook lists.
_MOST_FILINGS, _MOST_LINES = 8, 12
#: In quarters: how far ahead guidance is looked for, and how far if its sentence has no year.
_HORIZON, _UNNAMED = 24, 4


class GuidanceAnswers:
    def __init__(self, analyst: Analyst, relevance: Relevance) -> None:
        self._analyst = analyst
        self._relevance = relevance

    def __call__(self, request: Request, corpus: CorpusView) -> Proposal | None:
        """None where the question is not about guidance, or no figure was given as guidance."""
        ask = read_ask(request, corpus, self._analyst)
        if ask is None or not (ask.line or (ask.is_explicit and not ask.outcome)):
            return None
        named = [filing for source in ask.sources for filing in source.filings[:1]]
        if not (
            ask.is_cued
            or (
                ask.period
                and _is_to_come(
                    ask.period, [f for f in named if f.is_periodic] or ask.company.filings
                )
            )
        ):
            return None
        found = self._best(ask, corpus)
        scheduled = None if found and not found[0].doubts else self._scheduled(request, ask, corpus)
        if scheduled and not (found and scheduled.doubts):
            return scheduled
        if not found and ask.is_explicit and not request.guidance and ask.line and ask.period:
            # The analyst would take "its planned 2022 capex" for what was spent.
            text = f"No filing here gives guidance for {ask.period} {ask.line.text} as a figure."
            refusal = Proposal(text=text, reasoner="builtin", abstention="not_disclosed")
            return refusal if ask.line.measure else None
        if not found or not (ask.is_explicit or ask.outcome or _is_unreported(found[0], ask)):
            return None
        if request.shape == "words" and found[0].doubts:
            return None  # "which business does it intend to sell?" wants no figure
        if ask.outcome:
            return self._outcome(ask, found, corpus)
        told = _stated(ask, found, corpus) if ask.line else _listed(ask, found, corpus)
        doubts = (NO_CONCLUSION,) * (request.shape == "yes_no")
        doubts += ("a result may have been meant, and this is guidance",) * (not ask.is_cued)
        # With one announcement on file, there is no other to take it for.
        unread = ask.unread if ask.unread and filings_with_guidance(ask)[1:] else ()
        doubts += tuple(f"'{words}' may name another announcement" for words in unread)
        return told.model_copy(update={"doubts": (*told.doubts, *doubts)})

    def in_filing(self, ask: GuidanceAsk, filing: Filing, corpus: CorpusView) -> list[Guided]:
        """What one filing expects of the line and the period that are asked about."""
        deadline.check()
        expected = [
            one for one in expectations_in(corpus, filing.sha256) if _may_fit(one, ask, filing)
        ]
        if ask.version != "latest" and any(one.is_former for one in expected):
            expected = [one for one in expected if one.is_former]
        else:
            expected = [one for one in expected if not one.is_former]
        if ask.line is None:
            return [Guided(one) for one in _outlook(expected)]
        ranges = [one for one in expected if one.facts[1:] and ask.wants_range]
        matches = (
            match_line(ask.line, ask, some, corpus, self._analyst.ranker)
            for some in (ranges, expected)
        )
        found = next(filter(None, matches), [])
        if not found or found[0].doubts:
            is_ahead = not (ask.period and filing.fiscal_year) or _ahead(ask.period, filing) > 0
            if is_ahead and not ask.outcome and ask.version == "latest":
                beside = beside_expectations(corpus, filing.sha256)
                expected += [one for one in beside if _may_fit(one, ask, filing)]
            nearest = nearest_expectation(ask, expected, corpus, self._relevance)
            if nearest and not (found and found[0].expectation.amounts == nearest.amounts):
                found = [Guided(nearest, ("the guidance is not worded as the question is",))]
        if found and ask.period and not found[0].expectation.period:
            doubts = (*found[0].doubts, "the filing does not say for which period")
            return [replace(found[0], doubts=doubts)]
        return found

    def _best(self, ask: GuidanceAsk, corpus: CorpusView) -> list[Guided]:
        """From the first filing that has the line; one that only comes near it gives way."""
        found = filter(None, (self.in_filing(ask, f, corpus) for f in filings_with_guidance(ask)))
        first = next(found, [])
        if first and first[0].doubts and ask.period:
            plain = next((some for some in found if not some[0].doubts), None)
            if plain and not first[0].expectation.period:
                return plain
        return first

    def _scheduled(self, request: Request, ask: GuidanceAsk, corpus: CorpusView) -> Proposal | None:
        """The amount that a table of years to come gives, as one of amortization does."""
        period, filings = ask.period, filings_with_guidance(ask)
        if not (ask.line and period and filings) or ask.outcome or period.months not in (None, 12):
            return None
        if _ahead(period, filings[0]) <= 0 or not (
            ask.sources or _is_to_come(period, ask.company.filings)
        ):
            return None
        solved = self._analyst.solve(request, corpus, reread=False)
        if isinstance(solved, Solution) and not solved.proposal.doubts:
            return solved.proposal
        found = (scheduled_amount(ask.topics, period.fiscal_year, f, corpus) for f in filings)
        return next(filter(None, found), None)

    def _outcome(self, ask: GuidanceAsk, found: list[Guided], corpus: CorpusView) -> Proposal:
        expectation, filings = found[0].expectation, ask.company.filings
        period = expectation.period
        phrase = expectation.name if expectation.is_adjusted or not ask.line else ask.line.text
        reading = period and self._analyst.lookup(phrase, filings, period, corpus)
        if reading and reading.fact.cell.unit == expectation.cell.unit and not expectation.is_move:
            return compare_result(ask, found[0], reading, corpus)
        stated = _stated(ask, found, corpus)
        if _is_unreported(found[0], ask):
            text = f"No filing here reports the result for {period or 'that period'}. {stated.text}"
            return Proposal(text=text, reasoner="builtin", abstention="period_missing")
        return stated.model_copy(update={"doubts": ("the result to compare it with",)})


def filings_with_guidance(ask: GuidanceAsk) -> list[Filing]:
    """Those that may hold the guidance, the one that counts first."""
    named = [filing for source in ask.sources for filing in source.filings]
    filings = newest_first(set(named) if ask.sources else ask.company.filings)
    if ask.period:
        filings = [
            f for f in filings if not f.fiscal_year or 0 <= _ahead(ask.period, f) <= _HORIZON
        ]
    elif ask.outcome:
        filings = filings[1:]
    elif filings and not ask.sources and filings[0].fiscal_year:
        # With no period named, guidance that a later year has overtaken is not meant.
        newest = Period(filings[0].fiscal_year, quarter=filings[0].fiscal_quarter or 4)
        filings = [filing for filing in filings if _ahead(newest, filing) < 4]
    filings = filings[:_MOST_FILINGS]
    return filings[::-1] if ask.version == "first" else filings


def _ahead(period: Period, filing: Filing) -> int:
    """How many quarters after the filing's own period another ends."""
    years = period.fiscal_year - (filing.fiscal_year or 0)
    return 4 * years + period.quarter - (filing.fiscal_quarter or 4)


def _may_fit(expectation: Expectation, ask: GuidanceAsk, filing: Filing) -> bool:
    own = expectation.period
    # Earnings per share, or a count of stores, may be guided as a rate of growth.
    is_a_rate = ask.unit in ("per_share", "count") and expectation.is_move
    if ask.unit not in ("", kind_of(expectation.cell.unit)) and not is_a_rate:
        return False
    if own is None:
        return not ask.outcome and ask.line is not None and _may_be_for(expectation, ask, filing)
    if ask.period:
        return is_for(expectation, ask.period)
    return not ask.grain or (own.months == 3) == (ask.grain == "quarter")


def _may_be_for(undated: Expectation, ask: GuidanceAsk, filing: Filing) -> bool:
    """Whether a figure whose period was not read may be for the one that is asked about."""
    years = {mention.year for mention in find_periods(undated.sentence)}
    if not ask.period or ask.period.fiscal_year in years:
        return True
    if _ahead(ask.period, filing) > _UNNAMED or max(years, default=0) > ask.period.fiscal_year:
        return False
    # Revenue that is expected from a backlog, at no given time, is not a year's revenue.
    is_of_a_line = ask.line and ask.line.measure and not ask.line.narrowing
    return not is_of_a_line or bool(re.search(r"\bnext\b", undated.sentence))


def _is_unreported(guided: Guided, ask: GuidanceAsk) -> bool:
    """Whether the guidance is all there is, or its filing was named, so that no result is meant."""
    period = guided.expectation.period or ask.period
    return (
        not period
        or _is_to_come(period, ask.company.filings)
        or (bool(ask.sources) and not ask.outcome)
    )


def _is_to_come(period: Period, filings: Sequence[Filing]) -> bool:
    return all(_ahead(period, filing) > 0 for filing in filings if filing.is_periodic)


def _outlook(expectations: Sequence[Expectation]) -> Iterator[Expectation]:
    """The figures under an outlook's heading if there are such, each once."""
    whole = [
        one
        for one in expectations
        if one.is_labelled and not one.is_component and len(one.name) < 70
    ]
    titled = [one for one in whole if _is_titled(one)]
    seen: set[object] = set()
    for one in titled or whole:
        if one.amounts not in seen and len(seen) < _MOST_LINES:
            seen.add(one.amounts)
            yield one


def _is_titled(expectation: Expectation) -> bool:
    title = expectation.facts[0].table.title.lower()
    return "outlook" in title or "guidance" in title


def _stated(ask: GuidanceAsk, found: Sequence[Guided], corpus: CorpusView) -> Proposal:
    expectations = [guided.expectation for guided in found]
    first, ends = expectations[0], ends_of(expectations[0])
    point = {"low": ends[0], "mid": midpoint(first), "high": ends[-1], None: None}[ask.point]
    final = point or (ends[0] if len(ends) == 1 else None)
    others = "".join(f", and {one.name} of {range_in_words(one)}" for one in expectations[1:])
    given = f"{subject_of(first)} of {range_in_words(first)}{others}"
    text = f"{ask.company.name} guided to {given}."
    if not first.is_labelled:
        text = f"The nearest figure that {ask.company.name} gives is {range_in_words(first)}."
    if point and len(ends) > 1:
        name = {"low": "low end", "mid": "midpoint", "high": "top"}[ask.point or "mid"]
        text = f"The {name} is {amount_in_words(point, first)}. {text}"
    quotes, citations = set_out(map(quotation_of, expectations), corpus)
    rows = [(subject_of(one), one) for one in expectations]
    several = len(rows) > 1 or len(ends) > 1
    return Proposal(
        text=f"{text} {quotes}",
        reasoner="builtin",
        value=final and Value(amount=final.amount, unit=final.unit),
        calculation=final and calculation_of(final),
        citations=citations,
        table=guidance_table(rows, "Guidance", corpus) if several else None,
        doubts=found[0].doubts,
    )


def _listed(ask: GuidanceAsk, found: Sequence[Guided], corpus: CorpusView) -> Proposal:
    expectations = [guided.expectation for guided in found]
    listed = "; ".join(f"{subject_of(one)} of {range_in_words(one)}" for one in expectations)
    _, citations = set_out(map(quotation_of, expectations), corpus)
    source = f"{citations[0].document}, page {citations[0].page}"
    is_outlook = all(map(_is_titled, expectations))
    return Proposal(
        text=f"{ask.company.name} guided to {listed} ({source}).",
        reasoner="builtin",
        citations=citations,
        table=guidance_table([(subject_of(one), one) for one in expectations], "Guidance", corpus),
        doubts=() if is_outlook else ("the filing has no outlook section; these are scattered",),
    )
