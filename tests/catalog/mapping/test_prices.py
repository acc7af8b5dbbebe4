"""A price is read in its own currency and scale, or the reader says why not."""

import json

import pytest


def prices(shop, text, **options):
    return [row["price"] for row in shop.read(text, **options)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Price (USD)", "Price (JPY)"),
        ("price_usd", "price_mxn"),
        ("Price €", "Price £"),
        ("Price", "Price (JPY)"),
        ("Price (KES)", "Price (UGX)"),
        ("Price (USD)", "Sale price (JPY)"),
        ("Price (gross)", "Price (net)"),
    ],
)
def test_price_columns_on_other_terms_are_never_mixed(shop, first, second):
    text = f"id,title,{first},{second}\n1,Hat,20,3000\n2,Cap,,1500\n"
    assert prices(shop, text) == [20, None]
    assert shop.report.columns["price"] == first
    assert f"not read: '{second}'" in shop.report.notes[-1]
    assert prices(shop, text, columns={"price": second}) == [3000, 1500]


@pytest.mark.parametrize(
    "header",
    [
        "Price (USD),Price (JPY),Sale price (JPY),Sale price ($)",
        "Price (USD),Price (JPY),Sale price (JPY),Sale price",
        "Price,Sale price (JPY),Price (JPY),Sale price",
    ],
)
def test_a_sale_price_in_the_same_currency_still_wins(shop, header):
    assert prices(shop, f"id,title,{header}\n1,Hat,20,900,800,15\n2,Cap,9,700,600,") == [15, 9]


@pytest.mark.parametrize(
    "cells",
    [
        {"Price (cents)": "1,999"},
        {"Price (p)": 1999},
        {"Price in pence": 1999},
        {"price_cents": 1999},
        {"priceInCents": 1999.0},
        {"price_usd_cents": 1999},
        {"price": {"centAmount": 1999}},
        {"price": 25, "sale_price_cents": 1999},
        {"variants": [{"price_cents": 1999}]},
    ],
)
def test_a_column_of_cents_is_divided(shop, cells):
    assert prices(shop, json.dumps({"id": 1, "title": "Hat"} | cells)) == [19.99]
    assert any("divided by 100" in note for note in shop.report.notes)


@pytest.mark.parametrize(
    ("column", "written", "cause"),
    [
        *(
            ("price", written, "is scaled")
            for written in (
                "99c", "50 cents", "50 US cents", "¢99", "99p", "1.2 million", "$1.5 M", "1.5M€",
                "2bn", "5k", "1.2 Mio. €", "Rs 2 lakh", "3万", "20%",
            )
        ),
        ("Price (thousands)", "12", "are scaled"),
        ("Price ($M)", "12", "are scaled"),
        ("Price ('000)", "12", "are scaled"),
        ("Price (cents)", "19.99", "not in whole cents"),
    ],
)  # fmt: skip
def test_any_other_scale_is_a_bad_row(shop, column, written, cause):
    message = shop.refusal(f"id,title,{column}\n1,Hat,{written}")
    assert message.startswith("2: ")
    assert cause in message


@pytest.mark.parametrize("written", ["12 €/m", "12 off", "5 per kg", "$9 a month", "Save $5"])
def test_a_rate_or_a_reduction_is_no_price(shop, written):
    assert "is a rate or a reduction" in shop.refusal(f"id,title,price\n1,Hat,{written}")


@pytest.mark.parametrize(
    ("written", "is_noted"),
    [("12 CAD", False), ("12 C$", False), ("12/- each", True), ("12 per pair", True)],
)
def test_other_words_beside_a_price_are_noted(shop, written, is_noted):
    assert prices(shop, f"id,title,price\n1,Hat,{written}") == [12]
    note = "words beside the price are ignored: 1 row, on line 2"
    assert (note in shop.report.notes) == is_noted


@pytest.mark.parametrize(
    "table", ["price\n1,Hat,$20\n2,Cap,¥900", "price,currency\n1,Hat,20,usd\n2,Cap,900,JPY"]
)
def test_rows_in_another_currency_are_noted(shop, table):
    assert prices(shop, f"id,title,{table}") == [20, 900]
    assert "prices are in JPY, USD, and are not converted" in shop.report.notes


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        ({"price_micros": 5}, "'price_micros' is not read as the price"),
        ({"cost": 5}, "'cost' is not read as the price"),
    ],
)
def test_an_unread_column_that_bears_on_the_price_is_noted(shop, cells, note):
    shop.one(json.dumps({"id": 1, "title": "Hat"} | cells))
    assert note in shop.report.notes[-1]


@pytest.mark.parametrize(
    ("cells", "price"),
    [
        ({"price": {"amount": 2500, "divisor": 100}}, 25),
        ({"price": {"amount": 2500, "divisor": 1}}, 2500),
        ({"price": "2500", "currency_minor_unit": 3}, 2.5),
        ({"price": {"centAmount": 2500, "fractionDigits": 0}}, 2500),
        ({"price": {"centAmount": 2500, "fractionDigits": 2}}, 25),
        ({"price": 25, "shipping": {"amount": 400, "divisor": 100}}, 25),
        ({"variants": [{"price": {"amount": 990, "divisor": 100}}]}, 9.9),
    ],
)
def test_a_stated_scale_is_applied(shop, cells, price):
    row = shop.one(json.dumps({"id": 1, "title": "Hat"} | cells))
    assert (row["price"], row["details"]) == (price, {})


@pytest.mark.parametrize(
    ("cells", "cause"), [("25.00,100", "has decimals"), ("25,0", "no scale"), ("25,x", "no scale")]
)
def test_a_scale_that_cannot_hold_is_refused(shop, cells, cause):
    assert cause in shop.refusal(f"id,title,price,divisor\n1,Hat,{cells}")
