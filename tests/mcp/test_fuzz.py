"""Whatever a client sends, it gets a sound result or a refusal, and the server goes on.

For a longer run: VERBATIM_FUZZ=20000 pytest tests/mcp/test_fuzz.py
"""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mcp_client import META, Client, Refused, UcpClient
from tests.strategies import fuzzing
from tests.tees import LINK, TEES
from verbatim import Index
from verbatim.mcp.transport import serve

INDEX = Index(TEES)
IDS = ["fell", "tarn", "crag", "scree", "mist", "fell-rs", "fell-rm", "tarn-gl", "F-RS"]
ATTRIBUTES = ["color", "size", "price", "weight", "rating", "category", "word", "code", "wearer"]
TEXTS = [
    "", " ", "\0", "\ud800", "{id}", "9" * 400, "1e999", "S", "M", "red", "Red", "Size", "Color",
    "t-shirt", "Lanterns", "under 130 g", "cheapest first", "compare them", "I'll take it",
    "the second one", "how heavy is it?", "more", "USD", "JPY",
]  # fmt: skip
KEYS = ["jsonrpc", "id", "method", "params", "name", "arguments", "_meta", "protocolVersion"]
METHODS = ["2.0", "initialize", "ping", "tools/list", "tools/call", "server/discover", "2025-03-26"]

numbers = st.integers(0, 6000) | st.integers() | st.just(10**400) | st.floats(allow_nan=False)
texts = st.sampled_from(TEXTS) | st.text(max_size=12)
anything = st.recursive(
    st.none() | st.booleans() | numbers | texts | st.sampled_from([*METHODS, "say", "get_product"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=6,
)
KNOWN = {
    **dict.fromkeys(("id", "ids", "like", "variant", "reject", "leave_out", "bring_back"), IDS),
    **dict.fromkeys(("attribute", "attributes", "sort"), ATTRIBUTES),
}


def arguments_for(schema, name=""):
    """Values of the right shape, most of which get past the schema and reach the tool."""
    if "anyOf" in schema:
        return st.one_of([arguments_for(each, name) for each in schema["anyOf"]])
    kinds = [schema["type"]]
    if name == "filters" and "properties" not in schema:
        limits = st.dictionaries(st.sampled_from(["min", "max", "not", "any"]), anything)
        return st.dictionaries(st.sampled_from([*ATTRIBUTES, "in_stock"]), anything | limits)
    if name == "meta":
        return st.just(META)
    if kinds == ["object"]:
        inner = {
            key: arguments_for(each, key) for key, each in schema.get("properties", {}).items()
        }
        required = {key: inner.pop(key) for key in schema.get("required", ())}
        return st.fixed_dictionaries(required, optional=inner)
    by_kind = {"number": numbers, "integer": st.integers(0, 3) | numbers, "boolean": st.booleans()}
    by_kind["string"] = st.sampled_from(KNOWN[name]) if name in KNOWN else texts
    if "array" in kinds:
        by_kind["array"] = st.lists(arguments_for(schema["items"], name), max_size=3)
    return st.one_of([by_kind[kind] for kind in kinds])


def calls_to(client):
    return st.one_of(
        [st.tuples(st.just(name), arguments_for(tool.takes)) for name, tool in client.tools.items()]
    )


@fuzzing
@given(st.lists(calls_to(Client(INDEX)), min_size=1, max_size=5))
def test_any_calls_leave_a_conversation_that_can_go_on(calls):
    call = Client(INDEX, link=LINK)
    conversation = {"conversation": call("say", message="a t-shirt")["conversation"]}
    for tool, arguments in calls:
        is_conversing = "conversation" in call.definitions[tool]["inputSchema"]["properties"]
        try:
            call.send(tool, arguments | conversation if is_conversing else arguments)
        except Refused as refusal:
            assert refusal.code is None
    assert call("update_wishes", **conversation)["kind"] == "results"


@fuzzing
@given(calls_to(UcpClient(INDEX)))
def test_any_ucp_call_is_answered_or_called_invalid(tool_and_arguments):
    try:
        result = UcpClient(INDEX, link=LINK).send(*tool_and_arguments)
    except Refused as refusal:
        assert refusal.code == -32602
    else:
        assert result.get("products") is not None or result.get("product") or result["messages"]


@pytest.mark.parametrize("connect", [Client, UcpClient])
@fuzzing
@given(st.data())
def test_any_line_gets_at_most_one_answer_and_the_server_goes_on(connect, data):
    client = connect(INDEX)
    tool, arguments = data.draw(calls_to(client))
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    request["params"] = {"name": tool, "arguments": arguments}
    objects = [request, request["params"], arguments, arguments.get("catalog", arguments)]
    target = objects[data.draw(st.integers(0, len(objects) - 1))]
    target[data.draw(st.sampled_from([*target, *KEYS]))] = data.draw(anything)
    line = json.dumps(request).encode()
    if noise := data.draw(st.just(b"") | st.binary(max_size=8)):
        cut = data.draw(st.integers(0, len(line)))
        line = line[:cut] + noise.replace(b"\n", b"") + line[cut + 1 :]
    ping, sink = b'{"jsonrpc": "2.0", "id": "last", "method": "ping"}', io.BytesIO()
    serve(client.server.respond, io.BytesIO(line + b"\n" + ping), sink)
    *answers, pong = map(json.loads, sink.getvalue().decode().split("\n")[:-1])
    assert pong == {"jsonrpc": "2.0", "id": "last", "result": {}}
    assert len(answers) <= 1
    assert all(each.get("error", {}).get("code") != -32603 for each in answers)
