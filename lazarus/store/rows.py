"""A filing as rows, written within a transaction that the store has begun."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, Row, Table, delete, insert, select, update

from lazarus.store import schema
from lazarus.store.encoding import encode_table
from lazarus.values import facts
from lazarus.values.filing import (
    READER_VERSION,
    Identity,
    IndexProfile,
    ParsedFiling,
    Passage,
    Supplied,
)


def write_text(
    connection: Connection, sha256: str, parsed: ParsedFiling, profile: IndexProfile
) -> None:
    """Store the pages in place of any that are there, and delete the passages that they outdate."""
    before = connection.scalar(select(schema.filings.c.pages).filter_by(sha256=sha256))
    connection.execute(update(schema.filings).filter_by(sha256=sha256).values(filing_row(parsed)))
    connection.execute(delete(schema.pages).filter_by(sha256=sha256))
    add(connection, schema.pages, sha256, [asdict(page) for page in parsed.pages])
    if before != len(parsed.pages):
        outdated = {}  # every profile's passages would cite the wrong pages
    elif stored_passages(connection, sha256, profile) != parsed.passages:
        outdated = {"profile": profile.passage_key}
    else:
        return
    for table in (schema.vectors, schema.passages):
        connection.execute(delete(table).filter_by(sha256=sha256, **outdated))


def add_passages(
    connection: Connection, sha256: str, passages: Sequence[Passage], profile: IndexProfile
) -> bool:
    """False, and no change, if the filing has passages under this profile."""
    key = {"profile": profile.passage_key}
    if has(connection, schema.passages, sha256, **key):
        return False
    add(connection, schema.passages, sha256, [asdict(passage) | key for passage in passages])
    return True


def stored_passages(
    connection: Connection, sha256: str, profile: IndexProfile
) -> tuple[Passage, ...]:
    query = select(*schema.passages.c["number", "page", "kind", "heading", "text"])
    query = query.filter_by(sha256=sha256, profile=profile.passage_key).order_by("number")
    return tuple(Passage(*row) for row in connection.execute(query))


def is_read_anew(connection: Connection, sha256: str, besides: str = "") -> bool:
    """Whether the present reader wrote the shared text, for a collection other than `besides`."""
    members = schema.memberships.c
    current = (members.reader >= READER_VERSION) & (members.collection != besides)
    query = select(members.sha256).where(members.sha256 == sha256, current).limit(1)
    return connection.execute(query).first() is not None


def holding_row(parsed: ParsedFiling) -> dict[str, Any]:
    return {
        "identity": identity_json(parsed.identity),
        "reader": READER_VERSION,
        "warnings": list(parsed.warnings),
        "supplied": parsed.supplied.model_dump(mode="json"),
    }


def supplied_in(holding: Row[Any]) -> Supplied | None:
    return None if holding.supplied is None else Supplied.model_validate(holding.supplied)


def identity_json(identity: Identity) -> dict[str, Any]:
    return identity.model_dump(mode="json", include=set(Identity.model_fields))


def filing_row(parsed: ParsedFiling) -> dict[str, Any]:
    return {
        "media_type": parsed.media_type,
        "pages": len(parsed.pages),
        "unreadable_pages": [page.number for page in parsed.pages if page.source == "unreadable"],
        "version": 0,
    }


def table_rows(tables: Sequence[facts.Table], collection: str) -> list[dict[str, Any]]:
    return [
        {"collection": collection, "number": n, "statement": t.statement, "body": encode_table(t)}
        for n, t in enumerate(tables)
    ]


def has(connection: Connection, table: Table, sha256: str, **more: str) -> bool:
    query = select(table.c.sha256).filter_by(sha256=sha256, **more).limit(1)
    return connection.execute(query).first() is not None


def add(connection: Connection, table: Table, sha256: str, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        connection.execute(insert(table), [_storable(row) | {"sha256": sha256} for row in rows])


def _storable(row: dict[str, Any]) -> dict[str, Any]:
    """PostgreSQL holds no NUL, and neither database half of a surrogate pair."""
    return {
        name: value.replace("\0", " ").encode(errors="replace").decode()
        if isinstance(value, str)
        else value
        for name, value in row.items()
    }
