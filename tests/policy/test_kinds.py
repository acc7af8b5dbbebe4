"""A page keeps to the kind of thing that was asked for."""

import pytest

from tests.dialogues import after, ids, last
from tests.nlu.store import row
from verbatim import Index


def test_what_only_has_the_word_and_is_shelved_elsewhere_is_left_off():
    index = Index(
        [
            row("pad", "Wireless Keyboard", "Keyboards", 30),
            row("game", "Keyboard Hero Board Game", "Board Games", 20),
        ]
    )
    assert ids(last(index, "a keyboard", "under $40")) == ["pad"]


def test_a_word_in_prose_does_not_make_a_product_of_the_kind():
    rows = [
        row("bow", "Red Bow Tie", None, 9),
        row("set", "Blue Bolster Set", None, 20, own={"description": ["Closes with a tie"]}),
    ]
    assert ids(last(Index(rows), "hello", "a navy tie")) == ["bow"]


def test_the_words_of_a_synonym_must_stand_together():
    index = Index([row("paper", "Kraft Paper Bags", None, 9, "Cuts down on waste")])
    assert "match" not in last(index, "poop bags").message


CREAMS = Index(
    [
        row("eye", "Eye Cream", "Skin Care", 30, own={"rating_number": 900}),
        row("face", "Plain Day Cream", "Skin Care", 30),
    ]
)


@pytest.mark.parametrize(("message", "first"), [("a cream", "face"), ("an eye cream", "eye")])
def test_a_cream_for_one_part_comes_first_only_if_that_is_named(message, first):
    assert ids(last(CREAMS, message))[0] == first


LAPTOPS = Index(
    row(name, name, shelf, price, ram="8 GB")
    for name, shelf, price in [
        ("Chromebook 12", "Netbook", 400),
        ("Chromebook Air", "Netbook", 300),
        ("Chromebook Flip", "Convertible", 500),
        ("Fell 300", "Convertible", 700),
    ]
)


def test_a_line_of_models_has_all_that_bear_its_name(shared):
    reply = last(Index.open(shared / "exports" / "laptops.csv"), "cheapest macbook?")
    assert reply.matches[0].title == "Macbook Air"


@pytest.mark.parametrize("message", ["under 850, and not a chromebook", "I said not a chromebook"])
def test_what_is_not_wanted_is_no_new_type(message):
    assert ids(last(LAPTOPS, "a convertible", message)) == ["Fell 300"]


MAKERS = Index(
    row(name, name, brand=brand, ram="8 GB")
    for name, brand in [("Ridgebook 12", "Halvard"), ("Ridgebook 14", "Halvard"), ("Fell", "Oskin")]
)


@pytest.mark.parametrize(
    "message", ["actually make it an Oskin", "show me Oskin instead", "what about another brand"]
)
def test_another_brand_takes_the_place_of_one_makers_models(message):
    reply = last(MAKERS, "a ridgebook", message)
    assert ids(reply)[0] == "Fell"
    assert "none" not in reply.message


def test_their_own_brand_leaves_them():
    assert "ridgebook" in [wish.value for wish in after(MAKERS, "a ridgebook", "by Halvard").wishes]


def test_a_refused_colour_counts_against_a_title_that_has_it_in_a_finish(shared):
    shop = Index.open(shared / "exports" / "myntra.csv")
    reply = last(shop, "earrings around 2000 rupees", "Nothing gold coloured though")
    assert [match.title for match in reply.matches[:5] if "Gold-" in match.title] == []


def test_asking_again_for_one_of_two_brands_drops_the_other():
    index = Index(
        row(name, f"{name} Kettle", "Kettles", 30, brand=name) for name in ("Orla", "Tolley")
    )
    session = after(index, "an Orla or Tolley kettle", "got any Tolley?")
    assert [wish.value for wish in session.wishes if wish.attribute == "brand"] == ["tolley"]


def test_a_search_that_found_nothing_brings_back_no_earlier_words():
    rows = [
        row("throw", "Queen Blanket", None, 9, "Goes over sheets"),
        row("tin", "Baking Sheets", None, 3),
        row("towel", "Towel", "Towels", 9),
    ]
    said = "queen sheets", "Those are blankets. Do you have bed sheets?", "how about towels then"
    assert "queen" not in [wish.value for wish in after(Index(rows), *said).wishes]


def test_what_a_thing_stands_on_is_not_the_thing():
    index = Index([row("lamp", "Small Lamp", "Lamps", 9), row("desk", "Oak Desk", "Desks", 90)])
    assert ids(last(index, "a lamp", "No, I need one that sits on a desk"))[0] == "lamp"


@pytest.mark.parametrize("ending", ["9", "Womens 9", "9 Medium US"])
def test_a_shoe_whose_title_ends_in_another_size_is_left_off(ending):
    rows = [
        row("own", "Trail Shoe, Grey, 8", "Shoes"),
        row("o", f"Road Shoe, Red, {ending}", "Shoes"),
    ]
    assert ids(last(Index(rows), "shoes size 8")) == ["own"]


WORKSHOP = Index(
    [
        row("brake", "Disc Brake Pads", None, 9, "They shed heat well"),
        row("board", "Oak Cutting Board", None, 20, "Has an iron handle"),
        row("wine", "Electric Wine Opener", None, 25),
        row("hat", "Wool Hat", None, 15),
    ]
)


@pytest.mark.parametrize("name", ["heating pad", "ironing board", "can opener"])
def test_what_shares_a_noun_with_a_compound_name_is_not_offered_for_it(name):
    reply = last(WORKSHOP, f"do you have a {name}?")
    assert not reply.matches
    assert f'"{name}"' in reply.message


@pytest.mark.parametrize("name", ["dog bed", "bike helmet"])
def test_a_shop_may_call_such_goods_by_their_noun_alone(name):
    index = Index(
        [row("dog bed", "Bolster Bed", None, 40), row("bike helmet", "Aero Helmet", None, 60)]
    )
    assert ids(last(index, f"a {name}"))[0] == name


def test_the_one_of_two_alternatives_that_is_not_sold_is_named():
    reply = last(WORKSHOP, "gloves or a hat")
    assert ids(reply) == ["hat"]
    assert '"gloves"' in reply.message


def test_goods_with_the_noun_that_speak_of_the_rest_of_a_compound_are_offered():
    mugs = [row(f"mug{n}", f"Mug {n}", None, 5) for n in range(60)]
    index = Index([*mugs, row("band", "Tone Band", None, 9, "Gives light resistance")])
    assert ids(last(index, "resistance bands")) == ["band"]
