"""A live store's backup as one zip file, and its restoration into an empty store.

The file holds an SQLite database whichever kind it came from, so it also moves a store between
SQLite and PostgreSQL. The vector index is left out, because it is rebuilt from the database.
"""

import hashlib
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from sqlalchemy import Connection, MetaData, Table, delete, func, insert, select

from lazarus.errors import InputError, StoreError
from lazarus.settings import Settings
from lazarus.store import schema
from lazarus.store.database import Database
from lazarus.store.originals import Originals
from lazarus.store.store import Store, Witness

_DATABASE, _CHECKPOINTS = "lazarus.db", "checkpoints.jsonl"
_SNAPSHOT_TRIES = 3
_ROWS_AT_ONCE = 200


@dataclass(frozen=True)
class Contents:
    filings: int
    audit_records: int
    #: Filings whose original file was lost or damaged before the backup. Their text is intact.
    without_original: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.filings:,} filings and {self.audit_records:,} audit records"

    def warnings(self) -> list[str]:
        return [
            f"The original file of {sha256} is missing or damaged; its text and tables are kept."
            for sha256 in self.without_original
        ]


def back_up(store: Store, settings: Settings, target: Path) -> Contents:
    """Write one moment of the store to `target`, whole or not at all. Writers never wait."""
    if target.exists():
        raise InputError(f"{target} already exists. Name a new file.")
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".backup") as scratch:
            part = Path(scratch, "backup.zip")
            part.touch(mode=0o600)
            with ZipFile(part, "w", strict_timestamps=False) as archive:
                contents = _write(archive, store, settings, Path(scratch))
            _sync(part)
            part.rename(target)
    except OSError as error:
        raise StoreError(f"Cannot write {target}: {error.strerror}") from error
    return contents


def restore(
    store: Store, settings: Settings, source: Path, witness: Witness | None = None
) -> Contents:
    """Fill an empty store from a backup of this or any earlier schema, in one transaction."""
    with store.database.read() as connection:
        _require_empty(connection)
    try:
        with ZipFile(source) as archive, TemporaryDirectory(dir=settings.home) as scratch:
            archive.extract(_DATABASE, scratch)
            checkpoints = archive.read(_CHECKPOINTS)
            with _sqlite_in(Path(scratch), settings) as saved, saved.read() as rows:
                lacking = [s for s in _filings(rows) if not _unpack(archive, s, store.originals)]
                with store.database.write() as connection:
                    _require_empty(connection)
                    _copy_rows(rows, connection)
                    if witness:
                        witness(connection)
                contents = _contents(rows, lacking)
        if checkpoints:
            with settings.checkpoint_file.open("ab") as kept:
                kept.write(checkpoints)
    except (BadZipFile, KeyError, EOFError, NotImplementedError, zlib.error) as error:
        raise InputError(f"{source} is damaged, or is not a backup: {error}") from error
    except OSError as error:
        raise StoreError(f"Cannot restore {source}: {error.strerror}") from error
    return contents


def _write(archive: ZipFile, store: Store, settings: Settings, scratch: Path) -> Contents:
    # Before the snapshot, so that no checkpoint speaks of a record that the backup lacks.
    kept = settings.checkpoint_file
    archive.writestr(_CHECKPOINTS, kept.read_bytes() if kept.exists() else b"", ZIP_DEFLATED)
    packed: set[str] = set()
    for _ in range(_SNAPSHOT_TRIES):
        folder = scratch / "snapshot"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        with _sqlite_in(folder, settings) as copy, copy.write() as rows:
            with _snapshot(store.database) as live:
                _copy_rows(live, rows)
            wanted = _filings(rows)
            packed |= {s for s in wanted - packed if _pack(archive, s, store.originals)}
            contents = _contents(rows, sorted(wanted - packed))
        # A filing removed since the snapshot took its file along, so a later moment is needed.
        if all(sha256 in store.view() for sha256 in contents.without_original):
            break
    archive.write(folder / _DATABASE, _DATABASE, ZIP_DEFLATED, compresslevel=1)
    return contents


@contextmanager
def _sqlite_in(folder: Path, settings: Settings) -> Iterator[Database]:
    with closing(Database(settings.changed(home=folder, database_url=None))) as database:
        yield database


@contextmanager
def _snapshot(database: Database) -> Iterator[Connection]:
    with database.read() as connection:
        connection.exec_driver_sql(
            "BEGIN" if database.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        )
        yield connection


def _tables(connection: Connection) -> dict[str, Table]:
    """Read from the database itself, parents first, so that a new table is never forgotten."""
    found = MetaData()
    found.reflect(
        connection, only=lambda name, _: not name.startswith(("page_words", "alembic_version"))
    )
    return {table.name: table for table in found.sorted_tables}


def _copy_rows(source: Connection, target: Connection) -> None:
    sources = _tables(source)
    for name, table in _tables(target).items():
        columns = [column for column in sources[name].c if column.computed is None]
        target.execute(delete(table))  # a migration may have seeded it
        query = select(*columns).execution_options(yield_per=_ROWS_AT_ONCE)
        for rows in source.execute(query).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
        serial = table.autoincrement_column
        if serial is not None and target.dialect.name == "postgresql":
            counter = func.pg_get_serial_sequence(name, serial.name)
            target.execute(select(func.setval(counter, func.max(serial))))


def _require_empty(connection: Connection) -> None:
    for name, table in _tables(connection).items():
        if (
            name != schema.corpus_version.name
            and connection.execute(select(table).limit(1)).first()
        ):
            raise InputError(
                "The store is not empty, and restoring would overwrite it. "
                "Point LAZARUS_HOME, and any LAZARUS_DATABASE_URL, at a new one."
            )


def _filings(connection: Connection) -> set[str]:
    return set(connection.scalars(select(schema.filings.c.sha256)))


def _contents(connection: Connection, lacking: list[str]) -> Contents:
    records = connection.execute(select(func.count()).select_from(schema.audit_events))
    return Contents(len(_filings(connection)), records.scalar_one(), tuple(lacking))


def _pack(archive: ZipFile, sha256: str, originals: Originals) -> bool:
    try:
        content = originals.path(sha256).read_bytes()
    except FileNotFoundError:
        return False
    if sound := hashlib.sha256(content).hexdigest() == sha256:
        archive.writestr(f"files/{sha256}", content)
    return sound


def _unpack(archive: ZipFile, sha256: str, originals: Originals) -> bool:
    try:
        content = archive.read(f"files/{sha256}")
    except KeyError:
        return False
    if hashlib.sha256(content).hexdigest() != sha256:
        raise BadZipFile(f"filing {sha256} does not match its hash")
    originals.keep(sha256, content)
    return True


def _sync(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
