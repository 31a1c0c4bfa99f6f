"""What the commands that add filings share: options, progress and the report."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lazarus.service.cli._options import echo_lines
from lazarus.values.caller import DEFAULT_COLLECTION, OWNER

if TYPE_CHECKING:
    from lazarus.corpus.ingest.report import IngestReport, Progress
    from lazarus.library import Library

no_vectors_option = click.option(
    "--no-vectors", is_flag=True, help="Skip embedding. Run again without this to add it."
)
collection_option = click.option(
    "--collection", default=DEFAULT_COLLECTION, show_default=True, help="Where the filings go."
)


def run_ingest(
    engine: "Library", paths: Sequence[Path], progress: "Progress", **options: Any
) -> "IngestReport":
    if engine.settings.queue_url:
        from lazarus.service.jobs import ingest_on_workers

        # The workers read stale filings again by themselves.
        return ingest_on_workers(engine, paths, caller=OWNER, progress=progress, **options)
    report = engine.ingest(paths, progress=progress, **options)
    return (
        report.with_rereading(engine.reread(None, progress)) if engine.settings.reread else report
    )


def print_report(report: "IngestReport", total: str | None = None) -> None:
    """Exits with status 1 if any file failed. `total` replaces the usual last line."""
    counts = len(report.added), len(report.duplicates), len(report.failed)
    echo_lines([*_lines(report), total or "Added {}, duplicates {}, failed {}.".format(*counts)])
    if report.failed:
        sys.exit(1)


def _lines(report: "IngestReport") -> Iterator[str]:
    yield from (f"added      {file.name}: {file.title}" for file in report.added)
    yield from (f"duplicate  {file.name}: {file.title}" for file in report.duplicates)
    yield from (f"reread     {file.name}: {file.title}" for file in report.reread)
    yield from (f"warning    {warning}" for warning in report.warnings)
    yield from (f"failed     {file.name}: {file.reason}" for file in report.failed)


@contextmanager
def showing_progress() -> Iterator["Progress"]:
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
