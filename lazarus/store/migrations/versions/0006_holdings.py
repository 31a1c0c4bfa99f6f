"""Each collection has its own name, identity and dated figures for a filing.

Earlier stores kept one of each. The audit trail says which collection supplied what.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Record = dict[str, Any]
_EVENTS = ("filing_added", "filing_identified", "filing_indexed", "removal")
_SUFFIXES = {"pdf": "pdf", "html": "htm", "text": "txt"}

_filings = sa.table(
    "filings",
    *map(sa.column, ("sha256", "name", "media_type")),
    sa.column("identity", sa.JSON),
)
_members = sa.table(
    "memberships",
    *map(sa.column, ("sha256", "collection", "name", "joined")),
    sa.column("identity", sa.JSON),
)
_pages = sa.table("pages", *map(sa.column, ("sha256", "text")))
_trail = sa.table("audit_events", *map(sa.column, ("sequence", "event", "body")))


def upgrade() -> None:
    for name, kind, empty in (
        ("name", sa.Text, ""),
        ("identity", sa.JSON, "{}"),
        ("joined", sa.BigInteger, "0"),
    ):
        op.add_column("memberships", sa.Column(name, kind, nullable=False, server_default=empty))
    _fill_memberships(op.get_bind())
    _copy_tables()
    op.drop_column("filings", "name")
    op.drop_column("filings", "identity")


def _copy_tables() -> None:
    op.create_table(
        "held_tables",
        sa.Column("sha256", sa.String(64), primary_key=True),
        sa.Column("collection", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("statement", sa.Text),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(
            ["sha256", "collection"],
            ["memberships.sha256", "memberships.collection"],
            ondelete="CASCADE",
        ),
    )
    op.execute(
        "INSERT INTO held_tables SELECT sha256, collection, number, statement, body "
        "FROM fact_tables JOIN memberships USING (sha256)"
    )
    op.drop_table("fact_tables")
    op.rename_table("held_tables", "fact_tables")


def _fill_memberships(connection: sa.Connection) -> None:
    histories = _histories(connection)
    holders = defaultdict(list)
    for sha256, collection in connection.execute(sa.select(*_members.c["sha256", "collection"])):
        holders[sha256].append(collection)
    for filing in connection.execute(sa.select(_filings)).all():
        history, collections = histories[filing.sha256], holders[filing.sha256]
        ever = {*collections, *(record.get("collection") for record in history)} - {None}
        for collection in collections:
            own = {"name": filing.name, "identity": filing.identity}
            if len(ever) > 1:
                own = _share(filing, collection, history, _printed(connection, filing.sha256))
            row = _members.update().filter_by(sha256=filing.sha256, collection=collection)
            connection.execute(row.values(own))


def _histories(connection: sa.Connection) -> dict[str, list[Record]]:
    """What was recorded of each filing since it was last absent from the store."""
    histories: dict[str, list[Record]] = defaultdict(list)
    holders: dict[str, set[str]] = defaultdict(set)
    for record in _records(connection):
        sha256 = record["sha256"]
        if record["event"] == "removal":
            holders[sha256] -= {*record.get("collections", ())}
            if not holders[sha256]:
                histories[sha256] = []
        else:
            histories[sha256].append(record)
            holders[sha256] |= {record["collection"]} if "collection" in record else set()
    return histories


def _records(connection: sa.Connection) -> Iterator[Record]:
    query = sa.select(_trail.c.body).where(_trail.c.event.in_(_EVENTS)).order_by("sequence")
    for body in connection.scalars(query):
        try:
            record = json.loads(body)
        except ValueError:
            continue  # a damaged trail is for `audit verify` to report, so the store must open
        if isinstance(record, dict) and record.keys() >= {"sha256", "event", "name"}:
            yield record


def _share(filing: sa.Row[Any], collection: str, history: list[Record], printed: str) -> Record:
    """One collection's part: the names that the filing prints, and those that it supplied."""
    identities = [record.get("identity", {}) for record in history]

    def may_see(name: str | None) -> bool:
        giver = next((r for r in history if name in _names(r.get("identity", {}))), None)
        # A record with no collection is the gazetteer's, whose names are public.
        supplied = giver is not None and giver.get("collection", collection) == collection
        return name is not None and (supplied or _words(name) in printed)

    def latest(field: str) -> str | None:
        values = (identity.get(field) for identity in (filing.identity, *reversed(identities)))
        return next(filter(may_see, values), None)

    company, ticker = latest("company"), latest("ticker")
    aliases = [a for a in filing.identity.get("aliases", ()) if may_see(a) and a != company]
    identity = filing.identity | {"company": company, "ticker": ticker, "aliases": aliases}
    own = {"name": f"{filing.sha256[:12]}.{_SUFFIXES[filing.media_type]}", "joined": 0}
    for place, record in enumerate(history):
        if record["event"] == "filing_added" and record.get("collection") == collection:
            # Below zero, so that these come before any collection that joins later.
            own = {"name": record["name"], "joined": place - len(history)}
    return own | {"identity": identity}


def _names(identity: Record) -> list[str | None]:
    return [identity.get("company"), identity.get("ticker"), *identity.get("aliases", ())]


def _printed(connection: sa.Connection, sha256: str) -> str:
    return _words(" ".join(connection.scalars(sa.select(_pages.c.text).filter_by(sha256=sha256))))


def _words(text: str) -> str:
    """Lower-case words, with a space on both sides of each."""
    return re.sub(r"\W+", " ", f" {text.lower()} ")
