import sys
from typing import Any

import click

from lazarus.service.cli import open_engine
from lazarus.service.cli._options import echo_lines, filter_options, json_option


@click.command(context_settings={"ignore_unknown_options": True})  # an answer may begin "-$5"
@click.argument("texts", nargs=-1, required=True, metavar="[QUESTION] ANSWER")
@filter_options
@json_option
def command(texts: tuple[str, ...], as_json: bool, **filters: Any) -> None:
    """Check an answer from elsewhere against the filings. ANSWER may be - for standard input.

    With no question, only its truth is checked.
    """
    from lazarus.service.terminal import verification_lines
    from lazarus.values.search import Filters

    if len(texts) > 2:
        raise click.UsageError(f"Got unexpected extra argument ({texts[2]})")
    question, answer = texts if len(texts) == 2 else (None, texts[0])
    text = sys.stdin.buffer.read().decode("utf-8-sig", "replace") if answer == "-" else answer
    verification = open_engine().verify(question, text, Filters(**filters))
    if as_json:
        click.echo(verification.model_dump_json(indent=2))
    else:
        echo_lines(verification_lines(verification))
