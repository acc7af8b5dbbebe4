"""A later message is read in the light of the page, and of what was said before it."""

import pytest

from tests.dialogues import after, ids, showing
from tests.nlu.store import row
from verbatim import Index, Session

SHOP = Index(
    [
        row("dive", "Reef Watch", "Watches", 90, "Waterproof"),
        row("dress", "Gala Watch", "Watches", 80),
        row("plain", "Desk Watch", "Watches", 70),
        row("low", "Sunscreen SPF 15", "Sunscreens", 9, own={"rating_number": 900}),
        row("high", "Sunscreen SPF 50", "Sunscreens", 12),
        row("his", "Men's Plain Tank", "Tanks", 20, department="men"),
        row("hers", "Women's Cotton Tank", "Tanks", 20, department="women"),
        row("shorts", "Men's Trail Shorts", "Shorts", 30, department="men"),
        row("red", "Red Dress", "Dresses", 50, "Cut from art silk", color="red"),
        row("blue", "Blue Dress", "Dresses", 50, color="blue"),
        row("gloves", "Wool Gloves", "Gloves", 15),
        row("hat", "Wool Hat", "Hats", 15),
        row("stud", "Pearl Earrings", "Earrings", 140),
        row("drop", "Opal Earrings", "Earrings", 180),
    ]
)


def looking_at(*shown):
    return showing(SHOP, shown)


def refused(session):
    return {wish.value for wish in session.wishes if not wish.wanted}


def test_any_that_are_asks_for_what_was_just_asked_about():
    session = after(SHOP, "a watch", "is the Gala waterproof?")
    session.say("any that are?")
    assert "waterproof" in {wish.value for wish in session.wishes}


def test_a_question_about_all_of_them_is_answered():
    reply = after(SHOP, "a watch").say(
        "Do they all come with Linux? He can't install anything himself"
    )
    assert "Which one" not in reply.message


def test_a_sun_protection_factor_can_be_a_floor():
    assert ids(Session(SHOP).say("a sunscreen, at least SPF 40")) == ["high"]


def test_the_wearer_outlasts_a_change_of_type():
    assert ids(after(SHOP, "men's shorts").say("what about tanks, any cotton ones?")) == ["his"]


def test_refusing_other_colours_keeps_the_one_that_is_wanted():
    session = after(SHOP, "a red dress", "I want properly red, not some other colour")
    assert "red" not in refused(session)


def test_what_follows_with_is_wanted():
    session = after(SHOP, "a dress", "ugh not blue. anything with sleeves? short is fine too")
    assert refused(session) == {"blue"}


def test_both_of_two_alternatives_are_looked_for():
    reply = after(SHOP, "a dress").say(
        "those are too formal. OK how about a straw hat or a dive watch"
    )
    assert {"hat", "dive"} <= set(ids(reply))


def test_what_is_all_that_can_be_spent_is_a_ceiling():
    assert ids(Session(SHOP).say("earrings, but I can only spend about 150")) == ["stud"]


def test_listings_that_cannot_be_told_apart_follow_the_others():
    twins = [
        row(f"twin{n}", "Fell Kettle", "Kettles", 30, own={"rating_number": 900}) for n in "123"
    ]
    index = Index([*twins, row("other", "Tarn Kettle", "Kettles", 30)])
    assert ids(Session(index).say("a kettle"))[1] == "other"


def test_other_goods_for_a_wearer_are_not_for_other_wearers():
    session = after(SHOP, "women's tank", "does it have a hood?")
    assert ids(session.say("Any other women's tanks that are water resistant?")) == ["hers"]


def test_a_refusal_after_its_reason_is_sure():
    index = Index(
        [row("ring", "Opal Ring", "Rings", 90), row("cuff", "Opal Cuff", "Bracelets", 90)]
    )
    reply = after(index, "something in opal").say("I don't know her ring size so no rings")
    assert ids(reply) == ["cuff"]


def test_a_wearer_after_a_quantity_is_heard():
    index = Index(row(each, "Plain Tee", "Tees", 9, department=each) for each in ("women", "men"))
    assert ids(Session(index).say("3 mens tees, large, cheap as possible")) == ["men"]


def test_an_age_may_come_before_a_date():
    session = after(SHOP, "My nephew turns 7 next week and I want to get him a hat")
    assert "age 7" in {wish.value for wish in session.wishes}


