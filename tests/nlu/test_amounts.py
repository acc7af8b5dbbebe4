"""Budgets, sizes and typos, as shoppers write them. The phrases are model-written."""

import pytest

from tests.dialogues import BOUTIQUE, after, ledger, page, product
from verbatim import Config, Index, Session
from verbatim.text.attributes import TYPED


def wishes(session, attribute):
    return [wish for wish in session.wishes if wish.attribute == attribute]


def bounds(session):
    return [(wish.low, wish.high) for wish in wishes(session, "budget")]


def asked_about(shop, attribute, opening):
    session = Session(shop, Config(never_ask={each.name for each in TYPED} - {attribute}))
    assert session.say(opening).question.attribute == attribute
    return session


@pytest.mark.parametrize(
    ("phrase", "low", "high"),
    [
        ("under $80", None, 80),
        ("under 80", None, 80),
        ("<$80", None, 80),
        ("no more than 79.99", None, 79.99),
        ("nothing over €80", None, 80),
        ("£80 max", None, 80),
        ("80 dollars or less", None, 80),
        ("my budget is 80", None, 80),
        ("I can't spend more than eighty bucks", None, 80),
        ("up to a hundred and fifty dollars", None, 150),
        ("below twenty five quid", None, 25),
        ("under $1,200", None, 1200),
        ("under ₹1,00,000", None, 100_000),
        ("at least $40", 40, None),
        ("$40 and up", 40, None),
        ("no less than $40", 40, None),
        ("between 40 and 80 dollars", 40, 80),
        ("$40-$80", 40, 80),
        ("from $40 to $80", 40, 80),
        ("around $60", 60, 60),
        ("sixty dollars or so", 60, 60),
    ],
)
def test_a_budget_is_read_and_is_firm_unless_rough(shop, phrase, low, high):
    [budget] = wishes(after(shop, f"a jacket, {phrase}"), "budget")
    assert (budget.low, budget.high, budget.firm) == (low, high, low != high)


@pytest.mark.parametrize(
    "message",
    [
        "a watch under 40mm",
        "a watch water resistant to at least 30m",
        "a necklace around 18 inches",
        "a jacket under 2 lbs",
        "a jacket that weighs under 2 pounds",
        "a shirt with at least 90% cotton",
        "a jacket with more than 3 pockets",
        "a shirt for kids under 10",
        "boots rated over 4 stars",
        "boots in size 9",
    ],
)
def test_a_measurement_is_not_a_budget(shop, message):
    assert bounds(after(shop, message)) == []


@pytest.mark.parametrize(
    ("first", "second", "standing"),
    [
        ("under $50", "under $90", [(None, 90)]),
        ("under $90", "at least $50", [(None, 90), (50, None)]),
        ("under $50", "at least $90", [(90, None)]),
        ("$40 to $60", "around $100", [(100, 100)]),
    ],
)
def test_a_new_budget_replaces_only_what_it_clashes_with(shop, first, second, standing):
    assert bounds(after(shop, f"a jacket {first}", second)) == standing


def test_a_price_on_the_limit_is_within_it():
    assert "black-nylon-jacket" in page(Index(BOUTIQUE), "a jacket, $60 at most")


def test_cheaper_means_cheaper_than_the_best_match(shop):
    session = Session(shop)
    price = session.say("a jacket under $150").matches[0].price
    assert max(match.price or 0 for match in session.say("something cheaper").matches) < price


SIZES = [
    ("a shirt, size M", ["M"]),
    ("a shirt in medium", ["M"]),
    ("a large shirt", ["L"]),
    ("an extra large shirt", ["XL"]),
    ("a 2XL shirt", ["XXL"]),
    ("a shirt, I wear a small", ["S"]),
    ("a shirt in size S or M", ["S", "M"]),
    ("boots, size 8.5", ["8.5"]),
    ("boots, size eight and a half", ["8.5"]),
    ("boots, I'm a 10", ["10"]),
    ("boots size 9 under $90", ["9"]),
    ("a small watch", []),
    ("I'm after a men's shirt", []),
    ("a shirt with a large pocket", []),
    ("2 shirts", []),
]


def test_a_size_is_read_only_where_one_is_meant(floor, shop):
    def fault(message, sizes):
        found = [(wish.value.upper(), wish.firm) for wish in wishes(after(shop, message), "size")]
        return found != [(size, True) for size in sizes] and f"{message}: {found}"

    floor("sizes", [fault(*case) for case in SIZES])


def test_a_lettered_size_is_shown_in_capitals(shop):
    assert [wish.value for wish in wishes(after(shop, "an extra large shirt"), "size")] == ["XL"]
    options = asked_about(shop, "size", "a shirt").reply().question.options
    assert set(options) <= {"S", "M", "L", "XL"}


def test_a_bare_number_is_read_in_the_light_of_the_question(shop):
    sized, priced = asked_about(shop, "size", "boots"), asked_about(shop, "budget", "boots")
    sized.say("11")
    priced.say("11")
    assert ([wish.value for wish in wishes(sized, "size")], bounds(sized)) == (["11"], [])
    assert (wishes(priced, "size"), [high for _, high in bounds(priced)]) == ([], [11])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a lether jaket", "a leather jacket"),
        ("waterprof bootts", "waterproof boots"),
        ("a balck shirt", "a black shirt"),
        ("a cottin dress", "a cotton dress"),
        ("a shirt witout polyster", "a shirt without polyester"),
        ("a Northpaek jacket", "a Northpeak jacket"),
    ],
)
def test_a_typo_is_read_as_what_was_meant(shop, typed, meant):
    assert after(shop, typed).posterior() == after(shop, meant).posterior()


@pytest.mark.parametrize(
    ("word", "neighbour"), [("weather", "leather"), ("block", "black"), ("w00l", "wool")]
)
def test_a_known_word_or_a_code_is_never_repaired(shop, word, neighbour):
    assert neighbour not in ledger(after(shop, f"a {word} jacket"))


def test_a_word_that_the_catalog_uses_is_no_typo():
    index = Index([*BOUTIQUE, product("lether", "Lether Boots")])
    assert page(index, "lether boots")[0] == "lether"
