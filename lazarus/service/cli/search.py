"""`lazarus search`."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from lazarus.service.cli import open_engine
from lazarus.service.cli._options import echo_lines, filter_options, json_option

if TYPE_CHECKING:
    from lazarus.values.search import SearchResult

_PREVIEW = 280


@click.command()
@click.argument("question")
@click.option("-k", default=10, show_default=True, help="The most results to return.")
@filter_options
@json_option
def command(question: str, k: int, as_json: bool, **filters: Any) -> None:
    """Find the pages that bear on a question."""
    from lazarus.values.search import Filters

    result = open_engine().search(question, k, Filters(**filters))
    if as_json:
        click.echo(result.model_dump_json(indent=2))
    else:
        echo_lines(_lines(result))


def _lines(result: "SearchResult") -> Iterator[str]:
    for rank, hit in enumerate(result.results, 1):
        yield f"{rank:2}. {hit.document}, page {hit.page}  {hit.heading}".rstrip()
        preview = textwrap.shorten(hit.text, _PREVIEW, placeholder=" ...")
        yield textwrap.fill(preview, 100, initial_indent="    ", subsequent_indent="    ")
    if not result.results:
        yield "Nothing was found."
    yield from (f"Note: {note}" for note in result.notes)
