"""The gate: a change is admitted only if it helps and breaks nothing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lazarus.errors import InputError
from lazarus.eval.items import Item
from lazarus.eval.results import Result
from lazarus.improve.patch import Effort, misfires, read_patch
from lazarus.improve.scorer import Scorer
from lazarus.skills.snapshot import Snapshot
from lazarus.values.base import Frozen


class Delta(Frozen):
    """How a set of cases fared, before and after."""

    cases: int
    before: int
    after: int
    #: The ids of those that went from wrong to right, and from right to wrong.
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    #: Those that are now wrong and marked verified, and were not.
    falsely_verified: tuple[str, ...]


GateOutcome = tuple[Snapshot, str, dict[str, Delta]]


class GateRuling(Frozen):
    round: int
    failure: str
    patch: dict[str, Any]
    accepted: bool
    reason: str
    deltas: dict[str, Delta]
    #: The snapshot in force after the ruling.
    snapshot: str

    @staticmethod
    def of(
        number: int, failure: str, patch: Mapping[str, Any], outcome: GateOutcome
    ) -> "GateRuling":
        snapshot, objection, deltas = outcome
        return GateRuling(
            round=number,
            failure=failure,
            patch=dict(patch),
            accepted=not objection,
            reason=objection or "The targeted cases improve, and nothing regresses.",
            deltas=deltas,
            snapshot=snapshot.id,
        )


class Gate:
    """It is given no test case, so the test split can decide nothing."""

    def __init__(self, scorer: Scorer, guarded: Mapping[str, Sequence[Item]]) -> None:
        """`guarded` are the sets to keep safe, by name: tune, protected or dev."""
        self._scorer = scorer
        self._sets = guarded

    def consider(
        self,
        draft: Mapping[str, Any],
        targeted: Sequence[Item],
        base: Snapshot,
        effort: Effort | None,
    ) -> GateOutcome:
        """The snapshot to go on with (`base` on rejection), any objection, and the deltas."""
        try:
            patch = read_patch(draft, effort, targeted)
        except InputError as error:
            return base, f"It is out of bounds. {error}", {}
        for misfire in misfires(patch.skills):
            return base, misfire, {}
        return self.compare(base, patch.applied_to(base), targeted)

    def compare(self, base: Snapshot, candidate: Snapshot, targeted: Sequence[Item]) -> GateOutcome:
        """As `consider`, for any change. It stops at the first set that objects."""
        deltas = {}
        for name, items in {"targeted": targeted, **self._sets}.items():
            deltas[name] = self.delta(items, base, candidate)
            for objection in _objections(name, deltas[name]):
                return base, objection, deltas
        return candidate, "", deltas

    def delta(self, items: Sequence[Item], base: Snapshot, candidate: Snapshot) -> Delta:
        before, after = (self._scorer.score(items, snapshot) for snapshot in (base, candidate))
        pairs = list(zip(before, after, strict=True))
        return Delta(
            cases=len(items),
            before=sum(result.grade.correct for result in before),
            after=sum(result.grade.correct for result in after),
            gained=tuple(new.id for old, new in pairs if new.grade.correct > old.grade.correct),
            lost=tuple(new.id for old, new in pairs if new.grade.correct < old.grade.correct),
            falsely_verified=tuple(new.id for old, new in pairs if _misleads(new) > _misleads(old)),
        )


def _misleads(result: Result) -> bool:
    return result.status == "verified" and result.grade.verdict == "incorrect"


def _objections(name: str, delta: Delta) -> Iterator[str]:
    if name == "targeted" and delta.after <= delta.before:
        yield "The targeted cases do not improve."
    if name in ("tune", "protected") and delta.lost:
        yield f"It breaks {len(delta.lost)} {name} case(s) that were right."
    if name == "dev" and delta.after < delta.before:
        yield f"Dev regresses, from {delta.before} right to {delta.after}."
    if delta.falsely_verified:
        yield f"It gets {len(delta.falsely_verified)} wrong {name} answer(s) marked verified."
