"""Messages whose words, taken one at a time, suggest something that the shopper didn't mean."""

import pytest

from tests.dialogues import after, ids
from tests.nlu.notation import at_the_store
from tests.nlu.store import row, store
from verbatim import Index, Session


@pytest.fixture(scope="module")
def index():
    return Index(
        [
            row("case", "iPhone XS Max Case", "Phone Cases", 15),
            row("plush", "Baby Yoda Plush", "Plush Toys", 20),
            row("romper", "Cotton Romper", "Rompers", 9, size="XS, S", department="baby"),
            row("nightjar", "Nightjar Tent", "Tents", 180),
            row("heron", "Heron Tent", "Tents", 140),
            row("semi", "Semi-Sweet Chocolate Chips", "Chocolate Chips", 4),
            row("milk", "Milk Chocolate Chips", "Chocolate Chips", 4),
        ]
    )


def basket(session):
    return [(match.id, match.quantity) for match in session.chosen]


def test_what_is_no_dealbreaker_is_not_excluded():
    assert "silk" in ids(at_the_store("a shirt").say("red isn't a dealbreaker"))


def test_a_product_with_nothing_wrong_with_it_stays():
    assert "makita" in at_the_store("a drill", "nothing wrong with the first one").posterior()


@pytest.mark.parametrize(
    ("message", "meant"), [("iphone xs max case", "case"), ("baby yoda plush", "plush")]
)
def test_a_word_of_a_name_is_no_size_or_wearer(index, message, meant):
    session = Session(index)
    assert ids(session.say(message))[0] == meant
    assert {"size", "wearer", "age"}.isdisjoint(wish.attribute for wish in session.wishes)


def test_a_complaint_about_the_page_corrects_the_search():
    reply = at_the_store("shirts").say("You're showing me shirts. I wanted sheets, for a bed.")
    assert ids(reply) == ["sheets"]


def test_what_was_just_chosen_can_be_removed():
    session = at_the_store("a drill", "I'll take the first one")
    assert basket(session) == [("makita", 1)]
    session.say("remove that")
    assert basket(session) == []


def test_a_product_is_taken_back_out_by_name(index):
    session = after(index, "a tent")
    session.choose("nightjar")
    session.say("on second thought take the Nightjar back out")
    assert basket(session) == []


def test_a_number_of_packs_is_a_quantity(index):
    session = after(index, "chocolate chips", "3 bags of the semi-sweet please")
    assert basket(session) == [("semi", 3)]


def test_putting_off_a_decision_is_no_search():
    session = at_the_store("a drill")
    before = session.wishes
    assert session.say("Let me sleep on it and talk it over with my wife.").kind == "chat"
    assert session.wishes == before


@pytest.mark.parametrize("message", ["qwrtp", "qwrtp zzkx"])
def test_gibberish_is_no_product_type(message):
    session = Session(store())
    assert (session.say(message).kind, session.wishes) == ("unclear", ())


@pytest.mark.parametrize("attribute", ["size", "budget"])
def test_an_empty_answer_is_no_figure(attribute):
    assert at_the_store("boots", f"?{attribute}").say("").kind == "unclear"


@pytest.mark.parametrize("message", ["no non-stick", "one without a nonstick coating"])
def test_a_word_that_starts_with_non_is_refused_whole(message):
    index = Index(
        [
            row("coated", "Non-Stick Skillet", "Skillets", 20, "A nonstick coating"),
            row("iron", "Iron Skillet", "Skillets", 30),
            row("glue", "Glue Stick", "Glue Sticks", 2),
        ]
    )
    assert ids(after(index, "a skillet").say(message))[0] == "iron"


def test_in_a_shop_of_one_line_a_quality_alone_is_a_request():
    weights = {"Alder": "2.4 kg", "Birch": "1.1 kg", "Cedar": "1.9 kg"}
    index = Index(row(name, name, weight=weight, ram="8 GB") for name, weight in weights.items())
    assert ids(Session(index).say("something light"))[0] == "Birch"


def test_a_request_is_heard_after_hundreds_of_unknown_words(index):
    noise = " ".join(f"zq{a}{b}x" for a in "bcdfghjklmnpqrstvw" for b in "bcdfghjklmnpqrstvw")
    assert ids(Session(index).say(f"{noise}. I need a Heron tent"))[0] == "heron"


