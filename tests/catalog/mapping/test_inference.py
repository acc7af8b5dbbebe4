"""Columns under names that no list has, told by their words and their cells."""

import pytest

from tests.catalog.platforms.test_platform_rules import product


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("Bike ID,Bike Name,Bike Price", {"id": 0, "title": 1, "price": 2}),
        ("carID,Model,Price in Euros", {"id": 0, "title": 1, "price": 2}),
        ("Seller ID,Perfume,Retail Price incl. VAT", {"title": 1, "price": 2}),
        ("Brand,Product Description,Launch Price", {"title": 1, "price": 2}),
        ("Brand_ID,Name,Dealer Price", {"title": 1}),
    ],
)
def test_the_id_the_title_and_the_price(shop, header, columns):
    shop.read(f"{header}\n1,Swift,300\n2,Heron,450")
    read = {field: shop.report.columns.get(field) for field in ("id", "title", "price")}
    names = header.split(",")
    assert {f: names.index(column) for f, column in read.items() if column} == columns


def test_an_id_that_repeats_is_some_other_thing_s(shop):
    assert shop.ids("Range ID,Name\n1,Hat\n1,Cap") == ["Hat", "Cap"]


@pytest.mark.parametrize(
    "header",
    [
        "MRP,discountedSellingPrice",
        "market_price,sale_price",
        "Price Before Discount,Price After Discount",
        "Original Retail Price,Final Selling Price",
    ],
)
def test_the_reduced_price_is_paid(shop, header):
    read = product(shop, f"name,{header}\nRice,100,80")
    assert (read.price, read.regular_price) == (80, 100)


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("User Rating,No. of User Reviews", "4.5,12", (4.5, 12, {})),
        ("ratings,no_of_ratings", "4.5,12", (4.5, 12, {})),
        ("Avg. Customer Rating,Ratings", "4.5,120", (4.5, 120, {})),
        ("Rank,Energy Rating", "3,B", (None, 0, {"Rank": "3", "Energy Rating": "B"})),
    ],
)
def test_ratings(shop, header, cells, expected):
    read = product(shop, f"name,{header}\nFridge,{cells}")
    assert (read.rating, read.rating_count, read.details) == expected


def test_a_label_that_products_share_is_their_category(shop):
    assert shop.read("Label,Name\nSoap,Rose\nSoap,Fig")[0]["categories"] == ["Soap"]
    assert shop.read("Label,Price\nRose,3\nFig,4")[0]["title"] == "Rose"
