"""`lazarus ablate`: the same questions under each switch, paired with the full system."""

from collections.abc import Collection, Sequence
from typing import Any

from lazarus.engine import Engine
from lazarus.errors import InputError
from lazarus.eval import metrics
from lazarus.eval.comparison import Ablation, ComparisonRow
from lazarus.eval.experiment import Bench, prepared
from lazarus.eval.intervals import RateChange, paired_difference
from lazarus.eval.plan import EvaluationPlan
from lazarus.eval.report import ablation_page, ablation_plot
from lazarus.eval.results import Result
from lazarus.eval.runner import grading_model
from lazarus.eval.summary import describe
from lazarus.eval.switches import Switch, switches

_FULL = Switch("full", "Reference", "Full system", {})
_RATES = ("accuracy", "lazarus_rate", "harm_rate", "wrong_when_verified", "page_recall")
_NO_SEARCH = (
    "builtin reads figures straight from the filing's tables, so search and retries touch only "
    "its prose answers. --retrieved-only holds it to the pages that search returns."
)


def run_ablation(engine: Engine, plan: EvaluationPlan, only: Collection[str] = ()) -> Ablation:
    """Run the grid, or the named part, and write ablation.json, ablation.svg and report.html."""
    grid = _chosen(switches(engine.settings), only)
    with prepared(engine, plan) as bench:
        runs = _Runs(bench)
        full = runs.of(_FULL)
        rows = [_row(switch, runs, full) for switch in (_FULL, *grid)]
        direct = not (engine.settings.retrieved_only or grading_model(engine))
        setup = describe(bench, [_NO_SEARCH] if direct and engine.settings.facts else [])
        ablation = Ablation(**dict(setup), questions=len(full), rows=tuple(rows))
        files = {
            "ablation.svg": ablation_plot(ablation),
            "report.html": ablation_page(ablation),
            "ablation.json": ablation.model_dump_json(indent=1) + "\n",
        }
        for name, text in files.items():
            (plan.out / name).write_text(text, encoding="utf-8")
    return ablation


class _Runs:
    """Runs each set of settings once, however many switches lead to it."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self._done: dict[str, list[Result]] = {}

    def of(self, switch: Switch) -> list[Result]:
        key = self.bench.engine.settings.changed(**switch.changes).hash
        if key not in self._done:
            checkpoint = self.bench.plan.out / f"{switch.name}.jsonl"
            results = self.bench.run(checkpoint, **switch.changes)
            self._done[key] = [result for result in results if not result.missing]
        return self._done[key]


def _chosen(grid: list[Switch], only: Collection[str]) -> list[Switch]:
    names = [switch.name for switch in grid]
    if unknown := sorted(set(only) - set(names)):
        raise InputError(f"There is no switch {unknown[0]!r}; choose from {', '.join(names)}.")
    return [switch for switch in grid if not only or switch.name in only]


def _row(switch: Switch, runs: _Runs, full: list[Result]) -> ComparisonRow:
    engine = runs.bench.engine
    row: dict[str, Any] = {
        key: getattr(switch, key) for key in ("name", "group", "label", "changes")
    }
    if obstacle := _obstacle(switch, engine):
        return ComparisonRow(**row, note=obstacle)
    results = runs.of(switch)
    row |= {
        "rates": {name: metrics.rate_of(metrics.RATES[name], results) for name in _RATES},
        "seconds": metrics.latency(results),
        "errors": sum(result.error is not None for result in results),
    }
    if results is full:
        return ComparisonRow(
            **row, note="" if switch is _FULL else "These are the full system's settings."
        )
    return ComparisonRow(
        **row,
        difference=_difference(metrics.RATES["accuracy"], full, results),
        recall_difference=_difference(metrics.RATES["page_recall"], full, results),
        changed=sum(_trace(a) != _trace(b) for a, b in zip(full, results, strict=True)),
        note="" if grading_model(engine) else switch.without_model,
    )


def _obstacle(switch: Switch, engine: Engine) -> str:
    if switch.needs == "model" and not grading_model(engine):
        return "Not run: it needs a language model, and none is in use."
    corpus = engine.corpus()
    if switch.needs == "vectors" and corpus.indexed() - corpus.embedded():
        return "Not run: it needs the embedding model's vectors, which some filings lack."
    return ""


def _difference(test: metrics.Test, full: Sequence[Result], other: Sequence[Result]) -> RateChange:
    pairs = [(test(a), test(b), a.group) for a, b in zip(full, other, strict=True)]
    both = [pair for pair in pairs if None not in pair]
    return paired_difference(
        [bool(a) for a, _, _ in both], [bool(b) for _, b, _ in both], [g for _, _, g in both]
    )


def _trace(result: Result) -> list[object]:
    """What really happened, as against what was set."""
    attempts = result.answer.attempts if result.answer else ()
    return [(attempt.answer, attempt.score, attempt.status, attempt.pages) for attempt in attempts]
