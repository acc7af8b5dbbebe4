"""Picking an option, and turning products down."""

import pytest

from tests.dialogues import after, ids, ledger, product
from verbatim import Config, Index, Session
from verbatim.text.attributes import TYPED


def offered(index, attribute, opening="a jacket"):
    session = Session(index, Config(never_ask={each.name for each in TYPED} - {attribute}))
    return session, session.say(opening).question.options


@pytest.mark.parametrize(
    ("message", "place"),
    [
        ("the first option", 0),
        ("The second option, please.", 1),
        ("second", 1),
        ("option 3", 2),
        ("the 3rd option", 2),
        ("the last option", -1),
    ],
)
def test_an_option_is_picked_by_its_place(shop, message, place):
    session, options = offered(shop, "color")
    session.say(message)
    assert set(ledger(session)) == {"jacket", options[place]}


@pytest.mark.parametrize("attribute", ["color", "material", "size", "brand", "budget", "wearer"])
def test_place_name_and_structured_answer_all_pick_alike(shop, attribute):
    (by_place, options), (by_name, _), (by_host, _) = (offered(shop, attribute) for _ in range(3))
    reply = by_host.answer(options[1])
    assert by_place.say("the second option") == by_name.say(options[1].upper()) == reply
    assert attribute in {wish.attribute for wish in by_host.wishes}


def test_a_place_beyond_the_options_picks_nothing(shop):
    session, _ = offered(shop, "wearer")
    session.say("the fifth one")
    assert set(ledger(session)) == {"jacket"}


@pytest.mark.parametrize("message", ["the first one", "the second one", "", "?"])
def test_an_option_with_no_letters_in_it_does_not_make_a_message_raise(message):
    stores = ["+/-", "Acme"] * 6
    index = Index(product(f"P{n}", "Jacket", store=store) for n, store in enumerate(stores))
    session = after(index, "a jacket")
    assert session.say(message).matches


@pytest.mark.parametrize("message", ["not these", "show me others", "none of those, thanks"])
def test_turning_a_page_down_brings_a_new_one_for_the_same_wishes(shop, message):
    session = Session(shop)
    pages = [ids(session.say(said)) for said in ("a jacket", message, message)]
    assert len({id for shown in pages for id in shown}) == 30
    assert set(ledger(session)) == {"jacket"}


def test_paging_shows_every_product_once_and_then_nothing(shop):
    session = Session(shop)
    seen = ids(session.say("a watch"))
    for _ in range(8):
        reply = session.say("not these")
        seen += ids(reply)
    watches = [row["parent_asin"] for row in shop.rows() if row["title"].endswith("Watch")]
    assert sorted(seen) == sorted(watches)
    assert reply.matches == reply.relax == ()


def test_one_product_is_turned_down_by_its_place_for_good(shop):
    session = Session(shop)
    first, second, *_ = ids(session.say("a black jacket"))
    assert ids(session.say("not the second one"))[0] == first
    session.say("never mind the colour")
    assert second not in session.posterior()
