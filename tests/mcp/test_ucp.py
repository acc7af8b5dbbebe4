"""The Universal Commerce Protocol's catalog tools."""

import time

import pytest

from tests.mcp_client import META, Refused, UcpClient
from tests.tees import LINK, TEES, product, variant
from verbatim import Index

VERSION = "2026-04-08"


@pytest.fixture(scope="module")
def call():
    return UcpClient(Index(TEES), link=LINK)


def usd(amount):
    return {"amount": amount, "currency": "USD"}


def ids(things):
    return [thing["id"] for thing in things]


def found(result):
    return {each["id"]: ids(each["variants"]) for each in result["products"]}


def selected(**labels):
    return [{"name": name, "label": label} for name, label in labels.items()]


def test_each_answer_names_the_version_and_its_capability(call):
    assert list(call.definitions) == ["search_catalog", "lookup_catalog", "get_product"]
    for result, capability in [
        (call("search_catalog", query="lantern"), "search"),
        (call("lookup_catalog", ids=["crag"]), "lookup"),
        (call("get_product", id="crag"), "lookup"),
    ]:
        capabilities = {f"dev.ucp.shopping.catalog.{capability}": [{"version": VERSION}]}
        assert result["ucp"] == {"version": VERSION, "capabilities": capabilities}


def test_a_product_leads_with_the_variant_that_was_asked_for(call):
    fell = call("search_catalog", query="a blue t-shirt in size M")["products"][0]
    assert fell["price_range"] == {"min": usd(1999), "max": usd(6000)}
    assert fell["description"] == {"plain": "Soft and quick to dry."}
    assert fell["rating"] == {"value": 4.5, "scale_max": 5, "count": 80}
    assert fell["media"] == [{"type": "image", "url": "https://shop.example/fell.jpg"}]
    assert fell["options"][0] == {"name": "Color", "values": [{"label": "Red"}, {"label": "Blue"}]}
    assert fell["variants"][0] == {
        "id": "fell-bm",
        "title": "Blue / M",
        "description": {"plain": "Blue / M"},
        "url": "https://shop.example/fell-tee?v=fell-bm",
        "price": usd(2500),
        "list_price": usd(3000),
        "options": selected(Color="Blue", Size="M"),
        "availability": {"available": True, "status": "in_stock"},
    }


def test_a_plain_product_is_its_own_variant_and_one_with_no_price_is_never_given(call):
    result = call("search_catalog", query="lantern")
    assert found(result) == {"crag": ["crag"]}
    assert result["pagination"] == {"has_next_page": False, "total_count": 1}
    assert "availability" not in result["products"][0]["variants"][0]
    assert call("lookup_catalog", ids=["mist"])["products"] == []
    assert "product" not in call("get_product", id="mist")


def test_what_is_sold_out_is_looked_up_but_found_only_on_request(call):
    [own] = call("get_product", id="scree")["product"]["variants"]
    assert own["availability"] == {"available": False, "status": "out_of_stock"}
    showing = UcpClient(Index(TEES), show_sold_out=True)
    assert set(found(showing("search_catalog", query="lantern"))) == {"crag", "scree"}


@pytest.mark.parametrize("query", ["xylophone", "hello"])
@pytest.mark.parametrize("filters", [{}, {"price": {"max": 9000}}, {"categories": ["Outdoors"]}])
def test_no_match_is_an_empty_list_with_no_message(call, query, filters):
    result = call("search_catalog", query=query, filters=filters)
    assert (result["products"], result["pagination"]["has_next_page"]) == ([], False)
    assert "messages" not in result


