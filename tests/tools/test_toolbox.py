"""`Tools` with no server: its definitions, its search and its basket."""

import json
import re
from types import SimpleNamespace as Fields

import pytest

from tests.mcp_client import UcpClient
from tests.tees import LINK, TEES, product
from tests.test_docs import ROOT, blocks, write_table
from verbatim import Config, Index, Tools, VerbatimError, search


@pytest.fixture
def tools():
    return Tools(Index(TEES), Config(link=LINK))


def ids(result, field="matches"):
    return [each["id"] for each in result[field]]


def talk(tools, message="a t-shirt"):
    """Gives a function that calls a tool in one conversation."""
    conversation = tools.call("say", {"message": message})["conversation"]
    return lambda tool, **given: tools.call(tool, {"conversation": conversation, **given})


def parts(schema):
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for each in inner + ([schema["items"]] if "items" in schema else []):
        yield from parts(each)


def test_definitions_are_plain_short_and_the_caller_s_own(tools):
    text = json.dumps(tools.definitions, separators=(",", ":"))
    assert json.loads(text) == tools.definitions
    assert len(text) < 7500  # JSON costs a token for about every three characters.
    for definition in tools.definitions:
        for part in list(parts(definition["inputSchema"])):
            part.clear()
    assert json.loads(text) == tools.definitions


def test_schemas_keep_to_what_every_api_takes_and_nest_under_defs(tools):
    common = {"type", "properties", "required", "items", "anyOf", "description", "$ref", "$defs"}
    for definition in tools.definitions:
        assert re.fullmatch("[a-z_]{1,64}", definition["name"])
        top, shared = definition["inputSchema"], definition["inputSchema"].get("$defs", {})
        for root in (top, *shared.values()):
            for part in parts(root):
                assert set(part) <= common | {"maximum", "minItems"}
                assert part is root or "properties" not in part
                assert isinstance(part.get("type", ""), str)
                assert "$ref" not in part or part["$ref"].removeprefix("#/$defs/") in shared


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("order", {}, "there are search, say"),
        ("search", "boots", "must be of type object"),
        ("search", {"q": "boots"}, "not 'q'"),
        ("search", {"filters": {"colr": "red"}}, "color"),
        ("search", {"like": "nothing"}, "nothing"),
        ("choose", {"id": "crag", "quantity": 0}, "1 or more"),
        ("get_basket", {}, "needs 'conversation'"),
        ("get_basket", {"conversation": "\ud800"}, "unknown"),
    ],
)
def test_a_bad_call_raises_what_to_fix(tools, name, given, cause):
    with pytest.raises(VerbatimError, match=cause):
        tools.call(name, given)


@pytest.mark.parametrize("given", [("shop.csv",), (Index(TEES), Config.contest())])
def test_tools_need_an_index_and_a_storefront(given):
    with pytest.raises(VerbatimError):
        Tools(*given)


@pytest.mark.parametrize(
    "asked",
    [
        {"query": "boots"},
        {"query": "boots", "filters": {"color": ["red", "black"], "budget": {"max": 90}}},
        {"filters": {"material": {"not": "leather"}}, "sort": "price", "descending": True},
        {"query": "a jacket", "offset": 3, "limit": 2},
    ],
)
def test_search_is_the_library_s_and_starts_no_conversation(shop, asked):
    result, reply = Tools(shop).call("search", asked), search(shop, **asked)
    assert (ids(result), result["total"]) == ([match.id for match in reply.matches], reply.total)
    assert result["matches"] and "conversation" not in result


def test_search_finds_products_like_another(tools):
    assert ids(tools.call("search", {"like": "fell"}))[0] == "tarn"


def test_a_reply_that_leaves_the_page_and_the_basket_repeats_neither(tools):
    call = talk(tools)
    call("choose", id="crag")
    assert set(call("say", message="thanks")) == {"conversation", "kind", "message"}
    assert "matches" not in call("say", message="how much is the first one?")
    assert ids(call("update_wishes"))


def test_the_basket_adds_up_and_gives_things_back(tools):
    call = talk(tools)
    call("choose", id="fell", variant="fell-rs", quantity=3)
    call("choose", id="fell", variant="fell-bm")
    call("choose", id="mist")
    call("choose", id="tarn")
    basket = call("get_basket")
    assert [each["quantity"] for each in basket["chosen"]] == [3, 1, 1]
    assert (basket["basket_total"], basket["unpriced"]) == ([{"amount": 84.97}], ["mist"])
    assert ids(basket, "waiting") == ["tarn"]
    assert call("unchoose", id="fell-rs")["basket_total"] == [{"amount": 25}]
    call("unchoose", id="mist")
    assert call("unchoose", id="fell")["chosen"] == []
    with pytest.raises(VerbatimError, match="no chosen"):
        call("unchoose", id="fell")


def test_currencies_are_summed_apart_and_a_preorder_says_so():
    waiting = {"available": True, "availability": "preorder"}
    yen = product("a", "Mug", "Mugs", price=900, currency="JPY", **waiting)
    call = talk(Tools(Index([yen, product("b", "Cup", "Mugs", price=4, currency="EUR")])), "mug")
    call("choose", id="a", quantity=2)
    basket = call("choose", id="b")
    assert basket["chosen"][0]["availability"] == "preorder"
    assert basket["basket_total"] == [
        {"amount": 1800, "currency": "JPY"},
        {"amount": 4, "currency": "EUR"},
    ]


def test_no_tool_gives_what_is_withheld(tmp_path):
    (sheet := tmp_path / "shop.csv").write_text(
        "id,title,price,Landed\na,Red Mug,9.00,$3.17\nb,Blue Mug,8.00,$2.93\n"
    )
    tools = Tools(Index.open(sheet))
    call, ucp = talk(tools, "a mug"), UcpClient(tools.index)
    given = [
        *(tools.call("search", {"query": "mug"}), tools.call("describe_catalog")),
        *(call("get_facets"), call("compare", ids=["a", "b"]), call("get_product", id="a")),
        *(call("choose", id="a"), call("get_page"), ucp("lookup_catalog", ids=["a", "b"])),
    ]
    assert not re.search(r"(?i)landed|3\.17|2\.93", json.dumps(given))
    assert not any(tools.call("trace_phrase", {"phrase": "3.17"}).values())


def test_the_manual_s_loop_serves_a_scripted_model(shop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table(tmp_path / "products.csv", ["id", "title", "price"], shop)
    exec(*blocks(ROOT / "docs" / "mcp.md", "python"), names := {})
    script = ['{"query": ', '{"q": "boots"}', '{"query": "boots", "limit": 1}']

    def create(model, messages, tools):
        assert tools[0]["function"]["parameters"]["properties"]["query"]
        if script:
            call = Fields(id="1", function=Fields(name="search", arguments=script.pop(0)))
            return Fields(choices=[Fields(message=Fields(tool_calls=[call]))])
        title = json.loads(messages[-1]["content"])["matches"][0]["title"]
        return Fields(choices=[Fields(message=Fields(tool_calls=None, content=title))])

    client, messages = Fields(chat=Fields(completions=Fields(create=create))), []
    assert "Boots" in names["answer"](client, "scripted", messages)
    assert ["error" in json.loads(each["content"]) for each in messages[1::2]] == [
        True,
        True,
        False,
    ]
