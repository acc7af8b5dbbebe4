"""WooCommerce's Store API and Shopify's Ajax API. The responses are model-written."""

import json

import pytest


def woo(price="1250", regular="1500", places=2, price_range=None, **others):
    prices = {"price": price, "regular_price": regular, "sale_price": price}
    prices |= {"currency_code": "EUR", "currency_minor_unit": places, "price_range": price_range}
    return {"id": 1, "name": "Tee", "prices": prices, "is_in_stock": True} | others


@pytest.mark.parametrize(("places", "unit"), [(0, 1), (2.0, 100), (3, 1000)])
def test_the_store_api_names_its_minor_unit(read, places, unit):
    tee = read(json.dumps([woo(places=places)]))["Tee"]
    assert (tee.price, tee.regular_price, tee.currency) == (1250 / unit, 1500 / unit, "EUR")


@pytest.mark.parametrize(
    ("others", "offer"),
    [
        ({"is_on_backorder": True}, (12.5, "backorder")),
        ({"is_purchasable": False, "type": "external"}, (12.5, "in_stock")),
        ({"is_purchasable": False, "type": "simple", "price": "0"}, (None, "out_of_stock")),
        ({"is_purchasable": True, "price": "0"}, (0, "in_stock")),
    ],
)
def test_what_the_store_api_sells(read, others, offer):
    tee = read(json.dumps([woo(**others)]))["Tee"]
    assert (tee.price, tee.availability) == offer


def test_a_variable_product_with_and_without_its_variations(read):
    parent = woo(
        price_range={"min_amount": "1250", "max_amount": "1400"},
        parent=0,
        average_rating="0",
        price_html="<span>12,50</span>",
        add_to_cart={"text": "Select options"},
        categories=[{"id": 3, "name": "Tees"}],
        attributes=[{"name": "Size", "terms": [{"name": "S", "slug": "s"}, {"name": "M"}]}],
        variations=[{"id": 2, "attributes": [{"name": "Size", "value": "s"}]}],
    )
    tee = read(json.dumps([parent]))["Tee"]
    assert (tee.price, tee.highest_price, tee.rating, tee.variants) == (12.5, 14, None, ())
    assert (tee.details, tee.categories) == ({"Size": "S, M"}, ("Tees",))
    variation = woo("1400", id=3, parent=1, variation="Size: M", images=[{"src": "m.jpg"}])
    [variant] = read(json.dumps([parent]) + json.dumps([variation]))["Tee"].variants
    assert (variant.id, variant.options, variant.price) == ("3", {"Size": "M"}, 14)
    assert variant.image == "m.jpg"


def test_an_ajax_product_is_in_hundredths(read):
    small = {"id": 2, "title": "S", "option1": "S", "options": ["S"], "price": 900, "weight": 90}
    small |= {"compare_at_price": 1200, "available": False, "unit_price": 10}
    large = small | {"id": 3, "option1": "L", "price": 1000, "available": True}
    large["featured_image"] = {"src": "//cdn.example/l.jpg"}
    product = {"id": 1, "title": "Tee", "handle": "tee", "price_min": 900, "price_max": 1000}
    product |= {"options": [{"name": "Size"}], "variants": [small, large], "price_varies": True}
    tee = read(json.dumps(product | {"images": ["//cdn.example/t.jpg"]}))["Tee"]
    assert [(v.price, v.regular_price, v.available, v.image) for v in tee.variants] == [
        (9, 12, False, None),
        (10, 12, True, "https://cdn.example/l.jpg"),
    ]
    assert (tee.details, tee.image) == ({"Size": "S, L"}, "https://cdn.example/t.jpg")


@pytest.mark.parametrize("others", [{"price_min": 45}, {"price_min": "45.00", "handle": "tee"}])
def test_other_json_with_a_range_is_in_whole_units(read, others):
    product = {"id": 1, "title": "Tee", "price": 45, "price_max": 48} | others
    assert read(json.dumps([product]))["Tee"].price == 45


def test_ajax_prices_may_be_text(read):
    product = {"id": 1, "title": "Tee", "price_min": "900", "price_max": "900"}
    product["variants"] = [{"id": 2, "option1": "Default Title", "price": "900"}]
    assert read(json.dumps(product))["Tee"].price == 9
