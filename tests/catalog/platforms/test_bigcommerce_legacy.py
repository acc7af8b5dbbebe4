"""The exports are model-written."""

import pytest

TEE = (
    "Item Type,Product ID,Product Name,Product Code/SKU,Price,Sale Price,Allow Purchases?,"
    "Product Visible?,Track Inventory,Current Stock Level,Product Image File - 1,Cost Price,"
    "Retail Price,Brand Name,Category,Product Custom Fields\n"
    'Product,1,Tee,T,20.00,0.00,Y,Y,by option,5,t.jpg,4,99,Ola,Men/Tees;Sale,"Cut=A;""Neck=V"""\n'
    '  SKU,1,"[RB]Size=S,[CS]Colour=Red:#f00",S,,,,,,2,,,,,,\n'
    '  SKU,2,"[RB]Size=L,[CS]Colour=Tan:#aa0|#bb0",L,0.00,,,,,0,,,,,,\n'
)


def rule(name="", sku="", price="", sold="Y", shown="Y", image=""):
    return f'  Rule,9,"{name}",{sku},{price},,{sold},{shown},,,{image},,,,,\n'


def test_a_product_with_its_skus(read):
    tee = read(TEE + rule(sku="L", image="l.jpg"))["Tee"]
    assert [(v.id, v.options, v.price, v.image) for v in tee.variants] == [
        ("S", {"Size": "S", "Color": "Red"}, 20, None),
        ("L", {"Size": "L", "Color": "Tan"}, 20, "l.jpg"),
    ]
    assert (tee.brand, tee.categories, tee.regular_price) == ("Ola", ("Men", "Tees"), None)
    assert tee.details.keys() == {"Cut", "Neck", "Size", "Color", "Tags"}


@pytest.mark.parametrize(
    ("rules", "prices"),
    [
        (rule(sku="L", price="[FIXED]26"), [20, 26]),
        (rule("[RB]Size=L", price="[ADD]10%"), [20, 22]),
        (rule("[RB]Size=S,Size=L", price="[REMOVE]2.50"), [17.5, 17.5]),
        (rule("[RB]Size=S,[CS]Colour=Tan:#aa0", price="[ADD]1"), [20, 20]),
        (rule(sku="S", price="[ADD]1") + rule("[RB]Size=S", price="[ADD]2"), [23, 20]),
        (rule(sku="S", shown="N"), [20]),
    ],
)
def test_rules(read, rules, prices):
    assert [variant.price for variant in read(TEE + rules)["Tee"].variants] == prices


def test_a_rise_is_added_to_the_sale_price_too(read):
    tee = read(TEE.replace("20.00,0.00", "20.00,15.00") + rule(sku="L", price="[ADD]3"))["Tee"]
    assert [(each.price, each.regular_price) for each in tee.variants] == [(15, 20), (18, 23)]


@pytest.mark.parametrize(
    ("cells", "stock"),
    [
        ("Y,Y,by option", [True, False]),
        ("Y,Y,by\xa0product", [True, True]),
        ("Y,Y,none", [True, True]),
        ("N,Y,none", [False, False]),
    ],
)
def test_stock(read, cells, stock):
    tee = read(TEE.replace("Y,Y,by option", cells))["Tee"]
    assert [variant.available for variant in tee.variants] == stock
