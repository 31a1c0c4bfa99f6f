"""`lazarus batch`."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lazarus.service.cli import open_engine
from lazarus.values.caller import OWNER

if TYPE_CHECKING:
    from lazarus.service.batch.sheets import SourceLink
    from lazarus.store.view import CorpusView

Words = tuple[str, ...]


def _writable_sheet(_ctx: click.Context, _option: click.Parameter, out: Path | None) -> Path | None:
    if out and out.suffix.lower() not in (".csv", ".xlsx"):
        raise click.BadParameter("its name must end in .csv or .xlsx.")
    if out and not out.parent.is_dir():
        raise click.BadParameter(f"there is no folder {out.parent}.")
    return out


def _link(corpus: "CorpusView", server: str | None) -> "SourceLink":
    from lazarus.analyst.tables.statements.links import link_to_files, link_to_server

    link = link_to_server(server, corpus) if server else link_to_files(corpus)
    return lambda answer: link(answer.citations[0]) if answer.citations[0].sha256 in corpus else ""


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
@click.option("--server", help="Link a workbook's cells to this service, and not to files here.")
def command(
    file: Path | None,
    companies: Words,
    metrics: Words,
    periods: Words,
    out: Path | None,
    server: str | None,
) -> None:
    """Answer many questions, into a spreadsheet with citations.

    FILE (CSV, xlsx or JSON Lines) has a `question` column, or some of `company`, `metric` and
    `period`; the options fill in what a row lacks. Without FILE, the options are crossed.
    """
    from lazarus.service.batch.files import Lists, from_file
    from lazarus.service.batch.plans import make_plan
    from lazarus.service.batch.questions import crossed
    from lazarus.service.batch.running import run_batch
    from lazarus.service.batch.sheets import as_csv, as_xlsx

    if file and out and out.exists() and out.samefile(file):
        raise click.UsageError("--out would overwrite the file of questions.")
    engine = open_engine()
    corpus, lists = engine.corpus(), (companies, metrics, periods)
    link = _link(corpus, server)
    made, notes = from_file(file, corpus, Lists(*lists)) if file else (crossed(corpus, *lists), [])
    plan = make_plan(engine, made, file.name if file else "", notes)
    for note in notes:
        click.echo(note, err=True)
    with click.progressbar(length=len(plan.questions), label="Asking", file=sys.stderr) as bar:
        batch = run_batch(
            engine,
            OWNER,
            plan,
            lambda _who, asked, _filters: engine.ask(asked),
            lambda _: bar.update(1),
        )
    content = as_xlsx(batch, link) if out and out.suffix.lower() == ".xlsx" else as_csv(batch)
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
