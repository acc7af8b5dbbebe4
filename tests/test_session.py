import copy
import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import DATA
from tests.dialogues import (
    BOUTIQUE,
    JACKETS,
    after,
    converse,
    ids,
    ledger,
    product,
    scripted,
    shop_rows,
    through_json,
)
from tests.strategies import SENTENCES, any_text, calls, games
from tests.threads import THREADS, in_threads
from verbatim import Config, Index, Session, VerbatimError

CONFIGS = {"storefront": Config(), "contest": Config.contest()}
both_objectives = pytest.mark.parametrize("config", CONFIGS.values(), ids=CONFIGS)


@pytest.fixture(scope="module")
def boutique():
    return Index(BOUTIQUE)


def resumed(session, index=None):
    state = through_json(session.to_dict())
    return Session.from_dict(index or session.index, state, session.config)


def outcome(session, method, arguments):
    try:
        return getattr(session, method)(*arguments)
    except VerbatimError as error:
        return str(error)


# Any text


@both_objectives
@given(messages=st.lists(any_text, min_size=1, max_size=5))
def test_no_text_raises_and_every_reply_is_plain_json(shop, config, messages):
    session = Session(shop, config)
    for message in messages:
        reply = session.say(message).to_dict()
        assert through_json(reply) == reply
        assert reply["message"]
        assert reply["matches"] or not config.objective.is_contest


@pytest.mark.parametrize("unit", ["a", "9", "no ", "red or ", "$5-", "forget that, wool ", "ﷺ"])
def test_a_message_as_long_as_the_limit_is_answered(boutique, unit):
    message = (unit * 10_000)[: Config().max_message_length]
    assert Session(boutique, Config.contest()).say(message).matches


@both_objectives
@pytest.mark.parametrize("message", ["red " * 2501, None, b"red"], ids=["long", "None", "bytes"])
def test_a_refused_message_leaves_the_session_as_it_was(shop, config, message):
    session = after(shop, "a jacket", config=config)
    before = session.to_dict()
    with pytest.raises(VerbatimError, match="message"):
        session.say(message)
    assert session.to_dict() == before


@both_objectives
def test_eight_threads_on_a_cold_index_get_the_single_threaded_replies(shop, config):
    def work(index, number):
        sessions = [Session(index, config), Session(index, config)]
        return [sessions[at % 2].say(m) for at, m in enumerate(SENTENCES[number::4][:6])]

    cold = Index(shop_rows())
    assert in_threads(lambda n: work(cold, n)) == [work(shop, n) for n in range(THREADS)]


# Honest results


@pytest.mark.parametrize("message", ["", "hello!", "zzqx vvkj"])
def test_a_storefront_that_understood_nothing_shows_nothing(shop, message):
    reply = Session(shop).say(message)
    assert reply.matches == reply.relax == ()


def test_when_nothing_fits_the_reply_names_the_wish_to_relax():
    session = Session(Index(BOUTIQUE))
    reply = session.say("boots in size 9 under $20")
    [wish] = reply.relax
    assert (reply.matches, wish.attribute, session.posterior()) == ((), "budget", {})
    assert wish.label in reply.message
    assert session.retract(wish.attribute, wish.value).matches


def test_when_two_wishes_clash_relaxing_the_named_one_is_enough(boutique):
    session = Session(boutique)
    [wish] = session.say("boots for men under $60").relax
    assert session.retract(wish.attribute, wish.value).matches


def test_a_product_type_that_the_shop_lacks_is_not_padded_with_others(boutique):
    reply = Session(boutique).say("a black umbrella")
    assert (ids(reply), [wish.value for wish in reply.relax]) == ([], ["umbrella"])


@settings(max_examples=40)
@given(
    kind=st.sampled_from(["jacket", "shirt", "dress"]),
    cap=st.integers(10, 150),
    size=st.sampled_from(["S", "M", "L", "XL"]),
    color=st.sampled_from(["black", "red", "white"]),
    wearer=st.sampled_from(["men", "women"]),
)
def test_a_page_is_all_that_breaks_no_firm_wish_up_to_ten(shop, kind, cap, size, color, wearer):
    fitting = {
        row["parent_asin"]
        for row in shop.rows()
        if row["title"].lower().endswith(kind)
        and (row["price"] or 0) <= cap
        and size in row["details"]["Size"].split(", ")
        and row["details"]["Color"] != color
        and row["details"]["Department"] == wearer
    }
    reply = Session(shop).say(f"a {kind} for {wearer}, size {size}, not {color}, under ${cap}")
    assert set(ids(reply)) <= fitting
    assert len(reply.matches) == min(len(fitting), 10)