def test_a_budget_for_everything_counts_the_basket():
    session = looking_at("hat")
    session.choose("hat")
    session.say("I also need a watch")
    assert ids(session.say("i only have 90 bucks for everything")) == ["plain"]


def test_a_brief_answer_before_a_question_is_heard():
    colors = enumerate(["black", "white", "red"] * 4)
    index = Index(row(f"cap{n}", "Sun Cap", "Caps", 9, color=color) for n, color in colors)
    session = after(index, "a cap", "black. are any of them sweatproof")
    assert "black" in {wish.value for wish in session.wishes}


def test_a_heart_rate_is_no_rating():
    session = after(SHOP, "a watch").read("which of them has the heart rate monitor")
    assert [act.attributes for act in session] == [()]


def test_a_place_after_than_is_compared():
    reply = looking_at("dive", "dress", "plain").say("why is 1 more expensive than 3")
    assert "Desk Watch" in reply.message


def test_an_imitation_that_is_complained_of_does_not_refuse_the_real_thing():
    session = after(SHOP, "a jacket", "Those don't look like leather. It has to be real leather")
    assert not refused(session)


def test_to_refuse_what_lacks_a_detail_leaves_those_that_have_it():
    index = Index(
        row(name, f"{name} Laptop", "Laptops", 500, os=system)
        for name, system in [("Bare", "No OS"), ("Full", "Windows 10")]
    )
    reply = after(index, "a laptop").say("No OS is a dealbreaker. Only show me ones with Windows")
    assert ids(reply)[0] == "Full"


@pytest.mark.parametrize(
    "ban", ["I have to avoid", "I'm avoiding", "I'm not allowed", "I was told to stay off"]
)
def test_what_must_be_avoided_is_heard_inside_a_story(ban):
    index = Index(
        row(name, "Line Serum", "Serums", 30, ingredients=f"Water, {name}")
        for name in ("Retinol", "Squalane")
    )
    reply = Session(index).say(
        f"I'm pregnant so {ban} retinol, but I'd like a serum for fine lines"
    )
    assert ids(reply) == ["Squalane"]


def test_a_greeting_that_a_title_has_is_still_a_greeting():
    index = Index([row("a", "Hello Phone Case", "Cases", 9), row("b", "Hello Mug", "Mugs", 9)])
    assert [act.manner for act in after(index, "a phone case").read("Hello!")] == ["greeting"]


def test_asking_what_other_colours_there_are_refuses_none():
    session = after(SHOP, "a dress", "not blue though, what other colors are there")
    assert "red" not in refused(session)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("a warm hat for my teenage son, he's a medium and only wears black or grey", set()),
        ("I want something rich and thick, not blue and not gloves", {"blue", "gloves"}),
    ],
)
def test_a_list_is_wanted_or_refused_as_a_whole(message, expected):
    assert refused(after(SHOP, "hello", message)) == expected


def test_a_boy_who_is_no_toddler_still_gets_clothes_for_boys():
    index = Index(
        row(name, f"{name} Stretch Jeans", "Jeans", 20, department="boys")
        for name in ("Toddler", "Straight")
    )
    session = after(index, "jeans for my 8 yr old boy")
    assert ids(session.say("he is not a toddler. stretchy ones under 50 please"))[0] == "Straight"


def test_what_makes_someone_itch_is_refused():
    session = after(SHOP, "tanks for daily wear, cotton only pls, polyester makes me itch")
    assert refused(session) == {"polyester"}


def test_a_colour_that_is_also_an_ingredient_is_one_in_goods_with_no_colour():
    index = Index(
        row(name, "Mild Cleanser", "Cleansers", 9, ingredients=f"Water, {name} Oil")
        for name in ("Lavender", "Jojoba")
    )
    session = after(index, "a cleanser", "Lavender sets me off too")
    assert [wish.attribute for wish in session.wishes if not wish.wanted] == ["word"]
    assert list(session.posterior()) == ["Jojoba"]


def test_a_complaint_about_prices_sets_no_floor():
    session = after(SHOP, "earrings under 150")
    assert ids(session.say("that's still over 150. pearl, please")) == ["stud"]


def test_how_far_someone_can_go_is_a_budget():
    session = after(SHOP, "earrings", "too pricey, I can go to 150")
    assert "budget" in {wish.attribute for wish in session.wishes}
