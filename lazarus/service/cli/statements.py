"""`lazarus statements`."""

from pathlib import Path

import click

from lazarus.service.cli import open_engine
from lazarus.service.cli._options import echo_lines, json_option

_YEAR = click.IntRange(1900, 2200)


@click.command()
@click.option("--company", required=True, help="Its name or ticker.")
@click.option("--from", "first", type=_YEAR, help="The first fiscal year. Unset, the earliest.")
@click.option("--to", "last", type=_YEAR, help="The last fiscal year. Unset, the latest.")
@click.option("--quarterly", is_flag=True, help="A column for each quarter, not each year.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="An .xlsx workbook to write. Unset, the statements are printed.",
)
@click.option(
    "--server",
    metavar="URL",
    help="Link the workbook's figures to this Lazarus server, and not to the files here.",
)
@json_option
def command(
    company: str,
    first: int | None,
    last: int | None,
    quarterly: bool,
    out: Path | None,
    server: str | None,
    as_json: bool,
) -> None:
    """Join a company's income statements, balance sheets and cash flow statements over time."""
    from lazarus.analyst.tables.statements.links import save_workbook
    from lazarus.service.terminal import statements_lines

    engine = open_engine()
    book = engine.statements(company, first, last, quarterly=quarterly)
    if out:
        save_workbook(book, out, engine.corpus(), server)
    if as_json:
        click.echo(book.result.model_dump_json(indent=2))
    else:
        echo_lines(statements_lines(book.result, written_to=out))
