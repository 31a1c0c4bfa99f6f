import json
import logging
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from pydantic import SecretStr

from lazarus.errors import NotFoundError, StoreError
from lazarus.logs.chain import canonical
from lazarus.logs.console import get_logger, json_formatter
from lazarus.logs.narration import narrate
from lazarus.logs.trail import AuditTrail, Selection
from lazarus.logs.verify import verify_store
from lazarus.store.store import Store
from lazarus.values.answer import Value
from lazarus.values.caller import OWNER, Caller
from tests.support.audit import KEY, record_request
from tests.support.stores import add

ANN = Caller("ann", "reader", frozenset({"a"}))
BOB = Caller("bob", "reader", frozenset({"a", "b"}))


def ids(records):
    return list(dict.fromkeys(record["request_id"] for record in records))


def test_an_event_carries_its_request_caller_and_utc_time(trail):
    before = datetime.now(UTC)
    recorder = trail.begin("ask", ANN)
    recorder.event("final", value=Value(amount=Decimal(5), unit="usd"), exact=Decimal("0.10"))
    recorder.commit()

    (event,) = trail.events(recorder.id)
    assert (event["request_id"], event["caller"], event["event"]) == (recorder.id, "ann", "final")
    assert (event["value"], event["exact"]) == ({"amount": 5, "unit": "usd"}, "0.10")
    assert before <= datetime.fromisoformat(event["time"]) <= datetime.now(UTC)


def test_nothing_is_stored_until_the_commit(trail):
    trail.begin("ask", OWNER).event("question")
    assert trail.length() == 0


def test_an_event_cannot_forge_the_trails_own_fields(trail):
    with pytest.raises(TypeError, match="caller"):
        trail.begin("ask", ANN).event("question", caller="bob")


def test_text_that_a_database_would_reject_is_kept_exactly(trail):
    awkward = "nul \0, half a pair \udc80, € and a line\nbreak"
    request = record_request(trail, question=awkward)
    assert trail.events(request)[0]["question"] == awkward
    assert verify_store(trail).intact


def test_a_score_that_is_not_a_number_is_still_strict_json(trail):
    recorder = trail.begin("ask", OWNER)
    recorder.event("check", score=float("nan"))
    recorder.commit()
    assert trail.events(recorder.id)[0]["score"] == "NaN"


def test_no_secret_is_recorded_even_if_someone_types_it(store, store_settings):
    secrets = {"audit_key": KEY, "llm_api_key": "sk-0123456789"}
    trail = AuditTrail(store.database, store_settings.changed(**secrets))
    recorder = trail.begin("ask", OWNER)
    recorder.event(
        "reply",
        nested=[{"text": f"Bad key sk-0123456789, or {KEY}"}],
        url="https://me:hunter2@llm.example/v1",
        typed=SecretStr("hidden-by-type"),
    )
    recorder.commit()

    stored = "".join(row.body for row in trail.rows())
    assert "Bad key [secret], or [secret]" in stored
    assert not any(s in stored for s in (*secrets.values(), "hunter2", "hidden-by-type"))


def test_a_change_that_fails_leaves_no_record(store, trail):
    recorder = trail.begin("ingest", OWNER)
    recorder.event("ingest")

    def record_then_fail(connection):
        recorder.write(connection)
        raise StoreError("the disk is full")

    with pytest.raises(StoreError):
        add(store, "Acme", witness=record_then_fail)
    assert (trail.length(), store.view().filings) == (0, ())


def test_a_trail_that_cannot_be_written_says_so(store, trail):
    with store.database.write() as connection:
        connection.exec_driver_sql("DROP TABLE audit_events")
    with pytest.raises(StoreError):
        record_request(trail)


def record_from_threads(settings):
    with closing(Store(settings)) as store, ThreadPoolExecutor(4) as threads:
        trail = AuditTrail(store.database, settings)
        return list(threads.map(lambda _: record_request(trail), range(20)))


