import pytest

from verbatim import Index, Session
from verbatim.nlu.repairs import repaired, splits
from verbatim.text.tokens import tokens

TITLES = [
    "Leather Belt", "Crystal Chandelier", "Fluorescent Tube", "Chrome Faucet", "Chrome Hinge",
    "Weekly Planner", "John Wayne Poster",
    *(f"Home Sign {number}" for number in range(30)),
    *(f"Makita Planer {number}" for number in range(40)),
    *(f"Oak Desk {number}" for number in range(600)),
]  # fmt: skip


@pytest.fixture(scope="module")
def shop():
    return Index({"parent_asin": title, "title": title} for title in TITLES)


def read(text, index):
    mended, guesses = repaired(tokens(text), index.snapshot)
    return " ".join(token.text for token in mended), guesses


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("laether belt", "leather belt"),
        ("aucet", "faucet"),
        ("the specification ?", "the specifications ?"),
        ("xrystal chandelier", "crystal chandelier"),
        ("chandalier", "chandelier"),
        ("crystal chandaleer", "crystal chandelier"),
        ("florescant tube", "fluorescent tube"),
    ],
)
def test_a_slip_anywhere_in_a_word_is_repaired_and_two_in_a_long_one(shop, typed, meant):
    assert read(typed, shop) == (meant, [])


def test_the_words_beside_a_typo_say_which_word_it_is(shop):
    assert read("chome faucet", shop) == ("chrome faucet", [])
    assert read("chome sign", shop) == ("home sign", [])


@pytest.mark.parametrize("typed", ["johan desk", "zzqx", "lthr belt", "oka desk"])
def test_a_word_that_is_near_another_only_by_chance_is_left_alone(shop, typed):
    assert read(typed, shop) == (typed, [])


def test_a_listed_word_that_never_goes_with_the_others_gains_a_guess(shop):
    assert read("makita planner", shop) == ("makita planner", ["planer"])
    assert read("weekly planner", shop) == ("weekly planner", [])
    assert "Planer" in Session(shop).say("makita planner").matches[0].title


@pytest.mark.parametrize(("commoner", "rarer"), [("shirt", "short"), ("short", "shirt")])
def test_of_two_equal_slips_the_commoner_word_wins(commoner, rarer):
    titles = enumerate([rarer, *[commoner] * 9])
    index = Index({"parent_asin": f"P{n}", "title": title} for n, title in titles)
    assert read("shxrt", index) == (commoner, [])


@pytest.mark.parametrize("typed", ["aight", "sevem", "twelvr"])
def test_a_repair_never_makes_up_a_number(typed):
    titles = [f"{count} Piece Set {n}" for count in ("Eight", "Seven", "Twelve") for n in range(40)]
    shop = Index({"parent_asin": title, "title": title} for title in titles)
    assert read(typed, shop)[0] not in {"eight", "seven", "twelve"}


@pytest.mark.parametrize(("word", "parts"), [("sand", []), ("slipon", [("slip", "on")])])
def test_a_word_is_not_cut_before_a_word_of_grammar(word, parts):
    titles = ["Slip On Shoe", "Glove, S and M", "Play Sand"]
    index = Index({"parent_asin": title, "title": title} for title in titles)
    assert list(splits(word, index.snapshot)) == parts
