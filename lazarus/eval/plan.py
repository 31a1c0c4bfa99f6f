"""What a run is asked to do."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

#: Told the stage, how much of it is done, its size, and the name of what is in hand.
Progress = Callable[[str, int, int, str], None]
#: Runs jobs made by `runner.shard` on other machines.
Remote = Callable[[Iterable[dict[str, Any]]], Iterable[dict[str, Any]]]


@dataclass(frozen=True)
class EvaluationPlan:
    dataset: str
    data: Path
    out: Path
    pdfs: Path | None = None
    drafts: Path | None = None
    limit: int | None = None
    #: The types of question to ask; all, if there are none.
    kinds: tuple[str, ...] = ()
    stratify: bool = False
    seed: int = 0
    oracle: bool = False
    vectors: bool = True
    workers: int = 1
    progress: Progress = field(default=lambda *_: None)
    remote: Remote | None = None
