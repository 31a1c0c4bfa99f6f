"""Options and output that several commands share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print the API's JSON.")

_FILTERS = (
    click.option("--company", help="Only this company's filings."),
    click.option(
        "--fiscal-year", type=click.IntRange(1900, 2200), help="Only filings for this fiscal year."
    ),
    click.option("--form", help="Only this form, such as 10-K."),
    click.option("--sha256", help="Only the filing with this hash."),
    click.option("--collection", help="Only filings in this collection."),
)


def filter_options(command: F) -> F:
    """Adds an option for each field of `Filters`, passed under the field's name."""
    for option in reversed(_FILTERS):
        command = option(command)
    return command


def echo_lines(lines: Iterable[str]) -> None:
    """Print text from filings, questions and models, which must not drive the terminal."""
    from lazarus.logs.narration import printable

    for line in lines:
        click.echo("\n".join(map(printable, line.split("\n"))))
