"""The index of standard lines. It is only ever a copy of what a filing's tables say."""

from collections.abc import Mapping
from contextlib import suppress

from sqlalchemy import delete, insert, select

from lazarus.errors import StoreError
from lazarus.store import schema
from lazarus.store.view import CorpusView

#: A concept's key, and a digest of how the catalogue defined it when its line was found.
Definition = tuple[str, str]


def stored_lines(corpus: CorpusView, definition: Definition) -> dict[str, bytes]:
    """One concept's line in each visible filing that has been indexed under this definition."""
    if not corpus.shows_every_page:
        return {}
    lines = schema.standard_lines.c
    query = select(lines.sha256, lines.collection, lines.body)
    query = query.where(lines.concept == definition[0], lines.definition == definition[1])
    with corpus.database.read() as connection:
        rows = connection.execute(query).all()
    return {
        sha: body for sha, holder, body in rows if sha in corpus and holder == corpus.holder(sha)
    }


def store_lines(corpus: CorpusView, found: Mapping[str, Mapping[Definition, bytes]]) -> None:
    """Keep these lines of each filing, unless the filing has changed since the view was taken."""
    if not (found and corpus.shows_every_page):
        return
    lines, filings, tables = schema.standard_lines, schema.filings.c, schema.tables.c
    # The answer does not depend on the copy, so a store that is full or read-only still gives it.
    with suppress(StoreError), corpus.database.write() as connection:
        for sha256, bodies in found.items():
            held = {"sha256": sha256, "collection": corpus.holder(sha256)}
            current = select(filings.sha256).filter_by(sha256=sha256)
            current = current.where(filings.version <= corpus.version)
            first = connection.scalar(select(tables.number).filter_by(**held).limit(1))
            if first is None or not connection.scalar(current):
                continue
            replaced = lines.c.concept.in_([concept for concept, _ in bodies])
            connection.execute(delete(lines).filter_by(**held).where(replaced))
            rows = [
                held | {"concept": key, "definition": digest, "first_table": first, "body": body}
                for (key, digest), body in bodies.items()
            ]
            connection.execute(insert(lines), rows)
