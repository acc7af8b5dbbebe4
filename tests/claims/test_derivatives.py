"""A listing may tell what is in a product, or what it only looks like, without the plain word."""

import pytest

from tests.claims.listings import verdict_on
from verbatim.claims.claim import GENUINE, Claim

REAL_GOLD = Claim("gold", "material", relation=GENUINE)


@pytest.mark.parametrize(
    ("thing", "ingredient"),
    [
        ("nuts", "Ethyl Macadamiate"),
        ("tree nuts", "Almondamidopropyl Betaine"),
        ("sesame", "Sodium Sesamate"),
        ("essential oils", "Eucalyptus Globulus Leaf Oil"),
        ("citrus oil", "Citrus Grandis Oil"),
    ],
)
def test_what_is_made_from_a_thing_rules_a_product_out(thing, ingredient):
    listing = f"Ingredients=Water, Glycerin, {ingredient}"
    assert verdict_on(listing, Claim(thing, absent=True, strict=True)).holds is False


@pytest.mark.parametrize(
    ("listing", "holds"),
    [
        ("Tags=new, gold, gifts", None),
        ("Tags=gold ;; Cast in plated brass", False),
        ("A gold hoop ;; Cast in plated brass", False),
        ("Material=14k gold ;; In a plated steel box", True),
    ],
)
def test_neither_a_tag_nor_plating_makes_real_gold(listing, holds):
    assert verdict_on(listing, REAL_GOLD).holds is holds
