"""Conversations that a storefront must get right. Those in `data/` are model-written."""

import json

import pytest

from tests.conftest import DATA
from tests.judging import dialogue_faults, records, search_faults
from verbatim import Index, Session

CASES = [case for path in sorted(DATA.glob("*cases.jsonl")) for case in records(path)]
DETAILS = {"color": "Color", "material": "Material", "size": "Size", "wearer": "Department"}


@pytest.fixture(scope="module")
def general_store():
    return Index.open(DATA / "general-store.jsonl")


def has(product, name, value):
    if name == "kind":
        return product.title.split()[-1].lower() == value
    if name == "brand":
        return product.brand == value
    if name == "text":
        return any(value in bullet for bullet in product.features)
    return value in product.details.get(DETAILS[name], "").split(", ")


@pytest.mark.parametrize("case", CASES, ids=lambda case: " / ".join(case["say"]))
def test_the_last_reply_is_right(shop, case):
    session = Session(shop)
    reply = [session.say(message) for message in case["say"]][-1]
    products = [shop.product(match.id) for match in reply.matches]
    if case["first"] is None:
        assert products == []
        return
    assert len(products) >= 3
    assert [item for item in case["first"].items() if not has(products[0], *item)] == []
    for name, value in case.get("never", ()):
        assert [product.title for product in products if has(product, name, value)] == []
    if "price" in case:
        low, high = case["price"]
        assert products[0].price is not None
        assert all(p.price is None or low <= p.price <= high for p in products)


@pytest.mark.parametrize(
    ("name", "least"),
    [("searches", 108), ("more-searches", 100), ("searches-2", 35), ("more-searches-2", 110)],
)
def test_searches_that_trip_other_engines_up_find_the_right_product(name, least):
    cases = records(DATA / f"{name}.jsonl")
    faults = [(case["say"], found) for case in cases if (found := search_faults(case))]
    assert len(cases) - len(faults) >= least, faults


@pytest.mark.parametrize(
    "case", records(DATA / "dialogues.jsonl"), ids=lambda case: " / ".join(case["say"])
)
def test_talk_about_a_page_gets_the_right_reply(general_store, case):
    assert dialogue_faults(general_store, case) == []


def test_so_does_the_same_talk_in_other_words_in_another_store():
    store, cases = Index.open(DATA / "second-store.jsonl"), records(DATA / "second-dialogues.jsonl")
    assert [case["say"] for case in cases if dialogue_faults(store, case)] == []


@pytest.mark.parametrize(("is_search", "least"), [(True, 0.85), (False, 0.75)])
def test_real_shoppers_turns_get_a_fair_kind_of_reply(shared, general_store, is_search, least):
    def is_fair(turn):
        session = Session(general_store)
        session.say("headphones")
        return session.say(turn["text"]).kind in turn["kind"]

    lines = (shared / "shoppers" / "human-turns.jsonl").read_text(encoding="utf-8").splitlines()
    turns = [t for t in map(json.loads, lines) if ("results" in t["kind"]) == is_search]
    assert sum(map(is_fair, turns)) >= least * len(turns) > 0
