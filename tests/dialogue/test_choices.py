"""Closing the sale."""

import pytest

from tests.dialogues import ids
from tests.nlu.notation import at_the_store, written
from tests.nlu.store import row, variants
from verbatim import Config, Index, Question, Session


def chosen(session):
    return [(m.id, *(m.variant.options.values() if m.variant else ())) for m in session.chosen]


def test_a_choice_is_kept_once_with_its_link():
    session = at_the_store("a drill", config=Config(link="https://shop.test/{id}"))
    reply = session.say("I'll take the Bosch")
    assert (reply.kind, reply.about, reply.question) == ("choice", ("bosch",), None)
    assert reply.message == (
        "Good choice: the Bosch Impact Drill, 89.00. You can get it at https://shop.test/bosch"
    )
    session.say("I'll take it")
    assert [(match.id, match.url) for match in session.chosen] == [
        ("bosch", "https://shop.test/bosch")
    ]


def test_a_missing_size_is_asked_for_first():
    session = at_the_store("a shirt")
    reply = session.say("I'll take the first one in blue")
    assert (reply.question, session.chosen) == (Question("size", ("S", "L")), ())
    assert reply.message == "What size would you like the Oxford Shirt in: S or L?"
    assert session.say("large").message == "Good choice: the Oxford Shirt, blue, L, 45.00."
    assert (session.chosen[0].variant.id, written(session.wishes)) == ("oxford-blue-L", "[shirt]")


def test_a_host_can_choose_and_give_the_size():
    session = at_the_store("a white shirt")
    session.choose("oxford")
    session.answer("M")
    session.choose("oxford", size="small")
    assert chosen(session) == [("oxford", "white", "M"), ("oxford", "white", "S")]


@pytest.mark.parametrize(
    ("conversation", "expected"),
    [
        ("a blue shirt, size L / I'll take the Oxford", [("oxford", "blue", "L")]),
        ("a shirt, not white, size S / I'll take the Oxford in white", [("oxford", "white", "S")]),
        ("a white shirt, size S / I'll take the Oxford in large", [("oxford", "white", "L")]),
        ("sheets / I'll take it in queen", [("sheets", "Queen")]),
        ("sheets under $50 / I'll take it", []),
        ("boots, size 9 / I'll take the first one", [("hiker", "9")]),
        ("boots / I'll take the first one", [("hiker",)]),
        ("boots / I'll take the first one / 10", [("hiker", "10")]),
        ("boots / I'll take the first one in size 15", []),
        (
            "boots / I'll take #1 in size 8 / I'll take #1 in size 9",
            [("hiker", "8"), ("hiker", "9")],
        ),
        ("sneakers / I'll take it", [("sneakers",)]),
        ("a drill / add the Bosch and the Makita", [("bosch",), ("makita",)]),
        ("a drill / I'll take it / 3", [("ryobi",)]),
    ],
)
def test_what_is_chosen(conversation, expected):
    assert chosen(at_the_store(*conversation.split(" / "))) == expected


def test_a_product_that_only_lists_its_sizes_is_asked_about_if_it_has_several():
    assert at_the_store().choose("hiker").question.options == ("8", "9", "9.5", "10")
    assert at_the_store().choose("sneakers").question is None


def test_a_variant_that_cannot_be_had_is_said_to_be_missing():
    session = at_the_store("a shirt")
    reply = session.say("I'll take the first one in green")
    assert reply.message == (
        "The Oxford Shirt doesn't come in green. Which color would you like the Oxford Shirt in: "
        "white or blue?"
    )
    assert session.say("white").question == Question("size", ("S", "M", "L"))
    session.say("M")
    assert chosen(session) == [("oxford", "white", "M")]


def test_a_choice_overrules_the_wishes_that_it_breaks():
    session = at_the_store("a shirt under $20, size XL")
    assert session.choose("oxford").question.options == ("S", "M", "L")


def test_a_sold_out_product_cannot_be_chosen():
    session = at_the_store()
    assert session.choose("bag").message == "Sorry, the Tote Bag is sold out."
    assert session.chosen == ()


@pytest.mark.parametrize(
    ("options", "question"),
    [
        ({"shoe_size": ["8", "9"]}, Question("size", ("8", "9"))),
        ({"size": ["One Size"]}, None),
        ({"color": ["red", "blue"]}, Question("color", ("red", "blue"))),
    ],
)
def test_an_option_is_asked_for_whatever_it_is_called_if_there_is_a_choice(options, question):
    session = Session(Index([row("clog", "Clog", own=variants("clog", 30, **options))]))
    assert session.choose("clog").question == question
    assert bool(session.chosen) == (question is None)


def test_a_measure_can_give_the_size():
    session = Session(Index([row("jug", "Jug", own=variants("jug", 9, size=["1 l", "2 l"]))]))
    session.say("a jug")
    session.say("I'll take it")
    session.say("2000 ml")
    assert chosen(session) == [("jug", "2 l")]


def test_another_purchase_starts_a_new_search_and_keeps_what_was_chosen():
    session = at_the_store("a green drill under $100", "I'll take the Bosch")
    assert ids(session.say("I also need a blender")) == ["blender"]
    assert (written(session.wishes), chosen(session)) == ("[blender]", [("bosch",)])


def test_a_choice_is_saved_and_goes_if_the_product_does():
    session = at_the_store("a shirt", "I'll take the first one in blue")
    session = Session.from_dict(session.index, session.to_dict())
    session.say("L")
    assert chosen(Session.from_dict(session.index, session.to_dict())) == [("oxford", "blue", "L")]
    session.index = session.index.updated(remove=["oxford"])
    assert session.chosen == ()


def test_a_link_is_the_products_own_or_else_is_made_with_its_fields_escaped():
    rows = [
        row("own", "Mug", own={"url": "https://shop.test/mug"}),
        row("a/b", "Tee", own={"handle": "tee", "sku": "T 1"}),
        row("cap", "Cap", own=variants("cap", 9, color=["red"])),
    ]
    session = Session(Index(rows), Config(link="/{id}/{handle}/{variant}/{sku}"))
    for each in rows:
        session.choose(each["parent_asin"])
    links = ["https://shop.test/mug", "/a%2Fb/tee/a%2Fb/T%201", "/cap/cap/cap-red/"]
    assert [match.url for match in session.chosen] == links
