"""Generated catalogs read back the same in every dialect, and damaged ones fail cleanly."""

import csv
import gzip
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.catalog.platforms.test_platforms import SHOPIFY_ROWS
from tests.catalog.test_fuzz import assert_sound_or_refused
from verbatim.catalog.product import Product
from verbatim.catalog.reading import checked_rows

words = st.text("abzÉéñ7,;|\"'", min_size=1, max_size=6)
phrases = st.lists(words, min_size=1, max_size=3).map(lambda parts: " ".join(["Z", *parts]))
products = st.lists(
    st.fixed_dictionaries(
        {
            "title": phrases,
            "brand": phrases,
            "paragraphs": st.lists(phrases, max_size=2, unique=True),
            "cents": st.lists(st.integers(1, 10**8), min_size=1, max_size=3),
        }
    ),
    min_size=1,
    max_size=4,
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3)
    | st.dictionaries(st.sampled_from(["name", "value", "price", "edges", "x"]), inner, max_size=3),
    max_leaves=6,
)  # fmt: skip
money = st.sampled_from(
    [
        lambda cents: f"{cents / 100:.2f}",
        lambda cents: f"${cents / 100:,.2f}",
        lambda cents: f"{cents / 100:,.2f} €".translate(str.maketrans(",.", ".,")),
    ]
)
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@st.composite
def saved(draw, text):
    content = text.encode(draw(st.sampled_from(UNICODE)))
    return gzip.compress(content, mtime=0) if draw(st.booleans()) else content


@st.composite
def as_table(draw, records):
    out = io.StringIO()
    writer = csv.writer(
        out,
        delimiter=draw(st.sampled_from(",;\t|")),
        lineterminator=draw(st.sampled_from(["\n", "\r\n"])),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    )
    columns = draw(st.permutations(list(dict.fromkeys(key for row in records for key in row))))
    writer.writerows(draw(st.sampled_from([[], [["Our products"], []]])))
    writer.writerow(map(draw(st.sampled_from([str, str.upper, str.lower])), columns))
    for record in records:
        writer.writerow(record.get(column, "") for column in columns)
        writer.writerows(draw(st.sampled_from([[], [[]], [[""] * len(columns)]])))
    return out.getvalue()


@st.composite
def as_json(draw, records):
    options = {"ensure_ascii": draw(st.booleans()), "indent": draw(st.sampled_from([None, 2]))}
    documents = draw(st.sampled_from([records, [records], [{"products": records}]]))
    return "\n".join(json.dumps(document, **options) for document in documents)


def own_cells(product):
    description = "\n".join(product["paragraphs"])
    return {"Title": product["title"], "Vendor": product["brand"], "Description": description}


def shopify(id_, product, prices):
    for size, price in enumerate(prices):
        first = {} if size else own_cells(product) | {"Option1 Name": "Size"}
        yield first | {"Handle": id_, "Option1 Value": f"S{size}", "Variant Price": price}


def woocommerce(id_, product, prices):
    yield own_cells(product) | {"ID": id_, "Type": "variable"}
    for size, price in enumerate(prices):
        option = {"Attribute 1 name": "Size", "Attribute 1 value(s)": f"S{size}"}
        yield option | {"Type": "variation", "Parent": f"id:{id_}", "Regular price": price}


def feed(id_, product, prices):
    for size, price in enumerate(prices):
        variant = {"id": f"{id_}-{size}", "size": f"S{size}", "price": price}
        yield own_cells(product) | variant | {"item_group_id": id_}


def nested(id_, product, prices):
    variants = [{"size": f"S{size}", "price": price} for size, price in enumerate(prices)]
    yield own_cells(product) | {"sku": id_, "variants": variants}


EXPORTS = [
    (shopify, as_table),
    (woocommerce, as_table),
    (feed, as_table),
    (feed, as_json),
    (nested, as_json),
]


@settings(max_examples=150)
@given(products, st.sampled_from(EXPORTS), money, st.data())
def test_an_export_reads_back_in_any_dialect(shop, catalog, export, spell, data):
    records_of, written = export
    records = [
        record
        for number, product in enumerate(catalog)
        for record in records_of(f"p{number}", product, map(spell, product["cents"]))
    ]
    rows = shop.read(data.draw(written(records).flatmap(saved)))
    for number, (row, product) in enumerate(zip(rows, catalog, strict=True)):
        read, cents = Product.from_row(row), product["cents"]
        assert (read.id, read.title) == (f"p{number}", product["title"])
        assert (read.brand, row["description"]) == (product["brand"], product["paragraphs"])
        assert (read.price, read.highest_price) == (min(cents) / 100, max(cents) / 100)
        assert read.details == {"Size": ", ".join(f"S{size}" for size in range(len(cents)))}


@given(st.lists(st.tuples(json_values, json_values), min_size=1, max_size=3), st.data())
def test_official_rows_keep_their_exact_values(shop, values, data):
    rows = [
        {"parent_asin": str(number), "title": title, "details": details}
        for number, (title, details) in enumerate(values)
    ]
    content = data.draw(saved(data.draw(as_json(rows))))
    assert repr(shop.read(content)) == repr([row for row, _ in checked_rows(rows)]) == repr(rows)


KEYS = [
    "title", "price", "rating", "reviews", "categories", "features", "description", "details",
    "variants", "images", "parent", "size", "status", "option1", "option1 name", "other",
]  # fmt: skip


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from(KEYS), json_values, max_size=6), st.booleans())
def test_any_value_under_any_key_is_read_or_refused(shop, values, skip_bad_rows):
    assert_sound_or_refused(shop, json.dumps([{"id": 1, "name": "Hat"} | values]), skip_bad_rows)


SEEDS = [
    "Handle,Title,Body (HTML),Vendor,Type,Tags,Published,Option1 Name,Option1 Value,"
    "Option2 Name,Option2 Value,Variant SKU,Variant Price,Image Src,Status" + SHOPIFY_ROWS,
    "id;parent;name;price;features\n1;;Café;1.299,50;\"['a', 'b']\"\n2;1;Thé;3;\"a\nb\"\n",
    '{"parent_asin": "A", "price": 1.5, "images": [{"large": "l"}]}\n{"parent_asin": "B"}\n',
    '{"data": {"products": [\n{"id": 1, "name": "é", "variants": [{"price": "2"}]}\n]}}',
]
splices = st.tuples(
    st.integers(0, 999),
    st.integers(0, 9),
    st.binary(max_size=2) | st.text('",;\n\r[]{}\\<&-9e', max_size=3).map(str.encode),
)


@settings(max_examples=300)
@given(st.sampled_from(SEEDS), st.lists(splices, min_size=1, max_size=3), st.booleans(), st.data())
def test_a_damaged_file_is_read_or_refused(shop, seed, damage, skip_bad_rows, data):
    content = bytearray(data.draw(st.just(seed.encode()) | saved(seed)))
    for position, length, replacement in damage:
        start = position % (len(content) + 1)
        content[start : start + length] = replacement
    assert_sound_or_refused(shop, bytes(content), skip_bad_rows)
