"""What one caller has asked, checked and run, newest first, read from the audit trail."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from textwrap import shorten
from typing import Literal

from sqlalchemy import exists, select

from lazarus.engine import Engine
from lazarus.errors import InputError, NotFoundError
from lazarus.logs.chain import Record
from lazarus.logs.trail import may_read
from lazarus.service.batch.results import plan_in
from lazarus.service.decisions import ReviewerDecision, ruling_in
from lazarus.store.batches import batch_rows
from lazarus.store.schema import audit_events
from lazarus.values.base import Frozen
from lazarus.values.caller import Caller

HistoryKind = Literal["ask", "verify", "batch"]

_OPENINGS = ("question", "batch_plan", "batch")
_SHORT_ID = re.compile(r"[0-9a-f]{8,31}")
_READ_AT_ONCE = 100
#: A search reads no further back than this in one request.
_MOST_READ = 3000
_SHOWN_CHARS = 240


class HistoryEntry(Frozen):
    id: str
    kind: HistoryKind
    time: datetime
    #: The question, the opening of a checked text, or a batch's name.
    title: str
    #: An answer's status, a verdict, or whether a batch is "running" or "finished".
    status: str
    #: An answer's first line, or a batch's size.
    summary: str
    review: ReviewerDecision | None = None


class HistoryPage(Frozen):
    entries: tuple[HistoryEntry, ...]
    #: As `before`, this gives the older entries. None at the end.
    older: int | None


def history_of(
    engine: Engine, caller: Caller, search: str = "", limit: int = 30, before: int | None = None
) -> HistoryPage:
    """The caller's own requests whose question, answer or review has every word of `search`."""
    terms, entries = search.casefold().split(), list[HistoryEntry]()
    for read, (sequence, request_id) in enumerate(_openings(engine, caller.name, before)):
        if len(entries) == limit or read == _MOST_READ:
            return HistoryPage(entries=tuple(entries), older=sequence + 1)
        events = engine.audit.events(request_id)
        is_first = events[0]["sequence"] == sequence
        if is_first and may_read(caller, events[0]) and (found := _entry(events)):
            entry, text = found
            if all(term in f"{request_id} {text}".casefold() for term in terms):
                entries.append(entry)
    return HistoryPage(entries=tuple(entries), older=None)


def whole_id(engine: Engine, caller: Caller, given: str) -> str:
    """The id that begins with these eight or more digits. Any other text comes back as it is."""
    if not _SHORT_ID.fullmatch(given):
        return given
    ids = audit_events.c.request_id
    rows = islice(engine.audit.rows(ids.between(given.ljust(32, "0"), given.ljust(32, "f"))), 1000)
    openings: dict[str, str] = {}
    for row in rows:
        openings.setdefault(row.request_id, row.body)
    found = [whole for whole, body in openings.items() if may_read(caller, json.loads(body))]
    if len(found) > 1:
        raise InputError(f"Several records begin with {given}. Give more of the id.")
    if not found:
        raise NotFoundError(f"There is no audit record {given!r}.")
    return found[0]


def _openings(engine: Engine, name: str, before: int | None) -> Iterator[tuple[int, str]]:
    """A batch stands for its own answers, which would otherwise bury all the others."""
    events = audit_events.c
    query = (
        select(events.sequence, events.request_id)
        .where(events.caller == name, events.event.in_(_OPENINGS))
        .where(~exists().where(batch_rows.c.answer_id == events.request_id))
        .order_by(events.sequence.desc())
        .limit(_READ_AT_ONCE)
    )
    while True:
        with engine.store.database.read() as connection:
            rows = connection.execute(
                query.where(events.sequence < before) if before else query
            ).all()
        yield from ((row.sequence, row.request_id) for row in rows)
        if len(rows) < _READ_AT_ONCE:
            return
        before = rows[-1].sequence


def _entry(events: list[Record]) -> tuple[HistoryEntry, str] | None:
    """With all the text that a search looks in. None for a search, or a request that failed."""
    opening, named = events[0], {event["event"]: event for event in events}
    kind, review = opening["request_kind"], ruling_in(events)
    if kind == "batch":
        plan = plan_in(events)
        count = len(plan.questions)
        title, summary = plan.title, f"{count:,} question{'s' * (count != 1)}"
        status = "finished" if "batch" in named else "running"
        text = " ".join(item.question for item in plan.questions)
    elif kind in ("ask", "verify") and "final" in named:
        result, status = named["final"]["answer"], named["final"]["status"]
        said = result["answer"] if kind == "ask" else opening["answer"]
        title = opening["question"] or said
        summary = said.partition("\n")[0] if opening["question"] else ""
        text = f"{opening['question']} {opening.get('typed', '')} {said}"
    else:
        return None
    entry = HistoryEntry(
        id=opening["request_id"],
        kind=kind,
        time=opening["time"],
        title=_shortened(title),
        status=status,
        summary=_shortened(summary),
        review=review,
    )
    ruled = f"{review.state} {review.correction or ''} {review.note}" if review else ""
    return entry, f"{title} {text} {status} {ruled}"


def _shortened(text: str) -> str:
    return shorten(text, _SHOWN_CHARS, placeholder="…")
