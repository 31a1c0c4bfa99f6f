"""Asking a batch's questions, and finding its answers again in the audit trail."""

from collections.abc import Callable, Iterable
from itertools import islice

from lazarus.engine import Engine
from lazarus.errors import (
    DeadlineError,
    InputError,
    JudgeError,
    LimitError,
    ModelError,
    NotFoundError,
)
from lazarus.service.batch.questions import BatchQuestion
from lazarus.values.answer import Answer
from lazarus.values.base import Frozen
from lazarus.values.caller import Caller


class Row(BatchQuestion):
    #: None only if this question failed, as `error` then tells.
    answer: Answer | None = None
    error: str = ""

    @property
    def status(self) -> str:
        return self.answer.status if self.answer else "error"


class Batch(Frozen):
    id: str
    rows: tuple[Row, ...]


def checked(engine: Engine, questions: Iterable[BatchQuestion]) -> list[BatchQuestion]:
    """Refuse a bad batch before any of it is asked."""
    limit = engine.settings.max_batch_questions
    taken = list(islice(questions, limit + 1))
    if len(taken) > limit:
        raise LimitError(f"A batch may have up to {limit:,} questions.")
    if not taken:
        raise InputError("The batch is empty: give questions, or companies and metrics.")
    for number, item in enumerate(taken, start=1):
        try:
            engine.check(item.question)
        except InputError as error:
            raise InputError(f"Question {number}: {error}") from error
    return taken


def run_batch(
    engine: Engine,
    caller: Caller,
    questions: Iterable[BatchQuestion],
    ask: Callable[[str], Answer],
    on_row: Callable[[Row], None],
) -> Batch:
    """Ask in order. A question that fails costs only its own row."""
    rows = []
    for item in questions:
        try:
            rows.append(Row(**dict(item), answer=ask(item.question)))
        except (DeadlineError, InputError, JudgeError, ModelError) as error:
            rows.append(Row(**dict(item), error=str(error)))
        on_row(rows[-1])
    record = engine.audit.begin("batch", caller)
    # Each answer has its own records, so here it is only named.
    record.event("batch", rows=[dict(row, answer=row.answer and row.answer.id) for row in rows])
    record.commit()
    return Batch(id=record.id, rows=tuple(rows))


def recall_batch(engine: Engine, caller: Caller, batch_id: str) -> Batch:
    """The batch as it was answered, without asking anything again."""
    recorded = engine.audit.events(batch_id, caller)[0]
    if recorded["event"] != "batch":
        raise NotFoundError(f"There is no batch {batch_id}.")

    def answer(answer_id: str) -> object:
        return next(e["answer"] for e in engine.audit.events(answer_id) if e["event"] == "final")

    rows = (row | {"answer": row["answer"] and answer(row["answer"])} for row in recorded["rows"])
    return Batch(id=batch_id, rows=tuple(map(Row.model_validate, rows)))
