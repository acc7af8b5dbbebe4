"""A whole visit: several things in turn, gifts, needs, and budgets in other currencies."""

from dataclasses import replace

import pytest

from tests.dialogue.acting import Shopper, wish
from tests.dialogues import ids
from tests.nlu.store import row, variants
from verbatim import Index, Session
from verbatim.nlu.acts import Chat, Choose, Defer, Gift, Proceed, Refuse, Want, Withdraw

ALLERGY = wish("material", "wool", wanted=False, firm=True, allergy=True)
JEANS, SCARF = wish("category", "jeans"), wish("category", "scarf")


def with_a_list():
    shopper = Shopper()
    reply = shopper.does(
        Want(wish("category", "t-shirt")),
        Want(wish("wearer", "men", firm=True)),
        Want(wish("color", "red")),
        Refuse(ALLERGY),
        Defer((JEANS,)),
        Defer((SCARF, wish("material", "cotton"))),
    )
    assert "we'll look for the jeans and scarf" in reply.message
    return shopper


def test_the_next_thing_is_taken_up_once_a_choice_is_complete():
    shopper = with_a_list()
    assert "jeans" not in ids(shopper.does(Choose(("tee",))))
    reply = shopper.session.answer("L")
    assert (reply.kind, reply.about, ids(reply)) == ("choice", ("tee",), ["jeans"])
    assert "Now for the jeans." in reply.message
    assert set(shopper.wishes) == {"no wool", "jeans", "for men"}


def test_the_shopper_can_move_on_until_the_list_is_done():
    shopper = with_a_list()
    assert [ids(shopper.does(Proceed())) for _ in range(2)] == [["jeans"], ["shawl"]]
    assert len(shopper.context.deferred) == 1
    assert "everything on your list" in shopper.does(Proceed()).message


def test_a_queued_thing_that_is_asked_for_has_its_wishes():
    shopper = with_a_list()
    shopper.does(Want(SCARF))
    assert set(shopper.wishes) == {"no wool", "scarf", "cotton", "for men"}
    assert ids(shopper.does(Proceed())) == ["jeans"]


def test_moving_on_keeps_only_allergies_and_lasting_exclusions():
    shopper = with_a_list()
    shopper.session.exclude("color", "pink", lasting=True)
    shopper.session.want("budget", 30)
    shopper.does(Withdraw(implied=True), Want(wish("category", "mug")))
    assert set(shopper.wishes) == {"no wool", "no pink", "mug"}


def test_a_gift_may_be_what_the_shopper_is_allergic_to_but_their_next_purchase_may_not():
    shopper = Shopper()
    shopper.does(Refuse(replace(ALLERGY, lasting=True)))
    assert ids(shopper.does(Gift(), Want(SCARF), Want(wish("material", "wool"))))[0] == "scarf"
    assert shopper.session.to_dict()["gift"] and "no wool" in shopper.wishes
    assert ids(shopper.does(Withdraw(implied=True), Want(SCARF))) == ["shawl"]
    assert not shopper.session.to_dict()["gift"]


@pytest.mark.parametrize(
    ("words", "kind", "page"),
    [
        ("stiff neck", "need", ["pillow"]),
        ("neck", "need", ["pillow"]),
        ("stiff knee", "need", []),
        ("kite", "tentative", ["kite"]),
        ("crew went overnight", "tentative", []),
    ],
)
def test_with_no_product_named_a_page_speaks_of_the_need_or_there_is_a_question(words, kind, page):
    reply = Shopper().does(*(Want(wish("word", word, **{kind: True})) for word in words.split()))
    assert ids(reply) == page
    assert page or (reply.question.attribute, reply.message[-1]) == ("category", "?")
    assert not any(word in reply.message for word in words.split())


def test_what_is_off_topic_is_politely_declined():
    reply = Shopper().does(Chat("offtopic"))
    assert (reply.kind, "only help with this shop" in reply.message) == ("chat", True)


def priced(**prices):
    """Ids start with their currency."""
    own = {id: {"currency": id[:3], **variants(id, p, color=["red"])} for id, p in prices.items()}
    return Index(row(id, "Mug", "Mugs", own=own[id]) for id in prices)


def under(high, currency):
    return Want(wish("budget", f"under {high}", firm=True, high=high, currency=currency, said=""))


@pytest.mark.parametrize("currency", ["£", "quid", "pounds", "GBP", ""])
def test_a_budget_in_the_shops_currency_is_applied(currency):
    reply = Shopper(priced(GBP1=10, GBP2=90)).does(
        Want(wish("category", "mug")), under(20, currency)
    )
    assert (ids(reply), "under £20" in reply.message) == (["GBP1"], True)


@pytest.mark.parametrize("currency", ["$", "yen", "€", "bucks"])
def test_a_budget_in_another_currency_is_not(currency):
    reply = Shopper(priced(GBP1=10, GBP2=90)).does(
        Want(wish("category", "mug")), under(20, currency)
    )
    assert (len(reply.matches), "prices are in GBP" in reply.message) == (2, True)


def test_a_shop_that_states_no_currency_takes_any():
    assert ids(Shopper().does(Want(wish("category", "mug")), under(6, "yen"))) == ["cup"]


def test_a_hosts_budget_in_another_currency_leaves_the_old_one_standing():
    session = Session(priced(GBP1=10, GBP2=90))
    session.want("budget", "under £20")
    assert "prices are in GBP" in session.want("budget", "under $500", instead=True).message
    assert [each.label for each in session.wishes] == ["under 20"]


def test_prices_in_different_currencies_are_neither_filtered_nor_sorted_against_each_other():
    index = priced(GBP1=10, GBP2=90, GBP3=700, JPY1=500, JPY2=5000)
    mug = Want(wish("category", "mug"))
    in_pounds, in_yen = (ids(Shopper(index).does(mug, under(600, c))) for c in ("", "yen"))
    assert (set(in_pounds[:2]), set(in_pounds[2:])) == ({"GBP1", "GBP2"}, {"JPY1", "JPY2"})
    assert (in_yen[0], set(in_yen[1:])) == ("JPY1", {"GBP1", "GBP2", "GBP3"})
    assert ids(Session(index).sort("price", descending=True))[:3] == ["GBP3", "GBP2", "GBP1"]