def sized(id, title, *sizes):
    variants = [{"id": f"{id}-{size}", "options": {"Size": size}} for size in sizes]
    return row(id, title, title.split()[-1], 30, own={"variants": variants})


def test_a_plural_names_a_title_in_the_singular():
    shop = Index(
        [row("short", "Marlin Swim Short", "Shorts", 20), row("cap", "Reef Cap", "Hats", 9)]
    )
    session = Session(shop)
    session.choose("short")
    session.choose("cap")
    session.say("take the shorts out, keep the cap")
    assert basket(session) == [("cap", 1)]


def test_a_negative_word_in_one_name_does_not_refuse_the_next_product():
    titles = {"low": "No Slip Sock", "zebra": "Zebra Sock", "plain": "Plain Sock"}
    shop = Index([row(id, title, "Socks", 5) for id, title in titles.items()])
    session = after(shop, "socks", "two of the no slip and one zebra")
    assert basket(session) == [("low", 2), ("zebra", 1)]


def test_putting_a_chosen_product_in_the_basket_again_does_not_take_it_out(index):
    session = after(index, "tents", "I'll take the Heron", "yes the Heron, put them in my basket")
    assert basket(session) == [("heron", 1)]


def test_keeping_the_old_line_calls_off_a_swap_that_waits_for_a_size():
    shop = Index([sized("elm", "Elm Boots", "8", "9"), sized("ash", "Ash Boots", "10", "11")])
    session = after(shop, "boots", "I'll take the Elm in size 8", "swap them for the Ash")
    reply = session.say("never mind, keep the Elm")
    assert (basket(session), reply.question) == ([("elm", 1)], None)


def test_the_name_of_a_colourway_finds_its_own_listing():
    shop = Index([row(c, f"Dune Parka in {c.title()}", "Coats", 90) for c in ("black", "olive")])
    session = Session(shop)
    session.shown(["black"])
    assert session.say("how much is the Dune Parka in olive?").about == ("olive",)


def test_the_next_purchase_may_be_named_with_the(index):
    reply = after(index, "tents").say("I'll take the Heron. Now the romper")
    assert ids(reply)[0] == "romper"


def test_a_word_of_another_act_is_not_searched_for():
    shop = Index([row("ink", "Blue Ink", "Ink", 4), row("hamper", "Wicker Basket", "Baskets", 30)])
    session = after(shop, "ink", "nothing blue, and what's in my basket?")
    assert "basket" not in [wish.value for wish in session.wishes]


def test_what_is_got_instead_goes_in(index):
    said = "take out the Heron and get the Nightjar one instead"
    assert basket(after(index, "tents", "I'll take the Heron", said)) == [("nightjar", 1)]


def test_removing_a_size_that_no_line_has_removes_nothing(index):
    session = after(index, "tents", "I'll take the Heron", "remove the medium")
    assert basket(session) == [("heron", 1)]


def test_a_count_of_people_is_not_added_to_the_quantity(index):
    said = "make that 6, two more people are coming"
    assert basket(after(index, "tents", "I'll take the Heron", said)) == [("heron", 6)]


def test_a_number_with_one_product_on_the_page_is_a_quantity(index):
    session = Session(index)
    session.shown(["heron"])
    session.say("gimme 3")
    assert basket(session) == [("heron", 3)]


@pytest.mark.parametrize("said", [("one of each of the chips",), ("add the chips", "both")])
def test_each_of_a_few_can_be_taken(index, said):
    session = after(index, "chocolate chips", *said)
    assert sorted(basket(session)) == [("milk", 1), ("semi", 1)]


def test_a_part_of_a_line_that_cannot_be_changed_is_not_added_later():
    variants = [{"id": s, "options": {"Size": s}, "available": s == "L"} for s in ("M", "L")]
    shop = Index([row("tee", "Reef Tee", "Tees", 30, own={"variants": variants})])
    said = "I'll take two in large", "make one of them a medium", "ok, leave them both large"
    assert basket(after(shop, "a tee", *said)) == [("tee", 2)]


def test_the_cheaper_one_of_a_name_is_of_that_name():
    titles = {"big": ("Orla Grande Kettle", 60), "small": ("Orla Petite Kettle", 40)}
    titles["other"] = "Tolley Kettle", 10
    shop = Index([row(id, title, "Kettles", price) for id, (title, price) in titles.items()])
    assert basket(after(shop, "kettles", "I'll take the cheaper Orla kettle")) == [("small", 1)]


