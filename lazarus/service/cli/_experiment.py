"""What `lazarus eval` and `lazarus ablate` share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from lazarus.service.cli import open_engine
from lazarus.service.cli._ingesting import showing_progress as show_progress

if TYPE_CHECKING:
    from lazarus.engine import Engine
    from lazarus.eval.plan import EvaluationPlan
    from lazarus.eval.summary import Setup

F = TypeVar("F", bound=Callable[..., Any])

QUESTION_SETS = ("financebench", "finqa", "tatqa", "custom")
_EXISTING = click.Path(exists=True, path_type=Path)
_OPTIONS = (
    click.option("--data", type=_EXISTING, required=True, help="The set, in its own format."),
    click.option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        required=True,
        help="The folder for the results. Give it again to resume.",
    ),
    click.option("--pdfs", type=_EXISTING, help="Ask of these filings, in a store of their own."),
    click.option("--no-vectors", is_flag=True, help="Embed no filing and no answer."),
    click.option("--limit", type=click.IntRange(1), help="Ask a seeded sample of this size."),
    click.option(
        "--kind", "kinds", multiple=True, help="Ask only this type of question. Repeat it."
    ),
    click.option("--stratify", is_flag=True, help="Keep each question type's share in the sample."),
    click.option("--seed", default=0, show_default=True, help="Chooses the sample."),
    click.option(
        "--workers",
        type=click.IntRange(1, 64),
        help="Questions asked at once.  [default: 1, or `concurrent_questions` with a model]",
    ),
    click.option("--drafts", type=_EXISTING, help="Replay recorded answers as first attempts."),
    click.option(
        "--oracle",
        is_flag=True,
        help="Let the gold answer decide on retries. Not a real-use figure.",
    ),
    click.option(
        "--profile",
        type=click.Choice(["default", "paper", "small"]),
        help="`paper` is the published recipe, and `small` suits a small local model.",
    ),
    click.option(
        "--retrieved-only", is_flag=True, help="Hold builtin to the pages that search returns."
    ),
)


def experiment_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@contextmanager
def planned(
    profile: str | None, retrieved_only: bool, no_vectors: bool, workers: int | None, **choices: Any
) -> Iterator[tuple["Engine", "EvaluationPlan"]]:
    from lazarus.eval.plan import EvaluationPlan

    if choices["pdfs"] and choices["dataset"] in ("finqa", "tatqa"):
        raise click.UsageError("This set brings its own excerpts, so --pdfs has no use.")
    engine = open_engine(profile=profile, retrieved_only=retrieved_only or None)
    engine = keeping_replies(engine, choices["out"])
    settings, remote = engine.settings, None
    if settings.queue_url:
        from lazarus.service.jobs import evaluate_on_workers

        remote = partial(evaluate_on_workers, engine)
    workers = workers or (settings.concurrent_questions if settings.llm_model else 1)
    with show_progress() as progress:
        plan = EvaluationPlan(
            **choices, vectors=not no_vectors, workers=workers, remote=remote, progress=progress
        )
        yield engine, plan


def keeping_replies(engine: "Engine", out: Path) -> "Engine":
    """With a model's replies kept in the run's folder, unless the settings name another."""
    is_settled = engine.settings.reply_cache or not engine.settings.llm_model
    return engine if is_settled else engine.variant(reply_cache=out / "replies")


def caveats(setup: "Setup") -> Iterator[str]:
    yield from setup.stamps
    yield from setup.notes
    if setup.missing:
        yield f"Not asked, because their filings are missing: {setup.missing_questions} questions."
        yield from (f"  {id}: {', '.join(names)}" for id, names in setup.missing.items())
