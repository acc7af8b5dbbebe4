"""Each match says which wish met which of its words."""

import pytest

from tests.nlu.store import row, store
from verbatim import Config, Index, Session


def evidence(index, message, id, config=None):
    session = Session(index, config)
    session.say(message)
    [match] = session.restrict([id]).matches
    return {each.wish: (each.status, each.field, each.words) for each in match.evidence}


@pytest.mark.parametrize(
    ("message", "id", "wish", "expected"),
    [
        ("a drill", "makita", "drill", ("met", "title", "Drill")),
        ("a drill under $140", "makita", "under 140", ("met", "price", "129.00")),
        ("a drill, over 4 stars", "makita", "over 4 stars", ("met", "rating", "4.7")),
        ("a drill under 2 kg", "makita", "under 2 kg", ("met", "details", "3 lb")),
        ("a drill under 2 kg", "stanley", "under 2 kg", ("unknown", "", "")),
        ("a green drill", "makita", "green", ("missed", "details", "blue")),
        ("a cordless drill", "makita", "cordless", ("met", "details", "Cordless")),
        ("a keyless drill", "makita", "keyless", ("met", "features", "Keyless")),
        ("a keyless drill", "bosch", "keyless", None),
        ("a drill by Stanley Tools", "stanley", "stanley tools", ("met", "brand", "Stanley Tools")),
        ("a black jacket", "parka", "black", ("met", "details", "black")),
        ("a rainproof jacket", "parka", "waterproof", ("met", "title", "Waterproof")),
        ("a jacket, no logo", "wool", "no logo", ("met", "features", "no logo")),
        ("a jacket, no logo", "parka", "no logo", None),
        ("a jacket, no wool", "kids", "no wool", ("met", "features", "Wool-free")),
        ("a jacket, nothing itchy", "wool", "no itchy", ("met", "features", "Soft")),
        ("a blue shirt, size L", "oxford", "blue", ("met", "variant", "blue")),
        ("a red shirt, size L", "oxford", "red", ("missed", "variant", "white")),
        ("a shirt under $50, size L", "oxford", "under 50", ("met", "price", "45.00")),
        ("a cotton shirt", "oxford", "cotton", ("met", "details", "cotton")),
    ],
)
def test_a_wish_has_its_status_field_and_words(message, id, wish, expected):
    assert evidence(store(), message, id).get(wish) == expected


def test_a_denial_outweighs_a_passing_mention():
    index = Index([row("hat", "Hat", None, 9, "No logo inside", own={"description": "Logos"})])
    assert evidence(index, "a logo hat", "hat")["logo"] == ("missed", "features", "No logo")


def test_what_a_listing_states_outweighs_its_prose():
    index = Index([row("hat", "Hat", None, 9, "Also in black", color="red")])
    assert evidence(index, "a black hat", "hat")["black"] == ("missed", "details", "red")


def test_a_quoted_category_and_line_are_explained():
    listing = row("boot", "Boot", None, 9, "Made for long days on the trail")
    index = Index([listing | {"categories": ["Shoes", "Athletic"]}])
    found = evidence(
        index, "shoes athletic, made for long days on the trail", "boot", Config.contest()
    )
    assert found["shoes athletic"] == ("met", "", "")
    assert found["made for long days on the trail"][:2] == ("met", "features")
