"""The MCP tools that sort, count, compare and close a sale."""

import pytest

from tests.conftest import DATA
from tests.mcp_client import Client, Refused
from tests.tees import LINK, TEES, product, variant
from verbatim import Index, Session


@pytest.fixture(scope="module")
def store():
    return Index.open(DATA / "general-store.jsonl")


@pytest.fixture
def call(store):
    return Client(store)


@pytest.fixture
def tees():
    return Client(Index(TEES), link=LINK)


def by_id(page):
    return {match["id"]: match for match in page["matches"]}


def chosen(result):
    return [(pick["id"], pick["variant"]["id"]) for pick in result.get("chosen", ())]


def test_a_match_says_enough_to_be_shown(tees):
    page = tees("say", message="a blue t-shirt in size M")
    match = by_id(page)["fell"]
    del match["probability"]
    assert (page["kind"], page["total"]) == ("results", 1)
    assert match == {
        "id": "fell",
        "title": "Fell T-Shirt",
        "brand": "Fellgate",
        "price": 25,
        "regular_price": 30,
        "available": True,
        "rating": 4.5,
        "rating_count": 80,
        "image": "https://shop.example/fell.jpg",
        "url": "https://shop.example/fell-tee?v=fell-bm",
        "variant": {"id": "fell-bm", "options": {"Color": "Blue", "Size": "M"}},
        "details": {"color": "Red, Blue", "size": "S, M, L", "material": "Cotton"},
    }


def test_a_match_has_few_details_and_first_those_that_were_asked_about():
    details = {f"Trait {letter}": "plain" for letter in "abcdefgh"} | {"Voltage": "18 V"}
    call = Client(Index([product("d", "Drill", "Drills", details=details)]))
    page = call("update_wishes", want=[{"attribute": "voltage", "value": "18 V"}])
    shown = by_id(page)["d"]["details"]
    assert (len(shown), next(iter(shown))) == (3, "voltage")


def test_a_listing_has_every_variant_and_the_link_of_a_match(tees):
    page = tees("say", message="a blue t-shirt in size M")
    listing = tees("get_product", id="fell", conversation=page["conversation"])
    assert listing["url"] == by_id(page)["fell"]["url"]
    assert [(v["id"], v["price"], v["available"]) for v in listing["variants"]] == [
        (v["id"], v["price"], v["available"]) for v in TEES[0]["variants"]
    ]
    assert tees("get_product", id="tarn")["url"] == "https://tarn.example/tee"


def test_an_answer_comes_with_its_kind_its_subject_and_its_facts(call):
    page = call("say", message="a laptop")
    second, conversation = page["matches"][1], page["conversation"]
    answer = call("say", message="how much is the second one?", conversation=conversation)
    assert (answer["kind"], answer["about"]) == ("answer", [second["id"]])
    assert [(fact["id"], fact["value"]) for fact in answer["facts"]] == [
        (second["id"], second["price"])
    ]
    assert call("say", message="what is your return policy?")["kind"] == "handoff"


@pytest.mark.parametrize("descending", [False, True])
def test_sorted_pages_cover_the_products_that_fit_in_order(call, descending):
    conversation = call("say", message="a laptop")["conversation"]
    first = call(
        "get_page", conversation=conversation, sort="price", descending=descending, limit=5
    )
    rest = call("get_page", conversation=conversation, offset=5, limit=50)
    prices = [match["price"] for match in first["matches"] + rest["matches"]]
    assert len(first["matches"]) == 5
    assert len(by_id(first) | by_id(rest)) == first["total"] == 12
    assert prices == sorted(prices, reverse=descending)


def test_a_sort_can_be_undone(call):
    page = call("say", message="a laptop")
    assert by_id(call("get_page", conversation=page["conversation"], sort="price")) != by_id(page)
    undone = call("get_page", conversation=page["conversation"], sort="relevance")
    assert undone["matches"] == page["matches"]


def test_facets_count_what_fits_or_else_everything(call, store):
    session = Session(store)
    session.say("a drill")
    conversation = call("say", message="a drill")["conversation"]
    counted = call("get_facets", conversation=conversation, attributes=["voltage", "cordless"])
    assert counted == {"total": 12, "facets": session.facets("voltage", "cordless")}
    everything = call("get_facets")
    assert everything["total"] == len(store)
    brands = Session(store).facets("brand")["brand"]
    assert len(everything["facets"]["brand"]) + everything["more"]["brand"] == len(brands)


