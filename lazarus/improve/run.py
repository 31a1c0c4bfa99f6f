"""One run of `lazarus improve`, from its splits to a released snapshot and its report."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Any, Literal

from lazarus.engine import Engine
from lazarus.errors import InputError
from lazarus.eval.checkpoint import claimed
from lazarus.eval.contexts import stored_contexts
from lazarus.eval.filings import locate
from lazarus.eval.intervals import Rate, RateChange, paired_difference, rate
from lazarus.eval.items import Item
from lazarus.eval.results import Result
from lazarus.improve.gate import Gate, GateRuling
from lazarus.improve.releases import contents, record_ruling, release
from lazarus.improve.rounds import Learner, Options, Planner
from lazarus.improve.scorer import Journal, Scorer
from lazarus.improve.splits import Splits, subject
from lazarus.skills.snapshot import Snapshot
from lazarus.values.base import Frozen


class Release(Frozen):
    #: "proposed" waits for `lazarus skills promote`.
    state: Literal["unchanged", "promoted", "proposed"]


class ImprovementSummary(Release):
    test_before: float | None
    test_after: float | None
    gain: RateChange
    rates: dict[str, Rate]
    #: Tuning and protected cases that were right at the start, and are wrong at the end.
    protected_regressions: tuple[str, ...]
    questions: dict[str, int]
    #: Questions that were not asked, with the filings that they lack.
    missing: dict[str, tuple[str, ...]]
    #: For each round, the wrong tuning answers by class.
    failures: dict[int, dict[str, int]]
    snapshot_before: str
    snapshot_after: str
    learned: tuple[str, ...]
    settings_hash: str


@dataclass
class Run:
    engine: Engine
    out: Path
    options: Options = field(default_factory=Options)
    require_approval: bool = False
    on_ruling: Callable[[GateRuling], None] = lambda _: None
    planner: Planner | None = None

    def improve(self, given: Splits) -> ImprovementSummary:
        """Every costly step is journalled, so running again with the same folder resumes."""
        with claimed(self.out), _placed(self.engine, given) as (engine, splits):
            self._journal, self._rulings = Journal(self.out / "journal.txt"), list[GateRuling]()
            scorer = Scorer(engine, self._journal)
            base = self._journal.once("base", Snapshot, lambda: self.engine.snapshot)
            before = scorer.score(splits.test, base)
            self._write("gate_log.json", [])
            learner = Learner(scorer, splits, base, self.options, self._log, self.planner)
            learned = learner.learn()
            after = scorer.score(splits.test, learned)
            rounds = learner.diagnoses.items()
            self._write("diagnoses.json", {n: [_plain(d) for d in found] for n, found in rounds})
            guarded = Gate(scorer, {}).delta([*splits.tune, *splits.protected], base, learned)
            summary = ImprovementSummary(
                state=self._release(base, learned).state,
                **_test_figures(splits.test, before, after),
                protected_regressions=guarded.lost,
                questions={f.name: len(getattr(splits, f.name)) for f in fields(splits)},
                missing={item.id: item.missing for item in splits.items if item.missing},
                failures={
                    n: dict(Counter(d.failure for d in ds).most_common()) for n, ds in rounds
                },
                snapshot_before=base.id,
                snapshot_after=learned.id,
                learned=tuple(
                    line for line in contents(learned) if line not in set(contents(base))
                ),
                settings_hash=engine.settings.hash,
            )
            self._write("summary.json", _plain(summary))
            return summary

    def _log(self, ruling: GateRuling) -> None:
        record = partial(record_ruling, self.engine, ruling)
        self._rulings.append(self._journal.once(["ruling", _plain(ruling)], GateRuling, record))
        self._write("gate_log.json", [_plain(ruling) for ruling in self._rulings])
        self.on_ruling(ruling)

    def _release(self, base: Snapshot, learned: Snapshot) -> Release:
        def put() -> Release:
            if learned.id == base.id:
                return Release(state="unchanged")
            # Promoting over a change that was made meanwhile would silently undo it.
            waits = self.require_approval or self.engine.registry.current().id != base.id
            release(
                self.engine, "propose" if waits else "promote", learned, "Admitted by the gate."
            )
            return Release(state="proposed" if waits else "promoted")

        return self._journal.once(["release", learned.id], Release, put)

    def _write(self, name: str, content: object) -> None:
        text = json.dumps(content, indent=2, ensure_ascii=False)
        (self.out / name).write_text(text + "\n", encoding="utf-8")


@contextmanager
def _placed(engine: Engine, splits: Splits) -> Iterator[tuple[Engine, Splits]]:
    """The engine to ask, and the splits with each question tied to its excerpt or its filings."""
    on_excerpts = {bool(item.context) for item in splits.items}
    if len(on_excerpts) > 1:
        raise InputError("Questions on excerpts and questions on filings cannot share a run.")
    if True in on_excerpts:
        with stored_contexts(engine, splits.items) as (scratch, scoped):
            yield scratch, splits.replacing(scoped)
    elif engine.corpus().filings:
        yield engine, splits.replacing(locate(splits.items, engine.corpus()))
    else:
        raise InputError("The store holds no filings. Run `lazarus ingest` first.")


def _test_figures(
    items: Sequence[Item], before: Sequence[Result], after: Sequence[Result]
) -> dict[str, Any]:
    # Questions on one excerpt rise and fall together, which widens the intervals.
    groups = [subject(item) for item in items]
    was, now = ([result.grade.correct for result in results] for results in (before, after))
    rates = {"test_before": rate(was, groups), "test_after": rate(now, groups)}
    for name, results in (("before", before), ("after", after)):
        verified = [result for result in results if result.status == "verified"]
        wrong = (result.grade.wrong for result in verified)
        rates[f"wrong_when_verified_{name}"] = rate(wrong)
    headline = {name: rates[name].value for name in ("test_before", "test_after")}
    return headline | {"gain": paired_difference(was, now, groups), "rates": rates}


def _plain(value: Frozen) -> dict[str, Any]:
    return value.model_dump(mode="json")
