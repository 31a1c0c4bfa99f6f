"""HTTP, Python, the command line and MCP offer the same things, in the same shapes."""

import asyncio
import csv
import io
import shutil
from contextlib import closing

import pytest

from lazarus import Lazarus, LazarusError
from lazarus.engine import Engine
from tests.support.service import REVENUE, VAGUE, client_for, site_of

MEMO = "Nonesuch's revenue was\n$1,755 million in FY2024. Its net income was $1 million in FY2024."
LISTS = {"companies": ["Nonesuch"], "metrics": ["revenue"], "periods": ["2023-2024"]}


def amounts(batch):
    return [row["figure"]["amount"] for row in batch["rows"]]


class Http:
    def __init__(self, engine):
        self.client = client_for(engine)

    def ask(self, question, **more):
        return self.client.post("/v1/query", json={"question": question, **more}).json

    def verify(self, text):
        return self.client.post("/v1/verify", json={"answer": text}).json

    def check(self, path):
        form = {"file": (io.BytesIO(path.read_bytes()), path.name)}
        return self.client.post("/v1/memos", data=form).json

    def batch(self):
        return amounts(self.client.post("/v1/batches", json=LISTS).json)

    def statements(self, company, year):
        asked = {"company": company, "from": year, "to": year}
        return self.client.get("/v1/statements", query_string=asked).json

    def diff(self, before, after):
        return self.client.get("/v1/diff", query_string={"before": before, "after": after}).json


class Python:
    def __init__(self, engine):
        self.home = engine.settings.home

    def call(self, method, *arguments, **options):
        with Lazarus(self.home, dense=False, rerank=False) as app:
            return getattr(app, method)(*arguments, **options).model_dump(mode="json")

    def ask(self, question, **more):
        return self.call("ask", question, **more)

    def verify(self, text):
        return self.call("verify", answer=text)

    def check(self, path):
        return self.call("check", path)

    def batch(self):
        return amounts(self.call("batch", **LISTS))

    def statements(self, company, year):
        return self.call("statements", company, year, year)

    def diff(self, before, after):
        return self.call("diff", before, after)


class Command:
    def __init__(self, engine):
        self.site = site_of(engine)

    def ask(self, question, follows=None, filters=()):
        options = dict(filters, **({"follows": follows} if follows else {}))
        return self.site.json("ask", question, *(f"--{n}={v}" for n, v in options.items()))

    def verify(self, text):
        return self.site.json("verify", text)

    def check(self, path):
        return self.site.json("check", path, status=4)

    def batch(self):
        lists = ("--company=Nonesuch", "--metric=revenue", "--period=2023-2024")
        rows = csv.DictReader(io.StringIO(self.site.invoke("batch", *lists).stdout))
        return [int(row["value"]) for row in rows]

    def statements(self, company, year):
        return self.site.json("statements", "--company", company, "--from", year, "--to", year)

    def diff(self, before, after):
        return self.site.json("diff", before, after)


class Mcp:
    def __init__(self, engine):
        self.mcp = pytest.importorskip("mcp", reason="the mcp extra is not installed")
        from lazarus.service.mcp import create_server

        self.server = create_server(engine)

    def call(self, tool, **arguments):
        async def converse():
            async with self.mcp.Client(self.server) as client:
                return (await client.call_tool(tool, arguments)).structured_content

        return asyncio.run(converse())

    def ask(self, question, **more):
        return self.call("ask", question=question, **more)

    def verify(self, text):
        return self.call("verify", answer=text)

    def check(self, path):
        return self.call("check", memo=path.read_text())

    def batch(self):
        return amounts(self.call("batch", **LISTS))

    def statements(self, company, year):
        return self.call("statements", company=company, first=year, last=year)

    def diff(self, before, after):
        return self.call("diff", before=before, after=after)


@pytest.fixture(scope="module")
def both(two_companies, tmp_path_factory):
    home = shutil.copytree(two_companies.settings.home, tmp_path_factory.mktemp("ways") / "home")
    with closing(Engine(two_companies.settings.changed(home=home))) as engine:
        yield engine


@pytest.fixture(scope="module", params=[Http, Python, Command, Mcp])
def way(request, both):
    return request.param(both)


def test_a_follow_up_keeps_its_filters_and_is_recorded_in_both_wordings(way, both):
    first = way.ask("What was revenue in FY2024?", filters={"company": "Nonesuch"})
    second = way.ask("And in FY2023?", follows=first["id"])
    assert (second["value"]["amount"], second["table"]) == (1_560_000_000, None)
    opening = both.audit.events(second["id"])[0]
    assert (opening["typed"], opening["question"]) == ("And in FY2023?", second["asked_as"])
    assert "revenue" in second["asked_as"]


@pytest.mark.parametrize("kind", [Http, Python, Mcp])
def test_empty_filters_lift_those_of_the_earlier_answer(kind, both):
    way = kind(both)
    first = way.ask("Acme Anvil's revenue in FY2024", filters={"company": "Acme Anvil"})
    assert way.ask(REVENUE, follows=first["id"], filters={})["status"] == "verified"


def test_asking_an_alternative_gives_its_value(way):
    other = way.ask(VAGUE)["alternatives"][0]
    assert other.keys() == {"label", "value", "citation", "question"}
    assert way.ask(other["question"])["value"] == other["value"]


def test_a_series_has_a_table(way):
    table = way.ask("Nonesuch's revenue for each year from 2022 to 2024")["table"]
    cell = table["rows"][0]["cells"][1]
    assert (cell["amount"], cell["unit"], cell["status"]) == (1_560_000_000, "usd", "verified")
    assert cell["citations"][0]["page"]


def test_a_text_is_verified_with_no_question(way):
    text = "Nonesuch's revenue was $1,755 million in FY2024."
    checked = way.verify(text)
    assert checked["verdict"] == "supported"
    assert "$1,755 million" in [text[slice(*claim["span"])] for claim in checked["claims"]]


def test_a_memo_is_checked(way, tmp_path):
    (memo := tmp_path / "memo.txt").write_text(MEMO)
    summary = way.check(memo)["summary"]
    assert (summary["proved"], summary["contradicted"]) == (1, 1)


def test_lists_make_a_batch(way):
    assert way.batch() == [1_560_000_000, 1_755_000_000]


def test_statements_are_joined(way):
    income, *others = way.statements("Nonesuch", 2024)["tables"]
    assert (income["rows"][0]["cells"][0]["amount"], len(others)) == (1_755_000_000, 2)


def test_two_filings_are_compared(way):
    diff = way.diff("Nonesuch 2023 10-K", "Nonesuch 2024 10-K")
    assert "FY2023" in diff["before"]["title"] and diff["changes"]


def test_python_reads_a_sheet_and_writes_one(both, tmp_path):
    (sheet := tmp_path / "in.csv").write_text("Company\nNonesuch\n")
    with Lazarus(both.settings.home, dense=False, rerank=False) as app:
        app.batch(sheet, metrics="revenue", periods=2024, out=tmp_path / "out.csv")
        with pytest.raises(LazarusError, match="would overwrite"):
            app.batch(sheet, metrics="revenue", out=sheet)
        with pytest.raises(LazarusError, match="Cannot read"):
            app.check(tmp_path / "absent.md")
    assert ",1755000000,usd," in (tmp_path / "out.csv").read_text()
