"""Each name in `Config.without` switches off one kind of evidence."""

import pytest

from tests.dialogues import after, ids, product
from verbatim import Config, Index, Session
from verbatim.config import LAYERS

FILLER = ["Imported", "Pull on", "Machine wash", "Gift boxed"]
ROWS = [
    product("plain", "Jacket", *FILLER, price=200),
    product("cheap", "Jacket", *FILLER, price=20),
    product("described", "Jacket", *FILLER, price=200) | {"description": ["Thermal. Zorblat."]},
    product("carded", "Jacket", "Quimsy", *FILLER, price=200),
    product("uncarded", "Jacket", *FILLER, "Quimsy", price=200),
]


@pytest.fixture(scope="module")
def index():
    return Index(ROWS)


def odds(index, message, winner, loser, without=()):
    found = after(index, *message.split(" / "), config=Config.contest(without=without)).posterior()
    return found[winner] / found[loser]


@pytest.mark.parametrize(
    ("layer", "message", "winner", "loser"),
    [
        ("words", "a zorblat jacket", "described", "plain"),
        ("facets", "a jacket under $50", "cheap", "plain"),
        ("vocabulary", "a jacket for when it is chilly", "described", "plain"),
        ("spelling", "a zorbalt jacket", "described", "plain"),
    ],
)
def test_a_layer_tells_apart_rows_that_tie_without_it(index, layer, message, winner, loser):
    assert odds(index, message, winner, loser) > 1
    assert odds(index, message, winner, loser, {layer}) == pytest.approx(1)


def test_without_lines_a_word_counts_alike_on_the_card_and_off_it(index):
    duel = (
        index,
        "I'm looking for Jacket, but I'm still exploring. / something quimsy",
        "carded",
        "uncarded",
    )
    assert odds(*duel, {"provenance"}) > 1
    assert odds(*duel, {"provenance", "lines"}) == pytest.approx(1)


def test_without_provenance_no_phrase_is_looked_up_whole(index):
    opening = "I'm looking for Jacket. A key requirement is: Quimsy."
    assert after(index, opening, config=Config.contest()).posterior() == {"carded": 1}
    duel = index, opening, "carded", "uncarded"
    assert odds(*duel, {"provenance", "lines"}) == pytest.approx(1)


def test_a_quote_is_recognised_in_a_new_frame_without_case_or_punctuation(index):
    duel = index, "jacket please / the main thing is quimsy", "carded", "uncarded"
    assert odds(*duel, {"lines"}) > odds(*duel, {"lines", "provenance"})


@pytest.mark.parametrize("make", [Config, Config.contest])
@pytest.mark.parametrize("without", [*LAYERS, LAYERS], ids=[*LAYERS, "all"])
def test_a_conversation_goes_on_without_any_layer(shop, make, without):
    session = Session(shop, make(without=without))
    for message in ("black leather boots under $90", "no laces", "make that red"):
        assert ids(session.say(message))
        assert sum(session.posterior().values()) == pytest.approx(1)
