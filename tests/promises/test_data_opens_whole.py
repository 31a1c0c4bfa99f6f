"""What users stored with a release opens whole, from its data folder and from its backup."""

import json
import shutil
from contextlib import closing

import pytest

from lazarus.engine import Engine
from lazarus.settings import Settings
from tests.promises.stored import JARGON, read_stored, site_at
from tests.support.service import REVENUE, acme_filing, bearer, client_for


@pytest.fixture(scope="module")
def stored(release):
    return json.loads((release / "stored.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module", params=["data folder", "backup"])
def opened(request, release, tmp_path_factory):
    site = site_at(tmp_path_factory.mktemp("release") / "home")
    if request.param == "backup":
        site.invoke("restore", release / "backup.zip")
    else:
        shutil.unpack_archive(release / "home.zip", site.home)
        site.invoke("documents")
    return site


@pytest.fixture
def site(opened, tmp_path):
    return opened.copied(tmp_path / "home")


@pytest.fixture
def client(site):
    with closing(Engine(Settings.load(home=site.home, **site.settings))) as engine:
        yield client_for(engine)


def as_released(now, released):
    """`now` without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(released, dict):
        return {name: as_released(now[name], released[name]) for name in released if name in now}
    if isinstance(now, list) and isinstance(released, list):
        return [*map(as_released, now, released), *now[len(released) :]]
    return now


def assert_whole(site, stored):
    for name, now in read_stored(site, stored["ids"].values()).items():
        assert as_released(now, stored[name]) == stored[name], name


def test_filings_answers_reviews_keys_and_skills_are_as_the_release_showed_them(site, stored):
    assert_whole(site, stored)


def test_the_trail_still_meets_its_signed_checkpoint_after_new_records(site, stored, tmp_path):
    kept = tmp_path / "kept.jsonl"
    kept.write_text(stored["checkpoint"])
    site.invoke("ask", REVENUE)

    verdict = site.json("audit", "verify", "--checkpoint", kept)

    assert verdict["intact"]
    assert verdict["signed_through"] > json.loads(stored["checkpoint"])["sequence"]


def test_old_requests_are_narrated_and_have_their_evidence_page(site, stored):
    for name in ("verified", "checked"):
        assert REVENUE in site.invoke("audit", "show", stored["ids"][name]).stdout
    assert "Net sales" in site.invoke("audit", "report", stored["ids"]["verified"]).stdout


def test_the_stored_facts_give_the_same_verified_answer(site, stored):
    final = stored["requests"][stored["ids"]["verified"]][-1]["answer"]

    answer = site.json("ask", REVENUE)

    assert (answer["status"], answer["value"]) == ("verified", final["value"])


def test_the_stored_skill_is_still_applied(site):
    assert site.json("ask", JARGON)["value"] == site.json("ask", REVENUE)["value"]

    site.invoke("skills", "rollback")

    assert site.json("ask", JARGON)["status"] != "verified"


def test_a_pending_review_can_be_decided(site, stored):
    assert site.invoke("review", "reject", stored["ids"]["pending"]).stdout == "rejected\n"
    assert site.json("review", "list")["total"] == 0


def test_keys_open_what_they_opened(client, stored):
    def documents(key):
        return client.get("/v1/documents", headers=bearer(stored["secrets"][key]))

    assert [filing["fiscal_year"] for filing in documents("admin").json["documents"]] == [
        2024,
        2023,
    ]
    assert [filing["fiscal_year"] for filing in documents("archivist").json["documents"]] == [2023]
    assert documents("revoked").status_code == 401


def test_old_filings_are_known_as_duplicates_and_new_ones_are_added(site, tmp_path):
    with site.corpus() as corpus:
        old = shutil.copy(corpus.original(corpus.filings[0].sha256), tmp_path / "old.pdf")

    site.invoke("ingest", "--no-vectors", old, acme_filing(tmp_path / "new.pdf"))

    assert site.json("documents", "list")["total"] == 3


def test_it_is_still_whole_after_another_backup_and_restore(site, stored, tmp_path):
    site.invoke("backup", tmp_path / "again.zip")
    restored = site_at(tmp_path / "restored")
    restored.invoke("restore", tmp_path / "again.zip")

    assert_whole(restored, stored)
