"""`lazarus eval`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from lazarus.service.cli._experiment import QUESTION_SETS, caveats, experiment_options, planned
from lazarus.service.cli._options import echo_lines

if TYPE_CHECKING:
    from lazarus.eval.summary import Summary


@click.command()
@click.argument("dataset", type=click.Choice([*QUESTION_SETS, "findver"]))
@experiment_options
def command(**options: Any) -> None:
    """Ask a set of questions, grade the answers, and write a report.

    With findver, verify claims that are labelled true or false.
    Each result is kept as it arrives, so running again finishes an interrupted run.
    The exit status is 1 if any question met an error.
    """
    from lazarus.eval.evaluation import run_evaluation

    if options["dataset"] == "findver":
        sys.exit(_check_facts(options))
    with planned(**options) as (engine, plan):
        summary = run_evaluation(engine, plan)
    echo_lines([*caveats(summary), *_lines(summary), f"Report: {plan.out / 'report.html'}"])
    if summary.errors:
        sys.exit(1)


def _check_facts(options: dict[str, Any]) -> int:
    """Prints the rates, and gives the exit status."""
    from lazarus.eval.fact_checking import run_fact_check

    with planned(**options) as (engine, plan):
        summary = run_fact_check(engine, plan)
    figures = {name.replace("_", " ").capitalize(): rate for name, rate in summary.rates.items()}
    for name, rates in (summary.by_type | summary.peers).items():
        figures[f"Accuracy, {name}"] = rates["accuracy"]
    echo_lines([*summary.notes, f"FinDVer: {summary.claims} claims. Rates (count; 95% interval):"])
    echo_lines(f"{label:22} {rate}" for label, rate in figures.items())
    echo_lines(f"{id} met an error: {error}" for id, error in summary.errors.items())
    return 1 if summary.errors else 0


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
    if summary.model:
        figures += [
            ("Right when verified", rates["right_when_verified"]),
            ("Verified when right", rates["verified_when_right"]),
            ("One pass, no judge", rates["first_attempt_accuracy"]),
        ]
    if summary.dataset == "finqa":
        figures.append(("Program accuracy", rates["program_accuracy"]))
    yield f"{summary.title}: {summary.questions} asked. Rates (count; 95% interval):"
    yield from (f"{label:22} {rate}" for label, rate in figures)
    if summary.model:
        made = ", ".join(f"{count} by {name}" for name, count in summary.reasoners.items())
        yield f"{'Attempts':22} {made}"
        yield from (
            f"{count} x {note}"
            for note, count in summary.answer_notes.items()
            if "fell back" in note
        )
    if tokens := summary.first_attempt_tokens:
        yield f"{'Gain over one pass':22} {summary.gain_over_first_attempt}"
        yield f"{'Calls, reviews aside':22} {summary.means['model_calls']}"
        yield f"{'Median first attempt':22} {tokens.read:g} tokens read, {tokens.written:g} written"
    if summary.errors:
        first = next(iter(summary.errors.values()))
        yield f"{len(summary.errors)} met an error; run again to retry them. The first: {first}"
