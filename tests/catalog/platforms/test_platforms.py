"""Exports that spread a product over variants."""

import json

import pytest

from verbatim.catalog.reading import Catalog

SHOPIFY_ROWS = """
tee,Tee,<li>Soft,Acme,Tops,"summer, cotton",true,COLOUR,"Red, dark",Size,S,T1,12,,active
tee,,,,,,,,Blue,,"8,5",T2,10,a.jpg,
tee,,,,,,,,,,,,,b.jpg,
pin,Pin,,Acme,,,true,Title,Default Title,,,,3,,active
old,Old,,Acme,,,true,Title,Default Title,,,,3,,draft
old,,,,,,,,,,,,4,,
"""


@pytest.mark.parametrize(
    "header",
    [
        "Handle,Title,Body (HTML),Vendor,Type,Tags,Published,Option1 Name,Option1 Value,"
        "Option2 Name,Option2 Value,Variant SKU,Variant Price,Image Src,Status",
        "URL handle,Title,Description,Vendor,Type,Tags,Published on online store,Option1 name,"
        "Option1 value,Option2 name,Option2 value,SKU,Price,Product image URL,Status",
    ],
)
def test_shopify(shop, header):
    tee, pin = shop.read(header + SHOPIFY_ROWS)
    assert tee == {
        "parent_asin": "tee",
        "title": "Tee",
        "features": ["Soft"],
        "description": [],
        "price": 10,
        "highest_price": 12,
        "categories": ["Tops"],
        "details": {"Color": "Red/dark, Blue", "Size": "S, 8.5", "Tags": "summer, cotton"},
        "average_rating": None,
        "rating_number": 0,
        "store": "Acme",
        "image": "a.jpg",
        "handle": "tee",
        "variants": [
            {"id": "T1", "sku": "T1", "options": {"Color": "Red/dark", "Size": "S"}, "price": 12},
            {"id": "T2", "sku": "T2", "options": {"Color": "Blue", "Size": "8.5"}, "price": 10},
        ],
    }
    assert pin["details"] == {}
    assert (shop.report.format, shop.report.unpublished) == ("CSV, Shopify export", 1)
    assert "repeated: line 2" in shop.refusal(header + SHOPIFY_ROWS + "tee,Another product")


def test_shopify_json(shop):
    product = {
        "id": 1,
        "handle": "tee",
        "title": "Tee",
        "options": [{"name": "Size", "values": ["S", "M"]}],
        "variants": [
            {"id": 2, "title": "S", "option1": "S", "price": "12.00", "grams": 90},
            {"id": 3, "title": "M", "option1": "M", "price": "10.00", "grams": 95},
        ],
        "images": [{"id": 4, "src": "a.jpg"}],
    }
    row = shop.one(json.dumps({"products": [product]}))
    assert (row["title"], row["price"], row["highest_price"]) == ("Tee", 10, 12)
    assert (row["details"], row["image"]) == ({"Size": "S, M"}, "a.jpg")


def test_woocommerce(shop):
    row = shop.one(
        "ID,Type,SKU,Name,Published,Sale price,Regular price,Categories,Parent,Weight (kg),"
        "Attribute 1 name,Attribute 1 value(s)\n"
        "2,variation,,Tee - Red,1,8,12,,id:1,1,Color,Red\n"
        '1,variable,TEE,Tee,1,,,"Men, Hats & Caps, Men > Tees",,,Color,"Red, Blue\\, dark, Tan"\n'
        '3,variation,,Tee - Blue,1,,11,,TEE,1,Color,"Blue\\, dark"\n'
        "4,variation,,Tee - Tan,0,,1,,TEE,1,Color,Tan\n"
        "5,simple,,Draft,-1,,5,,,,,\n"
    )
    assert (row["parent_asin"], row["title"], row["categories"]) == ("1", "Tee", ["Men", "Tees"])
    assert (row["price"], row["highest_price"]) == (8, 11)
    assert row["details"] == {"Color": "Red, Blue/dark", "Weight": "1 kg", "Tags": "Hats & Caps"}
    assert shop.report.unpublished == 1


def test_google_merchant(shop):
    tee, mug = shop.read(
        "id\titem_group_id\ttitle\tlink\timage_link\tprice\tcolor\tgender\tavailability\n"
        "1\tT\tTee - Red\t/1\ta.jpg\t12.00 USD\tRed\tmale\tin stock\n"
        "2\t\tMug\t/2\tb.jpg\t5.00 USD\t\t\tin stock\n"
        "3\tT\tTee - Blue\t/3\tc.jpg\t10.00 USD\tBlue\tmale\tin stock\n"
    )
    assert (tee["parent_asin"], tee["title"], tee["price"], tee["url"]) == ("T", "Tee", 10, "/1")
    assert tee["details"] == {"Color": "Red, Blue", "Department": "male"}
    assert mug["parent_asin"] == "2"


def test_magento(shop):
    row = shop.one(
        "sku,store_view_code,product_type,categories,name,product_online,price,"
        "additional_attributes,configurable_variations,msrp_display_actual_price_type\n"
        "T-S,,simple,,Tee-S,1,12.000000,size=S,,Use config\n"
        "T-M,,simple,,Tee-M,1,14.000000,size=M,,Use config\n"
        "T,,configurable,Default Category/Men/Tees,Tee,1,0,material=Cotton|Wool,"
        '"sku=T-S,size=S|sku=T-M,size=M",\n'
        "T,fr,configurable,,Maillot,,,,,\n"
        "X,,simple,,Off,2,1,,,\n"
    )
    assert (row["title"], row["price"], row["categories"]) == ("Tee", 12, ["Men", "Tees"])
    assert row["details"] == {"Material": "Cotton, Wool", "Size": "S, M"}


def test_etsy(shop):
    ring, band = shop.read(
        "TITLE,PRICE,CURRENCY_CODE,QUANTITY,IMAGE1,IMAGE2,VARIATION 1 TYPE,VARIATION 1 NAME,"
        "VARIATION 1 VALUES,SKU\n"
        'Ring,20,USD,3,a.jpg,b.jpg,Custom,Primary color,"Gold,Silver",\n'
        "Band,9,USD,1,,,,,,B1\n"
    )
    assert (ring["parent_asin"], band["parent_asin"]) == ("Ring", "B1")
    assert (ring["details"], ring["image"]) == ({"Color": "Gold, Silver"}, "a.jpg")


@pytest.mark.parametrize(
    ("name", "products"),
    [
        ("shopify-fashion.csv", 997),
        ("shopify-jewelry.csv", 20),
        ("woocommerce.csv", 191),
        ("myntra.csv", 12_491),
        ("amazon-gift-cards.jsonl.gz", 1_137),
    ],
)
def test_real_exports_load_with_no_options(shared, name, products):
    rows = [row for row, _ in Catalog(shared / "exports" / name)]
    assert len(rows) == products
    assert all(row["title"] for row in rows)
