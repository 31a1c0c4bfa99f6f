"""Which snapshot is in force, and every one that ever was."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, insert, select

from lazarus.errors import InputError, NotFoundError
from lazarus.skills.snapshot import Snapshot
from lazarus.store.database import Database
from lazarus.store.skills import changes, snapshots
from lazarus.values.base import Frozen

#: Every action but "propose" puts its snapshot in force.
Action = Literal["propose", "promote", "supersede", "retire", "rollback"]


class Change(Frozen):
    number: int
    time: str
    action: Action
    snapshot: str
    #: The snapshot that was in force before.
    previous: str
    note: str


class Registry:
    """Snapshots are only ever added, so a recorded answer can always be given again."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._loaded = {Snapshot().id: Snapshot()}

    def current(self) -> Snapshot:
        with self._database.read() as connection:
            current = _current_id(connection)
        return self.get(current)

    def get(self, snapshot_id: str) -> Snapshot:
        if snapshot_id not in self._loaded:
            with self._database.read() as connection:
                body = connection.scalar(select(snapshots.c.body).filter_by(id=snapshot_id))
            if body is None:
                raise NotFoundError(f"There is no skill snapshot {snapshot_id!r}.")
            self._loaded[snapshot_id] = Snapshot.model_validate_json(body)
        return self._loaded[snapshot_id]

    def history(self) -> list[Change]:
        with self._database.read() as connection:
            rows = connection.execute(select(changes).order_by(changes.c.number))
            return [Change.model_validate(row._asdict()) for row in rows]

    def one_step_back(self) -> Snapshot:
        """What was in force before the current snapshot first was."""
        current = self.current().id
        for change in reversed(self.history()):
            arrived = change.snapshot == current != change.previous
            if arrived and change.action not in ("propose", "rollback"):
                return self.get(change.previous)
        raise InputError("There is no earlier snapshot to roll back to.")

    def record(
        self, action: Action, snapshot: Snapshot, note: str, witness: Callable[[Connection], None]
    ) -> None:
        """Keep the snapshot and the change, in one transaction with the witness's record."""
        with self._database.write() as connection:
            if not connection.scalar(select(snapshots.c.id).filter_by(id=snapshot.id)):
                row = {"id": snapshot.id, "body": snapshot.model_dump_json()}
                connection.execute(insert(snapshots), row)
            change = {
                "time": datetime.now(UTC).isoformat(timespec="seconds"),
                "action": action,
                "snapshot": snapshot.id,
                "previous": _current_id(connection),
                "note": note,
            }
            connection.execute(insert(changes), change)
            witness(connection)


def _current_id(connection: Connection) -> str:
    in_force = select(changes.c.snapshot).where(changes.c.action != "propose")
    return connection.scalar(in_force.order_by(changes.c.number.desc()).limit(1)) or Snapshot().id
