"""The last audit record that each destination has acknowledged."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, String, Table, delete, insert, select

from lazarus.store.database import Database
from lazarus.store.schema import metadata

audit_cursors = Table(
    "audit_cursors",
    metadata,
    # A hash of the address, which may hold a token.
    Column("destination", String(64), primary_key=True),
    Column("sequence", BigInteger, nullable=False),
    Column("hash", String(64), nullable=False),
)


class Cursor(NamedTuple):
    sequence: int
    hash: str


def read_cursor(database: Database, destination: str) -> Cursor | None:
    query = select(audit_cursors.c.sequence, audit_cursors.c.hash)
    with database.read() as connection:
        row = connection.execute(query.filter_by(destination=destination)).first()
    return Cursor(*row) if row else None


def write_cursor(database: Database, destination: str, cursor: Cursor) -> None:
    with database.write() as connection:
        connection.execute(delete(audit_cursors).filter_by(destination=destination))
        connection.execute(insert(audit_cursors), cursor._asdict() | {"destination": destination})
