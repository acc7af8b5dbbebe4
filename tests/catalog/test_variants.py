"""Each variant's own link, photo and availability, and each product's currency."""

import json

import pytest

from verbatim import Index, Product, Session, VerbatimError
from verbatim.catalog.links import link, photo

FEED = (
    "id,item_group_id,title,link,image_link,price,color,size,availability\n"
    "1,T,Tee,/green,green.jpg,9 GBP,Green,S,in_stock\n"
    "2,T,Tee,/pink,pink.jpg,9 GBP,Pink,S,preorder\n"
    "3,T,Tee,/pink-m,,9 GBP,Pink,M,backorder\n"
    "4,T,Tee,,,9 GBP,Blue,S,out_of_stock\n"
)
SHOPIFY = "Handle,Title,Option1 Name,Option1 Value,Variant Price,Image Src,Variant Image\n"
WOO = "ID,Type,Name,Published,In stock?,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)"


def product(shop, text):
    return Product.from_row(shop.one(text))


def test_a_match_has_its_variant_s_link_and_photo_after_saving_and_updating(shop, tmp_path):
    shop.read(FEED)
    Index.open(shop.path).save(tmp_path / "shop.index")
    index = Index.open(tmp_path / "shop.index")
    index = index.updated(prices={"2": 8}, stock={"3": False})
    [match] = Session(index).say("a pink tee").matches
    assert (match.url, match.image, match.price) == ("/pink", "pink.jpg", 8)
    assert (match.variant.available, match.variant.availability) == (True, "preorder")


def test_a_variant_borrows_only_the_photo_of_another_size(shop):
    tee = product(shop, FEED)
    assert [(link(tee, each, None), photo(tee, each)) for each in tee.variants] == [
        ("/green", "green.jpg"),
        ("/pink", "pink.jpg"),
        ("/pink-m", "pink.jpg"),
        (None, None),
    ]


def test_a_shopify_gallery_is_the_product_s(shop):
    tee = product(shop, f"{SHOPIFY}tee,Tee,Color,Green,9,a.jpg,green.jpg\ntee,,,Pink,9,b.jpg,")
    assert [photo(tee, each) for each in tee.variants] == ["green.jpg", "a.jpg"]


def test_a_link_on_the_first_row_alone_is_the_product_s(shop):
    tee = product(shop, "handle,title,color,sku,url\ntee,Tee,Green,G,/tee\ntee,,Pink,P,")
    assert [link(tee, each, None) for each in tee.variants] == ["/tee", "/tee"]


@pytest.mark.parametrize("own", [{"image_id": 7}, {"featured_image": {"src": "pink.jpg"}}])
def test_a_variant_s_photo_in_shopify_s_json(shop, own):
    variants = [{"id": 2, "option1": "Pink", "inventory_policy": "deny"} | own]
    images = [{"id": 6, "src": "a.jpg"}, {"id": 7, "src": "pink.jpg"}]
    tee = {"id": 1, "title": "Tee", "options": ["Color"], "variants": variants, "images": images}
    assert product(shop, json.dumps([tee])).variants[0].image == "pink.jpg"


def test_a_product_has_the_availability_of_its_soonest_variant(shop):
    tee = product(shop, FEED)
    states = ["in_stock", "preorder", "backorder", "out_of_stock"]
    assert [each.availability for each in tee.variants] == states
    assert [each.available for each in tee.variants] == [True, True, True, False]
    assert tee.availability == "in_stock"
    later = product(shop, FEED.replace("in_stock", "out_of_stock"))
    assert (later.available, later.availability) == (True, "backorder")


