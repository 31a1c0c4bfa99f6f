import csv
import io
import re
import time
from types import SimpleNamespace

import pytest
from openpyxl import Workbook, load_workbook

from lazarus.errors import JudgeError
from lazarus.service.access import create_key, revoke_key
from lazarus.service.batch.plans import make_plan, open_batch
from lazarus.service.batch.results import recall_batch
from lazarus.service.batch.running import run_batch
from lazarus.service.review import ReviewQueue
from lazarus.store.batches import Batches
from lazarus.values.caller import OWNER, Caller
from tests.support.servers import eventually
from tests.support.service import (
    ACME_REVENUE,
    EVENTS,
    MARGIN,
    REVENUE,
    client_for,
    events,
    problem,
    serving,
    site_of,
)

GRID = {
    "companies": ["Nonesuch", "Acme Anvil"],
    "metrics": ["revenue", "net income"],
    "periods": ["2023", "FY2024"],
}
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1", "＝1+1"]


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def plan_of(engine, *questions):
    return make_plan(engine, OWNER, questions)


def wait_until_finished(engine, batch_id):
    eventually(lambda: recall_batch(engine, OWNER, batch_id).finished)
    return recall_batch(engine, OWNER, batch_id)


def test_companies_by_metrics_become_a_grid_of_only_verified_numbers(firm):
    book = load_workbook(
        io.BytesIO(client_for(firm).post("/v1/batches?format=xlsx", json=GRID).data)
    )
    assert list(book["Grid"].values) == [
        ("company", "period", "revenue (usd)", "net income (usd)"),
        ("Nonesuch", "FY2023", 1_560_000_000, 134_000_000),
        ("Nonesuch", "FY2024", 1_755_000_000, 186_000_000),
        ("Acme Anvil", "FY2023", 8_642_000_000, 1_300_000_000),
        ("Acme Anvil", "FY2024", "abstained", "abstained"),
    ]
    heading, first, *_ = book["Answers"].values
    assert "FY2023 10-K, page " in first[heading.index("citations")]


def test_a_batch_streams_its_rows_and_is_recalled_without_asking_again(firm):
    client = client_for(firm)
    names, data = zip(
        *events(client.post("/v1/batches", json=GRID, headers=EVENTS).text), strict=True
    )
    assert names == ("plan", *["row"] * 8, "batch")
    path, recorded = f"/v1/batches/{data[-1]['id']}", firm.audit.length()
    assert client.get(path).json == data[-1]
    assert rows_of(client.get(f"{path}?format=csv").data)[0]["value"] == "1560000000"
    assert firm.audit.length() == recorded
    problem(client.get(f"/v1/batches/{data[1]['answer']['id']}"), 404)


def test_text_that_looks_like_a_formula_stays_text(client):
    path = f"/v1/batches/{client.post('/v1/batches', json={'questions': FORMULAS}).json['id']}"
    rows = rows_of(client.get(f"{path}?format=csv").data)
    assert [row["question"] for row in rows] == [f"'{formula}" for formula in FORMULAS]
    sheet = load_workbook(io.BytesIO(client.get(f"{path}?format=xlsx").data))["Answers"]
    assert [(cell.value, cell.data_type) for cell in sheet["D"][1:]] == [(f, "s") for f in FORMULAS]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "The batch is empty"),
        ({"companies": ["A"]}, "Name at least one metric."),
        ({"questions": [REVENUE, " "]}, "Question 2: The question is empty."),
        (dict.fromkeys(GRID, tuple(map(str, range(1950, 2100)))), "up to 2,000 questions"),
    ],
)
def test_a_bad_batch_is_refused_before_any_of_it_is_asked(firm, body, cause):
    recorded = firm.audit.length()
    assert cause in problem(client_for(firm).post("/v1/batches", json=body), 422)
    assert firm.audit.length() == recorded


