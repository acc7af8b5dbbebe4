"""A product is said to be free of something only on words that deny all of it."""

import pytest

from tests.claims.listings import row, verdict_on
from verbatim import Index, Session
from verbatim.claims.claim import Claim


@pytest.mark.parametrize(
    ("listing", "allergen", "is_free"),
    [
        ("No poultry by-products or dyes", "chicken", None),
        ("No corn, soy or chicken by-product meal", "chicken", None),
        ("No corn, soy or chicken by-product meal", "soy", True),
        ("No chicken, beef or pork byproducts", "chicken", None),
        ("No milk from treated cows", "milk", None),
        ("No poultry or dyes", "chicken", True),
        ("description=Is it nut free? No, sorry.", "nuts", False),
        ("description=Is it nut free?\nA: Yes, always.", "nuts", True),
        ("Want a nut free snack?", "nuts", None),
        ("Ingredients=Water, Sclerocarya Birrea Seed Oil", "nuts", False),
        ("Ingredients=Water, Butyrospermum Parkii Butter", "tree nuts", False),
        ("Ingredients=Water, Simmondsia (Jojoba) Seed Oil", "jojoba oil", False),
        ("Ingredients=Water, Jojoba Seed, Oil", "jojoba oil", None),
    ],
)
def test_only_a_whole_denial_clears_a_product(listing, allergen, is_free):
    assert verdict_on(listing, Claim(allergen, absent=True, strict=True)).holds is is_free


def pet_shop(allergen):
    session = Session(Index([
        row("treat", "title=Oat Dog Treats", "No poultry or dyes"),
        row("bowl", "title=Steel Dog Bowl", "Material=Stainless Steel"),
        row("noodles", "title=Noodle Bowl"),
    ]))  # fmt: skip
    return session, session.say(f"dog treats, I'm allergic to {allergen}")


def test_a_doubt_gets_the_words_that_the_assurance_rests_on():
    session, reply = pet_shop("chicken")
    assert "free of chicken" in reply.message
    assert "No poultry" in session.say("are you sure the first one has no chicken in it?").message


@pytest.mark.parametrize(
    ("allergen", "product", "is_cautioned"),
    [("chicken", "bowl", False), ("chicken", "noodles", True), ("nickel", "bowl", True)],
)
def test_a_food_allergy_is_no_reason_to_check_a_steel_bowl(allergen, product, is_cautioned):
    session, _ = pet_shop(allergen)
    assert ("check the label" in session.choose(product).message) is is_cautioned
