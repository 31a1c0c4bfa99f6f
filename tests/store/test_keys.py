import pytest

from lazarus.errors import StoreError
from lazarus.store.keys import Keys
from lazarus.values.caller import Caller


def unrecorded(_connection):
    pass


@pytest.mark.parametrize("collections", [None, frozenset(), frozenset({"a", "b"})])
def test_a_key_gives_back_its_holder_until_it_is_revoked(store, collections):
    keys, holder = Keys(store.database), Caller("ann", "reviewer", collections)
    secret = keys.create(holder, unrecorded)
    assert (keys.holder(secret), keys.holder(secret[:-1])) == (holder, None)
    keys.revoke("ann", unrecorded)
    assert (keys.holder(secret), keys.in_use()) == (None, True)


def test_a_key_that_cannot_be_recorded_is_not_made(store):
    def fail(_connection):
        raise StoreError("The disk is full.")

    with pytest.raises(StoreError):
        Keys(store.database).create(Caller("ann", "admin"), fail)
    assert not Keys(store.database).in_use()
