"""Several parts of a filing say who filed it, and for when. This weighs what they say."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Witness(Generic[T]):
    #: Such as "the cover".
    name: str
    #: Likeliest first, and empty if it says nothing. An auditor may report on two companies.
    says: tuple[T, ...]
    weight: int = 1


@dataclass(frozen=True, slots=True)
class Consensus(Generic[T]):
    #: None if no witness speaks, or if those that disagree weigh the same.
    value: T | None = None
    #: A warning that gives each side, or "" if the witnesses agree.
    dispute: str = ""


def said(*values: T | None) -> tuple[T, ...]:
    return tuple(value for value in values if value is not None)


def weigh(
    what: str, witnesses: Iterable[Witness[T]], alike: Callable[[T, T], bool] = operator.eq
) -> Consensus[T]:
    """The value with the most weight behind it, worded as the first witness to give it does."""
    heard = [witness for witness in witnesses if witness.says]

    def supports(witness: Witness[T], value: T) -> bool:
        return any(alike(value, other) for other in witness.says)

    def weight(value: T) -> int:
        return sum(witness.weight for witness in heard if supports(witness, value))

    if not heard:
        return Consensus()
    values = [witness.says[0] for witness in heard]
    best = max(values, key=weight)
    if all(supports(witness, best) for witness in heard):
        return Consensus(best)
    tied = any(weight(value) == weight(best) and not alike(best, value) for value in values)
    sides = "; ".join(f"{w.name}: {best if supports(w, best) else w.says[0]}" for w in heard)
    outcome = "left unknown" if tied else f"taken as {best}"
    return Consensus(
        None if tied else best, f"it disagrees with itself on its {what} ({sides}), {outcome}"
    )
