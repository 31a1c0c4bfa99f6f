import sys
from typing import Any

import click

from lazarus.service.cli import open_engine
from lazarus.service.cli._options import echo_lines, filter_options, json_option


@click.command(context_settings={"ignore_unknown_options": True})  # an answer may begin "-$5"
@click.argument("question")
@click.argument("answer")
@filter_options
@json_option
def command(question: str, answer: str, as_json: bool, **filters: Any) -> None:
    """Check an answer from elsewhere against the filings. ANSWER may be - for standard input."""
    from lazarus.service.terminal import verification_lines
    from lazarus.values.search import Filters

    text = sys.stdin.buffer.read().decode("utf-8-sig", "replace") if answer == "-" else answer
    verification = open_engine().verify(question, text, Filters(**filters))
    if as_json:
        click.echo(verification.model_dump_json(indent=2))
    else:
        echo_lines(verification_lines(verification))
