"""A proposal with its judgement, and how one ranks against another."""

from dataclasses import dataclass

from lazarus.agents.inquiry import Rung
from lazarus.values.answer import Attempt, Judgement, Proposal, Status, Value


@dataclass(frozen=True)
class Trial:
    rung: Rung
    proposal: Proposal
    judgement: Judgement
    pages: tuple[tuple[str, int], ...]

    @property
    def status(self) -> Status:
        if self.proposal.abstention:
            return "abstained"
        return "verified" if self.judgement.verdict == "supported" else "unverified"

    @property
    def is_contradicted(self) -> bool:
        return self.judgement.verdict == "contradicted"

    @property
    def passes(self) -> bool:
        """Whether it ends the retries. Passing a lowered threshold does not make it verified."""
        answered = self.status != "abstained" and not self.is_contradicted
        return answered and self.judgement.score >= self.rung.threshold

    @property
    def value(self) -> Value | None:
        return None if self.proposal.abstention else self.proposal.value or self.judgement.value

    def rank(self, lowest_threshold: float) -> tuple[int, float]:
        """Verified; then partly supported; a refusal; unsupported; and last, contradicted."""
        score = self.judgement.score
        if self.is_contradicted:
            return 0, score
        if self.status == "abstained":
            return 2, score
        if self.status == "verified":
            return 4, score
        has_support = score >= lowest_threshold and bool(self.judgement.citations)
        return (3 if has_support else 1), score

    def as_attempt(self, *, accepted: bool) -> Attempt:
        return Attempt(
            k=self.rung.k,
            prompt=self.rung.prompt,
            threshold=self.rung.threshold,
            reasoner=self.proposal.reasoner,
            answer=self.proposal.text,
            score=self.judgement.score,
            findings=self.judgement.findings,
            accepted=accepted,
            status=self.status,
            value=self.value,
            checks=self.judgement.checks,
            pages=self.pages,
        )
