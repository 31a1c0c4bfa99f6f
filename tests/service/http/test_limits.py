import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from werkzeug.exceptions import TooManyRequests

from lazarus.service.access import create_key
from lazarus.service.http.limits import RateLimit
from tests.support.service import REVENUE, bearer, client_for, problem, serving


def test_the_rate_refills_with_time_and_says_how_long_that_takes():
    now = [0.0]
    limit = RateLimit(2, lambda: now[0])
    limit.spend("ann")
    limit.spend("ann")
    now[0] = 10
    with pytest.raises(TooManyRequests) as refusal:
        limit.spend("ann")
    now[0] += refusal.value.retry_after
    limit.spend("ann")
    assert 30 <= now[0] <= 31


def test_one_keys_rate_does_not_cost_another(firm):
    ann, bob = (bearer(create_key(firm, name)) for name in ("ann", "bob"))
    client = client_for(firm.variant(requests_per_minute=2))
    *allowed, refused = (client.get("/v1/me", headers=ann) for _ in range(3))
    assert [reply.status_code for reply in allowed] == [200, 200]
    assert problem(refused, 429) == "The limit is 2 requests a minute."
    assert 1 <= int(refused.headers["Retry-After"]) <= 30
    assert client.get("/v1/me", headers=bob).status_code == 200
    assert client.get("/healthz").status_code == 200


def test_too_large_a_body_is_a_413(client):
    assert problem(client.post("/v1/query", data=b" " * (4 * 2**20 + 1)), 413)


def test_overload_is_refused_while_health_and_metrics_still_answer(engine, monkeypatch):
    small = engine.variant(max_open_requests=3, concurrent_questions=3)
    arrived, release, ask = threading.Barrier(4), threading.Event(), small.ask

    def held_up(*arguments, **options):
        arrived.wait(30)
        release.wait(30)
        return ask(*arguments, **options)

    monkeypatch.setattr(small, "ask", held_up)
    with (
        serving(small) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=30) as http,
        ThreadPoolExecutor(3) as pool,
    ):
        waiting = [pool.submit(http.post, "/v1/query", json={"question": REVENUE}) for _ in "abc"]
        arrived.wait(30)
        refused, health, metrics = map(http.get, ("/v1/documents", "/healthz", "/metrics"))
        release.set()
        assert "at capacity" in problem(refused, 503)
        assert (refused.headers["Retry-After"], health.status_code) == ("2", 200)
        assert "lazarus_open_requests 3.0" in metrics.text
        assert [reply.result().status_code for reply in waiting] == [200] * 3
        assert http.get("/v1/documents").status_code == 200


def test_every_way_of_ending_gives_its_place_back(engine):
    client = client_for(engine.variant(max_open_requests=1))
    for accept in ("application/json", "text/event-stream"):
        for body, status in (({"question": REVENUE}, 200), ({"question": " "}, 422), ({}, 422)):
            reply = client.post("/v1/query", json=body, headers={"Accept": accept}, buffered=True)
            assert reply.status_code == status
    assert client.get("/v1/me").status_code == 200


def test_metrics_count_by_route_and_hold_nothing_that_a_caller_typed(engine):
    client = client_for(engine)
    client.post("/v1/query", json={"question": REVENUE})
    client.get("/v1/audit/nonesuch")
    client.get("/nonesuch")
    text = client.get("/metrics").text
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert samples["lazarus_requests_total", "GET /v1/audit/<id>", "404"] == 1
    assert samples["lazarus_request_seconds_count", "POST /v1/query"] == 1
    assert samples["lazarus_answers_total", "verified"] == 1
    assert samples["lazarus_filings",] == 2
    assert "nonesuch" not in text.lower()
