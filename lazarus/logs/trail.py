"""Recording decisions in the audit trail, and reading them back as a caller may."""

import json
import threading
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from typing import Any

import structlog
from pydantic_core import to_jsonable_python
from sqlalchemy import ColumnElement, Connection, Row, func, insert, select
from structlog.typing import EventDict

from lazarus.errors import InputError, NotFoundError, StoreError
from lazarus.logs import chain
from lazarus.logs.chain import Record
from lazarus.logs.console import get_logger
from lazarus.logs.redaction import Redactor
from lazarus.settings import Settings
from lazarus.store.database import Database, after_commit
from lazarus.store.schema import audit_events
from lazarus.values.caller import OWNER, Caller

_log = get_logger(__name__)
_columns = audit_events.c
_PAGE = 500
#: The fields that the trail itself puts on every event.
ENVELOPE = frozenset(
    (*chain.INDEXED, "hash", "previous", "request_kind", "caller_role", "caller_collections")
)


@dataclass(frozen=True)
class Selection:
    """Which records to read. The default is all of them."""

    #: From this moment on, and up to but not including that one.
    since: datetime | None = None
    until: datetime | None = None
    caller: str | None = None
    #: Every record of the requests that ended with this status or verdict.
    status: str | None = None
    after_sequence: int = 0


class AuditTrail:
    """One hash chain, shared by every thread and process that uses the database."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self.database = database
        self.key = settings.audit_key.get_secret_value() if settings.audit_key else None
        self.checkpoint_file = settings.checkpoint_file
        self._redactor = Redactor(settings)
        # Threads queue here in turn; on SQLite's own lock they would sleep and poll.
        self._turn = threading.Lock()

    def begin(self, kind: str, caller: Caller, request_id: str | None = None) -> "Recorder":
        """Start recording a request, or, given its id, add to an earlier one as a review does."""
        return Recorder(self, request_id or uuid.uuid4().hex, kind, caller, self._redactor)

    def commit(self, events: Sequence[Record]) -> Record | None:
        """Store the events in one transaction, and return the signed checkpoint after them."""
        with self._turn, self.database.write() as connection:
            return self.append(connection, events)

    def append(self, connection: Connection, events: Sequence[Record]) -> Record | None:
        """Link the events to the chain, within a transaction of `Database.write`."""
        last = select(_columns.sequence, _columns.hash).order_by(_columns.sequence.desc()).limit(1)
        sequence, previous = connection.execute(last).first() or (0, chain.GENESIS)
        rows = []
        for event in events:
            sequence += 1
            rows.append(_row(event | {"sequence": sequence, "previous": previous}))
            previous = rows[-1]["hash"]
        checkpoint = _checkpoint(sequence + 1, previous, len(rows), self.key) if self.key else None
        if checkpoint:
            rows.append(_row(checkpoint))
            checkpoint["hash"] = rows[-1]["hash"]
            after_commit(connection, partial(self._keep, checkpoint))
        if rows:
            connection.execute(insert(audit_events), rows)
        return checkpoint

    def checkpoint(self) -> Record:
        """Sign the trail as it stands. Kept elsewhere, this later shows a cut-off tail."""
        checkpoint = self.commit(())
        if checkpoint is None:
            raise InputError("Set LAZARUS_AUDIT_KEY to sign checkpoints.")
        return checkpoint

    def events(self, request_id: str, caller: Caller = OWNER) -> list[Record]:
        """One request's records in order, or `NotFoundError` if the caller may see none."""
        findable = request_id.isascii() and request_id.isprintable() and request_id
        found = list(map(_record, self.rows(_columns.request_id == request_id))) if findable else []
        if not found or not may_read(caller, found[0]):
            raise NotFoundError(f"There is no audit record {request_id!r}.")
        return found

    def records(
        self, selection: Selection | None = None, caller: Caller = OWNER
    ) -> Iterator[Record]:
        """The selected records that the caller may see, in the chain's order, read lazily."""
        selection = selection or Selection()

        @lru_cache(maxsize=256)
        def wanted(request_id: str) -> bool:
            try:
                events = self.events(request_id, caller)
            except NotFoundError:
                return False
            statuses = (e.get("status") for e in events if e["event"] == "final")
            return selection.status is None or selection.status in statuses

        everything = selection.status is None and _sees_all(caller)
        for row in self.rows(*_conditions(selection)):
            if everything or wanted(row.request_id):
                yield _record(row)

    def rows(self, *conditions: ColumnElement[bool]) -> Iterator[Row[Any]]:
        """Raw rows up to the present end, a page at a time, so no transaction stays open."""
        query = select(audit_events).where(*conditions).order_by(_columns.sequence).limit(_PAGE)
        page = query = query.where(_columns.sequence <= self.length())
        while True:
            with self.database.read() as connection:
                found = connection.execute(page).all()
            yield from found
            if len(found) < _PAGE:
                return
            page = query.where(_columns.sequence > found[-1].sequence)

    def length(self) -> int:
        """The sequence number of the last record."""
        with self.database.read() as connection:
            return connection.scalar(select(func.max(_columns.sequence))) or 0

    def _keep(self, checkpoint: Record) -> None:
        try:
            with self.checkpoint_file.open("ab", buffering=0) as file:
                file.write(f"{chain.canonical(checkpoint)}\n".encode())
        except OSError as error:
            # The records are stored and signed; only this copy of the signature is missing.
            _log.error("checkpoint not copied", file=self.checkpoint_file, reason=error.strerror)


