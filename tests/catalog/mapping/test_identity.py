"""Sheets with no tidy id: which rows are one product, and the ids that are made for them."""

from itertools import permutations

import pytest

from verbatim import Index

HEADER = "Name,Brand,Category,Finish,Price"
ROWS = [
    "Desk Lamp,Orla,Office,brass,30",
    "Desk Lamp,Orla,Bedroom,brass,30",
    "Desk Lamp,Tove,Office,steel,45",
    "Desk Lamp,Tove,Office,steel,50",
    "Floor Lamp,Orla,Lounge,brass,80",
]


def prices_by_id(shop, rows):
    return {row["parent_asin"]: row["price"] for row in shop.read("\n".join([HEADER, *rows]))}


def test_namesakes_are_different_products_with_the_same_ids_in_any_order(shop):
    first = prices_by_id(shop, ROWS)
    assert sorted(first.values()) == [30, 45, 50, 80]
    assert first["Floor Lamp"] == 80
    assert all(prices_by_id(shop, rows) == first for rows in permutations(ROWS))


def test_rows_numbered_anew_keep_their_ids(shop):
    orders = (ROWS[1:3], ROWS[2:0:-1])
    texts = (f"S.No,{HEADER}\n1,{first}\n2,{second}" for first, second in orders)
    assert len({frozenset(shop.ids(text)) for text in texts}) == 1


def test_a_made_id_outlasts_a_change_of_price(shop):
    before, after = (prices_by_id(shop, [ROWS[0], row]) for row in ROWS[2:4])
    assert before.keys() == after.keys()


@pytest.mark.parametrize("ids", ["", "7,"])
def test_a_product_under_two_categories_is_one(shop, ids):
    row = shop.one("\n".join(["id," * bool(ids) + HEADER, ids + ROWS[0], ids + ROWS[1]]))
    assert (row["categories"], row["details"]) == (
        ["Office"],
        {"Finish": "brass", "Tags": "Bedroom"},
    )


@pytest.mark.parametrize("second", ["Hat,red,6,3", "Cap,red,5,3", "Hat,red,5,0", "Cap,blue,5,3"])
def test_an_id_on_two_different_offers_is_refused(shop, second):
    assert "is repeated" in shop.refusal(f"id,title,color,price,stock\n1,Hat,red,5,3\n1,{second}")


@pytest.mark.parametrize(
    ("text", "ids"),
    [("isbn,title\n0198,Emma\n,Persuasion", ["0198", "Persuasion"]), ("sku,title\n,Hat", ["Hat"])],
)
def test_a_missing_barcode_or_an_empty_id_column_is_no_fault(shop, text, ids):
    assert shop.ids(text) == ids


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("laptops.csv", {"id": "Laptop ID", "brand": "Company", "price": "Price Euros"}),
        ("cosmetics.csv", {"categories": "Label", "rating": "Rank", "price": "Price"}),
    ],
)
def test_a_real_sheet_opens_with_no_options(shared, name, columns):
    path = shared / "exports" / name
    index = Index.open(path)
    assert len(index) > path.read_text(encoding="utf-8").count("\n") * 0.99
    assert index.origin.columns.items() >= columns.items()
    assert index.origin.withheld == []


def test_a_title_that_a_spreadsheet_spoilt_costs_no_product(shop):
    assert shop.ids(f"{HEADER}\n#NAME?,Orla,Lamps,brass,30") == ["Orla Lamps"]


def test_sizes_under_one_code_are_variants(shop):
    row = shop.one("Style Code,Name,Size,Price\nT1,Tee,S,10\nT1,Tee,M,12\nT1,Tee,S,10")
    assert [(each["id"], each["price"]) for each in row["variants"]] == [("T1/S", 10), ("T1/M", 12)]


def test_headings_and_footnotes_are_no_products(shop):
    text = "Code,Name,Price\nKitchen,,\nK1,Spoon,4\nPrices include VAT,,"
    assert shop.ids(text) == ["K1"]
