"""The tables of the skill registry."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from lazarus.store.schema import metadata

snapshots = Table(
    "skill_snapshots",
    metadata,
    Column("id", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

changes = Table(
    "skill_changes",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("snapshot", Text, ForeignKey("skill_snapshots.id"), nullable=False),
    *(Column(name, Text, nullable=False) for name in ("time", "action", "previous", "note")),
)
