import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count

import numpy as np
import pytest

from lazarus.errors import InputError, StoreError
from lazarus.logs.trail import AuditTrail
from lazarus.logs.verify import verify_store
from lazarus.store.backup import back_up, restore
from lazarus.store.store import Store
from lazarus.values.caller import OWNER
from tests.support.audit import KEY, record_request
from tests.support.stores import DATABASES, add, content, parsed, settings_on


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.zip"


@contextmanager
def restored(backup, database="sqlite"):
    home = backup.with_suffix(".restored")
    with settings_on(database, home, audit_key=KEY) as settings, closing(Store(settings)) as store:
        restore(store, settings, backup)
        yield store, AuditTrail(store.database, settings)


@pytest.mark.parametrize("target", DATABASES)
def test_a_backup_restores_whole_into_either_database(store, store_settings, backup, target):
    sha256 = add(store, "Acme", "desk")
    store.add_vectors(sha256, np.eye(2, dtype=np.float32))
    trail = AuditTrail(store.database, store_settings.changed(audit_key=KEY))
    record_request(trail)
    back_up(store, store_settings, backup)

    with restored(backup, target) as (copy, copied_trail):
        view = copy.view()
        assert view.filings == store.view().filings
        assert (view.tables(sha256), view.vectors(sha256).tolist()) == (
            parsed("Acme").tables,
            [[1, 0], [0, 1]],
        )
        assert view.original(sha256).read_bytes() == content("Acme")
        assert view.full_text(["widgets"], 5) == [(sha256, 2)]
        assert verify_store(copied_trail) == verify_store(trail)
        add(copy, "Bolt")
        assert len(copy.view().filings) == 2


def test_a_backup_of_a_busy_store_is_one_moment_of_it(store, store_settings, tmp_path):
    trail = AuditTrail(store.database, store_settings.changed(audit_key=KEY))
    done = threading.Event()

    def ingest_and_record():
        for number in count():
            recorder = trail.begin("ingest", OWNER)
            recorder.event("ingest")
            add(store, f"Company {number}", witness=recorder.write)
            if done.wait(0.002):
                return

    with ThreadPoolExecutor(1) as background:
        writer = background.submit(ingest_and_record)
        try:
            for number in range(2):
                back_up(store, store_settings, tmp_path / f"{number}.zip")
        finally:
            done.set()
        writer.result()

    with restored(tmp_path / "1.zip") as (copy, copied_trail):
        view = copy.view()
        ingests = sum(record["event"] == "ingest" for record in copied_trail.records())
        assert len(view.filings) == ingests > 0
        assert all(view.original(f.sha256).exists() and view.pages(f.sha256) for f in view.filings)
        assert verify_store(copied_trail).intact


def test_a_filing_removed_during_a_backup_is_not_left_half_there(
    store, store_settings, backup, monkeypatch
):
    leaving, staying = add(store, "Acme"), add(store, "Bolt")
    path = store.originals.path

    def remove_on_first_read(sha256):
        monkeypatch.undo()
        store.remove(leaving)
        return path(sha256)

    monkeypatch.setattr(store.originals, "path", remove_on_first_read)
    assert back_up(store, store_settings, backup).without_original == ()
    with restored(backup) as (copy, _):
        assert [filing.sha256 for filing in copy.view().filings] == [staying]


def test_a_damaged_original_is_named_and_does_not_stop_the_backup(store, store_settings, backup):
    sha256 = add(store, "Acme")
    store.originals.path(sha256).write_bytes(b"rot")
    assert back_up(store, store_settings, backup).without_original == (sha256,)


def test_neither_a_backup_nor_a_store_is_ever_overwritten(store, store_settings, backup):
    add(store, "Acme")
    back_up(store, store_settings, backup)
    with pytest.raises(InputError, match="already exists"):
        back_up(store, store_settings, backup)
    with pytest.raises(InputError, match="not empty"):
        restore(store, store_settings, backup)


def test_a_backup_to_a_missing_folder_says_so(store, store_settings, tmp_path):
    with pytest.raises(StoreError, match="No such file"):
        back_up(store, store_settings, tmp_path / "absent" / "backup.zip")


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole.replace(content("Acme"), content("Acne")),
        lambda whole: whole[:1000] + bytes(50) + whole[1050:],
        lambda whole: b"",
    ],
    ids=["cut short", "an original", "the database", "empty"],
)
def test_a_damaged_backup_is_refused_and_restores_nothing(settings, backup, tmp_path, damage):
    with closing(Store(settings)) as store:
        add(store, "Acme")
        back_up(store, settings, backup)
    backup.write_bytes(damage(backup.read_bytes()))

    fresh = settings.changed(home=tmp_path / "fresh")
    with closing(Store(fresh)) as store:
        with pytest.raises(InputError, match="damaged"):
            restore(store, fresh, backup)
        assert store.view().filings == ()
