"""The loop: propose, judge, and try harder while the judge has doubts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from lazarus.agents.inquiry import FailedAttempt, Inquiry, Rung
from lazarus.agents.judging import JudgeAgent
from lazarus.agents.referees import NO_COMPANY, Referee
from lazarus.agents.retrieval import Evidence
from lazarus.agents.trial import Trial
from lazarus.errors import ModelError
from lazarus.retrieval.retriever import Retriever
from lazarus.values.answer import Answer, Attempt, Judgement, Proposal

_NO_FILINGS = Proposal(
    text="There are no filings to search. Add some with `lazarus ingest`, or check the filters.",
    reasoner="builtin",
    abstention="company_missing",
)


class Reasoner(Protocol):
    def propose(self, inquiry: Inquiry, rung: Rung, evidence: Evidence) -> Proposal: ...


@dataclass(frozen=True)
class Orchestrator:
    rungs: list[Rung]
    retriever: Retriever
    builtin: Reasoner
    llm: Reasoner | None
    #: Whether a proved answer of `builtin` spares the model.
    builtin_first: bool
    judge: JudgeAgent
    referee: Referee

    def answer(
        self,
        inquiry: Inquiry,
        draft: str | None = None,
        on_attempt: Callable[[Attempt], None] | None = None,
    ) -> Answer:
        """The best attempt, not the last."""
        trials: list[Trial] = []
        attempts: list[Attempt] = []
        for rung in self.rungs:
            trial = self._attempt(inquiry, rung, None if trials else draft)
            accepted = self.referee.accepts(trial)
            trials.append(trial)
            attempts.append(trial.as_attempt(accepted=accepted))
            stop = accepted or rung is self.rungs[-1] or not self.referee.can_mend(trials)
            _record_decision(inquiry, trial, "accept" if accepted else "stop" if stop else "retry")
            if on_attempt:
                # An attempt that is shown is an answer of a kind, so it too is stored first.
                inquiry.recorder.commit()
                on_attempt(attempts[-1])
            if stop:
                break
            inquiry.failures.append(FailedAttempt(trial.proposal, trial.judgement.findings))
        best = self.referee.choose(trials)
        inquiry.recorder.event("choice", attempt=best.rung.number, confidence=best.judgement.score)
        return _conclude(inquiry, best, tuple(attempts))

    def verify(self, inquiry: Inquiry, answer: str) -> Judgement:
        return self._attempt(inquiry, self.rungs[0], answer).judgement

    def _attempt(self, inquiry: Inquiry, rung: Rung, draft: str | None) -> Trial:
        evidence = Evidence(self.retriever, inquiry, rung)
        if draft is not None:
            return self._judged(inquiry, rung, evidence, Proposal(text=draft, reasoner="draft"))
        if not inquiry.corpus.filings:
            return self._judged(inquiry, rung, evidence, _NO_FILINGS)
        if self.llm is None:
            return self._by_builtin(inquiry, rung, evidence)
        own = None
        if (self.builtin_first and not inquiry.is_misread) or _names_only_missing_companies(
            inquiry
        ):
            own = self._by_builtin(inquiry, rung, evidence)
            if own.status == "verified" or own.proposal.abstention in NO_COMPANY:
                return own
        return self._by_model(self.llm, inquiry, rung, evidence, own)

    def _by_builtin(self, inquiry: Inquiry, rung: Rung, evidence: Evidence) -> Trial:
        proposal = self.builtin.propose(inquiry, rung, evidence)
        is_settled = not evidence.was_searched
        return replace(self._judged(inquiry, rung, evidence, proposal), is_settled=is_settled)

    def _by_model(
        self, llm: Reasoner, inquiry: Inquiry, rung: Rung, evidence: Evidence, own: Trial | None
    ) -> Trial:
        """`own` is the builtin reasoner's attempt, if it has made one."""
        before = inquiry.budget.spent
        try:
            proposal = llm.propose(inquiry, rung, evidence)
        except ModelError as error:
            inquiry.note(f"{error} Attempt {rung.number} fell back to the builtin reasoner.")
            usage = inquiry.budget.spent - before
            own = own or self._by_builtin(inquiry, rung, evidence)
            return replace(own, usage=usage, is_settled=False)
        usage = inquiry.budget.spent - before
        if proposal.abstention and own and own.proposal.abstention:
            # Both refuse, and only the builtin reasoner's reason has been worked out.
            proposal = own.proposal.model_copy(update={"reasoner": "llm"})
        trial = self._judged(inquiry, rung, evidence, proposal)
        # A wider search finds no period that the model, too, has failed to find.
        is_final = evidence.was_extended or proposal.abstention == "period_missing"
        return replace(trial, usage=usage, is_settled=bool(proposal.abstention and is_final))

    def _judged(
        self, inquiry: Inquiry, rung: Rung, evidence: Evidence, proposal: Proposal
    ) -> Trial:
        inquiry.recorder.event("proposal", attempt=rung.number, proposal=proposal)
        judgement = self.judge.assess(inquiry, rung, proposal, evidence)
        return Trial(rung, proposal, judgement, evidence.pages)


def _names_only_missing_companies(inquiry: Inquiry) -> bool:
    companies = inquiry.request.scope.companies
    return bool(companies) and not any(company.filings for company in companies)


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