@pytest.mark.parametrize(
    ("text", "availability"),
    [
        ("id,title,availability\n1,Hat,Pre-order now", "preorder"),
        ("id,title,availability\n1,Hat,https://schema.org/BackOrder", "backorder"),
        ("id,title,in stock,stock status\n1,Hat,yes,onbackorder", "backorder"),
        ("id,title,stock,status\n1,Hat,0,pre_order", "preorder"),
        ("id,title,stock,Pre-order\n1,Hat,0,yes", "preorder"),
        ("id,title,stock,Pre-order\n1,Hat,3,no", "in_stock"),
        ("id,title\n1,Hat", None),
        (f"{WOO}\n1,simple,Hat,1,backorder,5", "backorder"),
        (f"{WOO},Stock,Backorders allowed?\n1,simple,Hat,1,1,5,,,,0,notify", "backorder"),
        (f"{WOO},Stock,Backorders allowed?\n1,simple,Hat,1,1,5,,,,2,notify", "in_stock"),
        ("sku,name,product_online,qty,is_in_stock,allow_backorders\nA,Hat,1,0,1,1", "backorder"),
        (
            "Handle,Title,Variant Price,Variant Inventory Tracker,Variant Inventory Qty,"
            "Variant Inventory Policy\nhat,Hat,5,shopify,0,continue",
            "backorder",
        ),
    ],
)
def test_what_takes_orders_is_not_always_in_stock(shop, text, availability):
    assert product(shop, text).availability == availability


def test_new_stock_ends_a_preorder():
    index = Index([{"parent_asin": "A", "title": "Hat", "availability": "preorder"}])
    assert (index.product("A").available, index.product("A").availability) == (True, "preorder")
    index = index.updated(stock={"A": True})
    assert index.product("A").availability == "in_stock"


def test_a_woocommerce_variation_is_not_sold_until_it_has_a_price(shop):
    shop.read(
        f'{WOO}\n1,variable,Tee,1,1,,,Size,"S, M"\n'
        "2,variation,Tee,1,1,5,id:1,Size,S\n3,variation,Tee,1,1,,id:1,Size,M\n"
    )
    index = Index.open(shop.path)
    index = index.updated(stock={"1": True})
    with pytest.raises(VerbatimError):
        Session(index).choose("1", variant="3")
    index = index.updated(prices={"3": 6})
    assert [each.available for each in index.product("1").variants] == [True, True]


@pytest.mark.parametrize(
    ("header", "cells", "currencies"),
    [
        ("Price (JPY)", ["900"], ["JPY"]),
        ("Price (Euros)", ["9"], ["EUR"]),
        ("Price (CAD)", ["$9"], ["CAD"]),
        ("Price (USD)", ["¥900"], ["JPY"]),
        ("Price", ["¥900", "￥50"], ["JPY", "JPY"]),
        ("Price", ["¥90", "¥19.90"], ["CNY", "CNY"]),
        ("Price", ["900円", "R$ 9", "A$9", "9 zł"], ["JPY", "BRL", "AUD", "PLN"]),
        ("Price", ["$9", "9"], ["$", "$"]),
        ("Price", ["$9", "9 CAD"], ["CAD", "CAD"]),
        ("Price", ["$9", "£9", "9"], ["USD", "GBP", None]),
        ("Price", ["£9", "8"], ["GBP", "GBP"]),
        ("Price,Currency", ["9,eur", "$9,nzd", "9,¥", "9,XOF"], ["EUR", "NZD", "JPY", "XOF"]),
    ],
)
def test_the_currency_is_the_one_that_the_file_settles(shop, header, cells, currencies):
    rows = "".join(f"\n{number},Hat,{each}" for number, each in enumerate(cells, 1))
    assert [row.get("currency") for row in shop.read(f"id,title,{header}{rows}")] == currencies


def test_one_product_has_one_currency(shop):
    assert "not in the row's currency" in shop.refusal("id,title,price,currency\n1,Hat,¥9,USD")
    assert "both GBP and EUR" in shop.refusal(FEED.replace("9 GBP,Blue", "9 EUR,Blue"))


@pytest.mark.parametrize(
    ("row", "currency"),
    [({"price": "¥900"}, "JPY"), ({"price": "$9"}, "$"), ({"currency": "eur"}, "EUR")],
)
def test_a_row_s_currency(row, currency):
    assert Product.from_row({"parent_asin": "A"} | row).currency == currency


def test_a_removed_variant_takes_its_link_and_photo_with_it(shop):
    tee = Index(shop.read(FEED)).updated(remove=["1"]).product("T")
    assert (tee.url, tee.image, photo(tee, tee.variants[-1])) == ("/pink", "pink.jpg", None)
