"""The judge agent: the checks that need no model, and then, if there is one, a model's review."""

from lazarus.agents.inquiry import Inquiry, Rung
from lazarus.agents.passage_reader import LlmPassageReader
from lazarus.agents.retrieval import Evidence
from lazarus.agents.review import Reviewer
from lazarus.errors import JudgeError, LazarusError
from lazarus.judge.judge import Judge
from lazarus.question.request import Request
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
                trusts_analyst=not inquiry.is_misread,
            )
        except LazarusError:
            raise
        except Exception as error:
            raise JudgeError(f"The judge failed to run: {type(error).__name__}.") from error
        # Only what passed is reviewed, so a model can add a doubt but never lift one.
        if reviewer and judgement.verdict == "supported" and _needs_review(inquiry, proposal):
            judgement = reviewer.review(inquiry, rung, proposal, judgement)
            if proposal.reasoner == "builtin" and proposal.calculation:
                inquiry.is_misread = judgement.verdict != "supported"
        for check in judgement.checks:
            fields = {"check": check.name, "passed": check.passed, "reason": check.reason}
            inquiry.recorder.event("check", attempt=rung.number, **fields)
        return judgement


def _needs_review(inquiry: Inquiry, proposal: Proposal) -> bool:
    """The analyst's figure is proved, but may answer another reading of the question.

    Its tables, and its answers to questions in the catalogue's own words, cost no tokens.
    """
    if not inquiry.question or proposal.reasoner != "builtin":
        return bool(inquiry.question)
    return not (proposal.table or (proposal.calculation and _is_plain(inquiry.request)))


def _is_plain(request: Request) -> bool:
    """Whether it has no remark, and names each of its lines as the catalogue does."""
    lines = request.subject.lines() if request.subject else []
    has_remark = request.focus.split() != request.text.split()
    return not has_remark and all(word.measure for line in lines for word in line.words)