@pytest.mark.parametrize(
    ("query", "filters", "expected"),
    [
        ("", {"categories": ["Lanterns", "Kayaks"]}, {"crag": ["crag"]}),
        ("", {"categories": ["Outdoors > Lanterns"]}, {"crag": ["crag"]}),
        ("", {"price": {"min": 1999, "max": 1999}}, {"fell": ["fell-rs"]}),
        ("", {"price": {"min": 2200, "max": 2200}}, {}),
        ("", {"categories": ["T-Shirts"], "price": {"max": 2000}}, {"fell": ["fell-rs"]}),
        ("t-shirt", {"price": {"min": 1999, "max": 1999}}, {"fell": ["fell-rs"]}),
        ("t-shirt", {"price": {"min": 5000}}, {"fell": ["fell-bl"]}),
        ("t-shirt", {"price": {"min": 5000, "max": 10}}, {}),
        ("t-shirt", {"categories": ["Lanterns"]}, {}),
        ("t-shirt size L", {"price": {"max": 5000}}, {"tarn": ["tarn-gl"]}),
        ("t-shirt under $30", {"price": {"max": 2000}}, {"fell": ["fell-rs"]}),
        ("t-shirt under $10", {"price": {"max": 5000}}, {}),
    ],
)
def test_filters_and_the_query_all_apply(call, query, filters, expected):
    result = call("search_catalog", query=query, filters=filters, context={"currency": "USD"})
    assert found(result) == expected


def test_a_filter_in_another_currency_or_of_another_kind_is_ignored_and_said_to_be(call):
    filters = {"price": {"max": 1}, "com.example.aisle": 4}
    result = call("search_catalog", query="lantern", filters=filters, context={"currency": "EUR"})
    assert found(result) == {"crag": ["crag"]}
    assert [message["content"].partition(":")[0] for message in result["messages"]] == sorted(
        filters
    )


@pytest.mark.parametrize(
    ("currency", "price", "amount"),
    [("EUR", 19.99, 1999), ("EUR", 1.005, 101), ("JPY", 1200, 1200), ("KWD", 1.25, 1250),
     ("EUR", 0, 0)],
)  # fmt: skip
def test_amounts_are_in_the_minor_unit_of_the_product_s_currency(currency, price, amount):
    own = UcpClient(Index([product("a", "Mug", "Mugs", price=price, currency=currency)]))
    given = UcpClient(Index([product("a", "Mug", "Mugs", price=price)]), currency)
    for call in (own, given):
        filters = {"price": {"min": amount, "max": amount}}
        [mug] = call("search_catalog", query="mug", filters=filters)["products"]
        assert mug["variants"][0]["price"] == {"amount": amount, "currency": currency}


def test_a_sale_ends_while_the_server_runs(monkeypatch):
    now = time.time()
    row = product("a", "Mug", "Mugs", price=10, sale={"price": 5, "ends": now + 1000})
    call, cheap = UcpClient(Index([row])), {"price": {"max": 500}}
    assert found(call("search_catalog", filters=cheap)) == {"a": ["a"]}
    monkeypatch.setattr(time, "time", lambda: now + 2000)
    assert found(call("search_catalog", filters=cheap)) == {}


@pytest.mark.parametrize("search", [{"query": "boots"}, {"filters": {"price": {"max": 6000}}}])
def test_cursors_lead_through_every_product_once(shop, search):
    call, seen, pagination = UcpClient(shop), [], {"limit": 1000}
    assert len(call("search_catalog", **search)["products"]) == 10
    while True:
        result = call("search_catalog", pagination=pagination, **search)
        seen += ids(result["products"])
        if not result["pagination"]["has_next_page"]:
            break
        pagination = {"limit": 23, "cursor": result["pagination"]["cursor"]}
    assert len(seen) == len(set(seen)) == result["pagination"]["total_count"] > 50
    with pytest.raises(Refused, match="cursor"):
        call("search_catalog", query="a jacket", pagination=pagination)


def test_a_lookup_merges_ids_and_says_which_led_to_each_variant(call):
    names = ["fell", "fell-bl", "F-RS", "fell-bl", "nothing", "fell-tee", "LAMP-1"]
    result = call("lookup_catalog", ids=names)
    inputs = {
        each["id"]: [(entry["id"], entry["match"]) for entry in each["inputs"]]
        for product in result["products"]
        for each in product["variants"]
    }
    assert ids(result["products"]) == ["fell", "crag"]
    assert inputs == {
        "fell-rs": [("fell", "featured"), ("F-RS", "exact"), ("fell-tee", "featured")],
        "fell-bl": [("fell-bl", "exact")],
        "crag": [("LAMP-1", "exact")],
    }
    assert result["messages"] == [{"type": "info", "code": "not_found", "content": "nothing"}]


