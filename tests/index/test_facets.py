import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dialogues import product
from tests.planes import ids_of
from verbatim import Index

ROWS = [
    product("field", "Plain Shirt", color="Navy", size="Small, Large"),
    product("title", "Red Linen Shirt"),
    product("variants", "Plain Shirt", color="red, green"),
    product("prose", "Plain Shirt", "Also available in red", "Goes well with wool"),
    product("blend", "Plain Shirt", "80% wool, 20% nylon"),
    product("brand", "Red Owl Shirt", store="Red Owl"),
    product("denial", "Wool-Free Shirt"),
    product("range", "Plain Socks", size="9-11", department="unisex"),
]


@pytest.fixture(scope="module")
def index():
    return Index(ROWS)


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("color", "red", {"title", "variants"}),
        ("color", "navy", {"field"}),
        ("color", "blue", {"field"}),
        ("color", "purple", set()),
        ("material", "wool", {"blend"}),
        ("material", "linen", {"title"}),
        ("size", "L", {"field"}),
        ("size", "M", set()),
        ("size", "10", {"range"}),
        ("wearer", "women", {"range"}),
        ("brand", "red owl", {"brand"}),
    ],
)
def test_facts_come_from_fields_variants_and_titles_not_prose(index, attribute, value, expected):
    assert ids_of(index, index.snapshot.facets.having(attribute, value)) == expected


def test_a_value_of_one_variant_is_not_a_value_of_all(index):
    assert ids_of(index, index.snapshot.facets.varying("color", "red")) == {"variants"}


def test_lettered_and_numbered_sizes_say_nothing_about_each_other(index):
    assert ids_of(index, index.snapshot.facets.stating("size", "M")) == {"field"}
    assert ids_of(index, index.snapshot.facets.stating("size", "8")) == {"range"}


amounts = st.sampled_from([0, 5, 9.99, 10, 10.01, 80, 1200])


@settings(max_examples=15)
@given(st.lists(st.none() | st.tuples(amounts, amounts).map(sorted), min_size=1, max_size=20))
def test_a_range_equals_comparing_each_rows_prices(spans):
    known = {f"P{number}": span for number, span in enumerate(spans) if span}
    index = Index(
        product(f"P{number}", price=span and span[0]) | {"highest_price": span and span[1]}
        for number, span in enumerate(spans)
    )
    assert ids_of(index, index.snapshot.facets.prices.known) == set(known)
    bounds = [0, 4, 9.99, 10, 50, 1200, 5000, math.inf]
    for at, low in enumerate(bounds):
        for high in bounds[at:]:
            expected = {id for id, span in known.items() if any(low <= p <= high for p in span)}
            assert ids_of(index, index.snapshot.facets.prices.between(low, high)) == expected


def test_a_range_reaches_across_blocks():
    index = Index(product(f"P{price}", price=price) for price in range(1, 601))
    assert ids_of(index, index.snapshot.facets.prices.between(250, 515)) == {
        f"P{p}" for p in range(250, 516)
    }


@given(st.lists(st.none() | st.integers(1, 9), min_size=1, max_size=12), st.integers(1, 8))
@settings(max_examples=40)
def test_a_price_quantile_is_that_of_the_sorted_prices(prices, eighths):
    index = Index({"parent_asin": str(n), "price": price} for n, price in enumerate(prices))
    known = sorted(filter(None, prices))
    expected = known[math.ceil(len(known) * eighths / 8) - 1] if known else None
    assert index.snapshot.facets.prices.quantile(eighths / 8, (1 << len(prices)) - 1) == expected


def test_a_measure_in_the_colour_field_is_known_by_its_dimension():
    index = Index([{"parent_asin": 1, "title": "Bulb", "details": {"Color": "60 W"}}])
    assert list(index.snapshot.facets.attributes) == ["power"]
