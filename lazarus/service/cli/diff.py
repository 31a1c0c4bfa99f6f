"""`lazarus diff`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from lazarus.service.cli import open_engine
from lazarus.service.cli._options import echo_lines, json_option

if TYPE_CHECKING:
    from lazarus.values.changes import FilingDiff, ParagraphChange, ParagraphVersion


@click.command()
@click.argument("before", metavar="FILING")
@click.argument("after", metavar="FILING")
@click.option("--section", help='Only this part, such as 1A, "MD&A" or "legal proceedings".')
@click.option(
    "--limit", type=click.IntRange(min=1), help="Only this many changes, the weightiest first."
)
@json_option
def command(before: str, after: str, section: str | None, limit: int | None, as_json: bool) -> None:
    """Show what changed from one stored filing to another.

    Name each by its hash, its file's name, or in words, such as "Acme 2023 10-K".
    """
    diff = open_engine().diff(before, after, section, limit)
    if as_json:
        click.echo(diff.model_dump_json(indent=2))
    else:
        echo_lines(_lines(diff))


def _lines(diff: "FilingDiff") -> Iterator[str]:
    yield f"--- {diff.before.title}\n+++ {diff.after.title}"
    for figure in diff.figures:
        was, now = (f"{v.text} (page {v.citation.page})" for v in (figure.before, figure.after))
        yield f"{figure.kind.upper()}  {figure.period} {figure.label}: {was} -> {now}"
    for change in diff.changes:
        yield from _change(change)
    yield from (f"\n{note}" for note in diff.notes)
    left = f", {diff.omitted:,} not shown" if diff.omitted else ""
    changed = len(diff.changes) + diff.omitted
    yield f"\nParagraphs: {changed:,} changed{left}, {diff.unchanged:,} unchanged"
    yield f"Audit trail: lazarus audit show {diff.id}"


def _change(change: "ParagraphChange") -> Iterator[str]:
    place = " > ".join(filter(None, (change.section, change.heading)))
    yield f"\n{change.kind.upper()}  {place}".rstrip()
    if change.before:
        yield f"- page {change.before.page}: {_marked(change.before, '[-', '-]')}"
    if change.after:
        yield f"+ page {change.after.page}: {_marked(change.after, '{+', '+}')}"


def _marked(version: "ParagraphVersion", opening: str, closing: str) -> str:
    """As `git diff --word-diff` marks words."""
    text = version.text
    for start, end in reversed(version.marks):
        text = f"{text[:start]}{opening}{text[start:end]}{closing}{text[end:]}"
    return text
