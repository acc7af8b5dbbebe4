"""The view of a row: its variants, its prices at a moment, and changes to it."""

import time
from datetime import datetime, timezone

import pytest

from verbatim.catalog.markup import plain
from verbatim.catalog.product import OFFER_KEYS, Product, Variant, price_changes


def utc(*parts):
    return datetime(*parts, tzinfo=timezone.utc).timestamp()


MARCH, APRIL = utc(2030, 3, 1), utc(2030, 4, 1)
SALE = {"price": 8, "starts": "2030-03-01", "ends": "2030-03-31"}
MUG = {"parent_asin": "M", "sku": "MUG", "price": 10, "sale": SALE}
TEE = {
    "parent_asin": "T",
    "price": 20,
    "available": False,
    "details": {"Size": "S, M"},
    "variants": [
        {"id": 1, "sku": "T-S", "options": {"size": "S"}, "price": 30, "sale": SALE},
        {"sku": "T-M", "options": {"size": "M", "Farbe": "Red"}, "available": True},
        {"options": {"size": "L"}, "price": 25, "regular_price": 40, "barcode": "0123"},
    ],
}


def offers(row, now=0):
    return [(variant.price, variant.available) for variant in Product.from_row(row, now).variants]


def test_a_variant_takes_what_it_lacks_from_its_row():
    tee = Product.from_row(TEE, 0)
    assert tee.variants == (
        Variant("1", "T-S", {"Size": "S"}, 30, None, False, None, "out_of_stock"),
        Variant("T-M", "T-M", {"Size": "M", "Color": "Red"}, 20, None, True, None, "in_stock"),
        Variant("T/L", None, {"Size": "L"}, 25, 40, False, "0123", "out_of_stock"),
    )
    assert (tee.price, tee.highest_price, tee.available) == (20, 30, True)
    assert tee.details == {"Size": "S, M, L", "Color": "Red"}


@pytest.mark.parametrize(
    ("now", "prices"),
    [(MARCH - 1, (10, None)), (MARCH, (8, 10)), (APRIL - 1, (8, 10)), (APRIL, (10, None))],
)
def test_a_sale_holds_from_its_first_day_through_its_last(now, prices, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: now)
    mug = Product.from_row(MUG)
    assert (mug.price, mug.regular_price) == prices


def test_the_moments_at_which_prices_change():
    assert price_changes(MUG) == price_changes(TEE) == [MARCH, APRIL]
    assert price_changes(MUG | {"sale": {"price": 1, "ends": "2030-03-31T16:00-08:00"}}) == [APRIL]
    assert price_changes(MUG | {"sale": {"price": 1, "starts": MARCH}}) == [MARCH]
    assert price_changes({"parent_asin": "A", "price": 1}) == []
    tee = Product.from_row(TEE, MARCH)
    assert (tee.price, tee.highest_price, tee.regular_price) == (8, 25, 30)


@pytest.mark.parametrize(
    ("stock", "available"), [([False, None], None), ([False, False], False), ([None, True], True)]
)
def test_a_product_is_sold_out_only_if_every_variant_is(stock, available):
    variants = [{"options": {}, "available": each} for each in stock]
    assert Product.from_row({"parent_asin": "A", "variants": variants}).available is available


@pytest.mark.parametrize("key", sorted(OFFER_KEYS))
@pytest.mark.parametrize(
    "value", [None, "x", 3, ["red"], [{"id": 2, "price": 1}], {"price": 1, "ends": "soon"}]
)
def test_an_unrelated_value_under_a_key_of_ours_changes_nothing(key, value):
    row = {"parent_asin": "A", "price": 5, "highest_price": 7}
    assert Product.from_row(row | {key: value}) == Product.from_row(row)


@pytest.mark.parametrize(("written", "price"), [("$.50", 0.5), ("Rs.50", 50), ("None", None)])
def test_a_price_in_text(written, price):
    assert Product.from_row({"parent_asin": "A", "price": written}).price == price


def test_details_may_be_a_json_string():
    assert Product.from_row({"parent_asin": "A", "details": '{"a": 1}'}).details == {"a": "1"}
    assert Product.from_row({"parent_asin": "A", "details": "{a"}).features == ("{a",)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('<p class="x">W<b>oo</b>l</p><p>Dry<br/>fast', "Wool\nDry\nfast"),
        ("a<script>if (a<b) go()</script><style>p{}</style> b", "a b"),
        ('<a href="/red">Hat', "Hat"),
        ("R&amp;D &#233;&#xe9; 5&quot", 'R&D éé 5"'),
        ("One&lt;br&gt;Two", "One\nTwo"),
        *((text, text) for text in ("a < b > c", "fits <M>", "pins&notions; B&Q", "I <3 it")),
    ],
)
def test_markup_becomes_plain_text(written, read):
    assert plain(written) == read
    keys = ("title", "store", "features", "description")
    row = {"parent_asin": "A", "details": {"a": written}} | dict.fromkeys(keys, written)
    seen = Product.from_row(row)
    assert {seen.title, seen.brand, *seen.features, seen.description, seen.details["a"]} == {read}
