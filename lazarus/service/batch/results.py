"""A batch as it stands, read from the audit trail without asking anything again."""

from typing import Any

from pydantic import computed_field

from lazarus.engine import Engine
from lazarus.errors import NotFoundError
from lazarus.logs.chain import Record
from lazarus.service.batch.plans import BatchPlan, title_of
from lazarus.service.batch.questions import BatchQuestion
from lazarus.service.decisions import ReviewerDecision, ruling_in
from lazarus.store.batches import Batches, RowOutcome
from lazarus.values.answer import Answer, Value
from lazarus.values.base import Frozen
from lazarus.values.caller import Caller


class Row(BatchQuestion):
    #: None if this question has not been asked yet, or failed, as `error` then tells.
    answer: Answer | None = None
    error: str = ""
    #: The answer's value, where that alone answers the question. A comparison or a list has none.
    figure: Value | None = None
    review: ReviewerDecision | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def status(self) -> str:
        """The answer's status, or "error", or "waiting"."""
        return self.answer.status if self.answer else "error" if self.error else "waiting"


class Batch(Frozen):
    id: str
    rows: tuple[Row, ...]
    finished: bool = True
    title: str = ""
    #: The headings of the user's own columns, which each row has in its `cells`.
    columns: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def recall_batch(engine: Engine, caller: Caller, batch_id: str, offset: int = 0) -> Batch:
    """With its rows from `offset` on, and with what reviewers have decided since."""
    events = engine.audit.events(batch_id, caller)
    plan, ended = plan_in(events), next((e for e in events if e["event"] == "batch"), None)
    outcomes = Batches(engine.store.database).outcomes(batch_id)
    if ended:
        outcomes = [
            RowOutcome(row["answer"], row["error"], row.get("one_figure", True))
            for row in ended["rows"]
        ]
    outcomes += [RowOutcome()] * (len(plan.questions) - len(outcomes))
    pairs = list(zip(plan.questions, outcomes, strict=True))[offset:]
    return Batch(
        id=batch_id,
        rows=tuple(row_of(engine, item, outcome) for item, outcome in pairs),
        finished=ended is not None,
        title=plan.title,
        columns=plan.columns,
        notes=plan.notes,
    )


def plan_in(events: list[Record]) -> BatchPlan:
    """Raises `NotFoundError` if the records are not a batch's."""
    opening = events[0]
    if opening["event"] == "batch_plan":
        return BatchPlan.model_validate(opening["plan"])
    if opening["event"] != "batch":
        raise NotFoundError(f"There is no batch {opening['request_id']}.")
    # Earlier releases recorded a batch only at its end.
    questions = tuple(map(BatchQuestion.model_validate, opening["rows"]))
    return BatchPlan(title=title_of(questions), questions=questions)


def row_of(engine: Engine, item: BatchQuestion, outcome: RowOutcome) -> Row:
    fields: dict[str, Any] = dict(item, error=outcome.error)
    if not outcome.answer_id:
        return Row(**fields)
    events = engine.audit.events(outcome.answer_id)
    answer = Answer.model_validate(next(e["answer"] for e in events if e["event"] == "final"))
    figure = answer.value if outcome.one_figure else None
    return Row(**fields, answer=answer, figure=figure, review=ruling_in(events))
