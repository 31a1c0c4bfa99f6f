"""The loop: propose, judge, and try harder while the judge has doubts."""

from collections.abc import Callable
from dataclasses import dataclass

from lazarus.agents.builtin import BuiltinReasoner
from lazarus.agents.inquiry import Inquiry, Rung, ladder
from lazarus.agents.judging import JudgeAgent
from lazarus.agents.llm_reasoner import LlmReasoner
from lazarus.agents.retrieval import Evidence
from lazarus.agents.trial import Trial, best_trial
from lazarus.errors import ModelError
from lazarus.retrieval.retriever import Retriever
from lazarus.settings import Settings
from lazarus.values.answer import Answer, Attempt, Judgement, Proposal

#: No search, however wide, finds a filing that is not there.
_BEYOND_SEARCH = ("company_missing", "company_not_named", "period_missing")
_NO_FILINGS = Proposal(
    text="There are no filings to search. Add some with `lazarus ingest`, or check the filters.",
    reasoner="builtin",
    abstention="company_missing",
)


@dataclass(frozen=True)
class Orchestrator:
    settings: Settings
    retriever: Retriever
    builtin: BuiltinReasoner
    llm: LlmReasoner | None
    judge: JudgeAgent

    def answer(
        self,
        inquiry: Inquiry,
        draft: str | None = None,
        on_attempt: Callable[[Attempt], None] | None = None,
        oracle: Callable[[Attempt], bool] | None = None,
    ) -> Answer:
        """The best attempt, not the last. An oracle takes the judge's place in ending retries."""
        rungs = ladder(self.settings)
        trials: list[Trial] = []
        attempts: list[Attempt] = []
        for rung in rungs:
            trial = self._attempt(inquiry, rung, None if trials else draft)
            accepted = oracle(trial.as_attempt(accepted=False)) if oracle else trial.passes
            trials.append(trial)
            attempts.append(trial.as_attempt(accepted=accepted))
            stop = accepted or rung is rungs[-1] or self._is_hopeless(trial)
            _record_decision(inquiry, trial, "accept" if accepted else "stop" if stop else "retry")
            if on_attempt:
                # An attempt that is shown is an answer of a kind, so it too is stored first.
                inquiry.recorder.commit()
                on_attempt(attempts[-1])
            if stop:
                break
            inquiry.findings += trial.judgement.findings
        lowest = min(self.settings.thresholds)
        best = trials[-1] if oracle and accepted else best_trial(trials, lowest)
        inquiry.recorder.event("choice", attempt=best.rung.number, confidence=best.judgement.score)
        return _conclude(inquiry, best, tuple(attempts))

    def verify(self, inquiry: Inquiry, answer: str) -> Judgement:
        return self._attempt(inquiry, ladder(self.settings)[0], answer).judgement

    def _attempt(self, inquiry: Inquiry, rung: Rung, draft: str | None) -> Trial:
        evidence = Evidence(self.retriever, inquiry, rung)

        def judged(proposal: Proposal) -> Trial:
            inquiry.recorder.event("proposal", attempt=rung.number, proposal=proposal)
            judgement = self.judge.assess(inquiry, rung, proposal, evidence)
            return Trial(rung, proposal, judgement, evidence.pages)

        if draft is not None:
            return judged(Proposal(text=draft, reasoner="draft"))
        if not inquiry.corpus.filings:
            return judged(_NO_FILINGS)
        if self.llm is None:
            return judged(self.builtin.propose(inquiry, rung, evidence))
        own = None
        if self.settings.reasoner == "auto":
            own = judged(self.builtin.propose(inquiry, rung, evidence))
            if own.status == "verified" or self._is_hopeless(own):
                return own
        try:
            proposal = self.llm.propose(inquiry, rung, evidence)
        except ModelError as error:
            inquiry.note(f"{error} Attempt {rung.number} fell back to the builtin reasoner.")
            return own or judged(self.builtin.propose(inquiry, rung, evidence))
        return judged(proposal)

    def _is_hopeless(self, trial: Trial) -> bool:
        # Held to retrieved pages, the analyst may find a period once the search is wider.
        return trial.proposal.abstention in _BEYOND_SEARCH and not self.settings.retrieved_only


def _record_decision(inquiry: Inquiry, trial: Trial, decision: str) -> None:
    rung, judgement = trial.rung, trial.judgement
    reasons = [finding.message for finding in judgement.findings]
    if trial.proposal.abstention:
        reasons = [trial.proposal.text]
    inquiry.recorder.event(
        "decision",
        attempt=rung.number,
        decision=decision,
        k=rung.k,
        prompt=rung.prompt,
        threshold=rung.threshold,
        reasoner=trial.proposal.reasoner,
        confidence=judgement.score,
        verdict=judgement.verdict,
        findings=judgement.findings,
        reason=" ".join(reasons) or "Every check passed.",
    )


def _conclude(inquiry: Inquiry, best: Trial, attempts: tuple[Attempt, ...]) -> Answer:
    proposal, judgement = best.proposal, best.judgement
    answer = Answer(
        id=inquiry.recorder.id,
        status=best.status,
        answer=proposal.text,
        value=best.value,
        calculation=proposal.calculation or judgement.calculation,
        citations=proposal.citations or judgement.citations,
        score=judgement.score,
        attempts=attempts,
        claims=judgement.claims,
        abstention=proposal.abstention,
        notes=tuple(inquiry.notes),
        usage=inquiry.budget.spent,
        endpoint_down=bool(inquiry.budget.outage),
        asked_as=inquiry.question,
        alternatives=proposal.alternatives,
        table=judgement.table or proposal.table,
    )
    if best.is_contradicted:
        why = " ".join(finding.message for finding in judgement.findings[:2])
        text = f"No answer can be given: every attempt is contradicted by the filings. {why}"
        withheld = {"value": None, "calculation": None, "citations": (), "claims": ()}
        withheld |= {"table": None}
        refusal = {"status": "abstained", "abstention": "contradicted", "answer": text.strip()}
        answer = answer.model_copy(update=withheld | refusal)
    if inquiry.budget.outage and proposal.reasoner == "builtin":
        # Those who read only the text must still learn that no model had a part in it.
        text = f"{answer.answer} ({inquiry.budget.outage} This is the builtin reasoner's answer.)"
        answer = answer.model_copy(update={"answer": text})
    return answer
