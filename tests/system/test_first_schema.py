"""A data folder at the first schema: one filing, its vectors, and one answer in a signed trail.

The zip stands for users' folders, so a failure here calls for a migration, never for a new zip.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.system.contents import vectors


@pytest.fixture
def old(empty):
    shutil.unpack_archive(Path(__file__).parent / "first-schema.zip", empty.home)
    with closing(sqlite3.connect(empty.home / "lazarus.db")) as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
    return empty


def test_its_filing_still_answers_and_keeps_its_vectors(old):
    answer = old.json("ask", "What were Quillon's net sales in FY2023?")
    assert (answer["status"], answer["value"]["amount"]) == ("verified", 1_207_000_000)
    assert [*vectors(old)] == [answer["citations"][0]["sha256"]]


def test_its_trail_still_verifies_and_gives_evidence(old):
    [final] = old.trail("final")
    assert "$1,207 million" in old.invoke("audit", "report", final["request_id"]).stdout


def test_what_later_schemas_added_works_on_it(old, tmp_path):
    old.invoke("keys", "create", "desk")
    old.invoke("audit", "ship", tmp_path / "shipped")
    assert "Saved 1 filing" in old.invoke("backup", tmp_path / "backup.zip").stdout


def test_processes_that_open_it_together_migrate_it_once(old):
    with old.started("audit", "verify") as one, old.started("audit", "verify") as other:
        assert (one.wait(), other.wait()) == (0, 0), one.output + other.output


def test_a_folder_from_a_later_release_is_refused_and_left_alone(old):
    with closing(sqlite3.connect(old.home / "lazarus.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "written by a later Lazarus" in old.invoke("audit", "verify", status=1).stderr
