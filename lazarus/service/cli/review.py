"""`lazarus review`."""

from typing import TYPE_CHECKING, Any

import click

from lazarus.service.cli import open_engine, open_record
from lazarus.service.cli._options import echo_lines, json_option

if TYPE_CHECKING:
    from lazarus.service.decisions import Decision
    from lazarus.service.review import ReviewQueue

_note_option = click.option("--note", default="", help="Why; kept in the audit trail.")


@click.group()
def command() -> None:
    """Decide on unverified and abstained answers."""


@command.command("list")
@click.option(
    "--state",
    type=click.Choice(["pending", "approved", "corrected", "rejected"]),
    default="pending",
    show_default=True,
)
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True)
@json_option
def list_reviews(state: Any, limit: int, as_json: bool) -> None:
    """List answers, newest first."""
    page = _queue().page(state, limit)
    if as_json:
        click.echo(page.model_dump_json(indent=2))
        return
    for review in page.reviews:
        heading = f"{review.id}  {review.answer.status}  {review.asker}  {review.asked:%F %R}"
        corrected = [f"  Corrected: {review.correction}"] if review.correction else []
        echo_lines([heading, f"  Q: {review.question}", f"  A: {review.answer.answer}", *corrected])
    click.echo(f"{len(page.reviews)} of {page.total} {state}.")


@command.command()
@click.argument("answer_id")
@_note_option
def approve(answer_id: str, note: str) -> None:
    """Record that the answer, or the abstention, was right."""
    _decide(answer_id, "approve", None, note)


# So that a correction such as "-$12 million" is not taken for an option.
@command.command(context_settings={"ignore_unknown_options": True})
@click.argument("answer_id")
@click.argument("answer")
@_note_option
def correct(answer_id: str, answer: str, note: str) -> None:
    """Record the right ANSWER, or ABSTAIN if the filings do not hold one."""
    _decide(answer_id, "correct", answer, note)


@command.command()
@click.argument("answer_id")
@_note_option
def reject(answer_id: str, note: str) -> None:
    """Record that the answer was wrong, without giving the right one."""
    _decide(answer_id, "reject", None, note)


@command.command()
@click.argument("answer_id")
@click.option("--alternative", type=click.IntRange(0), help="Learn from this one instead, from 0.")
def learn(answer_id: str, alternative: int | None) -> None:
    """Turn an answer's correction into a skill, if the gate admits it."""
    from lazarus.service import lessons

    lesson = lessons.learn(*open_record(answer_id), alternative)
    echo_lines([f"{lesson.state}: {lesson.reason}", *lesson.learned])


@command.command()
def export() -> None:
    """Print the corrections as a `custom` evaluation set, in JSON Lines."""
    for line in _queue().corrections():
        click.echo(line.encode(), nl=False)


def _decide(answer_id: str, decision: "Decision", correction: str | None, note: str) -> None:
    from lazarus.service.review import ReviewQueue

    engine, answer_id = open_record(answer_id)
    click.echo(ReviewQueue(engine).decide(answer_id, decision, correction, note).state)


def _queue() -> "ReviewQueue":
    from lazarus.service.review import ReviewQueue

    return ReviewQueue(open_engine())
