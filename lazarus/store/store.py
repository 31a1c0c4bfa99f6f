"""Writing the corpus, and handing out views of it."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Table, delete, insert, select, update

from lazarus.errors import NotFoundError, StoreError
from lazarus.settings import Settings
from lazarus.store import schema
from lazarus.store.cache import GroupedCache
from lazarus.store.database import Database
from lazarus.store.encoding import encode_matrix, encode_table
from lazarus.store.holdings import changed_since
from lazarus.store.originals import Originals
from lazarus.store.view import CorpusView, Sources
from lazarus.values import facts
from lazarus.values.caller import OWNER, Caller
from lazarus.values.filing import Identity, ParsedFiling

if TYPE_CHECKING:
    from lazarus.values.matrix import Matrix

#: Runs inside a change's own transaction, so that the change and its audit record stand or
#: fall together.
Witness = Callable[[Connection], None]


class Store:
    def __init__(self, settings: Settings) -> None:
        try:
            settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise StoreError(f"Cannot use {settings.home} for data: {error.strerror}") from error
        self.database = Database(settings)
        self.originals = Originals(settings.files_dir or settings.home / "files")
        self._profile = settings.index_profile
        self._cache = GroupedCache(settings.cached_filings)
        self._current: CorpusView | None = None
        self._listing = threading.Lock()

    def view(self, caller: Caller = OWNER, collection: str | None = None) -> CorpusView:
        """The corpus as it is now, cut down to the caller's collections, or to one of them."""
        whole, allowed = self._whole(), caller.collections
        if collection is not None:
            filled = whole.memo("filled", lambda: {c for f in whole.filings for c in f.collections})
            allowed = frozenset({collection} & (filled if allowed is None else filled & allowed))
        if allowed is None:
            return whole
        return whole.memo(("collections", allowed), lambda: CorpusView.of(whole._sources, allowed))

    def add(
        self,
        name: str,
        content: bytes,
        parsed: ParsedFiling,
        collection: str,
        witness: Witness | None = None,
    ) -> str:
        """Store a filing whole, and return its hash. One already there gains only what it lacks."""
        sha256 = hashlib.sha256(content).hexdigest()
        tables = _table_rows(parsed.tables, collection)
        with self._change(sha256, witness) as connection:
            self.originals.keep(sha256, content)
            if not _has(connection, schema.filings, sha256):
                _insert(connection, schema.filings, sha256, [_filing_row(parsed)])
                _insert(connection, schema.pages, sha256, [asdict(p) for p in parsed.pages])
            if not _has(connection, schema.memberships, sha256, collection=collection):
                _join(connection, sha256, collection, name, parsed.identity)
                _insert(connection, schema.tables, sha256, tables)
            key = self._profile.passage_key
            if not _has(connection, schema.passages, sha256, profile=key):
                rows = [asdict(passage) | {"profile": key} for passage in parsed.passages]
                _insert(connection, schema.passages, sha256, rows)
        return sha256

    def set_identity(
        self,
        sha256: str,
        collection: str,
        identity: Identity,
        witness: Witness | None = None,
        tables: Sequence[facts.Table] | None = None,
    ) -> None:
        """Change what one collection takes a filing to be.

        A new fiscal year or period end dates the figures anew, so it comes with its tables.
        """
        held = {"sha256": sha256, "collection": collection}
        with self._change(sha256, witness) as connection:
            change = update(schema.memberships).filter_by(**held)
            if not connection.execute(change.values(identity=_identity_json(identity))).rowcount:
                raise NotFoundError(f"There is no filing {sha256}.")
            if tables is not None:
                connection.execute(delete(schema.tables).filter_by(**held))
                _insert(connection, schema.tables, sha256, _table_rows(tables, collection))

    def add_vectors(self, sha256: str, matrix: "Matrix") -> None:
        """Keep one filing's vectors. Doing it twice, or after its removal, changes nothing."""
        key = {"profile": self._profile.passage_key, "embedder": self._profile.embedder}
        row = key | {"dimensions": matrix.shape[1], "matrix": encode_matrix(matrix)}
        with self._change(sha256) as connection:
            known = _has(connection, schema.filings, sha256)
            if known and not _has(connection, schema.vectors, sha256, **key):
                _insert(connection, schema.vectors, sha256, [row])

    def remove(self, sha256: str, caller: Caller = OWNER, witness: Witness | None = None) -> None:
        """Take a filing out of the caller's collections, and delete it if no other holds it."""
        collections = self.view(caller).filing(sha256).collections
        members = schema.memberships.c
        with self._change(sha256, witness) as connection:
            leaving = (members.sha256 == sha256) & members.collection.in_(collections)
            connection.execute(delete(schema.memberships).where(leaving))
            if not _has(connection, schema.memberships, sha256):
                connection.execute(delete(schema.filings).filter_by(sha256=sha256))
        # Only after the commit, and under the lock, lest it be a file just ingested again.
        with self.database.write() as connection:
            if not _has(connection, schema.filings, sha256):
                self.originals.discard(sha256)

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def _change(self, sha256: str, witness: Witness | None = None) -> Iterator[Connection]:
        counter = schema.corpus_version
        with self.database.write() as connection:
            yield connection
            connection.execute(update(counter).values(version=counter.c.version + 1))
            stamp = update(schema.filings).filter_by(sha256=sha256)
            connection.execute(stamp.values(version=select(counter.c.version).scalar_subquery()))
            if witness:
                witness(connection)

    def _whole(self) -> CorpusView:
        with self.database.read() as connection:
            version = connection.execute(select(schema.corpus_version.c.version)).scalar_one()
            with self._listing:  # one thread catches up, and the others share its work
                if self._current is None or self._current.version != version:
                    self._current = self._list(connection, self._current)
                return self._current

    def _list(self, connection: Connection, earlier: CorpusView | None) -> CorpusView:
        """Only filings that have changed are read again, since an ingest changes one at a time."""
        version = connection.execute(select(schema.corpus_version.c.version)).scalar_one()
        columns = schema.filings.c
        stamps = connection.execute(select(columns.sha256, columns.version).order_by("sha256"))
        versions = dict(stamps.all())
        known = {**earlier._sources.holdings} if earlier else {}
        known |= changed_since(connection, earlier.version if earlier else -1)
        holdings = {sha256: known[sha256] for sha256 in versions if sha256 in known}
        shared = Sources(
            self.database, self.originals, self._profile, self._cache, version, versions, holdings
        )
        return CorpusView.of(shared)


