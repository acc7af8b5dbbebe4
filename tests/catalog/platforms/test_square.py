"""The exports are model-written."""

import pytest

HEADER = (
    "Token,Item Name,Variation Name,Square Online Item Visibility,Price,Online Sale Price,Archived,"
    "Sellable,Default Unit Cost,Default Vendor Name,Enabled Quay,Current Quantity Quay,Price Quay,"
    "Enabled Mill,Current Quantity Mill,Price Mill\n"
)


def row(name="Tea", variation="Regular", shown="visible", prices="4,", flags="N,", at=",,,,,"):
    return f"{name}{variation[:1]},{name},{variation},{shown},{prices},{flags},1.25,Acme,{at}\n"


@pytest.mark.parametrize(
    ("at", "available"),
    [
        ("Y,0,,Y,3,", True),
        ("Y,0,,Y,-1,", False),
        ("Y,0,,N,3,", False),
        ("Y,0,,Y,,", None),
        ("N,,,N,,", False),
        (",,,,,", None),
    ],
)
def test_stock_is_that_of_the_enabled_locations(read, at, available):
    tea = read(HEADER + row(at=at))["Tea"]
    assert (tea.available, tea.variants, tea.details, tea.brand) == (available, (), {}, "")


@pytest.mark.parametrize(
    ("cells", "price"),
    [
        ({"prices": "4,3"}, 3),
        ({"prices": "4,5"}, 4),
        ({"prices": "4,0.00"}, 4),
        ({"prices": "variable,"}, None),
        ({"at": "Y,1,6,N,,"}, 6),
        ({"at": "Y,1,6,Y,1,"}, 4),
    ],
)
def test_price(read, cells, price):
    assert read(HEADER + row(**cells))["Tea"].price == price


def test_only_what_is_sold_online_is_kept(read):
    rows = [row("A", shown="hidden"), row("B", shown="Unavailable"), row("C", flags="Y,")]
    rows += [row("D", flags="N,N"), row("E", "Small"), row("A", "Large", shown="")]
    [only] = read(HEADER + "".join([*rows, row("E", "Large", flags="Y,")])).values()
    assert [(variant.id, variant.options) for variant in only.variants] == [
        ("ES", {"Size": "Small"})
    ]


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (["Regular", "Large"], {"Size": "Large"}),
        (["Green", "Navy"], {"Color": "Navy"}),
        (["S / Green", "M / Navy"], {"Size": "M", "Color": "Navy"}),
        (["Loose", "Bagged"], {"Variation": "Bagged"}),
    ],
)
def test_a_variation_s_name_is_its_option(read, names, options):
    tea = read(HEADER + "".join(row(variation=name) for name in names))["Tea"]
    assert tea.variants[1].options == options


def test_named_options_and_categories(read):
    tea = read(
        "Token,Item Name,Variation Name,Categories,Weight (lb),Option Name 1,Option Value 1\n"
        f"A,Tea,Mint,Drinks > Teas ({'A1' * 12}),2,Flavor,Mint\nB,Tea,Chai,,2,Flavor,Chai"
    )["Tea"]
    assert tea.categories == ("Drinks", "Teas")
    assert tea.details == {"Flavor": "Mint, Chai", "Weight": "2 lb"}


def test_one_name_in_two_unicode_forms_is_one_item(read):
    rows = row("Caf\u00e9", "Small") + row("Cafe\u0301", "Large")
    assert len(read(HEADER + rows)["Café"].variants) == 2
