import io
import json
import re

import pytest

from lazarus.errors import InputError
from lazarus.service.access import create_key, revoke_key
from lazarus.service.http.server import Server
from tests.support.service import ACME_REVENUE, REVENUE, bearer, client_for, problem

ASK = {"question": ACME_REVENUE}


@pytest.fixture
def holding(firm):
    """Makes a key, and a client of one shared service that sends it."""
    app = client_for(firm).application

    def holder(name, role="reader", collections=None):
        client = app.test_client()
        secret = create_key(firm, name, role, collections)
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {secret}"
        return client

    return holder


def acme(engine):
    return next(f.sha256 for f in engine.corpus().filings if f.collections == ("deals",))


def test_from_the_first_key_on_every_route_with_data_needs_one(firm):
    client = client_for(firm)
    assert client.get("/v1/me").json["keyed"] is False
    create_key(firm, "ann")
    unguarded = set()
    for rule in client.application.url_map.iter_rules():
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            reply = client.open(re.sub("<.*?>", "1", rule.rule), method=method)
            if reply.status_code == 401:
                assert reply.headers["WWW-Authenticate"] == "Bearer"
            else:
                unguarded.add(rule.rule)
            reply.close()
    assert unguarded == {
        "/", "/static/<path:name>", "/docs", "/docs/<path:name>", "/openapi.json",
        "/healthz", "/readyz",
    }  # fmt: skip


def test_revoking_holds_at_once_and_never_reopens_the_service(firm):
    client, key = client_for(firm), bearer(create_key(firm, "ann"))
    assert client.get("/v1/me", headers=key).json["name"] == "ann"
    revoke_key(firm, "ann")
    assert "unknown or revoked" in problem(client.get("/v1/me", headers=key), 401)
    problem(client.get("/v1/me"), 401)


@pytest.mark.parametrize("header", ["Bearer", "Bearer é", "Bearer a=b", "Basic YTpi", "lz_x"])
def test_a_malformed_key_is_a_401(firm, header):
    create_key(firm, "ann")
    problem(client_for(firm).get("/v1/me", headers={"Authorization": header}), 401)


def test_roles(firm, holding):
    reader, reviewer, admin = (holding(role, role) for role in ("reader", "reviewer", "admin"))
    assert "needs the reviewer role" in problem(reader.get("/v1/reviews"), 403)
    problem(reader.get("/v1/corrections"), 403)
    problem(reader.post("/v1/reviews/1", json={"decision": "approve"}), 403)
    assert reviewer.get("/v1/reviews").json["total"] == 0
    problem(reviewer.post("/v1/documents", data={"file": (io.BytesIO(b"x"), "a.txt")}), 403)
    problem(reviewer.delete(f"/v1/documents/{acme(firm)}"), 403)
    assert admin.delete(f"/v1/documents/{acme(firm)}").status_code == 204


def test_another_collection_does_not_exist_even_once_it_is_cached(firm, holding):
    insider, outsider = holding("in", "reader", ["deals"]), holding("out", "admin", ["default"])
    filing, claim = f"/v1/documents/{acme(firm)}", "Revenue was $9,000 million."

    def everything(client):
        named = {"filters": {"sha256": acme(firm)}}
        chat = {"messages": [{"role": "user", "content": ACME_REVENUE}]}
        return [
            client.get("/v1/documents").text,
            client.get(f"{filing}/pages/3").text,
            client.post("/v1/query", json=ASK).text,
            client.post("/v1/query", json=ASK | named).text,
            client.post("/v1/query", json=ASK | {"filters": {"collection": "deals"}}).text,
            client.post("/v1/verify", json=ASK | {"answer": claim}).text,
            client.post("/v1/search", json={"question": "where are anvils made?"}).text,
            client.post("/v1/chat/completions", json=chat).text,
            client.post("/v1/batches", json={"questions": [ACME_REVENUE]}).text,
        ]

    secret = re.compile(r"8,642|8642000000|Tumbleweed|acme\.pdf")
    assert all(map(secret.search, everything(insider)))
    assert not any(map(secret.search, everything(outsider)))
    assert not secret.search(outsider.get("/v1/audit").text)
    assert insider.get(f"{filing}/pages/3/image").mimetype == "image/png"
    for path in ("pages/3/image", "original"):
        problem(outsider.get(f"{filing}/{path}"), 404)
    problem(outsider.delete(filing), 404)
    form = {"file": (io.BytesIO(b"x"), "a.txt"), "collection": "deals"}
    problem(outsider.post("/v1/documents", data=form), 403)


def test_the_same_bytes_in_another_collection_have_only_the_name_given_there(firm, holding):
    admin, content = holding("pub", "admin", ["pub"]), firm.corpus().original(acme(firm))
    filing = f"/v1/documents/{acme(firm)}"
    form = {"file": (io.BytesIO(content.read_bytes()), "annual.pdf"), "collection": "pub"}
    replies = [admin.post("/v1/documents", data=form), admin.get("/v1/documents")]
    with admin.get(f"{filing}/original") as original:
        said = [*(reply.text for reply in replies), original.headers["Content-Disposition"]]
    assert all("annual.pdf" in text and not re.search(r"acme\.pdf|deals", text) for text in said)


def test_records_reviews_and_batches_stay_within_their_collections(holding):
    asker = holding("asker", "reader", ["deals"])
    answer = asker.post("/v1/query", json={"question": "Acme Anvil's revenue in FY2001?"}).json
    batch = asker.post("/v1/batches", json={"questions": [ACME_REVENUE]}).json
    record, review = f"/v1/audit/{answer['id']}", f"/v1/reviews/{answer['id']}"
    paths = (record, f"{record}/report", f"/v1/batches/{batch['id']}")
    insider, outsider = holding("in", "reviewer", ["deals"]), holding("out", "admin", ["default"])
    colleague = holding("colleague", "reader", ["deals"])
    for client, status in ((asker, 200), (insider, 200), (outsider, 404), (colleague, 404)):
        assert [client.get(path).status_code for path in paths] == [status] * 3
    assert [client.get("/v1/reviews").json["total"] for client in (insider, outsider)] == [1, 0]
    problem(outsider.post(review, json={"decision": "approve"}), 404)
    insider.post(review, json={"decision": "correct", "correction": "$5 million"})
    assert json.loads(insider.get("/v1/corrections").text)["answer"] == "$5 million"
    assert outsider.get("/v1/corrections").text == colleague.get("/v1/audit").text == ""


def test_an_answer_is_recorded_under_the_name_of_the_key(firm, holding):
    answer = holding("ann").post("/v1/query", json={"question": REVENUE}).json
    assert {event["caller"] for event in firm.audit.events(answer["id"])} == {"ann"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example:8000"},
        {"Host": "localhost@rebound.example"},
        {"Host": "[::"},
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_without_keys_other_sites_are_refused(client, headers):
    assert "Without keys" in problem(client.get("/v1/documents", headers=headers), 403)


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:1", "[::1]:8000"])
def test_without_keys_its_own_page_is_served(client, host):
    own = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert client.get("/v1/documents", headers=own).status_code == 200


def test_with_a_key_any_host_name_will_do(holding):
    assert holding("ann").get("/v1/me", headers={"Host": "filings.example"}).status_code == 200


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ""])
def test_serving_beyond_loopback_without_keys_is_refused_before_binding(engine, host, monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("It listened."))
    with pytest.raises(InputError, match="lazarus keys create"):
        Server(engine, host, 0)
