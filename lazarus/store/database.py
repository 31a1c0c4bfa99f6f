"""Connections and transactions, alike on SQLite and PostgreSQL."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from lazarus.errors import InputError, StoreError
from lazarus.settings import Settings

_MIGRATIONS = Path(__file__).parent / "migrations"
#: Any number will do, as long as every process of Lazarus uses the same one.
_WRITE_LOCK = 0x4C415A
_AFTER_COMMIT = "lazarus_after_commit"


class Database:
    """Opens the database, and brings it to the current schema."""

    def __init__(self, settings: Settings) -> None:
        url = _url(settings)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            self.engine = create_engine(url, connect_args={"timeout": 120}, max_overflow=-1)
            event.listen(self.engine, "connect", _configure_sqlite)
        else:
            self.engine = _postgresql(url)
        self._migrate()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise StoreError(f"The store cannot be used: {error.orig}") from error

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that holds the store's one write lock, so it may read and then write."""
        lock = (
            "BEGIN IMMEDIATE" if self.is_sqlite else f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
        )
        with self.read() as connection:
            connection.exec_driver_sql(lock)
            committed: list[Callable[[], None]] = []
            yield connection.execution_options(**{_AFTER_COMMIT: committed})
            connection.commit()
        for action in committed:
            action()

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        known = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
        found = self._revision()
        if found == known[-1]:
            return
        if found and found not in known:
            raise StoreError(f"The store (schema {found}) was written by a later Lazarus.")
        from alembic import command, config  # slow to import, and seldom needed

        with self.write() as connection:
            plan = config.Config(attributes={"connection": connection})
            plan.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            command.upgrade(plan, "head")

    def _revision(self) -> str | None:
        with self.read() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return None
            return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def after_commit(connection: Connection, action: Callable[[], None]) -> None:
    """Run the action once this transaction of `Database.write` commits, and never if it fails."""
    connection.get_execution_options()[_AFTER_COMMIT].append(action)


def _url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.home / "lazarus.db"))
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (ArgumentError, ValueError):
        raise InputError("Bad setting. database_url: not a database URL") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite":
        raise InputError("Bad setting. database_url: it must begin with postgresql://")
    return url


def _postgresql(url: URL) -> Engine:
    try:
        url = url.update_query_dict({"connect_timeout": "10", **url.query})
        return create_engine(url, pool_pre_ping=True, max_overflow=40)
    except ImportError as error:
        raise InputError('PostgreSQL needs an extra: pip install ".[postgres]"') from error


def _configure_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # `write` begins its own transactions
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
