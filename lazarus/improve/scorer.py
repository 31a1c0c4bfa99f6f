"""Scoring questions under a snapshot, asking each only once for the guidance that reaches it."""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from lazarus.agents.forms import kind_of_question
from lazarus.agents.inquiry import Guidance
from lazarus.engine import Engine
from lazarus.errors import ModelError
from lazarus.eval.items import Item
from lazarus.eval.results import Result
from lazarus.eval.runner import evaluate
from lazarus.skills.snapshot import Snapshot
from lazarus.values.caller import EVALUATOR
from lazarus.values.search import Filters

T = TypeVar("T", bound=BaseModel)


class Journal:
    """The outcome of every costly step, on disk. A rerun replays it, and so resumes."""

    def __init__(self, path: Path | None) -> None:
        """With no path, it lasts only as long as this object."""
        self._path = path
        self._done: dict[str, str] = {}
        if path and path.exists():
            whole, _, _cut_short = path.read_bytes().rpartition(b"\n")
            path.write_bytes(whole + b"\n" * bool(whole))
            lines = whole.decode().split("\n") if whole else []
            self._done = dict(line.split(" ", 1) for line in lines)

    def once(self, inputs: object, shape: type[T], work: Callable[[], T]) -> T:
        key = hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()
        if key not in self._done:
            self._done[key] = work().model_dump_json()
            if self._path:
                with self._path.open("a", encoding="utf-8", newline="\n") as file:
                    file.write(f"{key} {self._done[key]}\n")
        return shape.model_validate_json(self._done[key])


class Scorer:
    def __init__(self, engine: Engine, journal: Journal) -> None:
        self.engine = engine
        self.journal = journal
        filings = repr(engine.corpus().filings)
        self._corpus = hashlib.sha256(filings.encode()).hexdigest()

    def score(self, items: Sequence[Item], snapshot: Snapshot, sample: int = 0) -> list[Result]:
        """A result for each item, in order. Each `sample` number is a separate try."""
        trial = self.engine.trying(snapshot)
        return [self._score(trial, item, sample) for item in items]

    def _score(self, trial: Engine, item: Item, sample: int) -> Result:
        def ask() -> Result:
            result = evaluate(trial, item)
            # A result that says only that the endpoint was down would mislead the gate for good.
            if result.answer and result.answer.endpoint_down:
                raise ModelError("The language model endpoint is down. Run again to resume.")
            return result

        guidance = trial.guidance(item.question, EVALUATOR)
        inputs = [
            item.model_dump(
                mode="json", include={"id", "question", "gold", "sha256", "draft", "history"}
            ),
            [
                skill.model_dump(include={"catalogue", "rule", "exemplar", "forms", "kind"})
                for skill in guidance.skills
                if not skill.kind or item.history or skill.kind == _kind(trial, item, guidance)
            ],
            [entry.lesson for entry in guidance.experience],
            guidance.effort,
            trial.settings.hash,
            self._corpus,
            sample,
        ]
        return self.journal.once(inputs, Result, ask)


def _kind(engine: Engine, item: Item, guidance: Guidance) -> str:
    analyst = engine.wiring.analyst_for(guidance.skills)
    corpus = engine.corpus(filters=Filters(sha256=item.sha256))
    return kind_of_question(analyst.read(item.question, corpus))
