"""What a shopper has ruled out stays off the top of the page, and the reply is true of the page."""

from tests.claims.listings import told
from tests.claims.test_allergies import wish
from tests.dialogues import after, ids, product
from tests.policy.test_narrowing import JACKETS, last, shop
from verbatim.nlu.acts import Refuse, Want
from verbatim.nlu.wish import Wish


def test_refusing_a_coating_rules_out_what_only_names_the_trait():
    index = shop(
        product("slick", "Nonstick Skillet", ratings=9000),
        product("split", "Non-Stick Skillet"),
        product("bare", "Cast Iron Skillet"),
    )
    assert ids(after(index, "a skillet").exclude("word", "nonstick coating")) == ["bare"]


def test_a_title_with_a_word_that_was_mildly_refused_goes_last():
    index = shop(
        product("worn", "Frayed Denim Shorts", ratings=9000), product("neat", "Denim Shorts")
    )
    reply = told(after(index, "denim shorts"), Refuse(wish("frayed", wanted=False)))
    assert (ids(reply), reply.total) == (["neat", "worn"], 1)


def test_what_holds_a_thing_is_not_the_thing_unless_it_is_asked_for():
    index = shop(
        product("rail", "Guest Towel Holder", ratings=9000), product("towel", "Waffle Guest Towel")
    )
    assert ids(last(index, "guest towels")) == ["towel"]
    assert ids(last(index, "a towel holder"))[0] == "rail"


def test_a_figure_is_met_in_another_unit():
    index = shop(
        product("same", "Almond Flour 2 kg"),
        product("other", "Coconut Flour 2000g", ratings=9000),
        product("small", "Almond Flour 250g", ratings=9000),
    )
    assert ids(last(index, "almond flour 2000g"))[0] == "same"


def test_a_british_spelling_finds_the_american_one():
    index = shop(product("it", "Daily Moisturizer"))
    reply = last(index, "moisturiser")
    assert ids(reply) == ["it"]
    assert "find" not in reply.message


def test_a_value_that_is_on_the_page_is_not_denied():
    reply = last(JACKETS, "a black jacket", "in cotton")
    assert "black" in ids(reply)[1:]
    assert reply.message.startswith('Some are listed as "black", but')


def test_with_an_allergy_a_full_list_of_ingredients_comes_before_none():
    def balm(id, ingredients, ratings):
        return product(id, "Lip Balm", ratings=ratings) | {"details": {"Ingredients": ingredients}}

    index = shop(balm("silent", "See packaging", 9000), balm("open", "Wax, Glycerin, Mica", 1))
    assert ids(last(index, "lip balm")) == ["silent", "open"]
    assert ids(last(index, "lip balm", "I'm allergic to nuts")) == ["open", "silent"]


def test_freedom_from_one_allergen_is_not_quoted_for_another():
    index = shop(product("bar", "Oat Bar", "SOY FREE: all of our bars are soy-free."))
    reply = last(index, "oat bar", "Is it baked in a sesame free kitchen?")
    assert (reply.kind, "soy" in reply.message.lower()) == ("answer", False)


def test_a_flag_meets_a_skin_type_as_well_as_a_title_does():
    def toner(id, title, flag):
        return product(id, title) | {"details": {"Oily": flag}}

    rows = [toner(f"flagged-{n}", f"Toner {n}", "Yes") for n in range(3)]
    index = shop(*rows, toner("titled", "Oily Skin Toner", "Yes"), toner("other", "Toner", "No"))
    flag = Wish.of(index.snapshot.vocabulary, "oily", "yes")
    wishes = flag, wish("oily skin"), wish("skin")
    assert told(after(index, "a toner"), *map(Want, wishes)).total == 4


def test_a_teenagers_spots_are_acne():
    index = shop(product("plain", "Face Wash", ratings=9000), product("acne", "Acne Face Wash"))
    assert ids(last(index, "a face wash for my teenager, who has spots"))[0] == "acne"
