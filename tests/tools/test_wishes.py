"""The MCP tools, as a model calls them."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.conftest import DATA
from tests.mcp_client import Client, Refused, UcpClient
from verbatim import Index, Session
from verbatim.tools import conversations


@pytest.fixture
def call(shop):
    return Client(shop)


def wish(attribute, value, **more):
    return {"attribute": attribute, "value": value, **more}


def ids(page):
    return [match["id"] for match in page["matches"]]


def unworded(page):
    """A message says what has just changed, so a repeated page has another."""
    return {**page, "message": None}


def test_conversations_go_as_in_the_library_and_stay_apart(call, shop):
    session, conversation = Session(shop), None
    for message in ("a jacket", "no wool", "show me others", "under 120"):
        page = call("say", message=message, conversation=conversation)
        conversation = page["conversation"]
        assert call("say", message="red boots")["conversation"] != conversation
        reply = session.say(message)
        assert (page["message"], ids(page)) == (reply.message, [m.id for m in reply.matches])


def test_a_page_names_what_a_product_misses_and_is_smaller_than_the_reply(call, shop):
    message = "navy wool boots for hiking under 150"
    page, reply = call("say", message=message), Session(shop).say(message)
    missed = [[e.wish for e in match.evidence if e.status == "missed"] for match in reply.matches]
    assert any(missed)
    assert [match.get("missed", []) for match in page["matches"]] == missed
    assert len(json.dumps(page)) < len(json.dumps(reply.to_dict()))


def test_wishes_can_be_added_excluded_and_retracted_as_listed(call):
    wanted = [wish("category", "boots"), wish("colour", "red", firm=True), wish("budget", 150)]
    page = call("update_wishes", want=wanted, exclude=[wish("material", "leather")])
    assert wish("color", "red", firm=True) in page["wishes"]
    assert wish("material", "leather", excluded=True) in page["wishes"]
    assert ids(page) and not any("Leather" in match["title"] for match in page["matches"])

    listed = [wish(each["attribute"], each["value"]) for each in page["wishes"]]
    assert call("update_wishes", conversation=page["conversation"], retract=listed)["wishes"] == []


def test_an_answer_goes_to_the_question_that_was_shown(call):
    page = call("say", message="a jacket")
    question = page["question"]
    changes = {"want": [wish("word", "warm")], "answer": question["options"][0]}
    page = call("update_wishes", conversation=page["conversation"], **changes)
    attributes = [each["attribute"] for each in page["wishes"]]
    assert attributes == ["category", question["attribute"], "word"]


def test_no_preference_moves_on_to_another_question(call):
    before = call("say", message="a jacket")
    after = call("update_wishes", conversation=before["conversation"], no_preference=True)
    assert after["wishes"] == before["wishes"]
    assert after.get("question") != before["question"]


def test_products_can_be_rejected_left_out_and_brought_back(call):
    page = call("say", message="boots")
    conversation, (first, second, *_) = page["conversation"], ids(page)
    changes = {"reject": [first], "leave_out": [second, "discontinued"]}
    assert {first, second}.isdisjoint(
        ids(call("update_wishes", conversation=conversation, **changes))
    )
    restored = call("update_wishes", conversation=conversation, bring_back=[first, second])
    assert ids(restored) == ids(page)


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"exclude": [wish("color", "red"), wish("aura", "calm")]}, "exclude[1]"),
        ({"reject": ["no-such-id"]}, "reject[0]"),
        ({"exclude": [{"attribute": "color"}]}, "exclude[0] needs 'value'"),
        ({"exclude": [wish("color", True)]}, "exclude[0]: a value for color"),
        ({"exclude": [wish("color", {})]}, "exclude[0].value"),
        ({"exclude": [wish("color", "red")] * 21}, "20 items"),
        ({"answer": "x" * 501}, "500 characters"),
        ({"answer": "red", "no_preference": True}, "not both"),
        ({"wants": []}, "not 'wants'"),
    ],
)
def test_a_batch_is_all_or_nothing(call, change, place):
    page = call("say", message="boots")
    conversation = page["conversation"]
    with pytest.raises(Refused, match=re.escape(place)):
        call("update_wishes", conversation=conversation, want=[wish("budget", 60)], **change)
    assert unworded(call("update_wishes", conversation=conversation)) == unworded(page)


def test_the_idlest_conversation_expires_and_a_refused_call_starts_none(shop):
    call = Client(shop, max_sessions=2)
    first, second = (call("say", message="boots")["conversation"] for _ in range(2))
    call("say", message="red", conversation=first)
    call("say", message="a watch")
    with pytest.raises(Refused, match="limit"):
        call("say", message="x" * 10_001)
    with pytest.raises(Refused, match="expired"):
        call("say", message="red", conversation=second)
    assert wish("color", "red") in call("update_wishes", conversation=first)["wishes"]


def test_a_conversation_has_a_last_step(call, monkeypatch):
    monkeypatch.setattr(conversations, "MAX_STEPS", 2)
    conversation = call("say", message="boots")["conversation"]
    call("say", message="red", conversation=conversation)
    with pytest.raises(Refused, match="2 steps"):
        call("say", message="wool", conversation=conversation)


def test_a_product_comes_with_evidence_only_in_a_conversation(call, shop):
    page = call("say", message="boots")
    best = ids(page)[0]
    plain = call("get_product", id=best)
    explained = call("get_product", id=best, conversation=page["conversation"])
    assert plain["details"] == shop.product(best).details
    assert [(each["wish"], each["status"]) for each in explained.pop("evidence")] == [
        ("boots", "met")
    ]
    assert explained == plain
    with pytest.raises(Refused, match="no-such-id"):
        call("get_product", id="no-such-id")


def test_a_long_listing_is_cut_and_empty_fields_are_left_out():
    row = {"parent_asin": "A", "price": 0, "features": ["soft " * 500] * 200}
    product = Client(Index([row]))("get_product", id="A")
    assert set(product) == {"id", "price", "features"}
    assert len(json.dumps(product)) < 10_000


def test_a_phrase_is_traced_to_cards_and_then_to_listings(call, shop):
    phrase = "Insulated and warm for winter"
    exact, loose = (call("trace_phrase", phrase=text) for text in (phrase, phrase.upper()))
    sources = shop.sources(phrase)
    assert [(each["id"], each["slot"]) for each in exact["sources"]] == sources[:5]
    assert (exact["source_count"], loose["source_count"]) == (len(sources), 0)
    assert loose["mention_count"] == exact["source_count"] + exact["mention_count"]
    assert call("trace_phrase", phrase=f" {phrase}.")["sources"] == exact["sources"]
    assert call("trace_phrase", phrase="")["mentions"] == []


VALUES = st.text(max_size=12) | st.integers() | st.floats() | st.sampled_from(["red", "8", "men"])
ATTRIBUTES = st.sampled_from(["color", "size", "budget", "wearer", "word", "quote", "category", ""])
WISHES = st.lists(st.builds(wish, ATTRIBUTES, VALUES), max_size=2)


@given(st.dictionaries(st.sampled_from(["want", "exclude", "retract"]), WISHES))
def test_any_wishes_give_a_refusal_or_a_conversation_that_can_go_on(shop, changes):
    call = Client(shop)
    try:
        page = call("update_wishes", **changes)
    except Refused as refusal:
        assert str(refusal).startswith(tuple(changes))
    else:
        assert unworded(call("update_wishes", conversation=page["conversation"])) == unworded(page)


def test_the_manual_lists_every_tool_and_argument(call, shop):
    manual = (DATA.parents[1] / "docs" / "mcp.md").read_text(encoding="utf-8")
    for definition in (*call.definitions.values(), *UcpClient(shop).definitions.values()):
        for name in (definition["name"], *definition["inputSchema"]["properties"]):
            assert f"`{name}`" in manual
