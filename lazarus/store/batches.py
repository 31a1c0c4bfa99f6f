"""How far each batch has come, and who is running it. What it asks is in the audit trail."""

import time
from dataclasses import asdict, dataclass

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Integer,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)

from lazarus.store.database import Database
from lazarus.store.schema import metadata
from lazarus.store.store import Witness

#: A batch whose runner has been silent for this long is anyone's to go on with.
LEASE_SECONDS = 20

open_batches = Table(
    "open_batches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("runner", Text, nullable=False),
    # In seconds since 1970.
    Column("held_until", BigInteger, nullable=False),
)
batch_rows = Table(
    "batch_rows",
    metadata,
    Column("batch_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("answer_id", Text, index=True),
    Column("error", Text, nullable=False),
    Column("one_figure", Boolean, nullable=False),
)


@dataclass(frozen=True, slots=True)
class RowOutcome:
    answer_id: str | None = None
    error: str = ""
    #: Whether the question asked for a single figure, and not a comparison, a list or words.
    one_figure: bool = True


class Batches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def open(self, batch_id: str, runner: str, witness: Witness) -> None:
        """With "" for a runner, it waits to be claimed."""
        row = {"id": batch_id, "runner": runner, "held_until": _lease() if runner else 0}
        with self._database.write() as connection:
            connection.execute(insert(open_batches), row)
            witness(connection)

    def claim(self, runner: str) -> str | None:
        """Take a batch that nobody is running, if there is one, and return its id."""
        idle = select(open_batches.c.id).where(open_batches.c.held_until < int(time.time()))
        with self._database.read() as connection:
            if not connection.scalar(idle.limit(1)):
                return None
        with self._database.write() as connection:
            batch_id: str | None = connection.scalar(idle.limit(1))
            taken = update(open_batches).filter_by(id=batch_id)
            connection.execute(taken.values(runner=runner, held_until=_lease()))
        return batch_id

    def hold(self, batch_id: str, runner: str, *, release: bool = False) -> None:
        """Extend this runner's lease, or end it."""
        held = update(open_batches).filter_by(id=batch_id, runner=runner)
        with self._database.write() as connection:
            connection.execute(held.values(held_until=0 if release else _lease()))

    def add_row(self, batch_id: str, runner: str, number: int, outcome: RowOutcome) -> bool:
        """False, with nothing stored, if the batch has been stopped or taken over."""
        with self._database.write() as connection:
            if not connection.scalar(select(open_batches).filter_by(id=batch_id, runner=runner)):
                return False
            row = asdict(outcome) | {"batch_id": batch_id, "number": number}
            connection.execute(insert(batch_rows), row)
        return True

    def outcomes(self, batch_id: str) -> list[RowOutcome]:
        """Those of its first rows, in order."""
        rows = batch_rows.c
        query = select(rows.answer_id, rows.error, rows.one_figure).filter_by(batch_id=batch_id)
        with self._database.read() as connection:
            return [RowOutcome(*row) for row in connection.execute(query.order_by(rows.number))]

    def close(self, batch_id: str, witness: Witness) -> None:
        """End it. Of several who do so at once, only the first is recorded."""
        with self._database.write() as connection:
            if connection.execute(delete(open_batches).filter_by(id=batch_id)).rowcount:
                witness(connection)


def _lease() -> int:
    return int(time.time()) + LEASE_SECONDS