def test_evidence_says_which_wish_met_which_words_and_what_is_unknown(boutique):
    reply = Session(boutique).say("a black waterproof jacket under $100")
    found = {m.id: {each.wish: each for each in m.evidence} for m in reply.matches}
    statuses = {id: {wish: e.status for wish, e in each.items()} for id, each in found.items()}
    assert set(statuses["black-nylon-jacket"].values()) == {"met"}
    waterproof = found["black-nylon-jacket"]["waterproof"]
    assert (waterproof.field, waterproof.words) == ("features", "Waterproof")
    assert found["black-nylon-jacket"]["under 100"].field == "price"
    assert statuses["white-wool-jacket"]["black"] == "missed"
    assert statuses["mystery-jacket"] == {
        "jacket": "met",
        "black": "unknown",
        "waterproof": "unknown",
        "under 100": "unknown",
    }


def test_a_mention_in_prose_is_no_evidence_of_a_color():
    index = Index([product("coat", "Harbor Jacket", "Also available in black")])
    [match] = Session(index).say("a black jacket").matches
    assert {each.wish: each.status for each in match.evidence}["black"] == "unknown"


# Structured input


def test_structured_wishes_filter_as_spoken_ones_do(boutique):
    session = Session(boutique)
    session.want("category", "jackets")
    session.want("price", 80)
    session.want("size", "medium")
    reply = session.exclude("material", "Nylon")
    spoken = after(boutique, "a jacket under $80 in size M, no nylon")
    assert set(ledger(session)) == set(ledger(spoken))
    assert ids(reply) == ["two-color-jacket", "mystery-jacket"]


def test_a_host_can_insist_and_can_replace(boutique):
    session = after(boutique, "a jacket")
    assert "white-wool-jacket" not in ids(session.want("colour", "black", firm=True))
    assert "white-wool-jacket" in ids(session.want("colour", "white", instead=True))
    assert set(ledger(session)) == {"jacket", "white"}


def test_products_left_out_or_rejected_stay_away_until_brought_back(boutique):
    session = after(boutique, "a black jacket")
    session.leave_out(["mystery-jacket", "not-in-the-catalog"])
    session.reject("black-wool-jacket")
    assert JACKETS - set(ids(session.say("make that white"))) == {
        "mystery-jacket",
        "black-wool-jacket",
    }
    assert set(ids(session.bring_back(["mystery-jacket", "black-wool-jacket"]))) == JACKETS


@both_objectives
def test_asking_for_the_reply_again_takes_no_turn(shop, config):
    session = Session(shop, config)
    reply, state = session.say("a warm jacket"), session.to_dict()
    assert (session.reply(), session.to_dict()) == (reply, state)


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("want", ("aura", "calm")),
        ("want", (None, "red")),
        ("want", ("color", "")),
        ("want", ("color", [["red"]])),
        ("want", ("wearer", "zorblat")),
        ("want", ("budget", "plenty")),
        ("want", ("budget", -5)),
        ("want", ("budget", math.nan)),
        ("want", ("budget", (90, 10))),
        ("want", ("budget", (None, None))),
        ("exclude", ("budget", 50)),
        ("retract", ("aura",)),
        ("answer", ("red",)),
        ("reject", ("not-in-the-catalog",)),
        ("leave_out", ([1, 2],)),
        ("bring_back", (None,)),
    ],
    ids=str,
)
def test_a_bad_structured_call_is_refused_and_changes_nothing(boutique, method, arguments):
    session = after(boutique, "boots in size 8")
    before = session.to_dict()
    with pytest.raises(VerbatimError):
        getattr(session, method)(*arguments)
    assert session.to_dict() == before


@pytest.mark.parametrize("leanings", [["navy"], {"navy": 2}, {"navy": "high"}, {3: 1}], ids=str)
def test_bad_leanings_are_refused(shop, leanings):
    with pytest.raises(VerbatimError, match="leaning"):
        Session(shop, leanings=leanings)


def test_a_path_is_not_an_index_and_a_dict_is_not_a_config(shop):
    with pytest.raises(VerbatimError, match="Index"):
        Session("catalog.jsonl")
    with pytest.raises(VerbatimError, match="Config"):
        Session(shop, {"variety": 0})


# Saving and resuming


@both_objectives
@given(history=st.lists(calls, min_size=2, max_size=7))
def test_a_session_resumed_after_every_call_answers_as_an_unbroken_one(shop, config, history):
    unbroken, broken = (Session(shop, config, leanings={"color=navy": 0.5}) for _ in range(2))
    for call in history:
        assert outcome(broken, *call) == outcome(unbroken, *call)
        broken = resumed(broken)
        assert (broken.wishes, broken.to_dict()) == (unbroken.wishes, unbroken.to_dict())


@settings(max_examples=30)
@given(games())
def test_a_scripted_session_resumed_after_every_turn_answers_as_an_unbroken_one(game):
    rows, target, scenario = game
    index = Index(rows)
    session, customer = Session(index, Config.contest()), scripted(index, target, scenario)
    replies = converse(Session(index, Config.contest()), scripted(index, target, scenario), target)
    message = customer.opening()
    for turn, reply in enumerate(replies, 2):
        assert session.say(message) == reply
        session = resumed(session)
        message = customer.reply(turn, reply.question and reply.question.attribute)


