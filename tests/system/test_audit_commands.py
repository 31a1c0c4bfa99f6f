import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import lxml.html
import pytest

from tests.support.endpoint import scripted


@pytest.fixture
def firm(firms):
    return firms[0]


@pytest.fixture
def answer(site, firm):
    """A wrong draft, repaired on the retry."""
    draft = f"{firm.name}'s net sales were ${firm.sales:,} billion in FY2023."
    answer = site.json("ask", firm.question, "--draft", draft)
    firm.check(answer)
    return answer


def alter(site, statement):
    with closing(sqlite3.connect(site.home / "lazarus.db")) as database, database:
        database.execute(statement)


def exported(site, *options):
    return [*map(json.loads, site.invoke("audit", "export", *options).stdout.splitlines())]


def test_show_tells_why_there_was_a_retry_and_what_was_chosen(site, firm, answer):
    story = site.invoke("audit", "show", answer["id"]).stdout
    told = [firm.question, "passed: false", "decision: retry", "decision: accept", firm.sha256]
    places = [story.rindex(text) if text == firm.sha256 else story.index(text) for text in told]
    assert places == sorted(places)


def test_the_trail_holds_the_answer_exactly_as_it_was_given(site, firm, answer):
    question, *_, final = site.json("audit", "show", answer["id"])
    assert (question["question"], question["caller"]) == (firm.question, "local")
    assert (final["answer"], final["filings"]) == (answer, [firm.sha256])


@pytest.mark.parametrize("command", ["show", "replay", "report"])
def test_an_unknown_id_is_named(site, command):
    assert "no audit record 'f00d'" in site.invoke("audit", command, "f00d", status=1).stderr


def test_an_export_is_selected_by_status_caller_and_day(site, answer):
    refusal = site.json("ask", "What were Quillon's net sales in FY2011?")
    assert {r["request_id"] for r in exported(site, "--status", "Abstained")} == {refusal["id"]}
    assert {r["request_id"] for r in exported(site, "--status", "verified")} == {answer["id"]}
    assert exported(site, "--caller", "nobody") == []
    everything, today = exported(site), datetime.now(UTC).date()
    assert exported(site, "--since", everything[0]["time"][:10], "--until", today) == everything
    assert exported(site, "--since", today + timedelta(days=2)) == []


def test_a_date_that_reads_two_ways_is_refused(site):
    refusal = site.invoke("audit", "export", "--since", "01/02/2025", status=2)
    assert "not like 2025-03-31" in refusal.stderr


def test_an_export_verifies_away_from_the_store_even_as_windows_saves_it(site, empty, answer):
    text = site.invoke("audit", "export").stdout
    saved = text.replace("\n", "\r\n").encode("utf-8-sig")
    assert empty.invoke("audit", "verify", "-", stdin=saved).stdout == (
        site.invoke("audit", "verify", "-", stdin=text).stdout
    )
    assert not empty.home.exists()


def test_an_empty_export_is_not_called_intact(site):
    assert "no audit record" in site.invoke("audit", "verify", "-", stdin="", status=1).stderr


def test_an_altered_answer_fails_the_check_and_its_evidence_page_says_so(site, answer):
    final = site.json("audit", "show", answer["id"])[-1]["sequence"]
    alter(
        site,
        f"UPDATE audit_events SET body = replace(body, '1,207', '1,702') WHERE sequence = {final}",
    )
    assert f"Record {final} does not match" in site.invoke("audit", "verify", status=1).stdout
    assert "Do not rely on this page" in site.invoke("audit", "report", answer["id"]).stdout
    assert "does not match its hash" in site.invoke("audit", "show", answer["id"], status=1).stderr
    assert (
        "does not match its hash" in site.invoke("audit", "replay", answer["id"], status=1).stderr
    )


def test_a_record_that_is_no_longer_json_is_named(site):
    alter(site, "UPDATE audit_events SET body = '{' WHERE sequence = 3")
    assert "Record 3 cannot be read" in site.invoke("audit", "export", status=1).stderr


def test_a_checkpoint_kept_elsewhere_shows_that_an_answer_was_cut_off(site, answer, tmp_path):
    kept = tmp_path / "kept.jsonl"
    kept.write_text(site.invoke("audit", "checkpoint").stdout)
    first = site.json("audit", "show", answer["id"])[0]["sequence"]
    alter(site, f"DELETE FROM audit_events WHERE sequence >= {first}")
    (site.home / "checkpoints.jsonl").unlink()
    [damage] = site.json("audit", "verify", "--checkpoint", kept, status=1)["damage"]
    assert (damage["kind"], damage["sequence"]) == ("cut_off", first)


def test_a_replay_uses_the_recorded_settings_not_the_present_ones(site, answer):
    replay = site.changed(retries=0).json("audit", "replay", answer["id"])
    assert (replay["same"], replay["changed_inputs"]) == (True, [])
    assert site.trail("replay")[-1]["of"] == answer["id"]


def test_a_verification_is_replayed_and_reported_too(site, firm):
    verified = site.json("verify", firm.question, f"${firm.sales:,} million")
    assert "the same result" in site.invoke("audit", "replay", verified["id"]).stdout
    assert "supported" in site.invoke("audit", "report", verified["id"]).stdout


def test_a_replay_names_the_filing_whose_removal_changed_the_answer(site, firm):
    answer = site.json("ask", firm.question)
    site.invoke("documents", "remove", firm.sha256)
    replay = site.json("audit", "replay", answer["id"], status=1)
    assert {"field": "status", "recorded": "verified", "replayed": "abstained"} in replay[
        "differences"
    ]
    assert f"filings.{firm.sha256}" in [change["field"] for change in replay["changed_inputs"]]
    assert "has since been removed" in site.invoke("audit", "report", answer["id"]).stdout


def test_a_replay_calls_no_model_that_is_not_set_now(site, firm):
    with scripted("I cannot tell.") as model:
        asked = site.changed(reasoner="llm", **model.settings).json("ask", firm.question)
        model.requests.clear()
        replay = site.json("audit", "replay", asked["id"], status=1)
    assert model.requests == []
    assert "settings.llm_model" in [change["field"] for change in replay["changed_inputs"]]


def test_the_evidence_page_stands_alone_and_keeps_markup_as_text(site, firm, tmp_path):
    markup = "<script>alert(1)</script>"
    asked = site.json("ask", firm.question, "--draft", f"{markup} ${firm.sales:,} billion")
    site.invoke("audit", "report", asked["id"], "--output", tmp_path / "evidence.html")
    page = lxml.html.parse(tmp_path / "evidence.html").getroot()
    assert page.xpath("//script") == []
    assert all(link.startswith(("#", "data:image/png")) for _, _, link, _ in page.iterlinks())
    assert page.xpath("//figure//rect"), "the cited figure is not marked"
    for text in (markup, firm.sha256, asked["answer"]):
        assert text in page.text_content()


def test_shipped_files_are_a_full_export(site, answer, tmp_path):
    site.invoke("audit", "ship", tmp_path / "shipped")
    assert "Shipped 0 records" in site.invoke("audit", "ship", tmp_path / "shipped").stdout
    files = sorted(tmp_path.glob("shipped/*.jsonl"))
    assert "".join(file.read_text() for file in files) == site.invoke("audit", "export").stdout
