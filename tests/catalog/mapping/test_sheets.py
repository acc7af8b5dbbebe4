"""What a plain spreadsheet or JSON file says of stock, sales, codes and measurements."""

import json

import pytest

from tests.catalog.platforms.test_platform_rules import offers, product, products


def hat(shop, header, cells, **options):
    return product(shop, f"id;title;{header}\n1;Hat;{cells}", **options)


@pytest.mark.parametrize(
    ("column", "cell", "available"),
    [
        ("In stock?", "Y", True),
        ("Available", "FALSE", False),
        ("Sold out", "yes", False),
        ("Out of stock", "no", True),
        ("Availability", "https://schema.org/OutOfStock", False),
        ("Stock status", "Pre-order", True),
        ("Status", "Sold out", False),
        ("Status", "active", None),
        ("Qty on hand", "-3", False),
        ("Stock", "10+", True),
        ("Stock", "(2)", False),
        ("Stock", "Only 1,200 left", True),
        ("Bestand", "0,0", False),
        ("Quantity", "500 ml", None),
        ("Qty;In stock", "0;yes", True),
    ],
)
def test_stock(shop, column, cell, available):
    assert hat(shop, column, cell).available is available


def test_the_caller_chooses_the_stock_and_the_sku(shop):
    chosen = hat(shop, "Qty;Rest", "0;4", columns={"stock": "Rest", "sku": "id"})
    assert (chosen.available, chosen.id, chosen.sku, chosen.details) == (True, "1", "1", {})
    assert hat(shop, "Qty", "0", columns={"stock": "-"}).available is None


@pytest.mark.parametrize(
    ("columns", "cells", "prices"),
    [
        ("RRP;Web price", "9;7", (7, None)),
        ("List price;Our price", "9;7", (7, 9)),
        ("Price;Was price", "7;9", (7, 9)),
        ("Price;Sale price", "9;7", (7, 9)),
        ("Price;Sale price", "2 for 5;7", (7, None)),
        ("Price;Sale price;Sale ends", "9;7;2030-03-15", (7, 9)),
        ("Price;Sale price;Sale ends", "9;7;2030-03-14", (9, None)),
        ("Price;Sale price;Sale ends", "9;7;14/3/2030 11:30 pm", (9, None)),
    ],
)
def test_what_is_paid_and_what_it_is_reduced_from(shop, columns, cells, prices):
    read = hat(shop, columns, cells)
    assert (read.price, read.regular_price) == prices


@pytest.mark.parametrize(
    ("written", "cause"),
    [("soon", "can't read"), ("4/2/30", "the day or the month"), ("04-02-2030", "the month")],
)
def test_a_doubtful_date_is_refused(shop, written, cause):
    assert cause in shop.refusal(f"id;title;Price;Sale price;Sale ends\n1;Hat;9;7;{written}")


@pytest.mark.parametrize(
    ("ends", "added", "price"),
    [("4/2/30", "25/1/29", 9), ("4/2/30", "1/25/29", 7), ("4.2.30", "", 9), ("0000-00-00", "", 7)],
)
def test_a_date_that_the_file_settles(shop, ends, added, price):
    assert hat(shop, "Price;Sale price;Sale ends;Created at", f"9;7;{ends};{added}").price == price


@pytest.mark.parametrize("written", ["12-May", "Dec-99", "12. Mai", "5/12/2024", "2024-05-12"])
def test_a_price_that_became_a_date_is_a_bad_row(shop, written):
    assert "is a date" in shop.refusal(f"id,title,price\n1,Hat,{written}")


@pytest.mark.parametrize(
    ("columns", "cells", "currency"),
    [
        ("Price", "5 €", "EUR"),
        ("Price", "$5", "$"),
        ("Price", "TBC", None),
        ("Price (INR)", "5", "INR"),
        ("Price;Currency", "5;kes", "KES"),
    ],
)
def test_a_currency_is_kept_if_there_is_no_doubt_of_it(shop, columns, cells, currency):
    assert hat(shop, columns, cells).currency == currency


def test_every_code_is_kept(shop):
    book = hat(shop, "SKU;ISBN;EAN;UPC;Part number", "B-1;0-19-8;0042;7.5E+11;PN7")
    assert (book.sku, book.barcode) == ("B-1", "0042")
    assert book.details == {"MPN": "PN7", "Barcode": "0-19-8"}
    assert hat(shop, "attributes", "ean=0042,cost=3").details == {"Barcode": "0042"}


@pytest.mark.parametrize(
    ("columns", "cells", "details"),
    [
        ("Weight (kg)", "2,5", {"Weight": "2.5 kg"}),
        ("Width [cm]", "30", {"Width": "30 cm"}),
        ("Width [cm]", "about 1 m", {"Width": "about 1 m"}),
        ("item_weight_g", "80", {"Weight": "80 g"}),
        ("Battery (mAh)", "4000", {"Battery": "4000 mAh"}),
        ("Size (ml)", "50, 100", {"Size": "50 ml, 100 ml"}),
        ("Weight;Weight unit", "3;lb", {"Weight": "3 lb"}),
        ("Weight", "3 oz", {"Weight": "3 oz"}),
        ("Made in", "1999", {"Made In": "1999"}),
        ("Weight;Weight (kg);Shipping weight (kg)", "3;0.0;4", {}),
    ],
)
def test_a_measurement_carries_its_unit(shop, columns, cells, details):
    assert hat(shop, columns, cells).details == details


def test_variants_differ_by_whatever_columns_differ(shop):
    pan = product(
        shop,
        "sku,parent,title,price,stock,Volume (l),Lid\nP,,Pan,9,5,,\nA,P,Pan,,,1,yes\n"
        "B,P,Pan,12,0,2,yes",
    )
    assert offers(pan) == [("A", {"Volume": "1 l"}, 9, True), ("B", {"Volume": "2 l"}, 12, False)]


def test_a_row_for_a_colour_may_hold_its_sizes(shop):
    red = {"id": 1, "parent_id": "T", "name": "Tee", "color": "Red", "price": 5}
    tee = product(shop, json.dumps(red | {"variants": [{"size": "S"}]}))
    assert offers(tee) == [("T/S/Red", {"Size": "S", "Color": "Red"}, 5, None)]


@pytest.mark.parametrize(
    "rows",
    [
        '1,"Pan,3\n2,Wok,4\n3,Lid 12",5',
        'A,"Pan,3\nB,Chefs\'",5',
        'A,Pan,"large\nB,Wok,12"',
        '1,"Pan,3\n\n2,Wok\n3,Pot,4\n4,Lid 12",5',
    ],
)
def test_a_stray_quote_that_closes_rows_later_is_refused(shop, rows):
    refusal = shop.refusal(f"id,title,size\n{rows}\n", skip_bad_rows=True)
    assert refusal.startswith("2: a quote opens in this row and takes in the rows")


@pytest.mark.parametrize("cell", ["Sizes\n8, 9, 10", "Warm\nsoft,light,dry", "x" * 200_000 + "\ny"])
def test_a_cell_of_several_lines_is_no_stray_quote(shop, cell):
    [only] = products(shop, f'id,title,description\n1,Hat,"{cell}"\n')
    assert only.description == cell.replace("\n", " ")
