"""Needs with no product named. The shop and the messages are model-written."""

import pytest

from tests.claims.listings import told
from verbatim import Index, Session
from verbatim.nlu.acts import Want
from verbatim.nlu.wish import Wish


def row(id, title, shelf, *bullets, **details):
    return {
        "parent_asin": id, "title": title, "categories": ["Shop", shelf], "price": 20,
        "features": list(bullets), "details": details,
    }  # fmt: skip


ROWS = [
    row("contour", "Aster Contour Pillow", "Pillows", "Eases neck tension"),
    row("plain", "Birch Pillow", "Pillows", "Cotton shell"),
    row("tee", "Cedar Crew Neck Shirt", "Shirts", "Stiff collar", "Turn-up cuffs"),
    row("mower", "Dune Lawn Mower", "Lawn Mowers", "Steel deck"),
    row("lotion", "Elm Body Lotion", "Lotions", "For itchy skin"),
    row("bed", "Fern Dog Bed", "Dog Beds", "Thick foam"),
    row("blocks", "Gale Building Set", "Building Sets", Age="3-6 years"),
    row("model", "Hale Building Set", "Building Sets", Age="14-18 years"),
    row("mug", "Iris Birthday Mug", "Mugs", "A fine present"),
    row("rack", "Jade Rack", "Racks", "Stops canoes from warping"),
]


@pytest.fixture(scope="module")
def shop():
    return Index(ROWS)


def shown(session, message):
    return [match.id for match in session.say(message).matches]


@pytest.mark.parametrize(
    ("message", "ids"),
    [
        ("my neck has been aching for days", ["contour", "plain"]),
        ("our grass has got so long", ["mower"]),
        ("my spaniel is limping these days", ["bed"]),
        ("my skin is itchy", ["lotion"]),
        ("my canoes keep warping", ["rack"]),
        ("a birthday present for a 5 year old", ["blocks"]),
    ],
)
def test_a_need_shows_what_helps_and_nothing_else(shop, message, ids):
    assert shown(Session(shop), message) == ids


@pytest.mark.parametrize(
    "message", ["my dog has itchy skin", "there are wasps in my loft", "my tooth hurts"]
)
def test_a_need_that_nothing_answers_gets_a_question(shop, message):
    reply = Session(shop).say(message)
    assert reply.question
    assert not reply.matches


def test_a_product_that_is_asked_for_outranks_the_trouble(shop):
    assert shown(Session(shop), "my neck hurts, and I need a shirt") == ["tee"]


def test_a_later_wish_chooses_among_the_answers(shop):
    session = Session(shop)
    session.say("my neck has been aching for days")
    assert set(shown(session, "under 30")) == {"contour", "plain"}


def test_a_need_outlasts_saving(shop):
    session = Session(shop)
    session.say("our grass has got so long")
    assert [m.id for m in Session.from_dict(shop, session.to_dict()).reply().matches] == ["mower"]


def test_a_vocabulary_file_adds_needs(shop, tmp_path):
    path, message = tmp_path / "needs.txt", "my cocoa keeps going tepid"
    path.write_text("[needs]\ncocoa + tepid lukewarm -> mug > insulated\n")
    assert shown(Session(shop), message) == []
    assert shown(Session(Index(ROWS, vocabulary=[path])), message) == ["mug"]


def test_more_of_the_story_keeps_the_need(shop):
    session = Session(shop)
    session.say("my neck has been aching for days")
    assert shown(session, "it is worst when I turn over")[:1] == ["contour"]


def test_a_story_that_only_mentions_a_type_shows_it(shop):
    session = Session(shop)
    words = [session.index.snapshot.vocabulary, "word"]
    story = [Want(Wish.of(*words, word, tentative=True)) for word in ("dog", "steel", "pillow")]
    assert {match.id for match in told(session, *story).matches} == {"contour", "plain"}
