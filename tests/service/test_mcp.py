import asyncio
import sys

import pytest

from tests.support.service import REVENUE

mcp = pytest.importorskip("mcp", reason="the mcp extra is not installed")


def test_the_official_client_can_search_ask_and_verify_over_stdio(firm):
    env = {"LAZARUS_HOME": str(firm.settings.home), "LAZARUS_DENSE": "0", "LAZARUS_RERANK": "0"}
    server = mcp.StdioServerParameters(
        command=sys.executable, args=["-m", "lazarus", "mcp"], env=env
    )

    async def converse():
        async with mcp.Client(server) as client:
            return (
                await client.list_tools(),
                await client.call_tool("search", {"question": "Where are anvils made?", "k": 1}),
                await client.call_tool("ask", {"question": REVENUE}),
                await client.call_tool("verify", {"question": REVENUE, "answer": "$9 million"}),
                await client.call_tool("verify", {"answer": "Nonesuch does not use derivatives."}),
                await client.call_tool("ask", {"question": " "}),
            )

    listed, found, answer, verdict, memo, refusal = asyncio.run(converse())
    offered = {"search", "ask", "batch", "verify", "check", "statements", "diff"}
    assert {tool.name for tool in listed.tools} == offered
    assert "Anvil" in found.structured_content["results"][0]["document"]
    assert answer.structured_content["value"] == {"amount": 1_755_000_000, "unit": "usd"}
    assert firm.audit.events(answer.structured_content["id"])[0]["question"] == REVENUE
    assert verdict.structured_content["verdict"] == "contradicted"
    assert memo.structured_content["verdict"] == "supported"
    assert refusal.is_error
    assert "The question is empty." in refusal.content[0].text
