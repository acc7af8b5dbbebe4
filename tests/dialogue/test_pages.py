"""Sorting, paging and counting what fits."""

import pytest

from tests.dialogues import after, ids, page
from tests.nlu.notation import at_the_store
from tests.nlu.store import row
from verbatim import Index, Session, VerbatimError

BY_PRICE = ["stanley", "ryobi", "bosch", "makita", "dewalt"]


def test_a_sort_in_words_is_the_hosts_sort():
    assert ids(at_the_store("a drill").say("cheapest first")) == BY_PRICE
    assert ids(at_the_store("a drill").sort("price")) == BY_PRICE
    assert ids(at_the_store("a drill").sort("price", descending=True)) == BY_PRICE[::-1]


def test_a_product_with_no_figure_is_sorted_last():
    reply = at_the_store("a drill").say("lightest first")
    assert ids(reply) == ["ryobi", "makita", "bosch", "dewalt", "stanley"]


def test_a_sort_orders_only_the_products_that_fit():
    assert ids(at_the_store("a cordless drill").say("cheapest first")) == [
        "ryobi",
        "makita",
        "dewalt",
    ]


@pytest.mark.parametrize(
    ("message", "order"), [("under $140", "budget"), ("a desk", None), ("start over", None)]
)
def test_an_order_lasts_as_long_as_the_search(message, order):
    saved = at_the_store("a drill", "cheapest first", message).to_dict()["order"]
    assert (saved and saved["attribute"]) == order


def test_an_order_can_be_lifted():
    session = at_the_store("a drill")
    likeliest = ids(session.reply())
    assert ids(session.sort("price")) != likeliest
    assert (ids(session.sort(None)), session.to_dict()["order"]) == (likeliest, None)


def test_a_word_for_a_measure_sorts_by_what_the_goods_have_and_a_choice_does_not_sort():
    assert ids(at_the_store("a phone").sort("size", descending=True)) == ["big-phone", "phone"]
    with pytest.raises(VerbatimError, match=r"'color' is not a number; sort by one of .*weight"):
        at_the_store("a drill").sort("color")


def test_pages_cover_what_fits_once():
    session = at_the_store("a drill", "cheapest first")
    pages = [session.page(offset, limit=2) for offset in (0, 2, 4, 6)]
    assert [id for reply in pages for id in ids(reply)] == BY_PRICE
    assert {reply.total for reply in pages} == {5}


@pytest.mark.parametrize(
    ("message", "first"),
    [("more", "makita"), ("under $200", "stanley"), ("cheapest first", "stanley")],
)
def test_more_goes_on_from_a_page_and_any_change_goes_back_to_the_top(message, first):
    session = at_the_store("a drill", "cheapest first")
    session.page(1, limit=2)
    assert ids(session.say(message))[0] == first


def test_facets_count_the_values_of_what_fits():
    assert at_the_store("a drill under $140").facets("colour", "voltage") == {
        "colour": {"green": 2, "blue": 1},
        "voltage": {"12 V": 2, "18 V": 1},
    }


def test_with_no_names_every_attribute_that_the_products_state_is_counted():
    facets = at_the_store("a desk").facets()
    assert {"material", "width", "budget"} <= facets.keys()
    assert "voltage" not in facets


def test_prices_are_counted_in_bands(shop):
    session = after(shop, "boots")
    priced = [id for id in session.posterior() if shop.product(id).price]
    bands = session.facets("price")["price"]
    assert next(iter(bands)).startswith("under")
    assert sum(bands.values()) == len(priced)


def test_an_option_counts_only_where_it_can_be_bought_with_the_other_wishes():
    assert at_the_store("a shirt").facets("color") == {"color": {"blue": 1, "red": 1, "white": 1}}
    assert at_the_store("a shirt, size M").facets("color") == {"color": {"red": 1, "white": 1}}


def test_the_commonest_value_comes_first():
    session = Session(Index(row(f"P{n}", "Mug", brand=["Acme", "Zenith"][n % 2]) for n in range(9)))
    session.say("a mug")
    assert list(session.facets("brand")["brand"].items()) == [("Acme", 5), ("Zenith", 4)]


def test_a_sort_brings_in_no_near_miss_for_having_a_price():
    rows = [row("foamy", "Foamy Kettle", "Kettles"), row("plain", "Kettle", "Kettles", 20)]
    assert page(Index(rows), "a foamy kettle", "cheapest first") == ["foamy"]
    assert "can't order" in after(Index(rows[:1]), "a kettle").say("cheapest first").message


def test_a_product_that_was_passed_over_comes_back_when_it_is_named():
    index = Index([row(f"{n}", f"{name} Desk", "Desks") for n, name in enumerate(["Afif", "Zorn"])])
    session = after(index)
    first = session.say("a desk", limit=1).matches[0]
    session.say("show me more", limit=1)
    assert session.say(first.title.split()[0], limit=1).matches[0].id == first.id
