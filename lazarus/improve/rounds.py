"""The rounds of a run: monitor, analyse, plan, gate, log."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from lazarus.eval.items import Item
from lazarus.improve import experience
from lazarus.improve.builtin_drafts import BuiltinDrafter
from lazarus.improve.diagnosis import Diagnosis, diagnose, ranked_classes
from lazarus.improve.form_drafts import draft_forms
from lazarus.improve.gate import Gate, GateOutcome, GateRuling
from lazarus.improve.model_drafts import draft_rule
from lazarus.improve.patch import EFFORT_BY_ROUND, Effort
from lazarus.improve.scorer import Scorer
from lazarus.improve.splits import Splits
from lazarus.skills.snapshot import Snapshot
from lazarus.values.base import Frozen

#: Patches for one class of mistake, in the order in which to try them.
Planner = Callable[[Sequence[Diagnosis], Snapshot, Effort | None], Iterator[Mapping[str, Any]]]


class Options(Frozen):
    rounds: int = 3
    #: How many cases a class needs to get a draft.
    min_cases: int = 3
    #: Attempts at each tuning question for the experience memory, with a model.
    samples: int = 3


@dataclass
class Learner:
    scorer: Scorer
    splits: Splits
    snapshot: Snapshot
    options: Options
    #: Told of each ruling as it is made.
    log: Callable[[GateRuling], None]
    planner: Planner | None = None
    diagnoses: dict[int, list[Diagnosis]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        engine = self.scorer.engine
        self._gate = Gate(self.scorer, self.splits.guarded)
        self._drafter = BuiltinDrafter(engine, self.splits.tune)
        self._model = None if engine.settings.reasoner == "builtin" else engine.wiring.llm
        self._is_small = bool(self._model) and engine.settings.llm_compact
        # A small model cannot draft a sound rule, so its skills come from the gold figures.
        self._author = None if self._is_small else self._model

    def learn(self) -> Snapshot:
        if self._is_small:
            self._learn_forms()
        for number in range(1, self.options.rounds + 1):
            # With a model, the next round may do better by thinking harder.
            if not self._round(number) and self._author is None:
                break
        if self._model and self.options.samples and self.scorer.engine.settings.memory:
            self._remember()
        return self.snapshot

    def _round(self, number: int) -> bool:
        """Put every class's patches to the gate in turn, and say whether any was admitted."""
        effort = EFFORT_BY_ROUND[:number][-1] if self._author else None
        failed = {item.id: item for item in self.splits.tune}
        self.diagnoses[number] = self._diagnose()
        classes = ranked_classes(self.diagnoses[number], self.options.min_cases)
        before = self.snapshot
        for cases in classes:
            targeted: list[Item] = [failed[case.id] for case in cases]
            drafts = list((self.planner or self._plan)(cases, self.snapshot, effort))
            if not drafts:
                objection = f"No draft mends more than one of its {len(cases)} cases safely."
                self._rule(number, cases[0].failure, {}, (self.snapshot, objection, {}))
            for draft in drafts:
                outcome = self._gate.consider(draft, targeted, self.snapshot, effort)
                self._rule(number, cases[0].failure, draft, outcome)
        return self.snapshot is not before

    def _diagnose(self) -> list[Diagnosis]:
        tune, corpus = self.splits.tune, self.scorer.engine.corpus()
        results = zip(tune, self.scorer.score(tune, self.snapshot), strict=True)
        return [diagnose(item, r, corpus) for item, r in results if not r.grade.correct]

    def _plan(
        self, cases: Sequence[Diagnosis], base: Snapshot, effort: Effort | None
    ) -> Iterator[Mapping[str, Any]]:
        uses_builtin = self.scorer.engine.settings.reasoner != "llm"
        if uses_builtin:
            yield from self._drafter.drafts(cases, base)
        if self._author and effort:
            yield draft_rule(self._author, self.scorer.journal, cases, effort)

    def _learn_forms(self) -> None:
        """No two kinds share a question, so each is admitted or rejected by itself."""
        for draft, targeted in draft_forms(self.scorer.engine, self.splits.tune):
            outcome = self._gate.consider(draft, targeted, self.snapshot, None)
            self._rule(1, draft["skills"][0]["name"], draft, outcome)

    def _remember(self) -> None:
        base, dev = self.snapshot, self.splits.dev
        entries = experience.gather(self.scorer, self.splits.tune, base, self.options.samples)
        if entries:
            candidate = experience.calibrate(self.scorer, entries, dev, base)
            patch = {"entries": len(entries), "threshold": candidate.memory.threshold}
            # On tuning questions it would recall itself, so dev is where it must show a gain.
            outcome = self._gate.compare(base, candidate, dev)
            self._rule(len(self.diagnoses), "memory", {"memory": patch}, outcome)

    def _rule(
        self,
        number: int,
        failure: str,
        patch: Mapping[str, Any],
        outcome: GateOutcome,
    ) -> None:
        self.snapshot = outcome[0]
        self.log(GateRuling.of(number, failure, patch, outcome))
