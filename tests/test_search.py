"""`verbatim.search`: exact filters, true counts and stable pages."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verbatim import Index, Session, VerbatimError, search

COLORS, SIZES, BRANDS = ["red", "green", "black"], ["S", "M", "L"], ["Arden", "Bexley"]
PRICES = [10, 20, 30, 40]


def maybe(values):
    return st.sampled_from([None, *values])


@st.composite
def offers(draw):
    price = draw(maybe(PRICES))
    regular = price and draw(maybe([price * 2]))
    return {"price": price, "regular_price": regular, "available": draw(maybe([True, False]))}


@st.composite
def products(draw):
    row = {"title": "Plain Shirt", "store": draw(maybe(BRANDS)), "details": {}}
    row["average_rating"] = draw(maybe([3.0, 4.0, 5.0]))
    if weight := draw(maybe([1, 2, 3])):
        row["details"]["Weight"] = f"{weight} kg"
    pairs = st.tuples(st.sampled_from(COLORS), st.sampled_from(SIZES))
    if options := draw(st.lists(pairs, max_size=4, unique=True)):
        variants = [{"options": {"Color": c, "Size": s}, **draw(offers())} for c, s in options]
        return {**row, "variants": variants}
    if color := draw(maybe(COLORS)):
        row["details"]["Color"] = color
    return row | draw(offers())


def choices(values):
    some = st.lists(st.sampled_from(values), min_size=1, max_size=2, unique=True)
    return st.sampled_from(values) | some | st.fixed_dictionaries({"not": some})


def ranges(values):
    pairs = st.tuples(maybe(values), maybe(values)).filter(any)
    ordered = pairs.map(lambda pair: tuple(sorted(pair)) if all(pair) else pair)
    return ordered | ordered.map(lambda pair: {"min": pair[0], "max": pair[1]})


FILTERS = st.dictionaries(st.none(), st.none(), max_size=0) | st.lists(
    st.one_of(
        st.tuples(st.just(name), values)
        for name, values in {
            "color": choices(COLORS),
            "size": choices(SIZES),
            "brand": choices(BRANDS),
            "price": ranges([*PRICES, 15, 22]),
            "rating": ranges([3, 4, 4.5]),
            "weight": ranges([1, 2, 2.5]),
            "in_stock": st.booleans(),
            "on_sale": st.booleans(),
        }.items()
    ),
    max_size=3,
).map(dict)


def passes(value, demand):
    if value is None:
        return False
    if isinstance(demand, dict) and "not" in demand:
        return value not in demand["not"]
    if isinstance(demand, (dict, tuple)):
        low, high = demand.values() if isinstance(demand, dict) else demand
        return (low or 0) <= value <= (high or 1000)
    return value in demand if isinstance(demand, list) else value == demand


def fitting_offers(row, filters):
    for offer in row.get("variants", [row]):
        options = row["details"] | offer.get("options", {})
        facts = {
            "color": options.get("Color"),
            "size": options.get("Size"),
            "brand": row["store"],
            "price": offer["price"],
            "rating": row["average_rating"],
            "weight": int(options["Weight"][0]) if "Weight" in options else None,
            "in_stock": offer["available"],
            "on_sale": offer["price"] and bool(offer["regular_price"]),
        }
        is_shown = "in_stock" in filters or offer["available"] is not False
        if is_shown and all(passes(facts[name], demand) for name, demand in filters.items()):
            yield offer


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(products(), min_size=1, max_size=8), FILTERS, st.sampled_from([None, "price"]))
def test_search_finds_what_a_plain_loop_finds(rows, filters, sort):
    weighed = {"title": "Plain Shirt", "store": None, "details": {"Weight": "3 kg"}, "price": 5}
    rows.append(weighed | dict.fromkeys(("average_rating", "regular_price", "available")))
    rows = [{"parent_asin": f"P{at}", **row} for at, row in enumerate(rows)]
    expected = {r["parent_asin"]: own for r in rows if (own := list(fitting_offers(r, filters)))}
    index = Index(rows)
    pages = [search(index, "", filters, sort, limit=3, offset=at) for at in (0, 3, 6)]
    matches = [match for page in pages for match in page.matches]
    assert sorted(match.id for match in matches) == sorted(expected)
    assert {page.total for page in pages} == {len(expected)}
    for match in matches:
        options = match.variant and match.variant.options
        assert options in [offer.get("options") for offer in expected[match.id]]
    prices = [match.price or 1000 for match in matches]
    assert not sort or prices == sorted(prices)


def row(id_, title, price, shelf, **more):
    return {"parent_asin": id_, "title": title, "price": price, "categories": shelf, **more}


@pytest.fixture(scope="module")
def shop():
    lamps, kettles = ["Home", "Lamps"], ["Kitchen", "Kettles"]
    return Index(
        [
            row("L1", "Brass Reading Lamp", 40, lamps, details={"Shade Diameter": "20 cm"}),
            row("L2", "Brass Reading Lamp Tall", 60, lamps, regular_price=80),
            row("L3", "Paper Floor Lamp", 25, lamps, regular_price=50),
            row("L4", "Glass Lamp", None, lamps),
            row("K1", "Brass Kettle", 30, kettles),
            row("C1", "Thank You Cards", 5, ["Cards"]),
            row("D1", "Wrap Dress", 50, ["Women's Dresses"]),
            row("D2", "Party Dress", 20, ["Girls' Dresses"]),
        ]
    )


def ids(reply):
    return [match.id for match in reply.matches]


def test_a_query_and_filters_hold_together(shop):
    reply = search(shop, "lamps under 50", {"price": {"min": 30}})
    assert (ids(reply), reply.total, reply.question) == (["L1"], 1, None)
    assert json.loads(json.dumps(reply.to_dict()))["total"] == 1


def test_discounts_are_filtered_and_sorted(shop):
    assert ids(search(shop, "", {"on_sale": True}, "discount", True)) == ["L3", "L2"]
    assert ids(search(shop, "", {"discount": (30, None)})) == ["L3"]


def test_a_product_sorts_by_its_most_reduced_variant():
    sizes = [
        {"options": {"Size": "S"}, "price": 5, "regular_price": 10},
        {"options": {"Size": "M"}},
    ]
    rows = [row("some", "Cap", 10, [], variants=sizes), row("all", "Cap", 9, [], regular_price=10)]
    assert ids(search(Index(rows), sort="discount", descending=True)) == ["some", "all"]


def test_a_sale_counts_only_while_it_runs():
    sales = {"over": {"ends": "2001-01-01"}, "on": {"starts": "2001-01-01"}}
    index = Index([row(k, "Lamp", 9, [], sale={"price": 5, **when}) for k, when in sales.items()])
    assert ids(search(index, filters={"on_sale": True})) == ["on"]
    assert ids(search(index, filters={"on_sale": False})) == ["over"]


def test_any_level_of_the_category_path_is_a_section(shop):
    assert search(shop, filters={"section": "home"}).total == 4
    assert ids(Session(shop).want("section", "women's dresses", firm=True)) == ["D1"]


def test_a_word_can_be_left_out(shop):
    assert set(ids(search(shop, "lamp", {"word": {"not": "reading"}}))) == {"L3", "L4"}


def test_a_query_is_never_small_talk(shop):
    assert ids(search(shop, "thank you")) == ["C1"]
    assert search(shop, "xylophone").total == 0


def test_like_gives_others_of_the_kind_with_the_closest_first(shop):
    found = ids(search(shop, like="L1"))
    assert (found[0], set(found)) == ("L2", {"L2", "L3", "L4"})


def test_when_nothing_fits_the_reply_names_the_one_change(shop):
    reply = search(shop, "lamp", {"price": (None, 10), "on_sale": True})
    assert reply.message == 'I found no matches. Without "under 10" there would be 2.'
    assert [wish.attribute for wish in reply.relax] == ["budget"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"filters": {"shade diamter": 3}}, "did you mean 'shade diameter'"),
        ({"filters": {"colr": "red"}}, "did you mean 'color'"),
        ({"filters": {"price": {"below": 3}}}, "not 'below'"),
        ({"filters": {"color": {"min": 3}}}, "not a number"),
        ({"filters": {"price": (9, 3)}}, "pair"),
        ({"filters": {"in_stock": "yes"}}, "True or False"),
        ({"filters": ["red"]}, "filters must map"),
        ({"sort": "color"}, "not a number"),
        ({"like": "nope"}, "no product has the id"),
        ({"query": 3}, "must be text"),
        ({"limit": 0}, "limit"),
        ({"offset": -1}, "offset"),
    ],
)
def test_bad_arguments_name_their_cause(shop, arguments, cause):
    with pytest.raises(VerbatimError, match=cause):
        search(shop, **arguments)
