"""`lazarus ablate`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from lazarus.service.cli._experiment import QUESTION_SETS, caveats, experiment_options, planned
from lazarus.service.cli._options import echo_lines

if TYPE_CHECKING:
    from lazarus.eval.comparison import Ablation, ComparisonRow


@click.command()
@click.argument("dataset", type=click.Choice(QUESTION_SETS))
@experiment_options
@click.option("--only", multiple=True, metavar="SWITCH", help="Run only this switch; repeatable.")
def command(only: tuple[str, ...], **options: Any) -> None:
    """Ask the same questions with each part switched off, and compare with the full system.

    Running again finishes an interrupted grid. The exit status is 1 if any question met an error.
    """
    from lazarus.eval.ablation import run_ablation

    with planned(**options) as (engine, plan):
        ablation = run_ablation(engine, plan, only)
    files = f"Plot: {plan.out / 'ablation.svg'}\nReport: {plan.out / 'report.html'}"
    echo_lines([*caveats(ablation), *_lines(ablation), files])
    if any(row.errors for row in ablation.rows):
        sys.exit(1)


def _lines(ablation: "Ablation") -> Iterator[str]:
    yield f"{ablation.title}: {ablation.questions} asked. Differences are paired, in points."
    yield f"{'':22}{'accuracy':>8}  {'difference (95% interval)':27}{'changed':>7}"
    for row in ablation.rows:
        errors = f"{row.errors} met an error." if row.errors else ""
        yield "  ".join(filter(None, (f"{row.name:20}", _figures(row), row.note, errors)))


def _figures(row: "ComparisonRow") -> str:
    if not row.rates or row.rates["accuracy"].value is None:
        return ""
    accuracy, change = f"{row.rates['accuracy'].value:8.1%}", row.difference
    if change is None:
        return accuracy
    interval = f"{change.value:+6.1%} ({change.low:+.1%} to {change.high:+.1%})".replace("%", "")
    return f"{accuracy}  {interval:27}{row.changed:7}"
