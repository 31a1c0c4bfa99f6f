"""The questions that a run tunes on, checks on and is scored on. No two sets may overlap."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from lazarus.errors import InputError
from lazarus.eval.items import Item
from lazarus.eval.sampling import interleaved
from lazarus.skills.skill import words_of

#: Dealt in turn, which gives half to tuning and a quarter to each of the others.
_DEAL = ("tune", "dev", "tune", "test")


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
            taken = {_subject(item) for item in getattr(self, one)}
            if shared := [item for item in getattr(self, other) if _subject(item) in taken]:
                raise InputError(
                    f"The {one} and {other} splits overlap, in {len(shared)} of the {other} "
                    f"questions or their excerpts; the first is {shared[0].question!r}."
                )


def split(items: Sequence[Item], seed: int, protected: Sequence[Item] = ()) -> Splits:
    """Split by seed, stratified by type. Questions on one excerpt stay together."""
    groups: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        groups[_subject(item)].append(item)

    def commonest_kind(subject: str) -> str:
        return Counter(item.kind for item in groups[subject]).most_common(1)[0][0]

    strata: dict[str, list[str]] = defaultdict(list)
    for subject in interleaved(groups, str, commonest_kind, seed):
        strata[commonest_kind(subject)].append(subject)
    dealt: dict[str, list[Item]] = {name: [] for name in _DEAL}
    for turn, subject in enumerate(s for kind in sorted(strata) for s in strata[kind]):
        dealt[_DEAL[turn % len(_DEAL)]] += groups[subject]
    return Splits(**dealt, protected=protected)


def _subject(item: Item) -> str:
    """What two items share if learning one would give away the other."""
    if item.context:
        return repr((item.context.table, item.context.before, item.context.after))
    return " ".join(words_of(item.question))
