"""The exports are model-written."""

import pytest

CELLS = {
    "Product ID": "1",
    "Active (0/1)": "1",
    "Name *": "Lamp",
    "Categories (x,y,z...)": "Home,Lamps",
    "Price tax excluded": "80.000000",
    "Tax rules ID": "0",
    "Wholesale price": "31",
    "Unit price": "2",
    "Reference #": "L1",
    "Supplier": "Acme",
    "Manufacturer": "Lumo",
    "Quantity": "3",
}
FROM, TO = "Discount from (yyyy-mm-dd)", "Discount to (yyyy-mm-dd)"
ORDERS, SHOWS = "Available for order (0 = No, 1 = Yes)", "Show price (0 = No, 1 = Yes)"


def export(changes):
    cells = CELLS | changes
    return f"{';'.join(cells)}\n{';'.join(cells.values())}\n"


@pytest.mark.parametrize(
    ("changes", "price"),
    [
        ({}, 80),
        ({"Price tax included": "96,50"}, 96.5),
        ({"Discount percent": "12.5"}, 70),
        ({"Discount amount": "5", "Discount percent": "50"}, 75),
        ({"Discount amount": "5", FROM: "2029-12-01", TO: "2030-01-01"}, 75),
        ({"Discount amount": "5", FROM: "2029-12-01", TO: "2029-12-31"}, 80),
        ({"Discount amount": "5", FROM: "0000-00-00 00:00:00", TO: "0000-00-00"}, 75),
        ({ORDERS: "0", SHOWS: "0"}, None),
    ],
)
def test_price(read, changes, price):
    assert read(export(changes))["Lamp"].price == price


@pytest.mark.parametrize(
    ("changes", "availability"),
    [
        ({ORDERS: "0"}, "out_of_stock"),
        ({"Quantity": "0", "Out of stock action": "2"}, "out_of_stock"),
        ({"Quantity": "0", "Out of stock action": "1"}, "backorder"),
    ],
)
def test_stock(read, changes, availability):
    assert read(export(changes))["Lamp"].availability == availability


def test_what_describes_a_product(read):
    features = {"Feature(Name:Value:Position)": "Shade:Silk:0,Bulb:E27:1:0,Cord:Long"}
    lamp = read(export(features | {"Image URLs (x,y,z...)": "/a.jpg,/b.jpg"}))["Lamp"]
    assert lamp.details == {"Shade": "Silk", "Bulb": "E27", "Cord": "Long"}
    assert (lamp.brand, lamp.sku, lamp.categories, lamp.image) == (
        "Lumo",
        "L1",
        ("Lamps",),
        "/a.jpg",
    )


def test_a_product_that_is_visible_nowhere_is_left_out(shop):
    assert "unpublished" in shop.refusal(export({"Visibility": "none"}))


def test_missing_tax_is_noted(shop):
    shop.read(export({"Tax rules ID": "1"}))
    assert any("without tax" in note for note in shop.report.notes)


def test_the_back_office_s_list(read):
    products = read(
        "Product ID;Image;Name;Reference;Category;Price (tax excl.);Price (tax incl.);Quantity;"
        "Status\n1;;Lamp;L;Lamps;10.000000;€12.00;2;1\n2;;Bulb;B;Lamps;1.000000;€1.20;2;0"
    )
    assert [(each.price, each.currency) for each in products.values()] == [(12, "EUR")]


def test_an_unread_column_can_be_asked_for(read):
    assert read(export({}), details=["Supplier"])["Lamp"].details == {"Supplier": "Acme"}
