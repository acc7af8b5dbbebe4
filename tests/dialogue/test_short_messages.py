"""Messages of a few words, which lean on the page, the last question or the search so far."""

import pytest

from tests.dialogues import after, ids, last, ledger, showing
from tests.nlu.notation import at_the_store
from tests.nlu.store import row
from verbatim import Index, Question, Session


@pytest.fixture(scope="module")
def chemist():
    return Index(
        [
            row("dew", "Dew Moisturizer", "Moisturizers", 20, "Matte finish", brand="Quorval"),
            row("silk", "Silk Moisturizer", "Moisturizers", 30, "Glossy finish", brand="Quorval"),
            row("cold", "Cold Moisturizer", "Moisturizers", 45, brand="Belvane MD"),
            row("rich", "Rich Moisturizer", "Moisturizers", 60, brand="Tessick"),
            row("mint", "Mint Shampoo", "Shampoos", 8, brand="Tessick"),
            row("oat", "Oat Shampoo", "Shampoos", 9, brand="Belvane MD"),
            row("comb", "Wide Comb", "Combs", 4),
            row("nail", "Nail Brush", "Brushes", 3),
        ]
    )


def wished(session):
    return {(wish.attribute, wish.value) for wish in session.wishes}


@pytest.mark.parametrize("message", ["3rd one", "number three", "no. 3"])
def test_a_bare_place_is_a_product_and_no_wish(message):
    session = at_the_store("a drill")
    third = ids(session.reply())[2]
    assert [(act.kind, act.about) for act in session.read(message)] == [("choose", (third,))]


def test_a_brand_alone_keeps_the_kind_of_goods(chemist):
    session = after(chemist, "a moisturizer", "quorval")
    assert wished(session) == {("category", "moisturizer"), ("brand", "quorval")}


def test_a_brand_goes_by_its_one_coined_word(chemist):
    session = after(chemist, "a moisturizer", "not belvane")
    assert [wish.attribute for wish in session.wishes if not wish.wanted] == ["brand"]
    assert "cold" not in session.posterior()


def test_one_stands_for_the_goods_under_discussion(chemist):
    session = after(chemist, "a moisturizer", "a serum one")
    assert {"moisturizer"} == {value for name, value in wished(session) if name == "category"}


def test_one_keeps_the_goods_after_a_search_that_found_nothing():
    session = at_the_store("a kayak", "a foldable one")
    assert "kayak" in ledger(session)


def test_a_colour_said_with_the_same_goods_replaces_the_last():
    session = at_the_store("a white shirt", "any blue shirt")
    assert [wish.value for wish in session.wishes if wish.attribute == "color"] == ["blue"]


def test_going_back_after_more_shows_the_first_page_and_keeps_the_wishes():
    session = Session(Index([row(f"m{n}", f"Mug {n}", "Mugs", 5 + n) for n in range(30)]))
    first = ids(session.say("a mug under $30"))
    wishes = session.wishes
    assert ids(session.say("show me more")) != first
    assert (ids(session.say("go back")), session.wishes) == (first, wishes)


def test_going_back_after_a_wish_takes_back_the_wish():
    assert "cordless" not in ledger(at_the_store("a drill", "show me more", "cordless", "go back"))


@pytest.mark.parametrize("earlier", ["thanks", "is the Dew matte?"])
def test_a_count_before_a_plural_name_means_all_of_them(chemist, earlier):
    reply = last(chemist, "a moisturizer", earlier, "compare the two quorvals")
    assert (reply.kind, set(reply.about)) == ("comparison", {"dew", "silk"})


def test_an_option_may_be_given_without_its_unit():
    balls = [row(f"b{n}", "Gym Ball", "Balls", 20, size=f"{n} cm") for n in (55, 65, 75)]
    session = after(Index(balls), "a gym ball")
    session.shown([], Question("size", ("55 cm", "65 cm", "75 cm")))
    assert session.read("65") == session.read("65 cm")
    assert ids(session.say("65"))[0] == "b65"


def test_the_middle_range_is_the_middle_option():
    session = at_the_store("a drill")
    session.shown([], Question("budget", ("under 60", "60 to 100", "over 100")))
    assert ids(session.say("the middle range"))[0] == "bosch"


