"""The exports are model-written."""

import pytest

HEADER = (
    "Product ID [Non Editable],Variant ID [Non Editable],Product Type [Non Editable],Product Page,"
    "Product URL,Title,Description,SKU,Option Name 1,Option Value 1,Price,Sale Price,On Sale,Stock,"
    "Categories,Tags,Weight,Visible,Hosted Image URLs\n"
)
JUG = (
    'p1,v1,PHYSICAL,shop,jug,Jug,<p>Glazed</p>,J1,Colour,Red,20,15,No,0,"/sale, /table/milk-jugs",'
    "clay,0.0,Yes,https://a.example/1.jpg https://a.example/2.jpg\n"
)


@pytest.mark.parametrize("start", [",v2,,,,", "p1,v2,,,,", ",v2,,shop,jug,Jug"])
def test_a_further_row_is_a_variant_with_its_own_sale(read, start):
    [jug] = read(f"{HEADER}{JUG}{start},,J2,,Blue,30,24,Yes,Unlimited,,,,,").values()
    assert [
        (v.id, v.sku, v.options, v.price, v.regular_price, v.available) for v in jug.variants
    ] == [
        ("v1", "J1", {"Color": "Red"}, 20, None, False),
        ("v2", "J2", {"Color": "Blue"}, 24, 30, True),
    ]
    assert (jug.id, jug.handle, jug.url, jug.description) == ("p1", "jug", None, "Glazed")
    assert (jug.categories, jug.image) == (("Table", "Milk Jugs"), "https://a.example/1.jpg")
    assert {variant.image for variant in jug.variants} == {None}


def test_a_file_for_importing_has_no_ids(read):
    mug = read(f"{HEADER},,PHYSICAL,shop,mug,Mug,,M,,,€9,,No,2,Mugs,,,Yes,")["Mug"]
    assert (mug.id, mug.sku, mug.variants, mug.currency, mug.details) == ("mug", "M", (), "EUR", {})


def test_the_caller_s_columns_overrule(read):
    text = HEADER + JUG.replace(",Yes,", ",No,")
    jug = read(text, columns={"published": "-", "id": "SKU", "price": "Sale Price"})["Jug"]
    assert (jug.id, jug.price) == ("J1", 15)


def test_a_variant_needs_a_product_above_it(shop):
    text = f"{HEADER},v2,,,,,,J2,,Blue,30,,No,1,,,,,\n{JUG}"
    assert shop.refusal(text) == "2: the row has no product above it"