def test_a_lookup_s_filters_drop_variants_and_then_products(call):
    result = call(
        "lookup_catalog", ids=["fell", "fell-rs", "crag"], filters={"price": {"min": 5000}}
    )
    assert found(result) == {"fell": ["fell-bl"]}


@pytest.mark.parametrize(
    ("asked", "in_effect", "variants"),
    [
        ({}, selected(Color="Red", Size="S"), ["fell-rs"]),
        ({"selected": selected(size="m")}, selected(Size="M"), ["fell-bm", "fell-rm"]),
        ({"id": "fell-rm", "selected": selected(Size="L")}, selected(Color="Red", Size="M"),
         ["fell-rm"]),
        ({"selected": selected(Color="Red", Size="L"), "preferences": ["Size", "Color"]},
         selected(Size="L"), ["fell-bl"]),
        ({"selected": selected(Size="L", Color="Red"), "preferences": ["Color", "Size"]},
         selected(Color="Red"), ["fell-rs", "fell-rm"]),
        ({"selected": selected(Fit="Slim", Size="L", Color="Pink")}, selected(Size="L"),
         ["fell-bl"]),
        ({"selected": selected(Color="Blue"), "filters": {"price": {"min": 2500}}},
         selected(Color="Blue"), ["fell-bm", "fell-bl"]),
    ],
)  # fmt: skip
def test_a_selection_narrows_the_variants_and_is_relaxed(call, asked, in_effect, variants):
    fell = call("get_product", **{"id": "fell", **asked})["product"]
    assert (fell["selected"], ids(fell["variants"])) == (in_effect, variants)


def test_option_values_say_what_exists_and_is_available_with_the_selection(call):
    sizes = call("get_product", id="fell", selected=selected(Color="Red"))["product"]["options"][1]
    assert [tuple(value.values()) for value in sizes["values"]] == [
        ("S", True, True),
        ("M", True, False),
        ("L", False, False),
    ]


def test_a_variant_without_an_option_comes_in_each_of_its_values():
    variants = [
        variant("red", "Red", "S", 5),
        {"id": "any", "options": {"Color": "Blue"}, "price": 6},
    ]
    row = product("a", "Hat", "Hats", details={"Size": "S, XL"}, variants=variants)
    hat = UcpClient(Index([row]))("get_product", id="a", selected=selected(Size="XL"))["product"]
    assert (hat["selected"], ids(hat["variants"])) == (selected(Size="XL"), ["any"])


@pytest.mark.parametrize(
    "asked", [{"id": "nothing"}, {"id": "fell-bl", "filters": {"price": {"max": 3000}}}]
)
def test_no_such_product_is_a_result_with_an_error_status(call, asked):
    result = call("get_product", **asked)
    [message] = result["messages"]
    assert (set(result), result["ucp"]["status"]) == ({"ucp", "messages"}, "error")
    assert [message[key] for key in ("type", "code", "severity")] == [
        "error",
        "not_found",
        "unrecoverable",
    ]


@pytest.mark.parametrize(
    ("tool", "catalog"),
    [
        ("search_catalog", None),
        ("search_catalog", {}),
        ("search_catalog", {"query": " ", "filters": {"categories": []}}),
        ("search_catalog", {"query": "x" * 10_001}),
        ("search_catalog", {"query": "tee", "pagination": {"limit": 0}}),
        ("search_catalog", {"query": "tee", "pagination": {"cursor": "5"}}),
        ("search_catalog", {"filters": {"price": {"max": 19.99}}}),
        ("search_catalog", {"filters": {"price": {"min": -1}}}),
        ("lookup_catalog", {"ids": []}),
        ("lookup_catalog", {"ids": ["fell"] * 101}),
        ("get_product", {"id": 7}),
        ("get_product", {"id": "fell", "selected": selected(Size="S", size="M")}),
    ],
)
def test_a_bad_request_is_a_protocol_error(call, tool, catalog):
    with pytest.raises(Refused) as refusal:
        call.send(tool, {"meta": META, "catalog": catalog})
    assert refusal.value.code == -32602


