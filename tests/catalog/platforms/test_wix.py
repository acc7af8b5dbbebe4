"""The exports are model-written."""

import pytest

HEADER = (
    "handleId|fieldType|name|productImageUrl|collection|price|surcharge|visible|discountMode|"
    "discountValue|inventory|cost|productOptionName1|productOptionDescription1|"
    "additionalInfoTitle1|additionalInfoDescription1\n"
)


def export(mode="PERCENT", discount="10.0"):
    return (
        f"{HEADER}p|Variant||||||true|||OutOfStock|3||#000:Black||\n"
        f"p|Product|Scarf|a1~mv2.jpg;b.jpg|Scarves;Sale|50.0||true|{mode}|{discount}|InStock|7.25|"
        "Colour|#000:Black;#fff:White;#f00:Red|Care|<p>Wash cold</p>\n"
        "p|Variant|||||-10.0|true|||2|3||#fff:White||\n"
        "p|Variant|||||-40.0|false|||2|3||#f00:Red||\n"
    )


@pytest.mark.parametrize("mark", [".", ","])
@pytest.mark.parametrize(
    ("mode", "prices"), [("PERCENT", [45, 36]), ("AMOUNT", [40, 30]), ("NONE", [50, 40])]
)
def test_the_discount_comes_off_after_the_surcharge(read, mode, prices, mark):
    scarf = read(export(mode).replace(".0", f"{mark}0"))["Scarf"]
    assert [variant.price for variant in scarf.variants] == prices
    assert [variant.available for variant in scarf.variants] == [False, True]


def test_what_describes_a_product(read):
    scarf = read(export())["Scarf"]
    assert scarf.details == {"Care": "Wash cold", "Color": "Black, White", "Tags": "Sale"}
    assert scarf.image == "https://static.wixstatic.com/media/a1~mv2.jpg"
    assert (scarf.id, scarf.categories, scarf.regular_price) == ("p", ("Scarves",), 40)


def test_options_with_no_variant_rows_are_listed(read):
    cap = read(f"{HEADER}c|Product|Cap|||19.99||true|PERCENT|50|4||Size|S;M||")["Cap"]
    assert (cap.details, cap.variants, cap.price) == ({"Size": "S, M"}, (), 10)


def test_the_newer_export(read):
    cap = read(
        "handle,fieldType,name,visible,media,price,strikethroughPrice,inventory,preOrderEnabled,"
        "productOptionName1,productOptionChoices1\n"
        "c,PRODUCT,Cap,TRUE,,,,,,Size,S;M\nc,VARIANT,,,,8,10,IN_STOCK,,,S\n"
        "c,VARIANT,,,,9,,OUT_OF_STOCK,TRUE,,M\nc,MEDIA,,,https://a.example/c.jpg,,,,,,\n"
    )["Cap"]
    offers = [(v.price, v.regular_price, v.availability) for v in cap.variants]
    assert offers == [(8, 10, "in_stock"), (9, None, "preorder")]
    assert cap.image == "https://a.example/c.jpg"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (export(mode=""), "neither PERCENT nor AMOUNT"),
        (export().replace("p|Product", "q|Product"), "'p' has 0 Product rows"),
        (export().replace("-10.0", "-60.0"), "the price comes to -10"),
    ],
    ids=["mode", "orphan", "negative"],
)
def test_a_price_that_can_t_be_worked_out_is_refused(shop, text, cause):
    assert cause in shop.refusal(text)
