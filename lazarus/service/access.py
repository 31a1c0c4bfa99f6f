"""Roles, and the making and revoking of keys."""

import re
from collections.abc import Iterable
from typing import get_args

from lazarus.engine import Engine
from lazarus.errors import AccessError, InputError
from lazarus.store.keys import Keys
from lazarus.values.caller import EVALUATOR, OWNER, REPLAYER, Caller, Role

#: Each role may do all that those before it may.
ROLES: tuple[Role, ...] = get_args(Role)
_NAME = re.compile(r"\w[\w .@+-]{0,99}")


def require(caller: Caller, role: Role) -> Caller:
    """Return the caller, or raise `AccessError` if their role is below this one."""
    if ROLES.index(caller.role) < ROLES.index(role):
        raise AccessError(f"This needs the {role} role, and {caller.name} is a {caller.role}.")
    return caller


def create_key(
    engine: Engine, name: str, role: Role = "reader", collections: Iterable[str] | None = None
) -> str:
    """Make a key, record that in the audit trail, and return the secret."""
    if not _NAME.fullmatch(name):
        raise InputError("A key's name is up to 100 letters, digits, spaces and . @ + - _")
    if name in (OWNER.name, EVALUATOR.name, REPLAYER.name):
        raise InputError(f"The audit trail keeps the name {name} for Lazarus itself.")
    allowed = None if collections is None else sorted(collections)
    record = engine.audit.begin("keys", OWNER)
    record.event("key_created", holder=name, holder_role=role, holder_collections=allowed)
    holder = Caller(name, role, None if allowed is None else frozenset(allowed))
    return Keys(engine.store.database).create(holder, record.write)


def revoke_key(engine: Engine, name: str) -> None:
    record = engine.audit.begin("keys", OWNER)
    record.event("key_revoked", holder=name)
    Keys(engine.store.database).revoke(name, record.write)