def test_threads_of_several_processes_share_one_chain(store, store_settings):
    settings = store_settings.changed(audit_key=KEY)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        elsewhere = processes.map(record_from_threads, [settings] * 2)
        requests = record_from_threads(settings) + [r for batch in elsewhere for r in batch]

    trail = AuditTrail(store.database, settings)
    verdict = verify_store(trail)
    assert (verdict.damage, verdict.records, verdict.signed_through) == ((), 240, 240)
    assert sorted(ids(trail.records(Selection(status="verified")))) == sorted(requests)


@pytest.mark.parametrize(
    ("caller", "sees"),
    [
        (ANN, ["ann"]),
        (Caller("ann", "reader", frozenset({"b"})), []),
        (Caller("rita", "reviewer", frozenset({"a"})), ["ann"]),
        (Caller("rita", "reviewer", frozenset({"a", "b"})), ["ann", "bob"]),
        (Caller("adam", "admin", frozenset({"b"})), []),
        (Caller("rita", "reviewer"), ["ann", "bob", "local"]),
    ],
)
def test_reads_obey_the_callers_role_and_collections(trail, caller, sees):
    requests = {maker.name: record_request(trail, maker) for maker in (ANN, BOB, OWNER)}

    assert ids(trail.records(caller=caller)) == [requests[name] for name in sees]
    for name in requests.keys() - sees:
        with pytest.raises(NotFoundError):
            trail.events(requests[name], caller)


def test_a_review_joins_the_request_that_it_decides(trail):
    request = record_request(trail, ANN)
    review = trail.begin("review", Caller("rita", "reviewer"), request)
    review.event("review", decision="approved")
    review.commit()
    assert [e["caller"] for e in trail.events(request, ANN)] == ["ann", "ann", "ann", "rita"]


@pytest.mark.parametrize("request_id", ["", "unknown", "nul\0", "\udc80"])
def test_an_unknown_id_is_not_found(store, store_settings, request_id):
    trail = AuditTrail(store.database, store_settings.changed(audit_key=KEY))
    record_request(trail)
    with pytest.raises(NotFoundError):
        trail.events(request_id)


def test_records_are_selected_by_time_caller_and_status(trail):
    first = record_request(trail, ANN, "abstained")
    between = datetime.now(UTC)
    second = record_request(trail, BOB)

    assert ids(trail.records(Selection(until=between))) == [first]
    assert ids(trail.records(Selection(since=between))) == [second]
    assert ids(trail.records(Selection(since=between + timedelta(days=1)))) == []
    assert ids(trail.records(Selection(caller="bob"))) == [second]
    assert list(trail.records(Selection(status="abstained"))) == trail.events(first)


def test_a_long_trail_is_read_whole_and_in_order(trail):
    recorder = trail.begin("ask", OWNER)
    for _ in range(1000):
        recorder.event("check")
    recorder.commit()
    assert [record["sequence"] for record in trail.records()] == list(range(1, 1001))


def test_a_question_cannot_drive_the_terminal_that_shows_it(trail):
    request = record_request(trail, question="\x1b[2Jclean\n#9 final")
    assert r"    question: \x1b[2Jclean\n#9 final" in list(narrate(trail.events(request)))


def test_the_operational_log_is_json_without_secrets_or_locals(settings, caplog):
    formatter = json_formatter(settings.changed(audit_key=KEY))
    with caplog.at_level(logging.INFO):
        try:
            local = "confidential".upper()
            raise ValueError(f"{KEY} is {len(local)} long")
        except ValueError:
            caplog.handler.setFormatter(formatter)
            get_logger("lazarus.test").exception("failed", name="upload")

    line = json.loads(caplog.text)
    assert (line["event"], line["level"], line["name"]) == ("failed", "error", "upload")
    assert line["exception"][0]["exc_value"] == "[secret] is 12 long"
    assert "CONFIDENTIAL" not in canonical(line)