class Recorder:
    """Collects one request's events, which reach the trail together or not at all."""

    def __init__(
        self, trail: AuditTrail, request_id: str, kind: str, caller: Caller, redactor: Redactor
    ) -> None:
        self.id = request_id
        self._trail = trail
        self._pending: list[Record] = []
        visible = None if caller.collections is None else sorted(caller.collections)
        context = {
            "request_id": request_id,
            "request_kind": kind,
            "caller": caller.name,
            "caller_role": caller.role,
            "caller_collections": visible,
        }
        processors: list[structlog.typing.Processor] = [_as_json_values, redactor, _stamp]
        self._logger = structlog.BoundLogger(structlog.ReturnLogger(), processors, context)

    def event(self, name: str, /, **fields: Any) -> None:
        """Note a decision. Fields may be pydantic values, dataclasses, Decimals, dates or paths."""
        if taken := ENVELOPE.intersection(fields):
            raise TypeError(f"The trail itself sets {', '.join(sorted(taken))}.")
        _, record = self._logger.bind(**fields).msg(name)
        self._pending.append(record)

    def commit(self) -> None:
        """Store the events noted so far, or raise `StoreError`."""
        if self._pending:
            self._trail.commit(self._pending)
            self._pending = []

    def write(self, connection: Connection) -> None:
        """Store the events noted so far within another change's transaction."""
        pending, self._pending = self._pending, []
        self._trail.append(connection, pending)


def may_read(caller: Caller, opening: Record) -> bool:
    """Whether the caller may see the request that began with this record.

    A request can show anything that its maker could see, so the caller must hold all of the
    maker's collections. Readers see only their own requests.
    """
    if caller.role == "reader" and opening["caller"] != caller.name:
        return False
    seen = opening.get("caller_collections")
    return caller.collections is None or (seen is not None and caller.collections.issuperset(seen))


def _sees_all(caller: Caller) -> bool:
    return caller.role != "reader" and caller.collections is None


def _conditions(selection: Selection) -> Iterator[ColumnElement[bool]]:
    if selection.after_sequence:
        yield _columns.sequence > selection.after_sequence
    if selection.since:
        yield _columns.time >= chain.timestamp(selection.since)
    if selection.until:
        yield _columns.time < chain.timestamp(selection.until)
    if selection.caller is not None:
        yield _columns.caller == selection.caller


def _as_json_values(_logger: object, _method: str, event: EventDict) -> EventDict:
    # The round trip turns NaN and infinities, which JSON lacks, into words.
    text = json.dumps(to_jsonable_python(event, bytes_mode="hex"))
    values: EventDict = json.loads(text, parse_constant=str)
    return values


def _stamp(_logger: object, _method: str, event: EventDict) -> EventDict:
    return {**event, "time": chain.timestamp()}


def _checkpoint(sequence: int, previous: str, written: int, key: str) -> Record:
    """`written` counts the records stored with it, to tell them from any added without the key."""
    record: Record = {"event": chain.CHECKPOINT, "request_id": "", "caller": "", "written": written}
    record |= {"sequence": sequence, "previous": previous, "time": chain.timestamp()}
    return record | {"signature": chain.signature(record, key)}


def _row(record: Record) -> dict[str, Any]:
    body = chain.canonical(record)
    return {name: record[name] for name in chain.INDEXED} | {
        "body": body,
        "hash": chain.digest(body),
    }


def _record(row: Row[Any]) -> Record:
    try:
        return {**json.loads(row.body), "hash": row.hash}
    except (ValueError, TypeError) as error:
        message = f"Record {row.sequence} cannot be read. Run `lazarus audit verify`."
        raise StoreError(message) from error
