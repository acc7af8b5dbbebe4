"""Drive a real `verbatim mcp` process with the official client, version 1.x or 2.x.

    pip install "mcp>=1.30,<3"
    python .ci/mcp_client.py

The client checks every result against the tool's output schema. Any failure exits non-zero, and
so does a listed tool that was not driven.
"""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import mcp

ROOT = Path(__file__).resolve().parents[1]
SHOP = "tests/data/small-shop.jsonl"
VARIANTS = "tests/data/exports/shopify-products.json"
LINK = "https://shop.example/products/{handle}?variant={variant}"
META = {"ucp-agent": {"profile": "https://agent.example/profile.json"}}
SECONDS_ALLOWED = 120
PROTOCOL_ERROR = getattr(mcp, "MCPError", None) or mcp.McpError


@asynccontextmanager
async def with_handshake(server):
    async with mcp.stdio_client(server) as streams, mcp.ClientSession(*streams) as session:
        greeting = on_the_wire(await session.initialize())
        check(greeting["serverInfo"]["name"] == "verbatim", "the server names itself", greeting)
        yield session


@asynccontextmanager
async def with_discovery(server):
    async with mcp.Client(server) as client:
        agreed = client.protocol_version
        check(agreed == "2026-07-28", "the client needs no handshake", agreed)
        yield client


def on_the_wire(model):
    """The two clients name their attributes differently, but agree on the JSON."""
    return model.model_dump(by_alias=True, exclude_none=True)


def check(holds, expectation, seen):
    if not holds:
        raise AssertionError(f"expected that {expectation}; saw {seen!r}")


class Driver:
    """Calls tools, and keeps the names of those that have succeeded."""

    def __init__(self, client):
        self._client = client
        self.driven = set()

    async def __call__(self, tool, **arguments):
        result = on_the_wire(await self._client.call_tool(tool, arguments))
        check(not result.get("isError"), f"{tool} succeeds", result)
        content = result["structuredContent"]
        check(json.loads(result["content"][0]["text"]) == content, "both forms agree", result)
        self.driven.add(tool)
        return content

    async def refusal(self, tool, **arguments):
        """`isError`, or the code of a protocol error, or None."""
        try:
            result = on_the_wire(await self._client.call_tool(tool, arguments))
        except PROTOCOL_ERROR as failure:
            return failure.error.code
        return "isError" if result.get("isError") else None


async def search(call, _):
    filters = {"budget": {"max": 120}, "color": {"not": "black"}}
    found = await call("search", query="a jacket", filters=filters, sort="price")
    prices = [match["price"] for match in found["matches"]]
    check(prices and prices == sorted(prices) and prices[-1] <= 120, "filters hold", found)
    like = found["matches"][0]["id"]
    found = await call("search", like=like, limit=2, offset=1)
    others = {match["id"] for match in found["matches"]} - {like}
    check(len(others) == 2, "others are like it", found)

    page = await call("say", message="a jacket, not black")
    conversation, rejected = page["conversation"], page["matches"][0]["id"]
    refusal = await call.refusal("say", message="boots", conversation="no-such-conversation")
    check(refusal == "isError", "an unknown conversation is refused", refusal)
    refusal = await call.refusal("update_wishes", want=[{"attribute": "budget", "value": "x"}])
    check(refusal == "isError", "a bad budget is refused", refusal)

    changes = {"want": [{"attribute": "budget", "value": 120}], "reject": [rejected]}
    page = await call("update_wishes", conversation=conversation, **changes)
    fitting = [each["id"] != rejected and each.get("price", 0) <= 120 for each in page["matches"]]
    check(fitting and all(fitting), "the page obeys the changes", page)

    best = page["matches"][0]["id"]
    product = await call("get_product", id=best, conversation=conversation)
    check("Jacket" in product["title"] and product["evidence"], "a jacket is explained", product)

    trace = await call("trace_phrase", phrase="Leather-free")
    check(trace["sources"], "a card line has sources", trace)

    impossible = [{"attribute": "color", "value": "turquoise", "firm": True}]
    page = await call("update_wishes", conversation=conversation, want=impossible)
    check(not page["matches"] and page["relax"], "an empty page says what to relax", page)


