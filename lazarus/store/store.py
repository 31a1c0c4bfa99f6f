"""Writing the corpus, and handing out views of it."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sqlalchemy import Connection, delete, select, update

from lazarus.errors import InputError, NotFoundError, StoreError
from lazarus.settings import Settings
from lazarus.store import rows, schema
from lazarus.store.cache import GroupedCache
from lazarus.store.database import Database
from lazarus.store.encoding import encode_matrix
from lazarus.store.holdings import changed_since
from lazarus.store.originals import Originals
from lazarus.store.view import CorpusView, Sources
from lazarus.values.caller import OWNER, Caller
from lazarus.values.filing import Filing, Identity, ParsedFiling, Supplied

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
        vectors: "Matrix | None" = None,
    ) -> str:
        """Store a filing whole, and return its hash. One already there gains only what it lacks.

        The witness is called only if the collection did not hold it. `vectors` are as in `replace`.
        """
        sha256 = hashlib.sha256(content).hexdigest()
        held = {"sha256": sha256, "collection": collection}
        tables = rows.table_rows(parsed.tables, collection)
        with self._change(sha256) as connection:
            self.originals.keep(sha256, content)
            if not rows.has(connection, schema.filings, sha256):
                rows.add(connection, schema.filings, sha256, [rows.filing_row(parsed)])
            is_new = not rows.has(connection, schema.memberships, **held)
            if is_new and not rows.is_read_anew(connection, sha256):
                rows.write_text(connection, sha256, parsed, self._profile)
            if rows.add_passages(connection, sha256, parsed.passages, self._profile):
                self._keep_vectors(connection, sha256, vectors)
            if is_new:
                joined = connection.scalar(select(schema.corpus_version.c.version))
                row = held | {"name": name, "joined": joined} | rows.holding_row(parsed)
                rows.add(connection, schema.memberships, sha256, [row])
                rows.add(connection, schema.tables, sha256, tables)
                if witness:
                    witness(connection)
        return sha256

    def replace(
        self,
        earlier: Filing,
        supplied: Supplied | None,
        parsed: ParsedFiling,
        vectors: "Matrix | None" = None,
        witness: Witness | None = None,
    ) -> bool:
        """Put a new reading in place of one collection's `earlier` one, whole or not at all.

        `vectors` are for the new passages. If the holding has gone, or no longer has what was
        `supplied` with it, another process came first: nothing changes, and this returns False.
        """
        sha256, [collection] = earlier.sha256, earlier.collections
        held = {"sha256": sha256, "collection": collection}
        tables = rows.table_rows(parsed.tables, collection)
        with self._change(sha256) as connection:
            now = connection.execute(select(schema.memberships).filter_by(**held)).first()
            if now is None or rows.supplied_in(now) != supplied:
                return False
            # The text is shared, so one collection's correction must not change another's.
            if not rows.is_read_anew(connection, sha256, besides=collection):
                rows.write_text(connection, sha256, parsed, self._profile)
            if rows.add_passages(connection, sha256, parsed.passages, self._profile):
                self._keep_vectors(connection, sha256, vectors)
            change = update(schema.memberships).filter_by(**held)
            connection.execute(change.values(rows.holding_row(parsed)))
            connection.execute(delete(schema.tables).filter_by(**held))
            rows.add(connection, schema.tables, sha256, tables)
            if witness:
                witness(connection)
        return True

    def supplied(self, sha256: str, collection: str) -> Supplied | None:
        """What was said of a holding. None if an old reader mixed that into its identity."""
        query = select(schema.memberships).filter_by(sha256=sha256, collection=collection)
        with self.database.read() as connection:
            row = connection.execute(query).first()
        return rows.supplied_in(row) if row else None

    def set_identity(
        self,
        sha256: str,
        collection: str,
        identity: Identity,
        witness: Witness | None = None,
        supplied: Supplied | None = None,
    ) -> None:
        """Change a holding's names. Its company and period shape its tables, so need `replace`."""
        values = {"identity": rows.identity_json(identity)}
        if supplied:
            values["supplied"] = supplied.model_dump(mode="json")
        change = update(schema.memberships).filter_by(sha256=sha256, collection=collection)
        with self._change(sha256, witness) as connection:
            if not connection.execute(change.values(values)).rowcount:
                raise NotFoundError(f"There is no filing {sha256}.")

    def move(self, sha256: str, source: str, target: str, witness: Witness | None = None) -> None:
        """Hand a holding to another collection, with its name, identity and figures."""
        held = {"sha256": sha256, "collection": source}
        with self._change(sha256, witness) as connection:
            row = connection.execute(select(schema.memberships).filter_by(**held)).first()
            if row is None:
                raise NotFoundError(f"There is no filing {sha256}.")
            if rows.has(connection, schema.memberships, sha256, collection=target):
                raise InputError(f"The collection {target!r} holds this filing already.")
            rows.add(
                connection, schema.memberships, sha256, [row._asdict() | {"collection": target}]
            )
            connection.execute(delete(schema.standard_lines).filter_by(**held))
            connection.execute(update(schema.tables).filter_by(**held).values(collection=target))
            connection.execute(delete(schema.memberships).filter_by(**held))

    def add_vectors(self, sha256: str, matrix: "Matrix") -> None:
        """Keep one filing's vectors. Doing it twice, or after its removal, changes nothing."""
        with self._change(sha256) as connection:
            self._keep_vectors(connection, sha256, matrix)

    def remove(self, sha256: str, caller: Caller = OWNER, witness: Witness | None = None) -> None:
        """Take a filing out of the caller's collections, and delete it if no other holds it."""
        collections = self.view(caller).filing(sha256).collections
        members = schema.memberships.c
        with self._change(sha256, witness) as connection:
            leaving = (members.sha256 == sha256) & members.collection.in_(collections)
            connection.execute(delete(schema.memberships).where(leaving))
            if not rows.has(connection, schema.memberships, sha256):
                connection.execute(delete(schema.filings).filter_by(sha256=sha256))
        # Only after the commit, and under the lock, lest it be a file just ingested again.
        with self.database.write() as connection:
            if not rows.has(connection, schema.filings, sha256):
                self.originals.discard(sha256)

    def close(self) -> None:
        self.database.close()

    def _keep_vectors(self, connection: Connection, sha256: str, matrix: "Matrix | None") -> None:
        key = {"profile": self._profile.passage_key, "embedder": self._profile.embedder}
        if matrix is None or rows.has(connection, schema.vectors, sha256, **key):
            return
        # The filing may have been removed, or read again, while it was being embedded.
        if len(matrix) == len(rows.stored_passages(connection, sha256, self._profile)):
            row = key | {"dimensions": matrix.shape[1], "matrix": encode_matrix(matrix)}
            rows.add(connection, schema.vectors, sha256, [row])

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
