import pytest

from lazarus.errors import StoreError
from tests.support.service import EVENTS, MARGIN, REVENUE, UNANSWERABLE, client_for, events, problem

WRONG = "Nonesuch's revenue was $1,560 million in FY2024."


def test_a_query_has_the_documented_shape(client):
    answer = client.post("/v1/query", json={"question": MARGIN}).json
    assert answer["status"] == "verified"
    assert answer["value"] == {"amount": pytest.approx(100 * 737 / 1755), "unit": "percent"}
    assert answer["citations"][0].keys() >= {"sha256", "document", "page", "quote"}
    assert answer["attempts"][0].keys() >= {
        "k", "prompt", "threshold", "reasoner", "answer", "score", "findings", "accepted",
    }  # fmt: skip
    operands = answer["calculation"]["operands"]
    assert operands[0].keys() >= {"label", "period", "amount", "unit", "sha256", "page"}
    assert 1_755_000_000 in [operand["amount"] for operand in operands]


def test_an_abstention_is_an_answer_and_not_an_error(client):
    reply = client.post("/v1/query", json={"question": UNANSWERABLE})
    assert (reply.status_code, reply.json["status"], reply.json["value"]) == (
        200,
        "abstained",
        None,
    )


def test_attempts_stream_before_the_answer(client):
    reply = client.post("/v1/query", json={"question": REVENUE, "draft": WRONG}, headers=EVENTS)
    names, (first, second, answer) = zip(*events(reply.text), strict=True)
    assert names == ("attempt", "attempt", "answer")
    assert [first, second] == answer["attempts"]
    assert (first["accepted"], answer["value"]["amount"]) == (False, 1_755_000_000)


def test_a_stream_that_fails_at_once_keeps_its_status(client):
    reply = client.post("/v1/query", json={"question": " "}, headers=EVENTS)
    assert problem(reply, 422) == "The question is empty."


def test_an_answer_that_cannot_be_recorded_is_not_given(firm, monkeypatch):
    def fail(_events):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(firm.audit, "commit", fail)
    client = client_for(firm)
    plain = client.post("/v1/query", json={"question": REVENUE})
    assert problem(plain, 503) == "The disk is full."
    assert plain.headers["Retry-After"]
    streamed = client.post("/v1/query", json={"question": REVENUE}, headers=EVENTS)
    assert "1,755" not in streamed.text
    assert "The disk is full." in streamed.text


def test_verify_names_the_right_figure(client):
    verdict = client.post("/v1/verify", json={"question": REVENUE, "answer": WRONG}).json
    assert verdict["verdict"] == "contradicted"
    assert verdict["claims"][0]["expected"] == {"amount": 1_755_000_000, "unit": "usd"}


def test_search_obeys_k_and_filters(client):
    body = {"question": "Nonesuch employees", "k": 2, "filters": {"fiscal_year": 2023}}
    results = client.post("/v1/search", json=body).json["results"]
    assert 1 <= len(results) <= 2
    assert {hit["document"] for hit in results} == {"Nonesuch Kites, Inc. FY2023 10-K"}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "question: Field required."),
        ({"question": 7}, "question: Input should be a valid string."),
        ({"question": "x", "filter": {}}, "filter: Extra inputs"),
        ({"question": "x", "filters": {"year": 2024}}, "filters.year: Extra inputs"),
        ({"question": "x" * 4001}, "4,001 characters; the limit is 4,000"),
        ({"question": "a\0b"}, "question: "),
        ([], "body: "),
    ],
)
def test_a_bad_request_names_its_cause(client, body, cause):
    assert cause in problem(client.post("/v1/query", json=body), 422)


@pytest.mark.parametrize("data", [b"", b"{", b"\xff", b'{"question": "\\ud800"}', b"[" * 9999])
def test_a_body_that_is_not_json_is_a_400(client, data):
    assert "not JSON" in problem(client.post("/v1/query", data=data), 400)


def test_json_as_powershell_and_bare_curl_send_it(client):
    data = '\ufeff{"question": "employees"}'.encode()
    reply = client.post("/v1/search", data=data, content_type="application/x-www-form-urlencoded")
    assert reply.json["results"]


def test_unknown_routes_and_methods_are_problems_too(client):
    problem(client.get("/v1/nothing"), 404)
    problem(reply := client.get("/v1/query"), 405)
    assert "POST" in reply.headers["Allow"]


def test_a_bug_is_logged_and_not_shown(firm, monkeypatch, caplog):
    monkeypatch.setattr(firm, "search", lambda *_: {}["a private detail"])
    reply = client_for(firm).post("/v1/search", json={"question": "x"})
    assert "private" not in problem(reply, 500)
    assert "a private detail" in caplog.text


def test_the_audit_routes_show_what_was_said(client):
    answer = client.post("/v1/query", json={"question": REVENUE}).json
    recorded = client.get(f"/v1/audit/{answer['id']}").json["events"]
    assert (recorded[0]["question"], recorded[-1]["answer"]) == (REVENUE, answer)
    report = client.get(f"/v1/audit/{answer['id']}/report")
    assert "1,755" in report.text
    assert "sandbox" in report.headers["Content-Security-Policy"]
    day, before = recorded[0]["time"][:10], recorded[0]["sequence"] - 1
    export = client.get(f"/v1/audit?since={day}&status=verified&after={before}")
    assert len(export.text.splitlines()) == len(recorded)
    assert client.get("/v1/audit?until=2001-01-01").text == ""
