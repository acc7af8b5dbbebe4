"""Shops' own exports load with no options, and plain requests find the right things in them."""

import re
from functools import cache

import pytest

from verbatim import Index, Session


@pytest.fixture(scope="module")
def export(shared):
    return cache(lambda name: Index.open(shared / "exports" / name))


@pytest.mark.parametrize(
    ("name", "products", "message", "title"),
    [
        ("shopify-fashion.csv", 997, "a cashmere sweater", "Sweater|Pullover|Cardigan"),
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
