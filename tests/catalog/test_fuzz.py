"""Whatever a file holds, it is read into sound products or refused with one clear line."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import fuzzing
from verbatim.catalog.changes import ID, PRODUCT_ID, Change, RowEditor
from verbatim.catalog.markup import plain
from verbatim.catalog.product import Product, price_changes
from verbatim.errors import VerbatimError

DATA = Path(__file__).parents[1] / "data"
SAMPLES = {
    path.name: path.read_bytes()
    for path in sorted((DATA / "exports").iterdir())
    if path.name not in ("README.md", "expected.jsonl")
}
ODD_TEXTS = [
    "", "0", "-1", "1e999", "9" * 30, "²", "٣", "\0", '"', "'", "\n", "\r", "&#0;", "<", "[]", "{}",
    "null", "[[1]]", '{"a":[]}', "NaN", "0000-00-00", "99/99/99", "1/2/3 99:99", "/", "|", "=",
    "sku=", "id:", "Type=|Name=|Value=", "Variant", "variable", "Default Title", "\\ud800",
]  # fmt: skip
KEYS = [
    "id", "sku", "title", "name", "value", "price", "amount", "currency", "options", "option1",
    "variants", "variant_options", "available", "sale", "starts", "ends", "regular_price",
    "categories", "description", "details", "item", "type", "parent",
]  # fmt: skip
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(ODD_TEXTS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4)
    ),
    max_leaves=8,
)


def assert_sound_or_refused(shop, content, skip_bad_rows):
    try:
        rows = shop.read(content, skip_bad_rows=skip_bad_rows)
    except VerbatimError as error:
        assert str(error).startswith(f"{shop.path}:")
        assert len(str(error).splitlines()) == 1
        return
    products = list(map(Product.from_row, rows))
    ids = [each.id for product in products for each in (product, *product.variants)]
    assert "official" in shop.report.format or len(set(ids) - {""}) == len(ids)
    assert all((each.price or 0) <= (each.highest_price or 0) for each in products)


@fuzzing
@given(
    st.sampled_from([b"", b"\x1f\x8b\x08", b"\xff\xfe", b"<rss><item>", b"[{", b"id,title\n"]),
    st.binary(max_size=60),
    st.booleans(),
)
def test_any_bytes(shop, start, rest, skip_bad_rows):
    assert_sound_or_refused(shop, start + rest, skip_bad_rows)


@fuzzing
@given(st.sampled_from(sorted(SAMPLES)), st.randoms(use_true_random=True), st.booleans())
def test_a_sample_with_cells_replaced_or_moved(shop, name, random, skip_bad_rows):
    pieces = re.split(rb'([,\t\n<>"])', SAMPLES[name])
    for _ in range(random.randint(1, 6)):
        place = random.randrange(0, len(pieces), random.choice([1, 2, 2, 2]))
        pieces[place] = random.choice([random.choice(ODD_TEXTS).encode(), random.choice(pieces)])
    assert_sound_or_refused(shop, b"".join(pieces), skip_bad_rows)


def objects(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, (dict, list)):
        for child in value.values() if isinstance(value, dict) else value:
            yield from objects(child)


@fuzzing
@given(st.sampled_from([name for name in SAMPLES if ".json" in name]), values, st.data())
def test_a_json_sample_with_any_value_anywhere(shop, name, value, data):
    texts = SAMPLES[name].splitlines() if name.endswith("l") else [SAMPLES[name]]
    documents = list(map(json.loads, texts))
    targets = list(objects(documents))
    target = targets[data.draw(st.integers(0, len(targets) - 1))]
    target[data.draw(st.sampled_from([*target, *KEYS]))] = value
    assert_sound_or_refused(shop, "\n".join(map(json.dumps, documents)), skip_bad_rows=True)


offers = st.dictionaries(st.sampled_from(KEYS), values, max_size=5)


@given(offers, st.lists(offers, max_size=2))
def test_any_row_has_a_view_and_takes_a_change(own, variants):
    row = {"parent_asin": "A", "variants": [{"options": {}} | each for each in variants]} | own
    editor = RowEditor(row)
    for field, value in (("price", 3.25), ("stock", False)):
        editor.apply(Change(ID, "A", field, value, ""), editor.places([PRODUCT_ID], "A"))
    changed = editor.edited()
    before, after = Product.from_row(row), Product.from_row(changed)
    assert (after.price, after.highest_price, after.available) == (3.25, 3.25, False)
    assert [each.id for each in after.variants] == [each.id for each in before.variants]
    assert price_changes(changed) == []


# Work that grew with the square of these would take hours, and so never finish.
RUN = 200_000


@pytest.mark.parametrize("unit", ["<a ", '<a b="', "<!--", "<p>&", "<script", "&#", "<b> "])
def test_a_long_run_of_broken_markup(unit):
    assert plain("Hat </b>" + unit * RUN).startswith("Hat")


@pytest.mark.parametrize("unit", ["1", "1,", " ", '"', "/", "Type=", "[#", "a=", "\n,"])
def test_a_long_run_in_every_cell(shop, unit):
    columns = "sku,stock,sale ends,sale price effective date,categories,weight,attributes,price"
    cell = '"x' + unit.replace('"', '""') * (RUN // len(unit)) + 'x"'
    cells = ",".join([cell] * len(columns.split(",")))
    assert_sound_or_refused(shop, f"title,sale price,{columns}\nHat,5,{cells}", skip_bad_rows=True)


def test_the_official_schema_loads_no_other_reader():
    script = (
        "import sys; from verbatim.catalog.reading import Catalog; list(Catalog(sys.argv[1]));"
        "print({'csv', 'xml', 'html', 'verbatim.catalog.platforms'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, DATA / "small-shop.jsonl"]
    done = subprocess.run(command, cwd=DATA.parents[1], capture_output=True, text=True)
    assert done.stdout == "set()\n"
