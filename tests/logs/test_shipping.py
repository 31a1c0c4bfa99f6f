import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime

import pytest
from sqlalchemy import delete

from lazarus.errors import InputError, StoreError
from lazarus.logs.shipping import DeliveryError, follow, open_destination, ship
from lazarus.logs.trail import AuditTrail
from lazarus.logs.verify import verify_export
from lazarus.store.cursors import audit_cursors
from lazarus.store.schema import audit_events
from lazarus.store.store import Store
from tests.support.audit import record_request
from tests.support.collectors import Rsyslog, dripping_collector, http_collector
from tests.support.servers import eventually


@pytest.fixture
def send(trail, store_settings):
    settings = store_settings.changed(audit_collector_token="collector-token")
    return lambda address: ship(trail, open_destination(str(address), settings))


def shipped_lines(folder):
    return [
        line for path in sorted(folder.glob("*.jsonl")) for line in path.read_bytes().splitlines()
    ]


def received(collector):
    return [line for request in collector.requests for line in request.lines]


def forget(trail, table, *conditions):
    with trail.database.write() as connection:
        connection.execute(delete(table).where(*conditions))


def test_each_destination_gets_only_what_it_lacks(trail, send, tmp_path):
    record_request(trail)
    assert send(tmp_path / "a") == 3
    record_request(trail)
    assert (send(tmp_path / "a"), send(tmp_path / "a"), send(tmp_path / "b")) == (3, 0, 6)


def test_dated_files_keep_the_chains_order_across_midnight(trail, send, tmp_path):
    times = ["2025-03-30T23:59:59", "2025-03-31T00:00:01", "2025-03-30T23:59:58"]
    event = {"request_id": "r", "event": "check", "caller": "local"}
    trail.commit([event | {"time": f"{time}.000000Z"} for time in times])
    send(tmp_path / "out")

    names = sorted(path.name for path in (tmp_path / "out").glob("*.jsonl"))
    assert names == ["audit-2025-03-30.jsonl", "audit-2025-03-31.jsonl"]
    verdict = verify_export(shipped_lines(tmp_path / "out"))
    assert (verdict.intact, verdict.records) == (True, 3)


def test_a_crash_mid_line_leaves_no_torn_or_repeated_record(trail, send, tmp_path):
    record_request(trail)
    send(tmp_path / "out")
    (file,) = (tmp_path / "out").glob("*.jsonl")
    whole = file.read_bytes()
    file.write_bytes(whole[:-20])
    forget(trail, audit_cursors)

    send(tmp_path / "out")
    assert file.read_bytes() == whole


@pytest.mark.parametrize("requests", [1, 2])
def test_a_folder_that_holds_another_trail_is_refused(trail, send, settings, tmp_path, requests):
    other_settings = settings.changed(home=tmp_path / "other")
    with closing(Store(other_settings)) as store:
        other = AuditTrail(store.database, other_settings)
        for _ in range(requests):
            record_request(other)
        ship(other, open_destination(str(tmp_path / "out"), settings))
    record_request(trail)
    with pytest.raises(DeliveryError, match="another trail"):
        send(tmp_path / "out")


def test_shipping_stops_if_shipped_records_were_cut_off(trail, send, tmp_path):
    record_request(trail)
    send(tmp_path / "out")
    forget(trail, audit_events, audit_events.c.sequence > 1)
    record_request(trail)
    with pytest.raises(StoreError, match="audit verify"):
        send(tmp_path / "out")


@pytest.mark.parametrize("scheme", ["relp", "syslog"])
def test_rsyslog_loses_nothing_across_an_outage_and_a_restart(trail, send, tmp_path, scheme):
    rsyslog = Rsyslog(tmp_path, scheme)
    record_request(trail, question="A prompt longer than a syslog message: " + "€ x " * 5000)
    with rsyslog.running():
        send(rsyslog.url)
        eventually(lambda: len(rsyslog.records()) == 3)

    record_request(trail)
    with pytest.raises(DeliveryError):
        send(rsyslog.url)

    with rsyslog.running():
        send(rsyslog.url)
        eventually(lambda: len(rsyslog.records()) == 6)
    assert rsyslog.records() == list(trail.records())


