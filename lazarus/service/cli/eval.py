"""`lazarus eval`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from lazarus.service.cli._experiment import caveats, experiment_options, planned
from lazarus.service.cli._options import echo_lines

if TYPE_CHECKING:
    from lazarus.eval.summary import Summary


@click.command()
@experiment_options
def command(**options: Any) -> None:
    """Ask a set of questions, grade the answers, and write a report.

    Each result is kept as it arrives, so running again finishes an interrupted run.
    The exit status is 1 if any question met an error.
    """
    from lazarus.eval.evaluation import run_evaluation

    with planned(**options) as (engine, plan):
        summary = run_evaluation(engine, plan)
    echo_lines([*caveats(summary), *_lines(summary), f"Report: {plan.out / 'report.html'}"])
    if summary.errors:
        sys.exit(1)


def _lines(summary: "Summary") -> Iterator[str]:
    rates = summary.rates
    figures = [
        ("Accuracy", rates["accuracy"]),
        *((f"  {kind}", part["accuracy"]) for kind, part in summary.by_type.items()),
        ("Ungraded", rates["ungraded"]),
        (summary.lazarus_rate_label, rates["lazarus_rate"]),
        ("  of those retried", rates["lazarus_rate_retried"]),
        ("Harm rate", rates["harm_rate"]),
        ("Wrong when verified", rates["wrong_when_verified"]),
    ]
    if summary.dataset == "finqa":
        figures.append(("Program accuracy", rates["program_accuracy"]))
    yield f"{summary.title}: {summary.questions} asked. Rates (count; 95% interval):"
    yield from (f"{label:22} {rate}" for label, rate in figures)
    if summary.errors:
        first = next(iter(summary.errors.values()))
        yield f"{len(summary.errors)} met an error; run again to retry them. The first: {first}"
