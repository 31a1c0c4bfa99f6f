"""The questions that a run tunes on, checks on and is scored on. No two sets may overlap."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from lazarus.errors import InputError
from lazarus.eval.items import Item
from lazarus.eval.sampling import interleaved
from lazarus.skills.skill import words_of


@dataclass(frozen=True)
class Splits:
    tune: Sequence[Item]
    dev: Sequence[Item]
    test: Sequence[Item]
    #: Cases that must stay right. They may repeat tuning or dev cases, never test cases.
    protected: Sequence[Item] = ()

    def __post_init__(self) -> None:
        for name in ("tune", "dev", "test"):
            if not getattr(self, name):
                raise InputError(f"The {name} split has no questions.")
        for one, other in (*combinations(("tune", "dev", "test"), 2), ("protected", "test")):
            taken = {subject(item) for item in getattr(self, one)}
            if shared := [item for item in getattr(self, other) if subject(item) in taken]:
                raise InputError(
                    f"The {one} and {other} splits overlap, in {len(shared)} of the {other} "
                    f"questions or their excerpts; the first is {shared[0].question!r}."
                )

    @property
    def items(self) -> list[Item]:
        return [*self.tune, *self.dev, *self.test, *self.protected]

    @property
    def guarded(self) -> dict[str, Sequence[Item]]:
        """What the gate may see, which is all but the test split."""
        return {"tune": self.tune, "protected": self.protected, "dev": self.dev}

    def replacing(self, items: Sequence[Item]) -> "Splits":
        """The same splits, with each item replaced by the one of these that has its id."""
        new = {item.id: item for item in items}
        sets = (self.tune, self.dev, self.test, self.protected)
        return Splits(*([new[item.id] for item in old] for old in sets))


def deal(items: Sequence[Item], turns: Sequence[str], seed: int) -> dict[str, list[Item]]:
    """Deal to each name in turn, stratified by type. Questions on one excerpt stay together."""
    groups: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        groups[subject(item)].append(item)

    def commonest_kind(group: str) -> str:
        return Counter(item.kind for item in groups[group]).most_common(1)[0][0]

    strata: dict[str, list[str]] = defaultdict(list)
    for group in interleaved(groups, str, commonest_kind, seed):
        strata[commonest_kind(group)].append(group)
    dealt: dict[str, list[Item]] = {name: [] for name in turns}
    for turn, group in enumerate(s for kind in sorted(strata) for s in strata[kind]):
        dealt[turns[turn % len(turns)]] += groups[group]
    return dealt


def subject(item: Item) -> str:
    """What two items share if learning one would give away the other."""
    if item.context:
        return repr((item.context.table, item.context.before, item.context.after))
    return " ".join(words_of(item.question))
