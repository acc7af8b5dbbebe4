"""The generated customer. The listings here are model-written."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evaluation.stubs import DATA, read_lines
from verbatim import Agent, Index, Product
from verbatim.catalog.demo import demo_rows
from verbatim.evaluation import shoppers
from verbatim.evaluation.loop import play
from verbatim.evaluation.metrics import score_interval
from verbatim.evaluation.records import SCENARIO_MIX, Record, Shopper, draw_records
from verbatim.evaluation.shoppers import in_own_words
from verbatim.evaluation.shoppers.clues import clues_to
from verbatim.evaluation.shoppers.naming import Usage
from verbatim.evaluation.shoppers.wordlists import meanings
from verbatim.evaluation.stress import plain
from verbatim.script.card import ATTRIBUTES

TITLES = [
    "Norbeck cordless hammer drill with side handle",
    "Quill ceramic table lamp for bedrooms",
    "Ostra brass table lamp, dimmable",
    "walnut coffee table",
    "Fenn dog food, chicken and rice",
]
CATALOGS = {
    "demo": list(demo_rows(400)),
    "odd": read_lines(DATA / "odd-rows.jsonl"),
    "titles": [{"parent_asin": str(n), "title": title} for n, title in enumerate(TITLES)],
}


def cast(rows, count=100, seed=0):
    index = Index(rows)
    return index, in_own_words(draw_records(rows, count, popular=False), index, seed=seed)


def messages(shopper):
    said = [shopper.opening, shopper.change, shopper.shrug, *(fact.text for fact in shopper.facts)]
    return [message for message in said if message is not None]


def sources(**row):
    product = Product.from_row({"parent_asin": "A", **row})
    others = map(Product.from_row, CATALOGS["titles"])
    return {clue.source for clue in clues_to(product, Usage([product, *others]))}


@pytest.mark.parametrize("rows", CATALOGS.values(), ids=CATALOGS)
def test_no_message_has_three_words_of_the_listing_in_a_row(rows):
    index, records = cast(rows)
    for record in records:
        target = index.product(record.target)
        listing = [
            f" {plain(text)} " for text in (target.title, target.description, *target.features)
        ]
        for words in map(str.split, map(plain, messages(record.shopper))):
            runs = [" ".join(words[at : at + 3]) for at in range(len(words) - 2)]
            assert [run for run in runs for text in listing if f" {run} " in text] == []


@pytest.mark.parametrize("name", ["demo", "titles"])
def test_a_shopper_tells_enough_to_be_found_sooner_than_one_who_says_nothing(name):
    index, records = cast(CATALOGS[name], 40)
    silent = [replace(record, shopper=Shopper("hello", (), "no idea")) for record in records]
    told, untold = ([play(Agent(index), r, index) for r in each] for each in (records, silent))
    assert score_interval(told).mean > max(score_interval(untold).mean, 0.8)


def test_a_shopper_follows_the_seed_and_neither_row_order_nor_other_sessions():
    rows = CATALOGS["demo"]
    index, records = cast(rows, 20)
    assert cast(rows[::-1], 20)[1] == records != cast(rows, 20, seed=1)[1]
    assert in_own_words(records[7:8], index) == records[7:8]


def test_each_scenario_has_its_shape():
    for record in cast(CATALOGS["demo"])[1]:
        attributes = [fact.attribute for fact in record.shopper.facts]
        assert set(attributes) <= set(ATTRIBUTES)
        assert ("category" in attributes) == (record.scenario in ("browsing", "boundary"))
        assert bool(record.shopper.change) == (record.scenario == "intent_override")


def test_the_wish_that_is_taken_back_is_false_of_the_target():
    colors = ("navy", "blue", "green")
    index = Index([{"parent_asin": color, "title": f"{color} mug"} for color in colors])
    records = [Record(str(n), "intent_override", "navy") for n in range(30)]
    openings = " ".join(record.shopper.opening for record in in_own_words(records, index))
    assert "green" in openings
    assert "blu" not in openings


@pytest.mark.parametrize(
    ("row", "true", "false"),
    [
        ({"title": "Red Oak black desk", "store": "Red Oak"}, "black", "red"),
        ({"title": "Leather-free canvas belt"}, "canvas", "leather"),
        ({"title": "Faux leather belt"}, "faux leather", "leather"),
        ({"features": ["Not waterproof or padded, but warm"]}, "warm", "padded"),
        ({"details": {"Cordless": "No", "Foldable": "Yes"}}, "foldable", "cordless"),
        ({"title": "White shirt", "features": ["Wear it with black jeans"]}, "white", "black"),
        ({"details": {"Voltage": "18 V", "Model number": "K 12"}}, "18 v", "k 12"),
        ({"title": "Velo floor lamp with reading arm"}, "lamp", "velo"),
        ({"title": "Tall table lamp for desks"}, "table lamp", "table"),
    ],
)
def test_clues_are_true_and_are_what_a_shopper_could_know(row, true, false):
    assert sources(**row) & {true, false} == {true}


@given(st.floats(0.01, 1e6))
def test_a_budget_covers_the_price(price):
    product = Product.from_row({"parent_asin": "A", "price": price})
    [budget] = [clue for clue in clues_to(product, Usage([])) if clue.topic == "budget"]
    assert all(price <= int(limit) <= 2 * price + 1 for limit in budget.sayings)


WORDS = st.sampled_from(["no", "free", "for", "{0}", ",", "9", *meanings()])
TEXT = st.text() | st.lists(WORDS).map(" ".join)
FIELDS = {
    "title": TEXT,
    "store": TEXT,
    "features": st.lists(TEXT),
    "categories": st.lists(TEXT),
    "details": st.dictionaries(TEXT | st.sampled_from(["Size", "Color"]), TEXT),
}


@given(st.fixed_dictionaries({"parent_asin": st.just("A")}, optional=FIELDS))
def test_any_listing_gets_a_shopper_with_something_to_say(row):
    records = [Record("a", scenario, "A") for scenario in SCENARIO_MIX]
    for record in in_own_words(records, Index([row])):
        assert all(messages(record.shopper))


def test_it_uses_nothing_of_the_agents_parser():
    code = "".join(path.read_text("utf-8") for path in Path(shoppers.__file__).parent.glob("*.py"))
    parts = set(re.findall(r"verbatim\.(\w+)", code))
    assert parts == {"catalog", "evaluation"}
