"""A proposal with its judgement, and how one ranks against another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isclose

from lazarus.agents.inquiry import Rung
from lazarus.judge.relevance.conclusions import said_yes
from lazarus.values.answer import Attempt, Judgement, Proposal, Status, Usage, Value

#: With no right figure beside them, these say only that no proof was found.
_OPEN = frozenset({"unsupported", "incomplete", "wrong_line"})


@dataclass(frozen=True)
class Trial:
    rung: Rung
    proposal: Proposal
    judgement: Judgement
    pages: tuple[tuple[str, int], ...]
    #: What the model spent on the proposal.
    usage: Usage = field(default_factory=Usage)
    #: Whether the next attempt would make the same proposal: no search or model had a part, or
    #: the model refused after lookups of its own.
    is_settled: bool = False

    @property
    def status(self) -> Status:
        if self.proposal.abstention:
            return "abstained"
        return "verified" if self.judgement.verdict == "supported" else "unverified"

    @property
    def is_contradicted(self) -> bool:
        return self.judgement.verdict == "contradicted"

    @property
    def lacks_only_words(self) -> bool:
        """Whether it has proved claims, and its one fault is wording that no passage entails."""
        is_sound = _proved_claims(self) > 0 and not self.is_contradicted
        return is_sound and self._failed_checks == {"statements"}

    @property
    def lacks_only_proof(self) -> bool:
        """Whether the judge has nothing against it: no other figure, period, company or scale."""
        is_open = all(f.type in _OPEN and not f.expected for f in self.judgement.findings)
        return self.status == "unverified" and is_open and not self.is_contradicted

    @property
    def lacks_evidence(self) -> bool:
        """Whether it cites nothing, or has an unproved figure and took none from the facts."""
        proposal = self.proposal
        is_written_out = not (proposal.calculation or proposal.asides)
        return not proposal.citations or (is_written_out and "figures" in self._failed_checks)

    @property
    def lacks_a_part(self) -> bool:
        """Whether it leaves out something that was asked for, and not just the asker's words."""
        findings = self.judgement.findings
        is_left_out = any(f.type == "incomplete" and not f.search_for for f in findings)
        return is_left_out or bool(self.proposal.doubts)

    @property
    def lacks_one_statement(self) -> bool:
        """Whether a single sentence, put in the filing's words, could make it verified."""
        return self._failed_checks == {"statements"} and len(self.judgement.findings) == 1

    @property
    def _failed_checks(self) -> set[str]:
        return {check.name for check in self.judgement.checks if not check.passed}

    @property
    def passes(self) -> bool:
        """Whether it ends the retries. Passing a lowered threshold does not make it verified."""
        answered = self.status != "abstained" and not self.is_contradicted
        # However much of it is true, the judge may know that another figure was asked for.
        is_beside_the_point = any(finding.expected for finding in self.judgement.findings)
        return answered and not is_beside_the_point and self.judgement.score >= self.rung.threshold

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
            usage=self.usage,
        )


def best_trial(trials: Sequence[Trial], lowest_threshold: float) -> Trial:
    """The highest in rank. A draft gives way only to a proved answer to the same question."""
    draft = trials[0]
    if draft.proposal.reasoner != "draft":
        contenders = _contenders(trials)
        best = max(contenders, key=lambda trial: trial.rank(lowest_threshold))
        asked = [f.expected for f in best.judgement.findings if f.expected]
        # A true figure that was not asked for scores well, but the right one is better.
        return next((one for one in contenders if _gives(one, asked)), best)
    proved = next((trial for trial in trials if trial.status == "verified"), draft)
    # Two proved figures that differ are two readings of the question, and the drafter's stands.
    return draft if _has_its_figure(draft) and proved.value != draft.value else proved


def _contenders(trials: Sequence[Trial]) -> list[Trial]:
    """Without a model's attempts that another of its own shows to be poorer.

    A refusal is withdrawn by a later answer, which had more to go on. An unverified retry that
    proves fewer claims, or drops its yes or no, has gained its score only by saying less.
    """
    kept: list[Trial] = []
    for trial in trials:
        if trial.proposal.reasoner == "llm" and trial.status == "unverified":
            sound = (one for one in kept if one.lacks_only_words)
            if any(_proved_claims(one) > _proved_claims(trial) for one in sound):
                continue
            if any(map(_concludes, kept)) and said_yes(trial.proposal.text) is None:
                continue
            if trial.judgement.claims and not trial.is_contradicted:
                kept = [one for one in kept if one.status != "abstained"]
        kept.append(trial)
    return kept


def _gives(trial: Trial, figures: Sequence[Value]) -> bool:
    value = trial.value
    if value is None or trial.is_contradicted:
        return False
    alike = (figure.amount for figure in figures if figure.unit == value.unit)
    return any(isclose(amount, value.amount, rel_tol=1e-6) for amount in alike)


def _concludes(trial: Trial) -> bool:
    is_open = trial.proposal.reasoner == "llm" and trial.lacks_only_proof
    return is_open and said_yes(trial.proposal.text) is not None


def _proved_claims(trial: Trial) -> int:
    return sum(bool(claim.citations) and not claim.finding for claim in trial.judgement.claims)


def _has_its_figure(trial: Trial) -> bool:
    """Whether its final figure is proved and is the one asked for, whatever else it says."""
    judgement = trial.judgement
    is_apt = any(c.name == "answers_the_question" and c.passed for c in judgement.checks)
    is_proved = any(claim.final and not claim.finding for claim in judgement.claims)
    return is_apt and is_proved and not trial.is_contradicted
