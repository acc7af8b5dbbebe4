"""Shops' own exports load with no options, and plain requests find the right things in them."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from verbatim import Index, Product, Session, VerbatimError
from verbatim.text.sizes import sizes_in
from verbatim.text.vocabulary import Vocabulary

DATA = Path(__file__).with_name("data")
CASES = [
    case | {"path": folder / case["file"]}
    for folder in (DATA / "exports", DATA / "exports-2")
    for case in map(json.loads, (folder / "expected.jsonl").read_bytes().splitlines())
]


def cases_with(*keys):
    cases = [case for case in CASES if case.keys() & keys]
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["file"])


def opened(case):
    return Index.open(case["path"], **case.get("open", {}))


@cases_with("products", "count")
def test_a_small_export_gives_its_products(case):
    index = opened(case)
    by_title = {product.title: product for product in map(Product.from_row, index.rows())}
    assert len(index) == case.get("count", len(index))
    for title, expected in case.get("products", {}).items():
        assert {name: getattr(by_title[title], name) for name in expected} == expected


@cases_with("asks")
def test_a_request_finds_the_variant_that_can_be_bought(case):
    index = opened(case)
    for ask in case["asks"]:
        matches = Session(index).say(ask["say"]).matches
        assert {match.title for match in matches}.isdisjoint(ask.get("never", ())), ask
        if "first" in ask:
            first = matches[0]
            found = {"first": first.title, "price": first.price}
            found["variant"] = first.variant and first.variant.sku
            assert {key: found[key] for key in found.keys() & ask.keys()}.items() <= ask.items()


@cases_with("refused")
def test_a_spoilt_export_is_refused_with_the_cause(case):
    with pytest.raises(VerbatimError, match="|".join(case["refused"])):
        opened(case)


@pytest.fixture(scope="module")
def export(shared):
    return cache(lambda name: Index.open(shared / "exports" / name))


@pytest.mark.parametrize(
    ("name", "products", "message", "title"),
    [
        ("shopify-fashion.csv", 997, "a cashmere sweater", "Cashmere"),
        ("shopify-jewelry.csv", 20, "a gold bracelet", "Bracelet"),
        ("woocommerce.csv", 191, "a yoga ball", "Ball"),
        ("myntra.csv", 12_491, "blue jeans for men", r"(?<!Women )Blue .*Jeans"),
        ("amazon-gift-cards.jsonl.gz", 1_137, "a Starbucks gift card", "Starbucks"),
    ],
)
def test_a_plain_request_leads_with_the_right_things(export, name, products, message, title):
    index = export(name)
    assert len(index) == products
    titles = [match.title for match in Session(index).say(message).matches[:3]]
    assert len(titles) == 3
    assert all(re.search(title, found) for found in titles), titles


def test_a_shopify_product_is_found_by_a_variant_s_colour(export):
    reply = Session(export("shopify-fashion.csv")).say("navy camisole under $100, not black")
    assert "s14-onl-li-4184l-navy" in [match.id for match in reply.matches]
    assert all(match.price <= 100 for match in reply.matches)


def test_a_woocommerce_product_stays_when_only_some_variants_are_unwanted(export, tmp_path):
    message = "men's hoodie in orange, size L, not black"
    built = export("woocommerce.csv")
    reply = Session(built).say(message)
    assert "Chaz Kangeroo Hoodie" in [match.title for match in reply.matches]
    built.save(tmp_path / "shop.index")
    assert Session(Index.open(tmp_path / "shop.index")).say(message) == reply


def test_no_match_that_is_said_to_meet_a_size_is_sold_out_in_it(export):
    index, checked = export("shopify-fashion.csv"), 0
    sizes = Vocabulary.load()
    for goods in ("dress", "shirt", "pants", "jacket", "sweater", "shoes"):
        for size in ("X-Small", "Small", "Medium", "Large", "2", "8", "28", "38"):
            for match in Session(index).say(f"{goods} in size {size}").matches:
                assert index.product(match.id).available is not False
                if ("size", "met") in [(each.attribute, each.status) for each in match.evidence]:
                    options = {name.lower(): v for name, v in match.variant.options.items()}
                    assert match.variant.available is not False
                    assert set(sizes_in(size, sizes)) <= set(sizes_in(options["size"], sizes))
                    checked += 1
    assert checked > 200
