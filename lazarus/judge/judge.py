"""The blind judge: an answer's final figure, held against the filings."""

from collections.abc import Callable, Sequence

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.solution import Solution
from lazarus.corpus.gazetteer import Gazetteer
from lazarus.finance.quantities import find_quantities
from lazarus.settings import Settings
from lazarus.store.view import CorpusView
from lazarus.values.answer import Check, Finding, Judgement, Proposal
from lazarus.values.search import Hit


class Judge:
    def __init__(self, settings: Settings, analyst: Analyst, gazetteer: Gazetteer) -> None:
        self._settings = settings
        self._analyst = analyst

    def assess(
        self,
        question: str,
        proposal: Proposal,
        corpus: CorpusView,
        evidence: Callable[[], Sequence[Hit]],
    ) -> Judgement:
        if proposal.abstention:
            return Judgement(verdict="unverifiable", score=0)
        solution = self._analyst.solve(question, corpus)
        value = solution.proposal.value if isinstance(solution, Solution) else None
        agrees = value and any(q.agrees_with(value.amount) for q in find_quantities(proposal.text))
        passed = bool(agrees and not proposal.doubts)
        finding = Finding(type="unsupported", message="The filings do not bear it out.")
        return Judgement(
            verdict="supported" if passed else "unverifiable",
            score=1 if passed else self._settings.thresholds[0] * 0.9,
            checks=(Check(name="final_figure", passed=passed),),
            findings=() if passed else (finding,),
            value=value if agrees else None,
            citations=solution.proposal.citations if passed and solution else (),
        )