def test_a_question_that_fails_costs_only_its_row(firm):
    def ask(_caller, question, _filters):
        if question == "bad":
            raise JudgeError("The judge failed to run.")
        return firm.ask(question)

    batch = run_batch(firm, OWNER, plan_of(firm, "bad", REVENUE), ask)
    assert [row.status for row in batch.rows] == ["error", "verified"]


def test_a_character_that_xml_lacks_does_not_lose_the_workbook(client):
    reply = client.post("/v1/batches?format=xlsx", json={"questions": ["Reve\ufffenue\uffff?"]})
    assert load_workbook(io.BytesIO(reply.data))["Answers"]["D2"].value == "Revenue?"


def test_a_comparison_gives_its_sentence_and_no_bare_number(firm):
    question = "Was Nonesuch's revenue higher than Acme Anvil's in FY2023?"
    reply = client_for(firm).post("/v1/batches?format=csv", json={"questions": [question, REVENUE]})
    compared, plain = rows_of(reply.data)
    assert (compared["value"], plain["value"]) == ("", "1755000000")
    assert compared["answer"].startswith("No")


def test_an_uploaded_sheet_keeps_its_own_columns_and_links_to_its_sources(firm):
    sheet = b"Ticket,Company,Metric,Year,Status,Weight\n007,Nonesuch,revenue,2024,=1+1,2.5\n"
    form = {"file": (io.BytesIO(sheet), "mine.csv")}
    book = load_workbook(
        io.BytesIO(client_for(firm).post("/v1/batches?format=xlsx", data=form).data)
    )
    row = dict(zip(*book["Answers"].values, strict=True))
    own = [row[name] for name in ("Ticket", "Year", "Status (yours)", "Weight")]
    assert (own, row["value"]) == (["007", 2024, "=1+1", 2.5], 1_755_000_000)
    assert book["Answers"]["S2"].data_type == "s"
    source = f"http://localhost/#answer/{row['answer_id']}/source"
    assert book["Grid"]["C2"].hyperlink.target == book["Answers"]["F2"].hyperlink.target == source


def test_a_form_takes_lists_and_refuses_a_misspelt_field(firm):
    def post(**fields):
        form = {"file": (io.BytesIO(b"Nonesuch\n"), "names.csv"), **fields}
        return client_for(firm).post("/v1/batches", data=form)

    rows = post(metrics=["revenue", "net income"], periods="2024").json["rows"]
    assert [row["figure"]["amount"] for row in rows] == [1_755_000_000, 186_000_000]
    assert "metric: Extra inputs" in problem(post(metric="revenue"), 422)


def test_downloads_show_what_reviewers_decided(firm):
    client = client_for(firm)
    body = {"companies": ["Acme Anvil"], "metrics": ["revenue"], "periods": ["2015"]}
    batch = client.post("/v1/batches", json=body).json
    ReviewQueue(firm).decide(batch["rows"][0]["answer"]["id"], "correct", "$5 million", "Page 3")
    path = f"/v1/batches/{batch['id']}"
    [row] = rows_of(client.get(f"{path}?format=csv").data)
    assert [row[name] for name in ("review", "reviewer", "correction", "review_note")] == [
        "corrected", "local", "$5 million", "Page 3"
    ]  # fmt: skip
    grid = load_workbook(io.BytesIO(client.get(f"{path}?format=xlsx").data))["Grid"]
    assert grid["C2"].value == "corrected: $5 million"


def test_a_batch_has_its_address_at_once_and_can_be_stopped(firm):
    client = client_for(firm)
    reply = client.post("/v1/batches?wait=false", json={"questions": [REVENUE]})
    path = f"/v1/batches/{reply.json['id']}"
    assert (reply.status_code, client.get(path).json["rows"][0]["status"]) == (202, "waiting")
    stopped = client.post(f"{path}/stop").json
    assert stopped["finished"] and "stopped" in stopped["rows"][0]["error"]
    assert client.post(f"{path}/stop").json == stopped
    assert Batches(firm.store.database).claim("anyone") is None


