"""The judge agent: the checks that need no model, and then, if there is one, a model's review."""

from lazarus.agents.inquiry import Inquiry, Rung
from lazarus.agents.passage_reader import LlmPassageReader
from lazarus.agents.retrieval import Evidence
from lazarus.agents.review import Reviewer
from lazarus.errors import JudgeError, LazarusError
from lazarus.judge.judge import Judge
from lazarus.values.answer import Judgement, Proposal


class JudgeAgent:
    def __init__(self, judge: Judge, reviewer: Reviewer | None) -> None:
        self._judge = judge
        self._reviewer = reviewer

    def assess(
        self, inquiry: Inquiry, rung: Rung, proposal: Proposal, evidence: Evidence
    ) -> Judgement:
        """Judge blind, and record each check. Raises `JudgeError` if the judge cannot run."""
        reviewer = self._reviewer
        reader = LlmPassageReader(reviewer.model, inquiry, rung.number) if reviewer else None
        try:
            judgement = self._judge.assess(
                inquiry.question,
                proposal,
                inquiry.corpus,
                evidence.hits if inquiry.question else tuple,
                entailer=self._judge.entailer.with_reader(reader),
                progress=inquiry.progress,
                request=inquiry.request if inquiry.question else None,
            )
        except LazarusError:
            raise
        except Exception as error:
            raise JudgeError(f"The judge failed to run: {type(error).__name__}.") from error
        # Only what passed is reviewed, so a model can add a doubt but never lift one.
        # The analyst's own calculations leave it nothing to add, and so cost no tokens.
        calculated = proposal.reasoner == "builtin" and (proposal.calculation or proposal.table)
        is_due = inquiry.question and judgement.verdict == "supported" and not calculated
        if self._reviewer and is_due:
            judgement = self._reviewer.review(inquiry, rung, proposal, judgement)
        for check in judgement.checks:
            fields = {"check": check.name, "passed": check.passed, "reason": check.reason}
            inquiry.recorder.event("check", attempt=rung.number, **fields)
        return judgement