def test_a_session_resumes_on_a_changed_catalog(boutique):
    session = after(boutique, "a jacket under $100")
    session.reject("white-cotton-jacket")
    dearer = {"black-nylon-jacket": {"price": 160}}
    rows = [row | dearer.get(row["parent_asin"], {}) for row in BOUTIQUE]
    rows = [row for row in rows if row["parent_asin"] != "mystery-jacket"]
    moved = resumed(session, Index([*rows, product("new-jacket", price=30, ratings=1)]))
    assert moved.wishes == session.wishes
    assert set(ids(moved.reply())) == {"new-jacket", "white-wool-jacket", "two-color-jacket"}
    assert ids(moved.say("not these")) == []


def test_a_page_turned_down_stays_so_when_the_rows_are_numbered_anew(boutique):
    session = after(boutique, "a jacket", "not these")
    moved = resumed(session, Index([*BOUTIQUE, product("new-jacket", ratings=1)]))
    assert ids(moved.reply()) == ["new-jacket"]


def test_a_scripted_session_resumes_on_a_catalog_where_no_row_fits_any_longer(boutique):
    opening = "I'm looking for Boots. A key requirement is: leather."
    session = after(boutique, opening, config=Config.contest())
    moved = resumed(session, Index(r for r in BOUTIQUE if "leather" not in r["parent_asin"]))
    assert ids(moved.say("For that, what matters is: Rubber sole."))[0] == "brown-canvas-boots"


def test_saved_state_shares_nothing_with_the_session(shop):
    session = after(shop, "a jacket", "no wool")
    state = session.to_dict()
    twin, before = Session.from_dict(shop, state), copy.deepcopy(state)
    for value in state.values():
        if isinstance(value, list | dict):
            value.clear()
    assert session.to_dict() == twin.to_dict() == before


def stored(name):
    return json.loads((DATA / "sessions-v1.json").read_text(encoding="utf-8"))[name]


def test_a_storefront_session_stored_in_version_1_goes_on(shop):
    state = stored("storefront")
    session = Session.from_dict(shop, state)
    assert set(ledger(session)) == {"jacket", "white", "no wool", "under 120"}
    assert set(session.posterior()).isdisjoint(state["passed"] + state["rejected"])
    session.say("the second option")
    assert session.wishes[-1].value == state["options"][1]


def test_a_contest_session_stored_in_version_1_goes_on(shop):
    state = stored("contest")
    possible = Session.from_dict(shop, state, Config.contest()).posterior()
    assert set(possible) < {source.id for source in shop.sources("Waterproof for hiking")}
    assert {shop.product(id).details["Color"] for id in possible} == {"black"}
    assert set(possible).isdisjoint(state["passed"])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"version": 99}, "version 99"),
        ({"turn": "three"}, "turn"),
        ({"page": [7]}, r"page\[0\]"),
        ({"heard": [{}]}, r"heard\[0\]"),
        ({"entropy": math.nan}, "entropy"),
    ],
    ids=str,
)
def test_malformed_state_is_an_error_that_names_the_place(shop, change, complaint):
    with pytest.raises(VerbatimError, match=complaint):
        Session.from_dict(shop, Session(shop).to_dict() | change)


@pytest.mark.parametrize("state", [None, "{}", [], {}, {"version": 1}], ids=repr)
def test_what_is_no_state_at_all_is_an_error(shop, state):
    with pytest.raises(VerbatimError, match="session state"):
        Session.from_dict(shop, state)


MISSING = object()
WRONG_KINDS = [MISSING, None, [], {}, [None], -1, math.inf, 10**30]
WRONG_VALUES = {
    str: ["", "?", "\ud83e", "x or y", "budget", "wearer", "quote", "shelf", "word", "category"],
    bool: [True, False],
    int: [0, 2**62],
    float: [0, 5e-324, 9e18],
    type(None): [0, 9e18, "budget"],
}


def damaged(value):
    """Copies of a JSON value, each with one part of it wrong."""
    yield from WRONG_KINDS
    yield from WRONG_VALUES.get(type(value), ())
    if isinstance(value, dict):
        for key in value:
            for part in damaged(value[key]):
                yield {k: v for k, v in (value | {key: part}).items() if v is not MISSING}
    elif isinstance(value, list):
        for at in range(min(len(value), 2)):
            for part in damaged(value[at]):
                yield [
                    item for item in (*value[:at], part, *value[at + 1 :]) if item is not MISSING
                ]


@both_objectives
@pytest.mark.parametrize(
    "messages",
    [["under $130, a jacket"], ["I'm looking for Jacket, but I'm still exploring."]],
    ids=["words", "script"],
)
def test_damaged_state_raises_no_other_error_then_or_later(boutique, config, messages):
    session = Session(boutique, config, leanings={"color=white": 0.5})
    for message in messages:
        session.say(message)
    refused, answered = 0, 0
    for state in damaged(session.to_dict()):
        try:
            session = Session.from_dict(boutique, state, config)
            session.say("the first one")
            resumed(session).say("actually boots, no wool")
            answered += 1
        except VerbatimError:
            refused += 1
    assert refused > answered > 0
