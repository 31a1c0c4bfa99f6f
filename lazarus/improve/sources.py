"""The files that a run is given, read into splits."""

from dataclasses import dataclass
from pathlib import Path

from lazarus.errors import InputError
from lazarus.eval.datasets import load
from lazarus.eval.items import Item
from lazarus.improve.splits import Splits, deal

#: A key that only this published set has, and that stands early in its file.
_MARKS = {"tatqa": b'"paragraphs"', "finqa": b'"pre_text"', "financebench": b'"financebench_id"'}
_HEAD_BYTES = 100_000


@dataclass(frozen=True)
class ExampleSources:
    tune: Path | None = None
    dev: Path | None = None
    test: Path | None = None
    #: Split by seed: into all three, or into tune and dev where `test` is given.
    data: Path | None = None
    protected: Path | None = None
    seed: int = 0

    def read(self) -> Splits:
        apart = self.tune and self.dev and self.test and not self.data
        if not apart and not (self.data and not self.tune and not self.dev):
            raise InputError("Give --tune, --dev and --test; or --data, with or without --test.")
        paths = {name: getattr(self, name) for name in ("tune", "dev", "test", "protected")}
        sets = {name: _items(name, path) for name, path in paths.items() if path}
        if self.data:
            turns = ("tune", "dev", "tune") if self.test else ("tune", "dev", "tune", "test")
            sets |= deal(load(_kind(self.data), self.data), turns, self.seed)
        return Splits(**sets)


def _items(split: str, path: Path) -> list[Item]:
    """Two files may each number their questions from 1."""
    return [
        item.model_copy(update={"id": f"{split}/{item.id}"}) for item in load(_kind(path), path)
    ]


def _kind(path: Path) -> str:
    if path.is_dir():
        return "financebench"
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    return next((kind for kind, mark in _MARKS.items() if mark in head), "custom")
