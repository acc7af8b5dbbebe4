"""The MCP server on the wire: its protocol, its transport and its process."""

import io
import json
import subprocess
import sys

import pytest

from tests.conftest import DATA
from tests.evaluation.stubs import write_lines
from tests.mcp_client import META as UCP_META
from tests.tees import LINK, TEES
from verbatim import VerbatimError
from verbatim.json_schema import TEXT
from verbatim.mcp.protocol import HANDSHAKE_VERSIONS, Server
from verbatim.mcp.transport import MAX_LINE_BYTES, serve
from verbatim.tools.tool import Tool, arguments

VERSION = "io.modelcontextprotocol/protocolVersion"
META = {VERSION: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}


def request(method, id=1, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def hello(version="2025-11-25"):
    return request("initialize", id=0, protocolVersion=version)


ECHO = Tool("echo", "", arguments({"text": TEXT}))


def echo(_, given):
    text = ECHO.checked(given)["text"]
    if text == "refuse":
        raise VerbatimError("refused")
    return {"text": 1 / 0 if text == "crash" else text}


def call_echo(text):
    return request("tools/call", name="echo", arguments={"text": text}, _meta=META)


def encoded(messages):
    lines = (each if isinstance(each, bytes) else json.dumps(each).encode() for each in messages)
    return b"\n".join(lines)


def exchange(*messages, report=pytest.fail):
    sink = io.BytesIO()
    serve(Server([ECHO], echo, "Echoes.", report).respond, io.BytesIO(encoded(messages)), sink)
    return [json.loads(line.decode()) for line in sink.getvalue().splitlines()]


def run_server(catalog, *messages, options=()):
    done = subprocess.run(
        [sys.executable, "-m", "verbatim", "mcp", "--catalog", catalog, "--page", "2", *options],
        input=encoded(messages),
        capture_output=True,
        cwd=DATA.parents[1],
    )
    responses = map(json.loads, done.stdout.splitlines())
    return done, [each.get("result") or each["error"] for each in responses]


@pytest.mark.parametrize("offered", [*HANDSHAKE_VERSIONS, "1999-01-01", None, []])
def test_the_handshake_agrees_on_a_version(offered):
    greeting, listing = exchange(hello(offered), request("tools/list"))
    expected = offered if offered in HANDSHAKE_VERSIONS else "2025-11-25"
    assert (greeting["id"], greeting["result"]["protocolVersion"]) == (0, expected)
    assert "tools" in greeting["result"]["capabilities"]
    assert list(listing["result"]) == ["tools"]


def test_the_stateless_style_needs_no_handshake():
    discover, listing = (request(name, _meta=META) for name in ("server/discover", "tools/list"))
    results = [response["result"] for response in exchange(discover, listing, call_echo("hi"))]
    assert results[0]["supportedVersions"] == ["2026-07-28"]
    assert [result["resultType"] for result in results] == ["complete"] * 3
    assert [{"ttlMs", "cacheScope"} <= set(result) for result in results] == [True, True, False]
    assert results[2]["structuredContent"] == json.loads(results[2]["content"][0]["text"])


def test_an_unknown_version_is_told_the_supported_ones():
    (response,) = exchange(request("server/discover", _meta={**META, VERSION: "2099-01-01"}))
    assert response["error"]["code"] == -32022
    assert response["error"]["data"] == {"supported": ["2026-07-28"], "requested": "2099-01-01"}


BAD_LINES = {
    "not JSON": (b"{nope", -32700),
    "not UTF-8": (b'"\xff"', -32700),
    "NaN": (b'{"id": NaN}', -32700),
    "nested too deep": (b"[" * 200_000, -32700),
    "too long": (b"7" * (3 * MAX_LINE_BYTES), -32600),
    "not an object": (b"null", -32600),
    "a batch": ([request("ping")], -32600),
    "no method": ({"jsonrpc": "2.0", "id": 1}, -32600),
    "no version": ({"id": 1, "method": "ping"}, -32600),
    "a boolean id": (request("ping", id=True), -32600),
    "an infinite id": (b'{"jsonrpc": "2.0", "id": 1e999, "method": "ping"}', -32600),
    "unknown method": (request("resources/list"), -32601),
    "params in a list": ({**request("ping"), "params": []}, -32602),
    "no handshake or _meta": (request("tools/list"), -32602),
    "half of _meta": (request("tools/list", _meta={VERSION: "2026-07-28"}), -32602),
    "unknown tool": (request("tools/call", name=["echo"], _meta=META), -32602),
}
NAMED = {
    "no method",
    "no version",
    *(c for c, (_, code) in BAD_LINES.items() if -32603 < code < -32600),
}


@pytest.mark.parametrize("case", BAD_LINES)
def test_a_bad_line_gets_one_error_and_the_server_goes_on(case):
    line, code = BAD_LINES[case]
    error, pong = exchange(line, request("ping", id="next"))
    assert error["error"]["code"] == code
    assert error.get("id", "absent") == (1 if case in NAMED else "absent")
    assert pong == {"jsonrpc": "2.0", "id": "next", "result": {}}


def test_a_line_may_be_exactly_as_long_as_the_limit():
    ping = json.dumps(request("ping")).encode()
    responses = exchange(ping.ljust(MAX_LINE_BYTES), ping.ljust(MAX_LINE_BYTES + 1), ping)
    assert ["result" in response for response in responses] == [True, False, True]


def test_notifications_responses_and_blank_lines_get_no_answer():
    notification = {"jsonrpc": "2.0", "method": "notifications/unheard-of"}
    assert exchange(notification, b" \r", {"jsonrpc": "2.0", "id": 1, "result": {}}) == []


def test_the_one_revision_with_batches_gets_them():
    notification = {"jsonrpc": "2.0", "method": "notifications/initialized"}
    batch = [request("ping", id=1), notification, request("ping", id=2)]
    _, responses = exchange(hello("2025-03-26"), batch, [notification])
    assert [response["id"] for response in responses] == [1, 2]


def test_a_refusal_is_a_result_and_a_crash_is_a_reported_error():
    faults = []
    calls = map(call_echo, ("refuse", 7, "crash", "fine"))
    refused, mistyped, crashed, fine = exchange(*calls, report=faults.append)
    assert refused["result"]["isError"] and mistyped["result"]["isError"]
    assert crashed["error"]["code"] == -32603
    assert list(map(type, faults)) == [ZeroDivisionError]
    assert fine["result"]["structuredContent"] == {"text": "fine"}


def test_odd_characters_pass_but_lone_surrogates_do_not():
    (response,) = exchange(call_echo("é\n\u2028🧥\ud800"))
    assert response["result"]["structuredContent"] == {"text": "é\n\u2028🧥?"}


def test_the_process_writes_only_responses_and_exits_at_the_end_of_input():
    say = request("tools/call", name="say", arguments={"message": "boots"})
    done, (_, page) = run_server(DATA / "small-shop.jsonl", hello(), say)
    assert (done.returncode, done.stderr) == (0, b"")
    assert len(page["structuredContent"]["matches"]) == 2


def test_an_unreadable_catalog_is_a_tool_error_and_a_missing_one_is_fatal(tmp_path):
    catalog = tmp_path / "empty.jsonl"
    done, results = run_server(catalog, hello())
    assert (done.returncode, results) == (1, [])

    catalog.touch()
    say = request("tools/call", name="say", arguments={"message": "boots"})
    done, (_, refusal) = run_server(catalog, hello(), say)
    assert refusal["isError"] and "empty.jsonl" in refusal["content"][0]["text"]
    assert b"empty.jsonl" in done.stderr


def test_the_storefront_options_reach_the_tools(tmp_path):
    (wording := tmp_path / "wording.json").write_text('{"handoff": "Ring the bell."}')
    calls = (
        request("tools/call", name="say", arguments={"message": message})
        for message in ("scree lantern", "what is your return policy?")
    )
    options = "--link", LINK, "--show-sold-out", "--wording", wording
    catalog = write_lines(tmp_path / "tees.jsonl", TEES)
    _, (_, page, handoff) = run_server(catalog, hello(), *calls, options=options)
    best = page["structuredContent"]["matches"][0]
    assert (best["url"], best["available"]) == ("https://shop.example/scree?v=scree", False)
    assert handoff["structuredContent"]["message"] == "Ring the bell."


@pytest.mark.parametrize(("options", "code"), [((), "USD"), (("--currency", "eur"), "EUR")])
def test_ucp_is_served_in_the_given_currency_or_with_a_warning(tmp_path, options, code):
    asked = {"meta": UCP_META, "catalog": {"id": "crag"}}
    get = request("tools/call", name="get_product", arguments=asked)
    catalog = write_lines(tmp_path / "tees.jsonl", TEES)
    done, (_, result) = run_server(catalog, hello(), get, options=("--ucp", *options))
    lowest = result["structuredContent"]["product"]["price_range"]["min"]
    assert lowest == {"amount": 1250, "currency": code}
    assert (b"--currency" in done.stderr) == (not options)


def test_an_unreadable_catalog_is_an_internal_error_under_ucp(tmp_path):
    (catalog := tmp_path / "empty.jsonl").touch()
    asked = {"meta": UCP_META, "catalog": {"id": "crag"}}
    get = request("tools/call", name="get_product", arguments=asked)
    _, (_, error) = run_server(catalog, hello(), get, options=["--ucp"])
    assert (error["code"], "empty.jsonl" in error["message"]) == (-32603, True)


def say_in_a_new_process(catalog, message, conversation=None, options=()):
    said = {"message": message, "conversation": conversation}
    call = request("tools/call", name="say", arguments=said, _meta=META)
    done, [result] = run_server(catalog, call, options=options)
    return done.stderr.decode(), result


def test_a_conversation_outlives_its_process_and_thanks_is_short(tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_STATE_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    catalog = write_lines(tmp_path / "tees.jsonl", TEES)
    conversation = say_in_a_new_process(catalog, "a t-shirt")[1]["structuredContent"][
        "conversation"
    ]
    warnings, thanked = say_in_a_new_process(catalog, "thanks", conversation)
    assert (warnings, thanked["structuredContent"]["kind"]) == ("", "chat")
    assert len(json.dumps(thanked)) < 400
    assert list((tmp_path / ".local/state/verbatim").iterdir())
    assert say_in_a_new_process(catalog, "red", conversation, ["--no-store"])[1]["isError"]


def test_a_store_that_cannot_be_made_is_reported_and_the_call_is_answered(tmp_path):
    catalog = write_lines(tmp_path / "tees.jsonl", TEES)
    warnings, page = say_in_a_new_process(catalog, "a t-shirt", options=["--store", catalog / "x"])
    assert "kept in memory" in warnings and page["structuredContent"]["matches"]