def _identity_json(identity: Identity) -> dict[str, Any]:
    return identity.model_dump(mode="json", include=set(Identity.model_fields))


def _filing_row(parsed: ParsedFiling) -> dict[str, Any]:
    return {
        "media_type": parsed.media_type,
        "pages": len(parsed.pages),
        "unreadable_pages": [page.number for page in parsed.pages if page.source == "unreadable"],
        "version": 0,
    }


def _table_rows(tables: Sequence[facts.Table], collection: str) -> list[dict[str, Any]]:
    return [
        {"collection": collection, "number": n, "statement": t.statement, "body": encode_table(t)}
        for n, t in enumerate(tables)
    ]


def _has(connection: Connection, table: Table, sha256: str, **more: str) -> bool:
    query = select(table.c.sha256).filter_by(sha256=sha256, **more).limit(1)
    return connection.execute(query).first() is not None


def _insert(
    connection: Connection, table: Table, sha256: str, rows: Sequence[dict[str, Any]]
) -> None:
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


def _join(
    connection: Connection, sha256: str, collection: str, name: str, identity: Identity
) -> None:
    joined = connection.scalar(select(schema.corpus_version.c.version))
    row = {"collection": collection, "name": name, "identity": _identity_json(identity)}
    _insert(connection, schema.memberships, sha256, [row | {"joined": joined}])
