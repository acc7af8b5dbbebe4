"""Variants are what is bought. The rows are model-written."""

import time

import pytest

from tests.dialogues import after, ids, page, product
from verbatim import Config, Index, Session


def tee(id, *variants, **row):
    offers = [
        {"sku": f"{id}/{color}/{size}", "options": {"Color": color, "Size": size}, "price": price}
        | {"available": available}
        for color, size, price, available in variants
    ]
    return product(id, "Plain Shirt") | {"variants": offers} | row


@pytest.fixture(scope="module")
def index():
    return Index(
        [
            tee("apart", ("Red", "XL", 30, True), ("Blue", "M", 80, True), rating_number=900),
            tee("whole", ("Red", "S", 20, True), ("Red", "M", 45, True), ("Blue", "M", 40, True)),
            tee(
                "short", ("Red", "M", 25, False), ("Green", "L", 25, False), ("Red", "S", 25, None)
            ),
            tee("gone", ("Red", "M", 10, False)),
        ]
    )


def test_one_variant_must_meet_all_firm_wishes_and_be_in_stock(index):
    [match] = Session(index).say("a red shirt, size M, under $50").matches
    assert (match.id, match.variant.sku, match.price) == ("whole", "whole/Red/M", 45)


def test_the_cheapest_variant_that_fits_sets_the_price(index):
    prices = {match.id: match.price for match in Session(index).say("shirt, size M").matches}
    assert prices == {"whole": 40, "apart": 80}


def test_a_soft_wish_counts_only_if_a_variant_that_will_do_meets_it(index):
    assert page(index, "a red shirt, size M") == ["whole", "apart"]


def test_a_refusal_leaves_the_other_variants(index):
    matches = Session(index).say("a shirt, not red").matches
    assert {(m.id, m.variant.options["Color"]) for m in matches} == {
        ("apart", "Blue"),
        ("whole", "Blue"),
    }


def test_unknown_stock_counts_as_buyable(index):
    assert "short" in page(index, "shirt, size S")


def test_what_is_sold_out_can_be_looked_up_and_is_shown_only_on_request(index):
    assert index.product("gone").available is False
    assert "gone" not in page(index, "shirt")
    assert "gone" in page(index, "shirt", config=Config(show_sold_out=True))


def test_the_reply_says_when_only_stock_is_in_the_way(index):
    reply = Session(index).say("a shirt in size L")
    assert (reply.matches, "sold out" in reply.message) == ((), True)
    assert "sold out" not in Session(index).say("a shirt in size XS").message


def test_a_sort_by_price_goes_by_the_variants_that_fit(index):
    assert ids(after(index, "shirt, size M").sort("price")) == ["whole", "apart"]
    assert ids(after(index, "shirt").sort("price"))[:2] == ["whole", "short"]


def test_a_sale_counts_only_within_its_dates_even_in_an_index_saved_before(tmp_path, monkeypatch):
    sale = {"price": 30, "starts": 2000, "ends": 3000}
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    Index([product("lamp", price=60) | {"sale": sale}]).save(tmp_path / "shop.index")
    index = Index.open(tmp_path / "shop.index")
    for now, prices in ((1000.0, []), (2500.0, [30]), (3500.0, [])):
        monkeypatch.setattr(time, "time", lambda now=now: now)
        assert [match.price for match in Session(index).say("lamp under $50").matches] == prices
