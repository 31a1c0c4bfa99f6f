"""API keys, of which only the hashes are kept."""

import hashlib
import secrets
from datetime import UTC, datetime

from sqlalchemy import JSON, Column, String, Table, Text, insert, select, update

from lazarus.errors import InputError, NotFoundError
from lazarus.store.database import Database
from lazarus.store.schema import metadata
from lazarus.store.store import Witness
from lazarus.values.base import Frozen
from lazarus.values.caller import Caller, Role

api_keys = Table(
    "api_keys",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("collections", JSON),
    Column("created", Text, nullable=False),
    Column("revoked", Text),
)
_LIVE = api_keys.c.revoked.is_(None)


class Key(Frozen):
    name: str
    role: Role
    #: None means every collection.
    collections: tuple[str, ...] | None
    created: datetime
    revoked: datetime | None

    @property
    def caller(self) -> Caller:
        allowed = None if self.collections is None else frozenset(self.collections)
        return Caller(self.name, self.role, allowed)


class Keys:
    """Nothing is cached, so a revocation holds on every replica from the next request."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, holder: Caller, witness: Witness) -> str:
        """Make a key and return its secret, which cannot be had again."""
        secret = f"lz_{secrets.token_urlsafe(32)}"
        row = {
            "digest": _digest(secret),
            "name": holder.name,
            "role": holder.role,
            "collections": None if holder.collections is None else sorted(holder.collections),
            "created": _now(),
        }
        with self._database.write() as connection:
            if connection.scalar(select(api_keys).filter_by(name=holder.name).where(_LIVE)):
                raise InputError(f"There is already a key named {holder.name}. Revoke it first.")
            connection.execute(insert(api_keys), row)
            witness(connection)
        return secret

    def revoke(self, name: str, witness: Witness) -> None:
        change = update(api_keys).filter_by(name=name).where(_LIVE).values(revoked=_now())
        with self._database.write() as connection:
            if not connection.execute(change).rowcount:
                raise NotFoundError(f"There is no live key named {name}.")
            witness(connection)

    def holder(self, secret: str) -> Caller | None:
        """Whose key this is, or None if it is unknown or revoked."""
        query = select(api_keys).filter_by(digest=_digest(secret)).where(_LIVE)
        with self._database.read() as connection:
            row = connection.execute(query).first()
        return Key.model_validate(row._asdict()).caller if row else None

    def in_use(self) -> bool:
        """Revoked keys count, so that revoking the last one never opens a server to all."""
        with self._database.read() as connection:
            return connection.scalar(select(api_keys.c.digest).limit(1)) is not None

    def all(self) -> list[Key]:
        with self._database.read() as connection:
            rows = connection.execute(select(api_keys).order_by("created", "name")).all()
        return [Key.model_validate(row._asdict()) for row in rows]


def _digest(secret: str) -> str:
    # A secret holds 256 random bits, so neither a salt nor a slow hash would add anything.
    return hashlib.sha256(secret.encode()).hexdigest()


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
