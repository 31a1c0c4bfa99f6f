from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lazarus.service.cli import open_engine
from lazarus.service.cli._experiment import keeping_replies
from lazarus.service.cli._options import echo_lines

if TYPE_CHECKING:
    from lazarus.improve.gate import GateRuling
    from lazarus.improve.run import ImprovementSummary

_SET = click.Path(exists=True, path_type=Path)


@click.command()
@click.option("--tune", type=_SET, help="The questions to learn from.")
@click.option("--dev", type=_SET, help="The questions on which a patch must not do worse.")
@click.option("--test", type=_SET, help="The questions that are scored at the start and the end.")
@click.option("--data", type=_SET, help="One set to split by seed, in place of --tune and --dev.")
@click.option("--protected", type=_SET, help="Questions that must stay right.")
@click.option("--seed", default=0, show_default=True, help="Chooses the split of --data.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder for the results. Give it again to resume.",
)
@click.option("--rounds", type=click.IntRange(1, 20), default=3, show_default=True)
@click.option(
    "--min-cases",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="How many mistakes of a class it takes to draft a patch.",
)
@click.option(
    "--samples",
    type=click.IntRange(0, 20),
    default=3,
    show_default=True,
    help="With a model, attempts at each tuning question for the experience memory.",
)
@click.option("--require-approval", is_flag=True, help="Propose the result, and do not promote it.")
def command(
    out: Path, rounds: int, min_cases: int, samples: int, require_approval: bool, **sources: Any
) -> None:
    """Learn skills from wrong answers, and keep those that pass the gate.

    A set is in any format that `lazarus eval` reads.
    """
    from lazarus.improve.rounds import Options
    from lazarus.improve.run import Run
    from lazarus.improve.sources import ExampleSources

    splits = ExampleSources(**sources).read()
    options = Options(rounds=rounds, min_cases=min_cases, samples=samples)
    engine = keeping_replies(open_engine(), out)
    summary = Run(engine, out, options, require_approval, _echo_ruling).improve(splits)
    echo_lines(_lines(summary))


def _echo_ruling(ruling: "GateRuling") -> None:
    verdict = "admitted" if ruling.accepted else "rejected"
    echo_lines([f"Round {ruling.round}, {ruling.failure}: {verdict}. {ruling.reason}"])


def _lines(summary: "ImprovementSummary") -> Iterator[str]:
    yield from (f"+ {line}" for line in summary.learned)
    if summary.missing:
        yield f"Not asked, because their filings are missing: {', '.join(summary.missing)}"
    yield f"Test before: {summary.rates['test_before']}"
    yield f"Test after:  {summary.rates['test_after']}"
    yield f"Gain:        {summary.gain}"
    yield {
        "unchanged": "Nothing was learned, so the skills in force are unchanged.",
        "promoted": f"Promoted snapshot {summary.snapshot_after}. To undo: lazarus skills rollback",
        "proposed": f"To approve the result: lazarus skills promote {summary.snapshot_after}",
    }[summary.state]
