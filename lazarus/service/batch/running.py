"""Asking a batch's questions. Each row is stored as it comes, so that any process can go on."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from lazarus.engine import Engine
from lazarus.errors import DeadlineError, InputError, JudgeError, ModelError, StoreError
from lazarus.logs.chain import Record
from lazarus.question.request import read_request
from lazarus.service.batch.plans import BatchPlan, open_batch
from lazarus.service.batch.results import Batch, Row, plan_in, recall_batch, row_of
from lazarus.store.batches import LEASE_SECONDS, Batches, RowOutcome
from lazarus.store.keys import Keys
from lazarus.values.answer import Answer
from lazarus.values.caller import OWNER, Caller
from lazarus.values.search import Filters

Ask = Callable[[Caller, str, Filters | None], Answer]

_STOPPED = "The batch was stopped before this question."
_REVOKED = "The key that began this batch was revoked before this question."


def run_batch(
    engine: Engine,
    caller: Caller,
    plan: BatchPlan,
    ask: Ask | None = None,
    on_row: Callable[[Row], None] = lambda _row: None,
    on_open: Callable[[str], None] = lambda _id: None,
) -> Batch:
    """Open a batch and run it here. `on_open` is told its id before anything is asked."""
    runner = uuid4().hex
    ask = ask or (lambda who, question, filters: engine.ask(question, filters, caller=who))
    batch_id = open_batch(engine, caller, plan, runner)
    on_open(batch_id)
    try:
        continue_batch(engine, batch_id, runner, ask, threading.Event(), on_row)
    except KeyboardInterrupt:
        end_batch(engine, batch_id, caller)  # or a server would go on with it
        raise
    return recall_batch(engine, caller, batch_id)


def continue_batch(
    engine: Engine,
    batch_id: str,
    runner: str,
    ask: Ask,
    pause: threading.Event,
    on_row: Callable[[Row], None] | None = None,
) -> None:
    """Ask what is left, in order and as its maker, until it ends or `pause` is set."""
    batches, events = Batches(engine.store.database), engine.audit.events(batch_id)
    plan, maker = plan_in(events), _maker(events[0])
    with _holding(batches, batch_id, runner):
        done = len(batches.outcomes(batch_id))
        for number, item in enumerate(plan.questions[done:], done):
            if pause.is_set():
                return
            if _is_revoked(engine, maker):
                break
            outcome = _outcome(engine, maker, item.question, plan.filters, ask)
            if not batches.add_row(batch_id, runner, number, outcome):
                return
            if on_row:
                on_row(row_of(engine, item, outcome))
        end_batch(engine, batch_id, maker, _REVOKED)


def end_batch(engine: Engine, batch_id: str, caller: Caller, reason: str = _STOPPED) -> None:
    """Record its rows for good. Each that has not been asked gets `reason` as its error."""
    batches, plan = Batches(engine.store.database), plan_in(engine.audit.events(batch_id, caller))
    outcomes = batches.outcomes(batch_id)
    outcomes += [RowOutcome(error=reason)] * (len(plan.questions) - len(outcomes))
    # Each answer has its own records, so here it is only named.
    rows = [
        item.model_dump(exclude={"cells"})
        | {"answer": outcome.answer_id, "error": outcome.error, "one_figure": outcome.one_figure}
        for item, outcome in zip(plan.questions, outcomes, strict=True)
    ]
    record = engine.audit.begin("batch", caller, request_id=batch_id)
    record.event("batch", rows=rows)
    batches.close(batch_id, record.write)


def _outcome(
    engine: Engine, caller: Caller, question: str, filters: Filters | None, ask: Ask
) -> RowOutcome:
    """A question that fails costs only its own row."""
    try:
        answer = ask(caller, question, filters)
    except (DeadlineError, InputError, JudgeError, ModelError) as error:
        return RowOutcome(error=str(error))
    if answer.value is None or (answer.table and len(answer.table.cells) > 1):
        return RowOutcome(answer.id, one_figure=False)
    request = read_request(question, engine.corpus(caller, filters))
    is_plain = request.shape in ("figure", "open") and len(request.scope.companies) < 2
    return RowOutcome(answer.id, one_figure=is_plain)


def _maker(opening: Record) -> Caller:
    seen = opening["caller_collections"]
    return Caller(
        opening["caller"], opening["caller_role"], None if seen is None else frozenset(seen)
    )


def _is_revoked(engine: Engine, maker: Caller) -> bool:
    live = (key.caller for key in Keys(engine.store.database).all() if not key.revoked)
    return maker != OWNER and maker not in live


@contextmanager
def _holding(batches: Batches, batch_id: str, runner: str) -> Iterator[None]:
    """Keep the lease while the block lasts, however long one question takes."""
    over = threading.Event()

    def renew() -> None:
        while not over.wait(LEASE_SECONDS / 4):
            with suppress(StoreError):
                batches.hold(batch_id, runner)

    thread = threading.Thread(target=renew, name="batch lease", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
    batches.hold(batch_id, runner, release=True)
