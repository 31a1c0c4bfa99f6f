"""`lazarus ingest`."""

import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lazarus.corpus.ingest.parsers import cores, starting_early
from lazarus.service.cli._ingesting import (
    collection_option,
    no_vectors_option,
    print_report,
    run_ingest,
    showing_progress,
)

if TYPE_CHECKING:
    from lazarus.settings import Settings

_MOST_EARLY = 4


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
    from lazarus.settings import Settings

    settings = Settings.load()
    with starting_early(_readers_needed(paths, settings)):
        from lazarus.library import Library

        with closing(Library(settings)) as library, showing_progress() as progress:
            report = run_ingest(library, paths, progress, vectors=not no_vectors, **options)
    if not (report.sha256s or report.failed):
        raise click.ClickException(f"There are no files in {', '.join(map(str, paths))}.")
    print_report(report)


def _readers_needed(paths: tuple[Path, ...], settings: "Settings") -> int:
    """A guess, made before it is known how many of the files are new."""
    files = _MOST_EARLY if any(map(os.path.isdir, paths)) else min(len(paths), _MOST_EARLY)
    return 0 if settings.queue_url else min(files, settings.ingest_processes or cores())
