"""Drive a real `verbatim mcp` process with the official client, version 1.x or 2.x.

    pip install "mcp>=1.30,<3"
    python .ci/mcp_client.py

The client checks every result against the tool's output schema. Any failure exits non-zero.
"""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

import mcp

ROOT = Path(__file__).resolve().parents[1]
SERVER = mcp.StdioServerParameters(
    command=sys.executable,
    args=["-m", "verbatim", "mcp", "--catalog", "tests/data/small-shop.jsonl"],
    cwd=ROOT,
)
SECONDS_ALLOWED = 120


@asynccontextmanager
async def with_handshake():
    async with mcp.stdio_client(SERVER) as streams, mcp.ClientSession(*streams) as session:
        greeting = on_the_wire(await session.initialize())
        check(greeting["serverInfo"]["name"] == "verbatim", "the server names itself", greeting)
        yield session


@asynccontextmanager
async def with_discovery():
    async with mcp.Client(SERVER) as client:
        agreed = client.protocol_version
        check(agreed == "2026-07-28", "the client needs no handshake", agreed)
        yield client


def on_the_wire(model):
    """The two clients name their attributes differently, but agree on the JSON."""
    return model.model_dump(by_alias=True, exclude_none=True)


def check(holds, expectation, seen):
    if not holds:
        raise AssertionError(f"expected that {expectation}; saw {seen!r}")


async def call(client, tool, **arguments):
    result = on_the_wire(await client.call_tool(tool, arguments))
    check(not result.get("isError"), f"{tool} succeeds", result)
    content = result["structuredContent"]
    check(json.loads(result["content"][0]["text"]) == content, "text and structure agree", result)
    return content


async def check_refused(client, tool, **arguments):
    result = on_the_wire(await client.call_tool(tool, arguments))
    check(result.get("isError"), f"{tool} refuses {arguments}", result)


async def go_shopping(client):
    names = {tool.name for tool in (await client.list_tools()).tools}
    check(names == {"say", "update_wishes", "get_product", "trace_phrase"}, "4 tools exist", names)

    page = await call(client, "say", message="a jacket, not black")
    conversation, rejected = page["conversation"], page["matches"][0]["id"]
    await check_refused(client, "say", message="boots", conversation="no-such-conversation")
    await check_refused(client, "update_wishes", want=[{"attribute": "budget", "value": "x"}])

    changes = {"want": [{"attribute": "budget", "value": 120}], "reject": [rejected]}
    page = await call(client, "update_wishes", conversation=conversation, **changes)
    fitting = [each["id"] != rejected and each.get("price", 0) <= 120 for each in page["matches"]]
    check(fitting and all(fitting), "the page obeys the changes", page)

    best = page["matches"][0]["id"]
    product = await call(client, "get_product", id=best, conversation=conversation)
    check("Jacket" in product["title"] and product["evidence"], "a jacket is explained", product)

    trace = await call(client, "trace_phrase", phrase="Leather-free")
    check(trace["sources"], "a card line has sources", trace)

    impossible = [{"attribute": "color", "value": "turquoise", "firm": True}]
    page = await call(client, "update_wishes", conversation=conversation, want=impossible)
    check(not page["matches"] and page["relax"], "an empty page says what to relax", page)


async def main():
    styles = [with_handshake, with_discovery] if hasattr(mcp, "Client") else [with_handshake]
    for connect in styles:
        async with connect() as client:
            await go_shopping(client)
        sys.stdout.write(f"mcp {version('mcp')}, {connect.__name__.replace('_', ' ')}: ok\n")


if __name__ == "__main__":
    asyncio.run(asyncio.wait_for(main(), SECONDS_ALLOWED))
