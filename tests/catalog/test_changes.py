"""Changing one row's stock, prices and variants."""

import copy
import sys

import pytest

from tests.tees import product, variant
from verbatim import Index, VerbatimError

NOW = {"price": 8, "starts": "2020-01-01", "ends": "2199-01-01"}
LATER = {"price": 8, "starts": "2190-01-01", "ends": "2199-01-01"}
TEE = product(
    "tee", "Tee", "Tees",
    variants=[
        variant("tee-s", "Red", "S", 30, False, sku="T-S", sale=LATER),
        variant("tee-m", "Red", "M", 20, barcode="5000001"),
        variant("tee-l", "Blue", "L", 25, False),
    ],
)  # fmt: skip
MUG = product("mug", "Mug", "Mugs", sku="MUG-1", price=10)


def changed(*rows, **changes):
    return Index(rows).updated(**changes)


def offers(**changes):
    return [(v.price, v.available) for v in changed(TEE, **changes).product("tee").variants]


def test_a_change_reaches_one_variant_or_all_and_leaves_the_row_alone():
    before = copy.deepcopy(TEE)
    assert offers(stock={"T-S": None}) == [(30, None), (20, True), (25, False)]
    assert offers(stock={"tee": True}) == [(30, True), (20, True), (25, True)]
    assert offers(prices={"tee": 0}) == [(0, False), (0, True), (0, False)]
    assert offers(prices={("barcode", "5000001"): 5}) == [(30, False), (5, True), (25, False)]
    row = changed(TEE, prices={"tee-s": 12}).row("tee")
    assert (row["price"], row["highest_price"], "sale" in row["variants"][0]) == (12, 25, False)
    assert before == TEE


def test_a_plain_product_is_changed_by_its_id_or_its_sku():
    assert changed(MUG, prices={"MUG-1": 9}).row("mug") == MUG | {"price": 9}
    assert changed(MUG, stock={"mug": False}).row("mug") == MUG | {"available": False}


def test_stock_may_be_a_wait_which_the_next_change_ends():
    waiting = changed(MUG, stock={"mug": "preorder"})
    assert waiting.product("mug").availability == "preorder"
    assert waiting.updated(stock={"mug": True}).product("mug").availability == "in_stock"


@pytest.mark.parametrize(
    ("offer", "repeated"),
    [({"sale": LATER}, 10), ({"sale": NOW}, 10), ({"sale": NOW}, 8), ({"regular_price": 15}, 10)],
)
def test_repeating_a_price_keeps_its_sale(offer, repeated):
    assert changed(MUG | offer, prices={"mug": repeated}).row("mug") == MUG | offer


def test_a_variant_keeps_its_sale_when_its_price_is_repeated_and_another_changes():
    row = changed(TEE, prices={"T-S": 30, "tee-m": 21}, stock={"T-S": True}).row("tee")
    assert row["variants"][0]["sale"] == LATER


def test_a_name_that_two_products_have_needs_its_kind():
    rows = MUG, product("MUG-1", "Other Mug", "Mugs", price=20)
    with pytest.raises(VerbatimError, match="'MUG-1' could mean the product 'MUG-1' or 'mug'"):
        changed(*rows, prices={"MUG-1": 1})
    both = changed(*rows, prices={("sku", "MUG-1"): 1, ("id", "MUG-1"): 2})
    assert (both.product("mug").price, both.product("MUG-1").price) == (1, 2)


@pytest.mark.parametrize(
    ("argument", "value"),
    [
        *(("stock", value) for value in (0, 1, "no")),
        *(("prices", value) for value in (-1, True, "5", None, float("nan"), float("inf"))),
    ],
)
def test_a_bad_value_is_named_with_its_id(argument, value):
    with pytest.raises(VerbatimError, match=f"'T-S'.* not {value!r}$"):
        changed(TEE, **{argument: {"T-S": value}})


@pytest.mark.parametrize(("key", "cause"), [("T-XL", "the id 'T-XL'"), (("ean", "1"), "no kind")])
def test_an_unknown_name_or_kind_is_named(key, cause):
    with pytest.raises(VerbatimError, match=cause):
        changed(TEE, stock={key: True})


def calls_to_change(count):
    """Counted, since a clock would make the test flaky."""
    sizes = [variant(f"v{n}", "Red", str(n), 10) for n in range(count)]
    index, ids = Index([product("tee", "Tee", "Tees", variants=sizes)]), [v["id"] for v in sizes]
    events = []
    sys.setprofile(lambda *_: events.append(None))
    try:
        index.updated(stock=dict.fromkeys(ids, False), prices=dict.fromkeys(ids, 9), remove=ids[1:])
    finally:
        sys.setprofile(None)
    return len(events)


def test_changing_every_variant_takes_work_in_proportion_to_their_number():
    assert calls_to_change(200) < 5 * calls_to_change(50)
