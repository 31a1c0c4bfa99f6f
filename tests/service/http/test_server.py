import http.client
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from lazarus.errors import InputError, StoreError
from lazarus.service.http.server import Server
from tests.support.audit import KEY
from tests.support.endpoint import scripted
from tests.support.service import EVENTS, REVENUE, client_for, problem, serving, site_of


def address(server):
    return server.url.removeprefix("http://")


def test_sigterm_finishes_the_answer_in_hand_and_exits_cleanly(firm):
    asked, release = threading.Event(), threading.Event()

    def slow_model(_request):
        asked.set()
        release.wait(30)
        return {"answer": "Revenue was $1,755 million in FY2024."}

    with (
        scripted(slow_model) as model,
        site_of(firm).changed(reasoner="llm", **model.settings).serving() as client,
        closing(http.client.HTTPConnection(client.base_url.netloc.decode(), timeout=30)) as idle,
        ThreadPoolExecutor(1) as pool,
    ):
        idle.request("GET", "/readyz")
        idle.getresponse().read()
        answer = pool.submit(client.ask, REVENUE)
        assert asked.wait(60)
        client.process.terminate()
        assert idle.sock.recv(1) == b""
        release.set()
        assert firm.audit.events(answer.result()["id"])[-1]["event"] == "final"
        assert client.process.wait(30) == 0


@pytest.mark.parametrize(("settings", "times"), [({}, 1), ({"audit_key": KEY}, 0)])
def test_an_unsigned_trail_is_pointed_out_once(firm, settings, times):
    with site_of(firm).changed(**settings).serving() as client:
        assert client.get("/readyz").status_code == 200
        assert client.process.output.count("export LAZARUS_AUDIT_KEY=") == times


def test_work_that_outlasts_the_grace_period_does_not_hold_the_server(engine, monkeypatch):
    monkeypatch.setattr("lazarus.service.http.server._GRACE_SECONDS", 0)
    server = Server(engine, port=0)
    server.stop()
    with server.replica.capacity.place():
        assert server.run() is False


def test_a_client_that_leaves_a_stream_does_not_stop_the_work(firm):
    with serving(firm) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        body = {"questions": [REVENUE] * 5}
        with http.stream("POST", "/v1/batches", json=body, headers=EVENTS) as reply:
            assert next(reply.iter_lines()) == "event: plan"
    assert [record["event"] for record in firm.audit.records()].count("final") == 5


def test_a_vast_body_is_refused_from_its_header_alone(engine):
    with serving(engine) as server, closing(http.client.HTTPConnection(address(server))) as link:
        link.request("POST", "/v1/documents", headers={"Content-Length": str(10**10)})
        reply = link.getresponse()
        assert reply.headers["Content-Type"] == "application/problem+json"
        assert reply.status == json.load(reply)["status"] == 413


def test_a_port_in_use_is_named(engine):
    with serving(engine) as server, pytest.raises(InputError, match="Cannot listen"):
        Server(engine, port=int(server.url.rpartition(":")[2]))


def test_a_replica_that_cannot_read_the_store_is_alive_but_not_ready(firm, monkeypatch):
    def fail():
        raise StoreError("The store cannot be used: connection refused")

    client = client_for(firm)
    assert client.get("/readyz").status_code == 200
    monkeypatch.setattr(firm.store.database, "read", fail)
    assert "connection" not in problem(client.get("/readyz"), 503)
    assert client.get("/healthz").status_code == 200