def test_the_first_of_a_kind_in_a_removal_is_a_line_of_the_basket(chemist):
    session = after(chemist, "a shampoo")
    session.choose("mint")
    session.choose("oat")
    session.say("a moisturizer")
    assert "Mint Shampoo" in session.say("take the first shampoo out").message
    session.say("yes")
    assert [match.id for match in session.chosen] == ["oat"]


def test_a_place_among_earlier_goods_is_not_counted_on_the_new_page(chemist):
    session = showing(chemist, ["mint", "oat"])
    session.say("a moisturizer")
    assert "Oat Shampoo" in session.say("add the second shampoo").message
    assert not session.chosen
    session.say("yes")
    assert [match.id for match in session.chosen] == ["oat"]


def test_a_brand_that_was_left_for_another_is_not_missed(chemist):
    reply = last(chemist, "any tessick?", "a quorval shampoo", "a moisturizer")
    assert set(ids(reply)[:2]) == {"dew", "silk"}
    assert "tessick" not in reply.message.lower()


def test_the_t_of_a_t_shirt_is_no_unit():
    shop = Index([row("tee", "Plain T-Shirt", "T-Shirts", 9), row("cap", "Cap", "Caps", 5)])
    assert {wish.attribute for wish in after(shop, "5 t shirts").wishes} == {"category"}


@pytest.mark.parametrize("opening", ["no I meant buy", "no we want"])
def test_a_no_that_opens_a_choice_takes_nothing_out(opening):
    session = at_the_store("a drill", "I'll take the Makita", f"{opening} the Ryobi too")
    assert {match.id for match in session.chosen} == {"makita", "ryobi"}


@pytest.mark.parametrize("message", ["no wool, nylon's fine", "not wool, nylon works"])
def test_what_is_allowed_after_a_refusal_is_not_refused(message):
    assert ids(at_the_store("a jacket").say(message))[0] == "parka"


def test_a_swap_that_names_only_what_is_coming_asks_first():
    session = at_the_store("a drill", "I'll take the Makita", "swap for the Ryobi")
    assert [match.id for match in session.chosen] == ["makita"]
    session.say("yes")
    assert [match.id for match in session.chosen] == ["ryobi"]


@pytest.mark.parametrize("message", ["black ones, size 9", "black ones, size 8 please"])
def test_ones_with_no_article_only_narrows(message):
    assert not at_the_store("boots", message).chosen


def test_a_plain_adjective_picks_one_of_two_that_were_compared():
    session = at_the_store("a drill", "compare the Makita and the Bosch", "the cheap one then")
    assert [match.id for match in session.chosen] == ["bosch"]


def test_a_price_tells_apart_the_products_that_a_question_might_mean():
    lamps = [row(f"l{n}", "Blue Desk Lamp", "Lamps", n, "Has a dimmer") for n in (450, 620)]
    reply = last(Index(lamps), "a lamp", "does the blue one for 620 have a dimmer?")
    assert reply.about == ("l620",)


def test_no_brand_before_a_question_refuses_none():
    session = at_the_store("a drill", "?brand", "no brand. do they come with a case?")
    assert all(wish.wanted for wish in session.wishes)


def test_which_ones_is_of_the_page_though_a_remark_comes_first():
    session = at_the_store("a drill", "is the Bosch cordless?")
    assert "makita" in session.say("I need cordless. Which ones would be OK?").about


def test_a_shrug_is_no_part_of_a_request_to_describe():
    reply = at_the_store("a drill").say("doesnt matter. tell me more about the Makita")
    assert "129" in reply.message


def test_a_brand_is_one_wish_however_it_is_written(chemist):
    session = after(chemist, "a belvane md moisturizer", "not belvane")
    assert [wish.wanted for wish in session.wishes if wish.attribute == "brand"] == [False]


def test_refusing_fish_is_no_refusal_of_fishing():
    treats = [row(n, f"{n} Cat Treats", "Cat Treats", 4) for n in ("Fish", "Chicken")]
    reply = last(Index(treats), "cat treats", "no fish")
    assert (ids(reply), "fishing" in reply.message) == (["Chicken"], False)