def test_a_comparison_gives_what_differs_and_keeps_the_page(tees):
    conversation = tees("say", message="a t-shirt")["conversation"]
    result = tees("compare", ids=["fell", "tarn"], conversation=conversation)
    facts = {(fact["id"], fact["attribute"]): fact.get("value") for fact in result["facts"]}
    assert (result["kind"], result["about"]) == ("comparison", ["fell", "tarn"])
    assert (facts["fell", "weight"], facts["tarn", "weight"]) == ("150 g", "120 g")
    assert facts["tarn", "rating"] is None
    assert tees("get_product", id="fell", conversation=conversation)["evidence"]


def test_a_choice_waits_for_a_size_and_then_stays(tees):
    asked = tees("choose", id="tarn")
    conversation = asked["conversation"]
    assert (asked["question"]["options"], chosen(asked)) == (["M", "L"], [])
    taken = tees("choose", id="tarn", size="L", conversation=conversation)
    later = tees("say", message="I also need a lantern", conversation=conversation)
    assert chosen(taken) == chosen(later) == [("tarn", "tarn-gl")]


def test_a_variant_is_chosen_by_its_id_whatever_the_wishes(tees):
    wishes = [{"attribute": "color", "value": "red", "firm": True}]
    page = tees("update_wishes", want=wishes)
    conversation = page["conversation"]
    tees("choose", id="tarn", size="M", conversation=conversation)
    for _ in range(2):
        taken = tees("choose", id="fell", variant="fell-bs", conversation=conversation)
    assert chosen(taken) == [("tarn", "tarn-gm"), ("fell", "fell-bs")]
    assert tees("update_wishes", conversation=conversation)["wishes"] == page["wishes"]


def test_a_variant_is_never_swapped_for_one_with_a_like_id():
    variants = [variant("a-1", "Red", "S", 5), variant("a1", "Blue", "S", 9)]
    call = Client(Index([product("a", "Hat", "Hats", variants=variants)]))
    try:
        assert chosen(call("choose", id="a", variant="a1")) == [("a", "a1")]
    except Refused as refusal:
        assert "'a1'" in str(refusal)


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("choose", {"id": "fell", "variant": "fell-rm"}, "sold out"),
        ("choose", {"id": "fell", "variant": "tarn-gm"}, "no variant"),
        ("choose", {"id": "fell", "variant": "fell-rs", "size": "S"}, "not both"),
        ("compare", {"ids": ["fell"]}, "2 or more"),
        ("compare", {"ids": ["fell", "nothing"]}, "nothing"),
        ("get_page", {"sort": "color"}, "not a number"),
        ("get_page", {"descending": True}, "needs a sort"),
        ("get_page", {"offset": -1}, "0 or more"),
        ("get_page", {"limit": 51}, "50 or less"),
        ("get_page", {"limit": 1.5}, "integer"),
        ("get_facets", {"attributes": ["aura"]}, "aura"),
    ],
)
def test_a_bad_call_says_what_to_fix(tees, tool, arguments, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        tees(tool, **arguments)
    assert refusal.value.code is None


def test_the_catalog_describes_its_types_and_attributes(call):
    catalog = call("describe_catalog")
    attributes = {each.pop("name"): each for each in catalog["attributes"]}
    voltage = attributes["voltage"]
    assert (catalog["products"], catalog["types"]["drills"]) == (120, 12)
    assert (voltage["kind"], voltage["unit"].upper(), voltage["range"]) == ("number", "V", [12, 24])
    assert attributes["cordless"] == {
        "kind": "yes or no",
        "products": 10,
        "values": {"yes": 5, "no": 5},
    }
    assert attributes["size"]["firm"] is True


def test_all_that_is_described_can_be_wished_for(call):
    catalog = call("describe_catalog")
    wishes = [("category", name) for name in catalog["types"]]
    for each in catalog["attributes"]:
        wishes.append((each["name"], next(iter(each.get("values") or each["range"][::-1]))))
    for attribute, value in wishes:
        page = call("update_wishes", want=[{"attribute": attribute, "value": value, "firm": True}])
        assert page["matches"], (attribute, value)


@pytest.mark.parametrize(
    ("attribute", "value", "fitting"),
    [
        ("cordless", True, {"Yes"}),
        ("voltage", "at least 20 V", {"20 V", "24 V"}),
        ("color", ["yellow", "red"], {"Yellow", "Red"}),
    ],
)
def test_a_wish_may_be_a_flag_a_limit_or_alternatives(call, store, attribute, value, fitting):
    wishes = [{"attribute": "category", "value": "drill"}]
    wishes.append({"attribute": attribute, "value": value, "firm": True})
    found = by_id(call("update_wishes", want=wishes))
    assert {store.product(id_).details.get(attribute.title()) for id_ in found} - {None} == fitting
