"""Question sets, each read from its own published format."""

from collections import Counter
from pathlib import Path

from lazarus.errors import InputError
from lazarus.eval.datasets import custom, financebench, finqa, tatqa
from lazarus.eval.items import Item

_READERS = {
    "financebench": financebench.read,
    "finqa": finqa.read,
    "tatqa": tatqa.read,
    "custom": custom.read,
}


def load(kind: str, path: Path) -> list[Item]:
    """The questions at `path`, or `InputError` saying why they are not a set of this kind."""
    if kind not in _READERS:
        raise InputError(f"There is no data set {kind!r}; choose from {', '.join(_READERS)}.")
    items = _READERS[kind](path)
    if not items:
        raise InputError(f"{path} holds no questions.")
    repeated = [id for id, count in Counter(item.id for item in items).items() if count > 1]
    if repeated:
        raise InputError(f"{path} uses the id {repeated[0]!r} for more than one question.")
    return items
