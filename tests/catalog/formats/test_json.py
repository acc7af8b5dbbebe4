"""Official rows, other JSON, and rows given in memory."""

import json
from decimal import Decimal
from pathlib import Path
from types import MappingProxyType

import pytest

from verbatim.catalog.reading import Catalog, checked_rows
from verbatim.errors import VerbatimError

ODD_ROWS = Path(__file__).parents[2] / "data" / "odd-rows.jsonl"
A, B = '{"parent_asin": "A"}', '{"parent_asin": "B"}'


def test_official_rows_come_back_as_their_own_lines():
    lines = ODD_ROWS.read_bytes().rstrip(b"\n").split(b"\n")
    assert list(Catalog(ODD_ROWS)) == [(json.loads(line), line) for line in lines]


def test_official_rows_keep_their_types_in_an_array(shop):
    rows = [row for row, _ in Catalog(ODD_ROWS)]
    assert repr(shop.read(json.dumps(rows, indent=2))) == repr(rows)


def test_each_iteration_has_its_own_report():
    catalog = Catalog(ODD_ROWS)
    assert len(list(catalog)) == len(list(catalog)) == catalog.report.products
    assert catalog.report.format == "JSON Lines, official schema"


def test_amazon_metadata_gains_an_image_and_loses_nothing(shop):
    raw = {"parent_asin": "A", "price": 5, "images": [{"thumb": "t", "large": "l", "hi_res": None}]}
    assert shop.one(json.dumps(raw)) == raw | {"image": "l"}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"title": "Hat"}', "no id"),
        ('{"parent_asin": " "}', "no id"),
        ('{"parent_asin": true}', "neither text nor a whole number"),
        ('{"parent_asin": " A "}', "'A' is repeated: line 1"),
        ('{"parent_asin": "C"', "not valid JSON"),
        ('{"parent_asin": "C"} x', "not valid JSON"),
        ('{"parent_asin": "C", "price": NaN}', "NaN is not JSON"),
        ("[1]", "not a JSON object"),
    ],
)
def test_a_bad_row_is_an_error_with_its_line_or_is_counted(shop, bad, cause):
    text = f"{A}\n\n{bad}\n{B}\n"
    message = shop.refusal(text)
    assert message.startswith("3: ")
    assert cause in message
    assert shop.ids(text, skip_bad_rows=True) == ["A", "B"]
    assert (shop.report.skipped, shop.report.problems) == (1, [f"{shop.path}:{message}"])


@pytest.mark.parametrize("first", ['{"parent_asin": "C",', '{"title": "Hat"}', "// products"])
def test_a_bad_first_line_does_not_hide_the_format(shop, first):
    assert shop.ids(f"{first}\n{A}\n{B}", skip_bad_rows=True) == ["A", "B"]


@pytest.mark.parametrize(
    "text",
    [
        f"[{A},{B}]",
        f"[\n{A},\n{B}\n]",
        f"{A}{B}",
        f'{{"note": ",]", "products": [{A}, {B},],}}',
        f'{{"products": [\n{A},\n{B}\n]}}',
        f'{{"id": 1, "categories": [{{"id": 2}}], "products": [{A}, {B}], "total": 2}}',
        f'{{"data": {{"items": [{A}, {B}]}}}}',
        f'{{"products": [{A}]}}\n{{"products": [{B}]}}\n',
        '{\n  "parent_asin": "A"\n}\n{\n  "parent_asin": "B"\n}',
    ],
)
def test_products_are_found_however_a_document_holds_them(shop, text):
    assert shop.ids(text) == ["A", "B"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"[\n{A},\n{B}", "3: not valid JSON: the text is cut short"),
        (f"[\n{A}\n{B}]", "3: not valid JSON: Expecting ','"),
        (f'{{"products": [\n{A},\n{{"a":\n}}]}}', "4: not valid JSON"),
        (f'{{"items": [{A}],\n"products": [{B}]}}', "both 'items' and 'products'"),
        ("[]", "no products"),
    ],
)
def test_a_broken_document_is_refused(shop, text, message):
    assert shop.refusal(text).startswith(message)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"parent_asin": "A"}', "repeated: product 1"),
        (b'{"parent_asin": "C", "price": NaN}', "not JSON"),
        (b"7", "not a JSON object"),
    ],
)
def test_a_bad_product_in_a_document_is_named_by_its_position(shop, bad, cause):
    content = b"[%s, %s, %s]" % (A.encode(), bad, B.encode())
    assert shop.refusal(content).startswith("product 2: ")
    assert shop.ids(content, skip_bad_rows=True) == ["A", "B"]
    assert cause in shop.report.problems[0]


def test_a_product_with_items_of_its_own_is_not_a_wrapper(shop):
    assert shop.ids('{"id": 1, "name": "Set", "items": [{"id": 2, "name": "Cup"}]}') == ["1"]


def test_nested_values_are_read_and_can_be_chosen(shop):
    product = {
        "sku": 7,
        "name": "Kettle",
        "brand": {"id": 3, "name": "Hob"},
        "price": {"amount": 1.299, "currency": "EUR"},
        "trade": {"net": "0.90"},
        "rating": {"rate": 4.5, "count": 12},
        "reviews": [{"name": "5 stars"}],
        "attributes": [{"name": "pa_colour", "options": ["Red", "Blue, dark"]}],
        "createdAt": "2024-01-01T10:00:00",
    }
    row = shop.one(json.dumps(product))
    assert (row["parent_asin"], row["store"], row["price"]) == ("7", "Hob", 1.299)
    assert (row["average_rating"], row["rating_number"]) == (4.5, 12)
    row = shop.one(json.dumps(product), columns={"price": "trade.net"})
    assert (row["price"], row["details"]) == (0.9, {"Color": "Red, Blue/dark"})


def test_rows_in_memory_may_be_any_mapping():
    given = MappingProxyType(
        {"parent_asin": 7, "features": ("é", "\ud83d"), "details": MappingProxyType({"a": 1})}
    )
    [(row, text)] = checked_rows([given])
    assert row == {"parent_asin": 7, "features": ["é", "\ud83d"], "details": {"a": 1}}
    assert json.loads(text.decode()) == row


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("A", "must be a mapping, not str"),
        ({}, "no id"),
        ({"parent_asin": "7"}, "repeated: row 1"),
        ({"parent_asin": "B", "price": Decimal(1)}, "not JSON.*Decimal"),
        ({"parent_asin": "B", "price": float("nan")}, "not JSON"),
    ],
)
def test_a_bad_row_in_memory_is_named_by_its_position(bad, cause):
    with pytest.raises(VerbatimError, match=f"^row 2: .*{cause}"):
        list(checked_rows([{"parent_asin": 7}, bad]))