def test_an_http_collector_gets_ndjson_with_the_token(trail, send):
    record_request(trail)
    with http_collector() as collector:
        send(f"{collector.url}/ingest?stream=audit")

    (request,) = collector.requests
    assert (request.path, request.lines) == ("/ingest?stream=audit", list(trail.records()))
    assert request.headers["Authorization"] == "Bearer collector-token"
    assert request.headers["Content-Type"] == "application/x-ndjson"


def test_splunk_gets_each_record_in_an_envelope_with_its_own_time(trail, send):
    record_request(trail)
    with http_collector() as collector:
        send(f"splunk+{collector.url}")

    (request,), records = collector.requests, list(trail.records())
    assert request.path == "/services/collector/event"
    assert request.headers["Authorization"] == "Splunk collector-token"
    assert [line["event"] for line in request.lines] == records
    recorded = datetime.fromisoformat(records[0]["time"]).timestamp()
    assert request.lines[0]["time"] == pytest.approx(recorded, abs=0.001)


@pytest.mark.parametrize(
    "refusal",
    [(503, b""), (403, b""), (307, b""), (200, b"<h1>Sign in</h1>"), (200, b'{"code":9}')],
)
def test_a_batch_that_is_not_acknowledged_is_sent_again(trail, send, refusal):
    record_request(trail)
    replies = iter([refusal, (200, b'{"code":0}')])
    with http_collector(lambda _: next(replies)) as collector:
        with pytest.raises(DeliveryError):
            send(f"splunk+{collector.url}")
        assert send(f"splunk+{collector.url}") == 3
    assert [request.path for request in collector.requests] == ["/services/collector/event"] * 2


def test_a_stalled_collector_does_not_hold_up_recording(trail, send):
    record_request(trail)
    release = threading.Event()
    with (
        http_collector(lambda _: (200 if release.wait(180) else 500, b"")) as collector,
        ThreadPoolExecutor(1) as background,
    ):
        shipping = background.submit(send, collector.url)
        eventually(lambda: collector.requests)
        record_request(trail)
        assert not shipping.done()
        release.set()
        assert shipping.result() + send(collector.url) == 6


@pytest.mark.parametrize(
    ("scheme", "opening", "drop"),
    [
        ("http", b"HTTP/1.1 200 OK\r\nServer: ", b"x"),
        ("http", b"HTTP/1.0 200 OK\r\n\r\n", b"x"),
        ("relp", b"1 rsp ", b"1"),
        ("syslog", b"", b""),
    ],
)
def test_a_collector_that_drips_is_given_up_on(trail, send, monkeypatch, scheme, opening, drop):
    monkeypatch.setattr("lazarus.logs.shipping.destination.TIMEOUT_SECONDS", 0.1)
    record_request(trail)
    with (
        dripping_collector(opening, drop) as port,
        pytest.raises(DeliveryError, match="did not acknowledge them in"),
    ):
        send(f"{scheme}://127.0.0.1:{port}")


def test_following_waits_out_an_outage(trail, store_settings):
    record_request(trail)
    statuses, stop = [503, 200], threading.Event()

    def reply(_):
        if len(statuses) == 1:
            stop.set()
        return statuses.pop(0), b""

    with http_collector(reply) as collector:
        follow(trail, open_destination(collector.url, store_settings), stop)
    assert received(collector) == list(trail.records()) * 2


def test_large_records_are_split_over_requests_that_collectors_accept(trail, send):
    for _ in range(5):
        record_request(trail, question="x" * 300_000)
    with http_collector() as collector:
        send(collector.url)
    assert received(collector) == list(trail.records())
    assert max(int(r.headers["Content-Length"]) for r in collector.requests) < 1_000_000


@pytest.mark.parametrize(
    "address", ["udp://localhost", "http://me:secret@localhost", "http://", "relp://localhost:x"]
)
def test_a_bad_destination_is_refused_without_echoing_a_password(settings, address):
    with pytest.raises(InputError) as refusal:
        open_destination(address, settings)
    assert "secret" not in str(refusal.value)
