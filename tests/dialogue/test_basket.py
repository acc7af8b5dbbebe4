"""A basket does what it is told, guesses nothing and loses nothing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.dialogue.acting import ROWS, Shopper, shop, wish
from tests.nlu.store import row
from verbatim import Index, Question, Session, VerbatimError
from verbatim.cli import chat_text
from verbatim.nlu.acts import (
    Amend,
    Chat,
    Choose,
    Confirm,
    Empty,
    Miss,
    Recap,
    Refuse,
    Shrug,
    Unchoose,
    Want,
)  # fmt: skip


def take(id, text="", quantity=None, **more):
    return Choose((id,), text=text, quantity=quantity, **more)


def amend(text="", quantity=None, of=None):
    return Amend((of,) if of else (), text=text, quantity=quantity)


def remove(id=None, text="", quantity=None):
    return Unchoose((id,) if id else (), text=text, quantity=quantity)


RED_M, MUGS = take("tee", "red medium"), take("mug", quantity=3)
VISITS = {
    "a quantity": ([MUGS], [("mug", 3)]),
    "two lines": ([(MUGS, RED_M)], [("mug", 3), ("tee-Red-M", 1)]),
    "two variants": (
        [(RED_M, take("tee", "navy, extra large", 2))], [("tee-Red-M", 1), ("tee-Navy-XL", 2)]),
    "the same in another size": (
        [RED_M, take("tee", "small", 1)], [("tee-Red-M", 1), ("tee-Red-S", 1)]),
    "again": ([MUGS, take("mug")], [("mug", 3)]),
    "one more": ([RED_M, take("tee", quantity=1)], [("tee-Red-M", 2)]),
    "a title's colour": ([take("tee", "blue ridge tee, L")], []),
    "a kind of the colour": ([take("tee", "large in blue")], [("tee-Navy-L", 1)]),
    "part of a flavour, and a measure": (
        [take("whey", "vanilla 1000 g")], [("whey-French Vanilla-1 kg", 1)]),
    "another flavour": ([take("whey", "dark chocolate 1 kg")], []),
    "another weight": ([take("whey", "vanilla 2 kg")], []),
    "two figures": ([take("jeans", "34 x 32")], [("jeans-34-32", 1)]),
    "two named figures": ([take("jeans", "length 34 waist 32")], [("jeans-32-34", 1)]),
    "either colour": ([take("tee", "red or navy, L")], []),
    "a colour that it isn't": ([take("mug", "in red")], []),
    "a new quantity": ([MUGS, amend("2", 2)], [("mug", 2)]),
    "a figure that is an option": ([take("jeans", "34 32"), amend("36", 36)], [("jeans-36-32", 1)]),
    "a figure that isn't": ([take("jeans", "34 32"), amend("2", 2)], [("jeans-34-32", 2)]),
    "a figure between options": ([take("jeans", "34 32"), amend("35", 35)], [("jeans-34-32", 1)]),
    "from one size to another": ([RED_M, amend("medium to large")], [("tee-Red-L", 1)]),
    "an earlier line": ([RED_M, MUGS, amend("small", of="tee")], [("tee-Red-S", 1), ("mug", 3)]),
    "one of two variants": (
        [RED_M, take("tee", "navy L"), amend("red", 4, "tee")],
        [("tee-Red-M", 4), ("tee-Navy-L", 1)]),
    "into a twin": ([RED_M, take("tee", "L"), amend("M")], [("tee-Red-M", 2)]),
    "into what is sold out": ([RED_M, amend("navy")], [("tee-Red-M", 1)]),
    "to none": ([MUGS, amend("0", 0)], []),
    "remove the latest": ([MUGS, RED_M, remove()], [("mug", 3)]),
    "remove some": ([MUGS, remove("mug", quantity=1)], [("mug", 2)]),
    "remove a variant": ([RED_M, take("tee", "navy L"), remove("tee", "red")], [("tee-Navy-L", 1)]),
    "remove what isn't there": ([RED_M, remove("tee", "navy"), remove("mug")], [("tee-Red-M", 1)]),
    "turn it down": ([MUGS, Refuse(about=("mug",))], []),
    "empty": ([MUGS, RED_M, Empty()], []),
    "swap": ([MUGS, (remove("mug"), take("cup"))], [("cup", 3)]),
    "swap a variant": (
        [take("tee", "red L", 2), (remove("tee"), take("tee", "navy"))], [("tee-Navy-L", 2)]),
    "swap in the same size": ([RED_M, (remove(), take("polo"))], [("polo-M", 1)]),
    "swap for what is sold out": ([MUGS, (remove("mug"), take("vase"))], [("mug", 3)]),
    "a swap waits": ([MUGS, (remove("mug"), take("polo"))], [("mug", 3)]),
    "and is made": ([MUGS, (remove("mug"), take("polo")), amend("M")], [("polo-M", 1)]),
    "an answer read as a search": (
        [take("polo", quantity=2), Want(wish("size", "M"))], [("polo-M", 2)]),
    "the last size left": ([take("polo")], []),
    "a yes to it": ([take("polo"), Confirm(True)], [("polo-M", 1)]),
    "a shrug": ([take("tee", "L"), Shrug()], []),
    "a stated size": ([Want(wish("size", "L", firm=True)), take("tee", "red")], [("tee-Red-L", 1)]),
    "a tentative one": ([Want(wish("size", "L"), confidence=0.3), take("tee", "red")], []),
    "too many": ([MUGS, take("mug", quantity=10**6)], [("mug", 3)]),
}  # fmt: skip


@pytest.mark.parametrize(("turns", "basket"), VISITS.values(), ids=VISITS)
def test_what_ends_up_in_the_basket(turns, basket):
    shopper = Shopper()
    replies = [shopper.does(*(acts if isinstance(acts, tuple) else [acts])) for acts in turns]
    assert (shopper.basket, replies[-1].kind) == (basket, "choice")


def test_open_options_are_asked_for_one_at_a_time_and_lines_in_turn():
    shopper = Shopper()
    asked = [shopper.does(take("tee", quantity=2), take("whey", "1 kg")).question]
    asked += [shopper.session.answer(value).question for value in ("L", "Red", "Milk Chocolate")]
    assert asked == [
        Question("size", ("S", "M", "L", "XL")),
        Question("color", ("Red", "Navy")),
        Question("flavor", ("French Vanilla", "Milk Chocolate")),
        None,
    ]
    assert shopper.basket == [("tee-Red-L", 2), ("whey-Milk Chocolate-1 kg", 1)]


@pytest.mark.parametrize(("answer", "variant"), [("large", "tee-Navy-L"), ("red", "tee-Red-M")])
def test_a_sold_out_variant_is_said_to_be_so_and_either_option_can_give(answer, variant):
    shopper = Shopper()
    assert shopper.does(take("tee", "navy medium")).message == (
        "The Blue Ridge Tee comes in Navy, M, but that is sold out. In Navy, you can have S, L or "
        "XL. Would you like the Blue Ridge Tee in Red?"
    )
    shopper.does(amend(answer))
    assert shopper.basket == [(variant, 1)]


def test_an_answer_about_an_option_is_no_wish_for_the_search():
    shopper = Shopper()
    shopper.does(take("tee", "L"))
    shopper.does(amend("red"), Want(wish("color", "red")))
    assert (shopper.basket, shopper.wishes) == ([("tee-Red-L", 1)], [])


def test_the_chat_shows_quantities_waits_and_the_total():
    shopper = Shopper()
    shopper.does(MUGS, take("kite"))
    assert " ".join(chat_text.chosen(shopper.session).split()) == (
        "Chosen so far: - 3 x Stone Mug 8.00 - Box Kite 18.00 on preorder Total: 42.00"
    )


def test_a_value_that_does_not_exist_is_named_with_those_that_do():
    shopper = Shopper()
    shopper.does(take("whey", "1 kg"))
    message = shopper.does(Miss(("mango",))).message
    assert "doesn't come in mango" in message
    assert "French Vanilla or Milk Chocolate" in message


def test_a_recap_has_the_total_and_says_what_has_no_price_or_must_be_waited_for():
    shopper = Shopper()
    assert "preorder" in shopper.does(take("kite")).message
    shopper.does(MUGS, take("jug"))
    reply = shopper.does(Recap())
    assert (reply.kind, reply.about) == ("answer", ("kite", "mug", "jug"))
    assert reply.message.endswith(
        "Your basket comes to 42.00. There is no listed price for Clay Jug. "
        "The Box Kite is on preorder."
    )


def test_a_total_is_never_summed_across_currencies():
    prices = {"GBP": 10, "JPY": 900}
    shopper = Shopper(Index(row(c, "Mug", price=p, own={"currency": c}) for c, p in prices.items()))
    reply = shopper.does(take("GBP", quantity=2), take("JPY"))
    assert reply.message.endswith("Your basket comes to £20.00 and ¥900.")


@pytest.mark.parametrize(
    ("change", "news"),
    [
        ({"stock": {"tee-Red-M": False}}, "has sold out"),
        ({"remove": ["tee"]}, "no longer for sale"),
    ],
)
def test_what_lapses_is_flagged_in_the_next_reply_and_in_every_recap(change, news):
    shopper = Shopper()
    shopper.does(RED_M, MUGS)
    shopper.session.index = shop().updated(**change)
    told = [shopper.does(act).message for act in (Chat("thanks"), Chat("thanks"), Recap())]
    assert [news in message for message in told] == [True, False, True]
    assert "comes to 24.00" in told[-1]
    shopper.session.unchoose("tee")
    assert news not in shopper.does(Recap()).message


def test_a_host_chooses_and_unchooses_by_id():
    shopper = Shopper()
    session = shopper.session
    session.choose("tee", variant="tee-Red-S", quantity=2)
    session.choose("tee", "large")
    session.choose("mug")
    assert session.unchoose("tee-Red-L").kind == "choice"
    assert shopper.basket == [("tee-Red-S", 2), ("mug", 1)]
    session.unchoose("tee")
    session.reject("mug")
    assert shopper.basket == []


@pytest.mark.parametrize("quantity", [0, -1, 1.5, True, "2", 10**6])
def test_a_quantity_is_a_whole_number_within_the_limit(quantity):
    with pytest.raises(VerbatimError, match="quantity"):
        Session(shop()).choose("mug", quantity=quantity)


def test_unchoosing_what_was_not_chosen_is_an_error():
    with pytest.raises(VerbatimError, match="'mug'"):
        Session(shop()).unchoose("mug")


def test_the_reader_is_told_what_is_chosen_and_what_was_seen():
    shopper = Shopper()
    for act in (
        Want(wish("category", "mug")),
        MUGS,
        RED_M,
        Want(wish("category", "scarf")),
        Chat(),
    ):
        shopper.does(act)
    context = shopper.context
    assert context.ids(context.chosen) == ("mug", "tee")
    assert set(context.ids(context.seen)) == {"mug", "cup"}


IDS = st.sampled_from([each["parent_asin"] for each in ROWS[:11]])
WORDS = ["red", "navy", "M", "L", "xl", "32", "34", "2", "vanilla", "mango", "1 kg", "green", "x"]
LINES = st.builds(
    lambda kind, about, words, quantity, confidence: kind(
        tuple(about), text=" ".join(words), quantity=quantity, confidence=confidence
    ),
    st.sampled_from([Choose, Choose, Amend, Unchoose]),
    st.lists(IDS, max_size=2, unique=True),
    st.lists(st.sampled_from(WORDS), max_size=4),
    st.sampled_from([None, None, 0, 1, 2, 34]),
    st.sampled_from([1.0, 1.0, 1.0, 0.3]),
)
ACTS = LINES | LINES | st.sampled_from([Confirm(True), Confirm(False), Recap(), Shrug()])


@given(st.lists(st.lists(ACTS, min_size=1, max_size=3), max_size=12))
def test_whatever_is_done_the_basket_holds_only_distinct_things_that_can_be_bought(turns):
    shopper = Shopper()
    for acts in turns:
        assert 0 < len(shopper.does(*acts).message) < 1000
        chosen = shopper.session.chosen
        assert all((m.variant or shop().product(m.id)).available is not False for m in chosen)
        assert len(dict(shopper.basket)) == len(chosen)
        assert all(match.quantity > 0 for match in chosen)
