"""In a contest, words that the catalog holds as a category or a card line are a quotation."""

import pytest

from tests.dialogues import after
from verbatim import Config, Index
from verbatim.nlu.wish import LOOSE, PLAIN, SURE

LINES = ["Rubber sole", "Do not tumble dry", "Made for long days on the trail", "Waterproof"]
PATHS = [
    ["Shoes", "Athletic"], ["Running Shoes"], ["Socks", "Crew Socks"],
    ["Women", "Dresses"], ["Women", "Girls"], ["Novelty and More"], ["Travel Accessories"],
    ["Wool Coats"],
]  # fmt: skip


@pytest.fixture(scope="module")
def index():
    rows = [(["Clothing", *path], LINES) for path in PATHS] + [(["Hats"], ["Imported"])] * 101
    return Index(
        {"parent_asin": f"P{n}", "title": f"Item {n}", "categories": path, "features": lines}
        for n, (path, lines) in enumerate(rows)
    )


def quoted(index, *messages, attribute="quote", **settings):
    acts = after(index, *messages[:-1], config=Config.contest(**settings)).read(messages[-1])
    wishes = (act.wish for act in acts if act.kind == "want")
    return {wish.value: wish.weight for wish in wishes if wish.attribute == attribute}


@pytest.mark.parametrize(
    ("name", "weight"),
    [
        ("shoes athletic", SURE),
        ("socks crew socks", SURE),
        ("travel accessories", SURE),
        ("wool coats", SURE),
        ("running shoes", PLAIN),
        ("women dresses", PLAIN),
        ("women girls", PLAIN),
        ("novelty and more", PLAIN),
    ],
)
def test_a_categorys_name_is_a_sure_quotation_unless_anyone_would_say_it(index, name, weight):
    assert quoted(index, f"I want {name}, waterproof", attribute="shelf") == {name: weight}


def test_only_an_opening_names_a_category(index):
    assert quoted(index, "red", "shoes athletic", attribute="shelf") == {}


@pytest.mark.parametrize(
    ("message", "quotes"),
    [
        ("made for long days on the trail", {"made for long days on the trail": SURE}),
        ("imported", {"imported": SURE}),
        ("rubber sole", {"rubber sole": PLAIN}),
        ("thick rubber sole", {"rubber sole": LOOSE}),
        ("waterproof rubber sole", {"waterproof": PLAIN, "rubber sole": PLAIN}),
        ("do not tumble dry", {"do not tumble dry": PLAIN}),
        ("I don't like rubber soles", {}),
        ("forget the rubber sole", {}),
    ],
)
def test_a_card_line_counts_as_far_as_nobody_would_say_it_by_chance(index, message, quotes):
    assert quoted(index, "shoes athletic", message) == quotes


def test_any_message_is_searched_for_lines_unless_provenance_is_off(index):
    assert quoted(index, "red, rubber sole") == {"rubber sole": PLAIN}
    assert quoted(index, "red", "rubber sole") == {"rubber sole": PLAIN}
    assert quoted(index, "shoes athletic, rubber sole") == {"rubber sole": PLAIN}
    assert quoted(index, "shoes athletic, rubber sole", without=["provenance"]) == {}


def test_a_no_inside_a_long_line_is_the_listings(index):
    session = after(index, "shoes athletic", "do not tumble dry", config=Config.contest())
    assert all(wish.wanted for wish in session.wishes)


def test_the_scripts_sentences_are_read_by_their_templates(index):
    session = after(index, "red", config=Config.contest())
    shrug = session.read("I don't have an additional preference for color.")
    change = session.read("Actually, ignore my earlier preference. What I need is: blue instead.")
    assert [act.kind for act in shrug] == ["shrug"]
    assert [act.kind for act in change] == ["want", "reconsider"]
    assert change[0].wish.revision == 0
