"""The judge agent: the checks that need no model, and then, if there is one, a model's review."""

from collections.abc import Iterator

from pydantic import BaseModel

from lazarus.agents.consult import consult
from lazarus.agents.inquiry import Inquiry, Rung
from lazarus.agents.passage_reader import LlmPassageReader
from lazarus.agents.prompts import DATA_ONLY, fit, user_prompt
from lazarus.agents.retrieval import Evidence
from lazarus.errors import JudgeError, LazarusError, ModelError
from lazarus.judge.judge import Judge
from lazarus.models.llm import LanguageModel
from lazarus.models.tokens import estimate_tokens
from lazarus.settings import Settings
from lazarus.values.answer import Check, Finding, Judgement, Proposal
from lazarus.values.search import Hit

_CHECK = "model_review"
_RESERVED_TOKENS = 400
_REVIEW = f"""\
You review an answer to a question about SEC filings against the pages that it cites. Its \
numbers have been checked already. {DATA_ONLY}
- reason: one sentence on the worst fault, or "".
- grounded: true only if the passages support everything that the answer says.
- complete: true only if it answers every part of the question that was asked."""


class ModelReview(BaseModel):
    reason: str = ""
    grounded: bool
    complete: bool


class JudgeAgent:
    def __init__(self, settings: Settings, judge: Judge, reviewer: LanguageModel | None) -> None:
        self._settings = settings
        self._judge = judge
        self._reviewer = reviewer

    def assess(
        self, inquiry: Inquiry, rung: Rung, proposal: Proposal, evidence: Evidence
    ) -> Judgement:
        """Judge blind, and record each check. Raises `JudgeError` if the judge cannot run."""
        reader = self._reviewer and LlmPassageReader(self._reviewer, inquiry, rung.number)
        try:
            judgement = self._judge.assess(
                inquiry.question,
                proposal,
                inquiry.corpus,
                evidence.hits if inquiry.question else tuple,
                entailer=self._judge.entailer.with_reader(reader),
                progress=inquiry.progress,
            )
        except LazarusError:
            raise
        except Exception as error:
            raise JudgeError(f"The judge failed to run: {type(error).__name__}.") from error
        # Only what passed is reviewed, so a model can add a doubt but never lift one.
        # The analyst's own calculations leave it nothing to add, and so cost no tokens.
        calculated = proposal.reasoner == "builtin" and proposal.calculation
        is_due = inquiry.question and judgement.verdict == "supported" and not calculated
        if self._reviewer and is_due:
            judgement = self._reviewed(self._reviewer, inquiry, rung, proposal, judgement)
        for check in judgement.checks:
            fields = {"check": check.name, "passed": check.passed, "reason": check.reason}
            inquiry.recorder.event("check", attempt=rung.number, **fields)
        return judgement

    def _reviewed(
        self,
        model: LanguageModel,
        inquiry: Inquiry,
        rung: Rung,
        proposal: Proposal,
        judgement: Judgement,
    ) -> Judgement:
        room = model.room(inquiry.budget) - _RESERVED_TOKENS
        room -= estimate_tokens(inquiry.question + proposal.text)
        pages = fit(list(_cited_pages(inquiry, judgement)), room)
        user = user_prompt(inquiry.question, pages, answer=proposal.text)
        try:
            review = consult(model, inquiry, _REVIEW, user, ModelReview, attempt=rung.number).parsed
        except ModelError as error:
            inquiry.note(f"The language model's review did not run. {error}")
            return judgement
        if review is None:
            inquiry.note("The language model's review could not be read.")
            return judgement
        return self._with_review(judgement, review)

    def _with_review(self, judgement: Judgement, review: ModelReview) -> Judgement:
        passed, reason = review.grounded and review.complete, review.reason[:300]
        checks = (*judgement.checks, Check(name=_CHECK, passed=passed, reason=reason))
        if passed:
            return judgement.model_copy(update={"checks": checks})
        finding = Finding(
            type="incomplete" if review.grounded else "unsupported",
            message=f"The language model's review doubts it: {reason}",
        )
        return judgement.model_copy(
            update={
                "verdict": "unverifiable",
                "score": min(judgement.score, round(self._settings.thresholds[0] * 0.9, 3)),
                "checks": checks,
                "findings": (*judgement.findings, finding),
            }
        )


def _cited_pages(inquiry: Inquiry, judgement: Judgement) -> Iterator[Hit]:
    cited = {(c.sha256, c.page): c.document for c in judgement.citations}
    for (sha256, page), document in cited.items():
        text = inquiry.corpus.page(sha256, page).text
        yield Hit(sha256=sha256, document=document, page=page, text=text, score=1)
