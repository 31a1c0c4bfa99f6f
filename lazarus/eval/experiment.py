"""Choosing questions, readying their filings, and asking them under one setting or many."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from lazarus.engine import Engine
from lazarus.errors import InputError
from lazarus.eval.checkpoint import Checkpoint, claimed
from lazarus.eval.corpora import corpus_for
from lazarus.eval.datasets import load
from lazarus.eval.datasets.findver import LabelledClaim
from lazarus.eval.drafts import with_drafts
from lazarus.eval.items import Item
from lazarus.eval.plan import EvaluationPlan
from lazarus.eval.results import Result
from lazarus.eval.runner import evaluate, evaluate_all, shard
from lazarus.eval.sampling import interleaved, shuffled

T = TypeVar("T", Item, LabelledClaim)
#: How often a run says how far it has got.
_REPORTS = 20


@dataclass(frozen=True)
class Bench:
    """The chosen questions, and an engine over the store that holds their filings."""

    plan: EvaluationPlan
    engine: Engine
    items: list[Item]
    #: Of the whole data set, so that a limited run can be extended.
    fingerprint: str
    notes: tuple[str, ...] = ()

    def run(self, checkpoint: Path, **changes: Any) -> list[Result]:
        """A result for each question under the changed settings; those already kept are reused."""
        with closing(self.engine.variant(**changes)) as engine:
            kept = Checkpoint(checkpoint, self._conditions(engine), Result)
            due = [item for item in self.items if not kept.has(item.id)]
            total = len(self.items)
            for done, result in enumerate(self._evaluate(engine, due), total - len(due) + 1):
                kept.add(result)
                if done == total or not done % (total // _REPORTS + 1):
                    self.plan.progress("asking", done, total, checkpoint.stem)
        return [kept.results[item.id] for item in self.items]

    def _evaluate(self, engine: Engine, items: list[Item]) -> Iterator[Result]:
        plan = self.plan
        if plan.remote and items:
            jobs = [shard(engine, item, oracle=plan.oracle) for item in items]
            return map(Result.model_validate, plan.remote(jobs))
        return evaluate_all(items, partial(evaluate, engine, oracle=plan.oracle), plan.workers)

    def _conditions(self, engine: Engine) -> dict[str, Any]:
        """Everything but the choice of questions that a result depends on."""
        corpus = engine.corpus()
        stored = {"filings": corpus.indexed(), "vectors": corpus.embedded()}
        # A question held to its own context does not depend on which others are stored.
        scoped = all(item.context for item in self.items)
        return engine.settings.answering() | {
            "version": version("lazarus-rag"),
            "data": self.fingerprint,
            "oracle": self.plan.oracle,
            "skills": engine.snapshot.id,
            **{
                name: bool(hashes) if scoped else f"{len(hashes)} ({_digest(sorted(hashes))})"
                for name, hashes in stored.items()
            },
        }


@contextmanager
def prepared(engine: Engine, plan: EvaluationPlan) -> Iterator[Bench]:
    """Read the questions, take the run's folder, and ready the store."""
    items, notes = load(plan.dataset, plan.data), list[str]()
    if plan.drafts:
        items, notes = with_drafts(items, plan.drafts)
    fingerprint = _digest(item.model_dump_json() for item in items)
    items = choose(_of_kinds(items, plan.kinds), plan.limit, plan.stratify, plan.seed)
    with claimed(plan.out), corpus_for(engine, items, plan) as corpus:
        # Workers cannot see a store that was made here.
        where = plan if corpus.engine is engine else replace(plan, remote=None)
        yield Bench(where, corpus.engine, corpus.items, fingerprint, (*notes, *corpus.notes))


def _of_kinds(items: list[Item], kinds: Sequence[str]) -> list[Item]:
    present = sorted({item.kind for item in items})
    if unknown := sorted(set(kinds) - set(present)):
        raise InputError(f"No question is of kind {unknown[0]!r}; there are {', '.join(present)}.")
    return [item for item in items if not kinds or item.kind in kinds]


def choose(items: Sequence[T], limit: int | None, stratify: bool, seed: int) -> list[T]:
    """A seeded sample, in the set's own order. A larger limit keeps what a smaller one chose."""
    if stratify:
        order = interleaved(items, lambda item: item.id, lambda item: item.kind, seed)
    else:
        order = shuffled(items, lambda item: item.id, seed)
    chosen = {item.id for item in order[:limit]}
    return [item for item in items if item.id in chosen]


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]