@pytest.mark.parametrize(
    "agent",
    [None, {}, {"profile": 7}, {"profile": "agent.example"}, {"profile": "http://agent.example"},
     {"profile": "https:///path"}, {**META["ucp-agent"], "version": "2099-01-01"}],
)  # fmt: skip
def test_a_caller_must_name_its_profile(call, agent):
    meta = {} if agent is None else {"meta": {"ucp-agent": agent}}
    with pytest.raises(Refused) as refusal:
        call.send("get_product", {**meta, "catalog": {"id": "fell"}})
    assert refusal.value.code == -32001


def test_hints_and_extensions_do_no_harm(call):
    extras = {"signals": {"dev.ucp.user_agent": "x"}, "attribution": {}, "com.example.rush": [1]}
    hinted = call("get_product", id="fell", context={"intent": "a gift", "mood": 1}, **extras)
    assert hinted == call("get_product", id="fell")


def test_a_search_gives_a_product_in_brief_and_a_lookup_in_full():
    row = TEES[0] | {"description": ["Soft. " * 200]}
    call = UcpClient(Index([row]))
    [brief] = call("search_catalog", query="t-shirt")["products"]
    [full] = call("lookup_catalog", ids=["fell"])["products"]
    assert len(brief["description"]["plain"]) < 200 < len(full["description"]["plain"])
    assert (brief["metadata"], len(brief["variants"])) == ({"brand": "Fellgate"}, 1)
    assert full["metadata"]["details"]["Weight"] == "150 g"


@pytest.mark.parametrize(
    ("url", "template", "expected"),
    [
        ("/p/a mug", LINK, "https://shop.example/p/a%20mug"),
        ("/p/mug", None, None),
        ("//cdn.example/mug", None, "https://cdn.example/mug"),
        ("mug.html", LINK, "https://shop.example/a?v=a"),
        (None, "/products/{id}", None),
        ("http://[broken", None, None),
        ("javascript:alert(1)", None, None),
    ],
)
def test_a_link_is_absolute_or_left_out(url, template, expected):
    row = product("a", "Mug", "Mugs", price=5, url=url, image="mug.jpg")
    mug = UcpClient(Index([row]), link=template)("get_product", id="a")["product"]
    assert (mug.get("url"), mug.get("media")) == (expected, None)


def test_each_variant_has_its_own_link_photo_and_stock():
    def own(color, **more):
        address = f"https://shop.example/{color}"
        return variant(color, color, "M", 5, url=address, image=f"{address}.jpg", **more)

    variants = [own("green", availability="backorder"), own("pink", availability="preorder")]
    first = {key: variants[0][key] for key in ("url", "image")}
    call = UcpClient(Index([product("a", "Hat", "Hats", variants=variants, **first)]))
    [hat] = call("lookup_catalog", ids=["green", "pink"])["products"]
    for given, listed in zip(hat["variants"], variants, strict=True):
        assert (given["url"], given["media"][0]["url"]) == (listed["url"], listed["image"])
        assert given["availability"] == {"available": True, "status": listed["availability"]}
    [hit] = call("search_catalog", query="pink hat")["products"]
    for each in (hit, hit["variants"][0]):
        assert (each["url"], each["media"][0]["url"]) == (listed["url"], listed["image"])


def test_a_plain_product_on_preorder_says_so():
    row = product("a", "Mug", "Mugs", price=5, available=True, availability="preorder")
    [own] = UcpClient(Index([row]))("get_product", id="a")["product"]["variants"]
    assert own["availability"] == {"available": True, "status": "preorder"}


def test_a_price_in_yen_is_in_yen_and_so_is_its_bare_neighbour():
    rows = [product("a", "Mug", "Mugs", price="¥1,200"), product("b", "Cup", "Mugs", price=900)]
    products = UcpClient(Index(rows))("lookup_catalog", ids=["a", "b"])["products"]
    assert [each["variants"][0]["price"] for each in products] == [
        {"amount": 1200, "currency": "JPY"},
        {"amount": 900, "currency": "JPY"},
    ]


def test_the_call_after_an_update_sees_it(tmp_path):
    Index(TEES).save(path := tmp_path / "shop.index")
    call = UcpClient(Index.open(path))
    assert found(call("search_catalog", query="lantern")) == {"crag": ["crag"]}
    Index.open(path).updated(stock={"crag": False, "scree": True}).save(path)
    assert found(call("search_catalog", query="lantern")) == {"scree": ["scree"]}