def test_a_word_of_a_title_can_be_asked_about():
    titles = {"tarn": "Tarn Waterproof Radio", "mere": "Mere Radio"}
    shop = Index([row(id, title, "Radios", 30) for id, title in titles.items()])
    assert after(shop, "radios").say("is the Tarn waterproof?").message.startswith("Yes")


KETTLES = Index(
    [
        row("a", "Orla Grande Kettle", "Kettles", 60),
        row("b", "Orla Petite Kettle", "Kettles", 40),
        row("c", "Tolley Kettle", "Kettles", 55),
        row("d", "Orla 2 Slice Toaster", "Toasters", 25),
    ]
)


def at_the_kettles():
    session = Session(KETTLES)
    session.shown(["a", "b", "c"])
    return session


@pytest.mark.parametrize(
    ("message", "chosen"),
    [
        ("ok the tolley at 55 please", [("c", 1)]),
        ("the cheapest of the first three, two of them", [("b", 2)]),
    ],
)
def test_only_what_is_meant_goes_in(message, chosen):
    session = at_the_kettles()
    session.say(message)
    assert basket(session) == chosen


def test_a_count_before_a_name_is_no_part_of_it():
    assert set(at_the_kettles().say("compare the two Orla ones").about) == {"a", "b"}


def test_a_removal_is_not_lost_in_a_goodbye():
    session = at_the_kettles()
    session.say("I'll take the Tolley")
    session.say("ok. actually remove it, I will have a think about it")
    assert not session.chosen


def test_a_product_that_is_only_asked_after_is_not_added():
    shop = Index([sized("elm", "Elm Boots", "8", "9"), row("hat", "Reef Hat", "Hats", 9)])
    session = Session(shop)
    session.shown(["elm", "hat"])
    session.say("I'll take the Reef")
    session.say("and the boots? size 9")
    assert basket(session) == [("hat", 1)]


def test_a_count_of_sets_is_of_the_product():
    prices = {"blue": 384, "red": 520}
    shop = Index([row(c, f"{c} Set of 2 Curtains", "Curtains", n) for c, n in prices.items()])
    assert basket(after(shop, "curtains", "the 520 set, I need three sets")) == [("red", 3)]


@pytest.mark.parametrize("message", ["hope it will remove the limescale", "will this remove it?"])
def test_what_a_product_removes_is_not_the_product(message):
    session = at_the_kettles()
    session.say("I'll take the Tolley")
    session.say(message)
    assert basket(session) == [("c", 1)]


def test_a_product_that_is_only_mentioned_in_a_removal_does_not_go_in():
    session = at_the_kettles()
    session.say("I'll take the Tolley")
    session.say("take it out, my mum is giving me the Petite instead")
    assert "b" not in dict(basket(session))


def test_an_allergen_of_two_words_is_one_allergen():
    session = after(KETTLES, "a kettle. I'm allergic to tree nuts")
    assert [wish.value for wish in session.wishes if wish.allergy] == ["tree nuts"]


def test_the_cheapest_of_those_is_one_of_those():
    session = Session(KETTLES)
    session.shown(["a", "c"])
    reply = session.say("ok whats the cheapest of those")
    assert (reply.kind, "Tolley" in reply.message) == ("comparison", True)


def test_asking_whether_the_shop_has_a_thing_is_a_search():
    session = at_the_kettles()
    session.say("is the Tolley steel?")
    acts = session.read("Then I won't chance it. Any that say canvas or PU or synthetic?")
    assert "ask" not in {act.kind for act in acts}


def test_a_size_given_before_a_question_is_kept():
    session = Session(Index([sized("elm", "Elm Boots", "8", "9"), sized("ash", "Ash Boots", "8")]))
    session.say("boots")
    session.say("I'm a size 9. Is the Elm waterproof?")
    assert ("size", "9") in [(wish.attribute, wish.value) for wish in session.wishes]


def test_a_question_may_open_with_a_murmur():
    own = {"description": ["73% Cotton, 27% Linen. Made in Peru."]}
    session = after(Index([row("elm", "Elm Sweater", "Sweaters", 30, own=own)]), "a sweater")
    assert "73% Cotton" in session.say("Hmm, so what is it made of then?").message
