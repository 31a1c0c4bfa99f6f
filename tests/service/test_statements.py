"""A company's statements through each way in."""

import asyncio
import io
import json

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from lazarus import Lazarus
from lazarus.service.cli import main
from tests.support.service import client_for, problem


def run(engine, *arguments):
    env = {"LAZARUS_HOME": str(engine.settings.home), "LAZARUS_DENSE": "0"}
    return CliRunner().invoke(main, arguments, env=env)


def test_the_command_prints_them_or_writes_a_workbook(bolt, tmp_path):
    asked = ("statements", "--company", "bolt works", "--from", "2021", "--to", "2022")
    printed = run(bolt, *asked).output
    assert ["Revenue", "5,100", "5,900"] in [line.split() for line in printed.splitlines()]
    assert run(bolt, "audit", "show", printed.split()[-1]).exit_code == 0
    assert len(json.loads(run(bolt, *asked, "--json").output)["tables"]) == 3
    assert "Wrote" in run(bolt, *asked, "--quarterly", "--out", str(tmp_path / "b.xlsx")).output
    sheet = load_workbook(tmp_path / "b.xlsx").active
    assert sheet["B4"].value == "Q3 FY2021"
    assert sheet["B5"].hyperlink.location == "page=2"
    refused = run(bolt, "statements", "--company", "Nut")
    assert (refused.exit_code, "no filing of a company" in refused.output) == (1, True)


def test_the_route_gives_tables_or_a_workbook(bolt):
    client = client_for(bolt)
    asked = {"company": "Bolt Works", "from": 2022, "to": 2022}
    reply = client.get("/v1/statements", query_string=asked).json
    cell = reply["tables"][0]["rows"][0]["cells"][0]
    assert (cell["amount"], cell["unit"], cell["status"]) == (5_900_000_000, "usd", "verified")
    assert client.get(f"/v1/audit/{reply['id']}").status_code == 200
    file = client.get("/v1/statements", query_string=asked | {"format": "xlsx"})
    assert "Bolt-Works-statements.xlsx" in file.headers["Content-Disposition"]
    link = load_workbook(io.BytesIO(file.data)).active["B5"].hyperlink
    assert (link.target, link.location.split("/")[0]) == ("http://localhost/", "filings")
    assert "no filing" in problem(client.get("/v1/statements?company=Nut"), 404)
    problem(client.get("/v1/statements?company=Bolt&from=soon"), 422)


def test_python_gives_them_and_saves_the_workbook(bolt, tmp_path):
    with Lazarus(bolt.settings.home) as app:
        result = app.statements("Bolt Works", 2020, 2021, out=tmp_path / "bolt.xlsx")
    assert result.tables[0].columns == ("FY2020", "FY2021")
    assert load_workbook(tmp_path / "bolt.xlsx").active["B5"].value == 4700


def test_chat_shows_a_table_as_markdown(bolt):
    turn = {"role": "user", "content": "Bolt Works income statement for 2021 and 2022"}
    reply = client_for(bolt).post("/v1/chat/completions", json={"messages": [turn]}).json
    assert "| Revenue | 5,100 | 5,900 |" in reply["choices"][0]["message"]["content"]


def test_mcp_gives_a_table_as_data_and_as_markdown(bolt):
    mcp = pytest.importorskip("mcp", reason="the mcp extra is not installed")
    from lazarus.service.mcp import create_server

    async def converse():
        async with mcp.Client(create_server(bolt)) as client:
            return (
                await client.call_tool("statements", {"company": "Bolt Works", "first": 2022}),
                await client.call_tool("ask", {"question": "Bolt Works income statement 2022"}),
            )

    joined, asked = asyncio.run(converse())
    assert joined.structured_content["status"] == asked.structured_content["status"] == "verified"
    assert "| Revenue | 5,900 |" in joined.content[0].text
    assert json.loads(asked.content[0].text) == asked.structured_content
    assert "| Revenue | 5,900 |" in asked.content[1].text
