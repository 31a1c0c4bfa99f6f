from typing import Any

import click

from lazarus.service.cli import open_engine, open_record
from lazarus.service.cli._options import echo_lines, filter_options, json_option


@click.command()
@click.argument("question")
@click.option("--draft", help="An answer from elsewhere: kept if it verifies, repaired if not.")
@click.option("--follows", metavar="ID", help="The earlier answer that this question follows up.")
@filter_options
@json_option
def command(
    question: str, draft: str | None, follows: str | None, as_json: bool, **filters: Any
) -> None:
    """Answer a question from the ingested filings."""
    from lazarus.service.terminal import answer_lines
    from lazarus.values.search import Filters

    narrowed = Filters(**filters) if any(filters.values()) else None
    engine, follows = open_record(follows) if follows else (open_engine(), None)
    answer = engine.ask(question, narrowed, draft, follows=follows)
    if as_json:
        click.echo(answer.model_dump_json(indent=2))
    else:
        echo_lines(answer_lines(answer, question))