def test_a_server_goes_on_with_a_batch_whose_runner_died(firm, monkeypatch):
    def die_at_the_second(caller, question, _filters):
        if question == MARGIN:
            raise SystemExit
        return firm.ask(question)

    ids = []
    with pytest.raises(SystemExit):
        run_batch(
            firm, OWNER, plan_of(firm, REVENUE, MARGIN), die_at_the_second, on_open=ids.append
        )
    assert Batches(firm.store.database).claim("too soon") is None
    later = time.time() + 60
    monkeypatch.setattr("lazarus.store.batches.time", SimpleNamespace(time=lambda: later))
    with serving(firm):
        wait_until_finished(firm, ids[0])
    assert [row.status for row in recall_batch(firm, OWNER, ids[0]).rows] == ["verified"] * 2
    asked = [record["question"] for record in firm.audit.records() if record["event"] == "question"]
    assert asked == [REVENUE, MARGIN]


def test_a_batch_is_resumed_as_its_maker_and_never_for_a_revoked_key(firm):
    ids = []
    for name in ("ann", "bob"):
        create_key(firm, name, collections=["default"])
        maker = Caller(name, "reader", frozenset(["default"]))
        ids.append(open_batch(firm, maker, plan_of(firm, ACME_REVENUE)))
    revoke_key(firm, "bob")
    with serving(firm):
        hidden, revoked = (wait_until_finished(firm, batch_id).rows[0] for batch_id in ids)
    assert (hidden.status, revoked.answer, "revoked" in revoked.error) == ("abstained", None, True)


def test_a_batch_that_an_earlier_release_recorded_still_opens(firm):
    record, answer = firm.audit.begin("batch", OWNER), firm.ask(REVENUE)
    record.event("batch", rows=[{"question": REVENUE, "answer": answer.id, "error": ""}])
    record.commit()
    assert recall_batch(firm, OWNER, record.id).rows[0].figure == answer.value


def test_the_command_fills_a_sheet_of_companies_from_its_options(firm, tmp_path):
    book, out = Workbook(), tmp_path / "out.csv"
    for row in (["Company", "Year"], ["Nonesuch", 2024], ["Acme Anvil", 2023]):
        book.active.append(row)
    book.save(path := tmp_path / "companies.xlsx")
    result = site_of(firm).invoke("batch", path, "--metric", "revenue", "--out", out)
    assert result.stderr.splitlines()[-1] == "2 verified"
    assert [row["value"] for row in rows_of(out.read_bytes())] == ["1755000000", "8642000000"]
    assert "would overwrite" in site_of(firm).invoke("batch", path, "--out", path, status=2).stderr


def test_the_command_keeps_to_a_collection_and_links_to_a_server(firm, tmp_path):
    lists = ("--company", "Nonesuch, Acme Anvil", "--metric", "revenue", "--period", "2023")
    site, out = site_of(firm), tmp_path / "out.xlsx"
    site.invoke("batch", *lists, "--collection", "deals", "--out", out, "--server", "http://own/")
    hidden, seen = (row[2] for row in load_workbook(out)["Grid"][2:3])
    assert (hidden.value, seen.value) == ("abstained", 8_642_000_000)
    assert re.fullmatch(r"http://own/#answer/\w{32}/source", seen.hyperlink.target)
    assert ",1560000000,usd," in site.invoke("batch", *lists).stdout


@pytest.mark.parametrize(
    ("out", "cause"), [("out.pdf", "must end in .csv or .xlsx"), ("no/out.csv", "no folder")]
)
def test_a_bad_destination_is_refused_before_anything_is_asked(firm, tmp_path, out, cause):
    recorded, lists = firm.audit.length(), ("--company", "Nonesuch", "--metric", "revenue")
    assert cause in site_of(firm).invoke("batch", *lists, "--out", tmp_path / out, status=2).stderr
    assert firm.audit.length() == recorded
