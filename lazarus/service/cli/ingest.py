"""`lazarus ingest`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lazarus.service.cli import open_engine
from lazarus.service.cli._options import echo_lines
from lazarus.values.caller import DEFAULT_COLLECTION, OWNER

if TYPE_CHECKING:
    from lazarus.corpus.ingest import IngestReport, Progress
    from lazarus.engine import Engine

no_vectors_option = click.option(
    "--no-vectors", is_flag=True, help="Skip embedding. Run again without this to add it."
)
collection_option = click.option(
    "--collection", default=DEFAULT_COLLECTION, show_default=True, help="Where the filings go."
)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@no_vectors_option
@collection_option
@click.option(
    "--manifest",
    type=click.Path(path_type=Path),
    help="A CSV, Excel or JSON Lines file that fills gaps in the filings' identities.",
)
@click.option("--force-manifest", is_flag=True, help="Believe the manifest over the filings.")
def command(paths: tuple[Path, ...], no_vectors: bool, **options: Any) -> None:
    """Read PDF, HTML and text filings, or folders of them, into the store.

    What is already there is skipped, so running again finishes an interrupted job.
    The exit status is 1 if any file failed.
    """
    ingest_and_report(open_engine(), paths, vectors=not no_vectors, **options)


def ingest_and_report(engine: "Engine", paths: Sequence[Path], **options: Any) -> None:
    with _progress() as progress:
        if engine.settings.queue_url:
            from lazarus.service.jobs import ingest_on_workers

            report = ingest_on_workers(engine, paths, caller=OWNER, progress=progress, **options)
        else:
            report = engine.ingest(paths, progress=progress, **options)
    if not (report.sha256s or report.failed):
        raise click.ClickException(f"There are no files in {', '.join(map(str, paths))}.")
    echo_lines(_lines(report))
    if report.failed:
        sys.exit(1)


def _lines(report: "IngestReport") -> Iterator[str]:
    yield from (f"added      {file.name}: {file.title}" for file in report.added)
    yield from (f"duplicate  {file.name}: {file.title}" for file in report.duplicates)
    yield from (f"warning    {warning}" for warning in report.warnings)
    yield from (f"failed     {file.name}: {file.reason}" for file in report.failed)
    counts = len(report.added), len(report.duplicates), len(report.failed)
    yield "Added {}, duplicates {}, failed {}.".format(*counts)


@contextmanager
def _progress() -> Iterator["Progress"]:
    """A bar for each stage on a terminal, and a line for each file in a log."""
    if not sys.stderr.isatty():
        yield _log_progress
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description:10}"),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        bars.TextColumn("{task.fields[name]:.40}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as display:
        stages: dict[str, bars.TaskID] = {}

        def show(stage: str, done: int, total: int, name: str) -> None:
            if stage not in stages:
                stages[stage] = display.add_task(stage, name=name)
            display.update(stages[stage], completed=done, total=total, name=name)

        yield show


def _log_progress(stage: str, done: int, total: int, name: str) -> None:
    if done and stage != "checking":
        click.echo(f"{stage} {done}/{total} {name}", err=True)
