"""Conversations that a storefront must get right. Those in `data/` are model-written."""

from collections import defaultdict
from functools import partial

import pytest

from bench import understanding
from tests.conftest import DATA
from tests.judging import dialogue_faults, records, search_faults
from verbatim import Index, Session

DETAILS = {"color": "Color", "material": "Material", "size": "Size", "wearer": "Department"}


def has(product, name, value):
    if name == "kind":
        return product.title.split()[-1].lower() == value
    if name == "brand":
        return product.brand == value
    if name == "text":
        return any(value in bullet for bullet in product.features)
    return value in product.details.get(DETAILS[name], "").split(", ")


def page_faults(shop, case):
    session = Session(shop)
    reply = [session.say(message) for message in case["say"]][-1]
    products = [shop.product(match.id) for match in reply.matches]
    if case["first"] is None or len(products) < 3:
        return [f"{len(products)} are shown"] * (case["first"] is not None or bool(products))
    faults = [
        f"the first is not {value}"
        for name, value in case["first"].items()
        if not has(products[0], name, value)
    ]
    faults += [
        f"{value} is shown"
        for name, value in case.get("never", ())
        if any(has(product, name, value) for product in products)
    ]
    if "price" in case:
        (low, high), prices = case["price"], [product.price for product in products]
        if prices[0] is None or not all(each is None or low <= each <= high for each in prices):
            faults.append(f"the prices are {prices}")
    return faults


def judged(name, faults_of):
    cases = records(DATA / f"{name}.jsonl")
    return [(found := faults_of(case)) and f"{' / '.join(case['say'])}: {found}" for case in cases]


@pytest.mark.parametrize("name", ["cases", "more-cases"])
def test_the_last_page_is_right(floor, shop, name):
    floor(name, judged(name, partial(page_faults, shop)))


@pytest.mark.parametrize("name", ["searches", "more-searches", "searches-2", "more-searches-2"])
def test_searches_that_trip_other_engines_up_find_the_right_product(floor, name):
    floor(name, judged(name, search_faults))


@pytest.mark.parametrize(
    ("name", "store"), [("dialogues", "general-store"), ("second-dialogues", "second-store")]
)
def test_talk_about_a_page_gets_the_right_reply(floor, name, store):
    floor(name, judged(name, partial(dialogue_faults, Index.open(DATA / f"{store}.jsonl"))))


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("name", ["visits", "turns"])
def test_visits_and_real_peoples_turns_are_understood(floor, name):
    measures = defaultdict(list)
    for measure, is_right, told in understanding.SETS[name]():
        measures[measure].append(not is_right and (told or "wrong"))
    assert measures
    for measure, faults in measures.items():
        floor(measure, faults)
