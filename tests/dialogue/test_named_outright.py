"""A product that is called by its title needs no search first."""

import pytest

from tests.dialogues import after, ids, product
from verbatim import Index, Session

SHOP = Index(
    [
        product("quill", "Quillon Parka", price=240, material="wool"),
        product("fen", "Fenwold Parka", price=180, material="nylon"),
        product("mug", "Harvest Mug", price=9),
        product("cup", "Breakfast Mug", price=7),
        *(product(f"hose-{n}", f"Garden Hose {n}", price=5) for n in range(20)),
    ]
)


def basket(session):
    return [(match.id, match.quantity) for match in session.chosen]


def test_a_question_is_answered_and_can_be_followed_up():
    session = Session(SHOP)
    reply = session.say("how much is the Quillon Parka?")
    assert (reply.kind, reply.about, ids(reply)) == ("answer", ("quill",), ["quill"])
    assert "240" in reply.message
    assert "wool" in session.say("what is it made of?").message


def test_two_are_compared():
    reply = Session(SHOP).say("compare the Quillon Parka with the Fenwold Parka")
    assert (reply.kind, set(reply.about)) == ("comparison", {"quill", "fen"})


@pytest.mark.parametrize("before", [(), ("mugs",)])
def test_a_number_before_the_name_is_a_quantity_and_no_place(before):
    assert basket(after(SHOP, *before, "add 2 Harvest Mugs")) == [("mug", 2)]


@pytest.mark.parametrize(
    "message",
    ["do you have the Quillon Parka?", "I want the Harvest Mug", "what's the best garden hose?"],
)
def test_asking_to_see_it_is_still_a_search(message):
    session = Session(SHOP)
    assert session.say(message).kind == "results"
    assert not session.chosen


def test_an_order_may_name_a_product_that_is_not_on_the_page():
    session = after(SHOP, "parkas", "I'll take the Fenwold", "also add a box of Harvest Mugs")
    assert basket(session) == [("fen", 1), ("mug", 1)]


@pytest.mark.parametrize(
    "message", ["where can I buy the Harvest Mug", "my aunt said to buy the Harvest Mug"]
)
def test_talk_of_buying_it_is_no_order(message):
    assert not after(SHOP, message).chosen
