"""Who decides whether an attempt ends the loop, and which attempt is the answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from lazarus.agents.trial import Trial, best_trial
from lazarus.values.answer import AbstainReason, Attempt

#: No search, however wide, and no model finds a company that is not there.
NO_COMPANY: frozenset[AbstainReason] = frozenset({"company_missing", "company_not_named"})
NO_FILING: frozenset[AbstainReason] = frozenset({*NO_COMPANY, "period_missing"})


class Referee(Protocol):
    def accepts(self, trial: Trial) -> bool: ...

    def can_mend(self, trials: Sequence[Trial]) -> bool:
        """Whether another attempt could do better than the last, which was not accepted."""

    def choose(self, trials: Sequence[Trial]) -> Trial: ...


@dataclass(frozen=True)
class BlindReferee:
    """Goes by the judge alone."""

    lowest_threshold: float
    #: The refusals that no further attempt could change.
    hopeless: frozenset[AbstainReason]
    #: Whether a model is asked again when the judge can say only "not proved".
    retries_unproved: bool

    def accepts(self, trial: Trial) -> bool:
        return trial.passes

    def can_mend(self, trials: Sequence[Trial]) -> bool:
        last = trials[-1]
        if last.is_settled or last.proposal.abstention in self.hopeless:
            return False
        if last.proposal.reasoner != "llm":
            return True
        # A model that has refused, or reworded, once with more evidence only does so again.
        earlier = [trial for trial in trials[-2:-1] if trial.proposal.reasoner == "llm"]
        if last.proposal.abstention:
            return not any(trial.proposal.abstention for trial in earlier)
        if not last.lacks_only_proof:
            return True
        if any(trial.lacks_only_proof for trial in earlier):
            return False
        # Told only that its cited answer is not proved, a capable model gives it again.
        has_a_remedy = last.lacks_evidence or last.lacks_a_part or last.lacks_one_statement
        return has_a_remedy or self.retries_unproved

    def choose(self, trials: Sequence[Trial]) -> Trial:
        return best_trial(trials, self.lowest_threshold)


@dataclass(frozen=True)
class OracleReferee:
    """For evaluation alone: the gold answer decides, as it did in the published experiment."""

    is_right: Callable[[Attempt], bool]
    blind: BlindReferee

    def accepts(self, trial: Trial) -> bool:
        return self.is_right(trial.as_attempt(accepted=False))

    def can_mend(self, trials: Sequence[Trial]) -> bool:
        return trials[-1].proposal.abstention not in self.blind.hopeless

    def choose(self, trials: Sequence[Trial]) -> Trial:
        return trials[-1] if self.accepts(trials[-1]) else self.blind.choose(trials)
