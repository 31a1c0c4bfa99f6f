"""All that a batch will ask, checked and recorded before any of it is asked."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from textwrap import shorten

from lazarus.engine import Engine
from lazarus.errors import InputError, LimitError
from lazarus.service.batch.files import from_file
from lazarus.service.batch.questions import BatchQuestion, Lists, crossed
from lazarus.store.batches import Batches
from lazarus.values.base import Frozen
from lazarus.values.caller import Caller
from lazarus.values.search import Filters

#: Users' own cells are repeated for each question of their row, and all of it is recorded.
_MOST_CHARS = 20_000_000


class BatchPlan(Frozen):
    title: str = ""
    questions: tuple[BatchQuestion, ...]
    #: The headings of the user's own columns, in their order.
    columns: tuple[str, ...] = ()
    #: How the file was read.
    notes: tuple[str, ...] = ()
    filters: Filters | None = None


def make_plan(
    engine: Engine,
    caller: Caller,
    questions: Sequence[str] = (),
    lists: Lists | None = None,
    file: Path | None = None,
    filters: Filters | None = None,
) -> BatchPlan:
    """The questions; then the file's, with the lists in its blanks, or else the lists crossed.

    Raises `InputError` for a batch that is empty, too large, or has a bad row.
    """
    corpus, lists = engine.corpus(caller), lists or Lists()
    made, notes = from_file(file, corpus, lists) if file else (crossed(corpus, *lists), [])
    taken = _checked(engine, chain((BatchQuestion(question=text) for text in questions), made))
    return BatchPlan(
        # Pasted cells come as a file too, but one whose name tells nothing.
        title=file.name if file and file.suffix else title_of(taken),
        questions=taken,
        columns=tuple(dict.fromkeys(heading for item in taken for heading in item.cells)),
        notes=tuple(notes),
        filters=filters,
    )


def _checked(engine: Engine, questions: Iterable[BatchQuestion]) -> tuple[BatchQuestion, ...]:
    limit = engine.settings.max_batch_questions
    taken = tuple(islice(questions, limit + 1))
    if len(taken) > limit:
        raise LimitError(f"A batch may have up to {limit:,} questions.")
    if not taken:
        raise InputError("The batch is empty: give questions, or companies and metrics.")
    own = sum(len(key) + len(text) for item in taken for key, text in item.cells.items())
    if own > _MOST_CHARS:
        raise LimitError(f"A batch's other columns may hold up to {_MOST_CHARS:,} characters.")
    for number, item in enumerate(taken, start=1):
        try:
            engine.check(item.question)
        except InputError as error:
            raise InputError(f"Question {number}: {error}") from error
    return taken


def title_of(questions: Sequence[BatchQuestion]) -> str:
    companies = ", ".join(dict.fromkeys(item.company for item in questions if item.company))
    metrics = ", ".join(dict.fromkeys(item.metric for item in questions if item.metric))
    whole = f"{companies}: {metrics}" if companies and metrics else questions[0].question
    return shorten(whole, 120, placeholder="…")


def open_batch(engine: Engine, caller: Caller, plan: BatchPlan, runner: str = "") -> str:
    """Store the plan, and return the batch's id. With no `runner`, any server may run it."""
    record = engine.audit.begin("batch", caller)
    record.event("batch_plan", plan=plan)
    Batches(engine.store.database).open(record.id, runner, record.write)
    return record.id
