"""`lazarus batch`."""

import sys
from collections import Counter
from pathlib import Path

import click

from lazarus.service.cli import open_engine
from lazarus.values.caller import OWNER

Words = tuple[str, ...]


def _writable_sheet(_ctx: click.Context, _option: click.Parameter, out: Path | None) -> Path | None:
    if out and out.suffix.lower() not in (".csv", ".xlsx"):
        raise click.BadParameter("its name must end in .csv or .xlsx.")
    if out and not out.parent.is_dir():
        raise click.BadParameter(f"there is no folder {out.parent}.")
    return out


@click.command()
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--company", "companies", multiple=True, help="Repeat for several.")
@click.option("--metric", "metrics", multiple=True, help="Such as 'gross margin'. Likewise.")
@click.option("--period", "periods", multiple=True, help="Such as FY2023 or 'Q2 2024'. Likewise.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_writable_sheet,
    help="A .csv or .xlsx file to write. Unset, CSV goes to standard output.",
)
def command(
    file: Path | None, companies: Words, metrics: Words, periods: Words, out: Path | None
) -> None:
    """Answer many questions, into a spreadsheet with citations.

    FILE (CSV, xlsx or JSON Lines) has a `question` column, or some of `company`, `metric` and
    `period`; the options fill in what a row lacks. Without FILE, the options are crossed.
    """
    from lazarus.service.batch.questions import crossed, from_file
    from lazarus.service.batch.running import checked, run_batch
    from lazarus.service.batch.sheets import as_csv, as_xlsx

    if file and out and out.exists() and out.samefile(file):
        raise click.UsageError("--out would overwrite the file of questions.")
    engine, lists = open_engine(), (companies, metrics, periods)
    questions = checked(engine, from_file(file, *lists) if file else crossed(*lists))
    with click.progressbar(length=len(questions), label="Asking", file=sys.stderr) as bar:
        batch = run_batch(engine, OWNER, questions, engine.ask, lambda _row: bar.update(1))
    content = as_xlsx(batch) if out and out.suffix.lower() == ".xlsx" else as_csv(batch)
    try:
        with click.open_file(out or "-", "wb", atomic=bool(out)) as sheet:
            sheet.write(content)
    except OSError as error:
        raise click.ClickException(
            f"Cannot write {out}: {error.strerror}. The answers are kept as batch {batch.id}."
        ) from error
    counts = Counter(row.status for row in batch.rows)
    click.echo(", ".join(f"{count} {status}" for status, count in counts.most_common()), err=True)
    sys.exit(1 if counts["error"] else 0)