async def buy(call, _):
    catalog = await call("describe_catalog")
    check("size" in [each["name"] for each in catalog["attributes"]], "sizes are sold", catalog)

    page = await call("get_page", sort="price", descending=True)
    conversation, matches = page["conversation"], page["matches"]
    prices = [match["price"] for match in matches]
    check(len(prices) > 1 and prices == sorted(prices)[::-1], "the dearest comes first", page)

    counted = await call("get_facets", conversation=conversation, attributes=["size"])
    check(counted["facets"]["size"], "sizes are counted", counted)

    ids = [match["id"] for match in matches[:2]]
    compared = await call("compare", ids=ids, conversation=conversation)
    check({fact["id"] for fact in compared["facts"]} == set(ids), "both have facts", compared)

    answer = await call("say", message="how much is the first one?", conversation=conversation)
    check(answer["facts"][0]["value"] == prices[0], "an answer rests on the price", answer)

    varied = next(match for match in matches if "variant" in match)
    listing = await call("get_product", id=varied["id"])
    variant = [each["id"] for each in listing["variants"] if each.get("available", True)][-1]
    taken = await call(
        "choose", id=varied["id"], variant=variant, quantity=2, conversation=conversation
    )
    check(taken["chosen"][0]["url"].endswith(variant), "a choice links to its variant", taken)
    return conversation


async def come_back(call, conversation):
    """It goes on with what `buy` began, in another process."""
    basket = await call("get_basket", conversation=conversation)
    [line], [total] = basket["chosen"], basket["basket_total"]
    check(total["amount"] == 2 * line["price"], "the basket outlives its process", basket)
    thanked = await call("say", message="thanks", conversation=conversation)
    check("matches" not in thanked, "a page is not repeated", thanked)
    left = await call("unchoose", id=line["variant"]["id"], conversation=conversation)
    check(left["chosen"] == [], "the basket is emptied", left)


async def browse_by_ucp(call, _):
    search = {"filters": {"price": {"min": 1}}, "context": {"currency": "EUR"}}
    first = await call("search_catalog", meta=META, catalog={**search, "pagination": {"limit": 1}})
    pagination = {"cursor": first["pagination"]["cursor"]}
    rest = await call("search_catalog", meta=META, catalog={**search, "pagination": pagination})
    products = first["products"] + rest["products"]
    check(len(products) == first["pagination"]["total_count"], "a cursor gives the rest", rest)

    product = next(each for each in products if "options" in each)
    found = await call("search_catalog", meta=META, catalog={"query": product["title"]})
    check(found["products"][0]["id"] == product["id"], "a title finds its product", found)

    variant = product["variants"][0]
    found = await call("lookup_catalog", meta=META, catalog={"ids": [variant["id"], "nothing"]})
    inputs = found["products"][0]["variants"][0]["inputs"]
    check(inputs == [{"id": variant["id"], "match": "exact"}], "a variant is looked up", found)

    asked = {"id": product["id"], "selected": variant["options"]}
    found = await call("get_product", meta=META, catalog=asked)
    check(found["product"]["variants"][0]["id"] == variant["id"], "options select it", found)
    found = await call("get_product", meta=META, catalog={"id": "nothing"})
    check(found["ucp"]["status"] == "error", "an unknown id is an outcome", found)

    refusal = await call.refusal("search_catalog", meta=META, catalog={})
    check(refusal == -32602, "an empty search is invalid", refusal)
    refusal = await call.refusal("get_product", meta={}, catalog=asked)
    check(refusal == -32001, "a caller needs a profile", refusal)


MODES = {
    "the usual tools": [
        (search, ["--catalog", SHOP]),
        (buy, ["--catalog", VARIANTS, "--link", LINK]),
        (come_back, ["--catalog", VARIANTS]),
    ],
    "UCP": [(browse_by_ucp, ["--catalog", VARIANTS, "--ucp", "--currency", "EUR"])],
}


async def drive(connect, trips, store):
    """Returns how many tools there are, all of which have been driven.

    Each trip has a process of its own, and is given what the one before it returned.
    """
    listed, driven, carried = set(), set(), None
    for trip, options in trips:
        command = ["-m", "verbatim", "mcp", "--store", store, *options]
        server = mcp.StdioServerParameters(command=sys.executable, args=command, cwd=ROOT)
        async with connect(server) as client:
            listed |= {tool.name for tool in (await client.list_tools()).tools}
            carried = await trip(driver := Driver(client), carried)
            driven |= driver.driven
    check(listed == driven, "every listed tool is driven", sorted(listed ^ driven))
    return len(listed)


async def main():
    styles = [with_handshake, with_discovery] if hasattr(mcp, "Client") else [with_handshake]
    for connect in styles:
        for mode, trips in MODES.items():
            with TemporaryDirectory() as store:
                count = await drive(connect, trips, store)
            style = connect.__name__.replace("_", " ")
            sys.stdout.write(f"mcp {version('mcp')}, {style}, {mode}: {count} tools ok\n")


if __name__ == "__main__":
    asyncio.run(asyncio.wait_for(main(), SECONDS_ALLOWED))
