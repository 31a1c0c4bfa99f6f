"""`lazarus batch`."""

import sys
from collections import Counter
from pathlib import Path

import click

from lazarus.errors import InputError
from lazarus.service.cli import open_engine
from lazarus.values.caller import OWNER

Words = tuple[str, ...]


@click.command()
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--company", "companies", multiple=True, help="Repeat for several.")
@click.option("--metric", "metrics", multiple=True, help="Such as 'gross margin'. Likewise.")
@click.option("--period", "periods", multiple=True, help="Such as FY2023 or 'Q2 2024'. Likewise.")
@click.option("--collection", help="Only filings in this collection.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="A .csv or .xlsx file to write. Unset, CSV goes to standard output.",
)
@click.option("--server", help="Link a workbook's cells to this service, and not to files here.")
def command(
    file: Path | None,
    companies: Words,
    metrics: Words,
    periods: Words,
    collection: str | None,
    out: Path | None,
    server: str | None,
) -> None:
    """Answer many questions, into a spreadsheet with citations.

    FILE (CSV, xlsx or JSON Lines) has a `question` column, or some of `company`, `metric` and
    `period`; the options fill in what a row lacks. Without FILE, the options are crossed.
    """
    from lazarus.service.batch.links import link_to_page, link_to_stored_file
    from lazarus.service.batch.plans import make_plan
    from lazarus.service.batch.questions import Lists
    from lazarus.service.batch.running import run_batch
    from lazarus.service.batch.sheets import as_csv, check_destination, save_sheet
    from lazarus.values.search import Filters

    try:
        if out:
            check_destination(out, file)
    except InputError as error:
        raise click.UsageError(str(error)) from error
    engine, lists = open_engine(), Lists(companies, metrics, periods)
    link = link_to_page(server) if server else link_to_stored_file(engine.corpus())
    filters = Filters(collection=collection) if collection else None
    plan = make_plan(engine, OWNER, (), lists, file, filters)
    for note in plan.notes:
        click.echo(note, err=True)
    with click.progressbar(length=len(plan.questions), label="Asking", file=sys.stderr) as bar:
        batch = run_batch(engine, OWNER, plan, on_row=lambda _row: bar.update(1))
    if out:
        save_sheet(batch, out, link)
    else:
        click.echo(as_csv(batch), nl=False)
    counts = Counter(row.status for row in batch.rows)
    click.echo(", ".join(f"{count} {status}" for status, count in counts.most_common()), err=True)
    sys.exit(1 if counts["error"] else 0)
