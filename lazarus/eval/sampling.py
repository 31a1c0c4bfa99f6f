"""Seeded choices that come out the same on every machine and version of Python.

Things are ordered by a hash of the seed and their key, so a choice does not depend on the order
of the file it was read from.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def shuffled(things: Iterable[T], key: Callable[[T], str], seed: int) -> list[T]:
    """`things` in an order that only the seed and their keys decide."""
    return sorted(
        things, key=lambda thing: hashlib.sha256(f"{seed}:{key(thing)}".encode()).digest()
    )


def interleaved(
    things: Iterable[T], key: Callable[[T], str], stratum: Callable[[T], str], seed: int
) -> list[T]:
    """`things` shuffled so that any leading part holds each stratum in about its overall share."""
    strata: dict[str, list[T]] = defaultdict(list)
    for thing in shuffled(things, key, seed):
        strata[stratum(thing)].append(thing)
    placed = [
        ((rank + 0.5) / len(members), thing)
        for members in strata.values()
        for rank, thing in enumerate(members)
    ]
    return [thing for _, thing in sorted(placed, key=lambda pair: pair[0])]
