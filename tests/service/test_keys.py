import pytest

from lazarus.store.keys import Keys
from lazarus.values.caller import Caller
from tests.support.service import site_of


def test_a_key_is_printed_once_and_stored_nowhere(firm):
    options = ("--role", "reviewer", "--collection", "deals", "--collection", "default")
    secret = site_of(firm).invoke("keys", "create", "ann", *options).stdout.strip()
    holder = Caller("ann", "reviewer", frozenset({"deals", "default"}))
    assert Keys(firm.store.database).holder(secret) == holder
    assert (
        site_of(firm)
        .invoke("keys", "list")
        .stdout.startswith("ann\treviewer\tdeals, default\tmade ")
    )
    files = [path for path in firm.settings.home.rglob("*") if path.is_file()]
    assert not any(secret.encode() in path.read_bytes() for path in files)


def test_a_name_is_free_again_once_revoked_and_each_step_is_recorded(firm):
    old = site_of(firm).invoke("keys", "create", "ann").stdout.strip()
    assert (
        "already a key named ann" in site_of(firm).invoke("keys", "create", "ann", status=1).stderr
    )
    site_of(firm).invoke("keys", "revoke", "ann")
    assert "no live key named ann" in site_of(firm).invoke("keys", "revoke", "ann", status=1).stderr
    new = site_of(firm).invoke("keys", "create", "ann").stdout.strip()
    keys = Keys(firm.store.database)
    assert (keys.holder(old), keys.holder(new)) == (None, Caller("ann", "reader"))
    steps = [r["event"] for r in firm.audit.records() if r.get("request_kind") == "keys"]
    assert steps == ["key_created", "key_revoked", "key_created"]


@pytest.mark.parametrize("name", ["local", "evaluation", "replay", "", "a\nb", "x" * 101])
def test_a_name_that_would_confuse_the_trail_is_refused(firm, name):
    site_of(firm).invoke("keys", "create", name, status=1)
    assert not Keys(firm.store.database).in_use()


def test_a_collection_that_holds_nothing_is_pointed_out(firm):
    result = site_of(firm).invoke("keys", "create", "ann", "--collection", "deals,default")
    assert "No filing is in the collection 'deals,default' yet." in result.stderr
