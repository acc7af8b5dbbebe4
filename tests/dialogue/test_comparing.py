"""A comparison converts units, and names no winner on figures that don't compare."""

import pytest

from tests.asking import compared, listing

ALPHA = listing(
    "Alpha", "Plays 12 hours per charge", item_weight="900 g", warranty="2 years", size="20 x 8 cm"
)
BETA = listing(
    "Beta", "Battery lasts 90 minutes", weight="1.5 lb", warranty="18 months", size="10 x 9 cm"
)
BARE = listing("Bare", price=None)


@pytest.mark.parametrize(
    ("question", "by", "most", "winner"),
    [
        ("which is lighter?", "weight", False, "Beta"),
        ("which is heavier?", "weight", True, "Alpha"),
        ("which has the longer warranty?", "length", True, "Alpha"),
        ("which has the shorter battery life?", "length", False, "Beta"),
        ("which lasts longer?", "length", True, "Alpha"),
    ],
)
def test_figures_are_compared_in_one_unit(question, by, most, winner):
    reply = compared(question, ALPHA, BETA, by=(by,), most=most)
    assert reply.about == (winner,)
    assert reply.message.startswith(f"The {winner} ")


def test_a_figure_in_a_title_counts():
    rows = listing("5 Quart Pot"), listing("5 L Pot")
    assert compared("which holds more?", *rows, by=("capacity",), most=True).about == ("5 L Pot",)


def test_several_figures_for_one_product_decide_nothing():
    assert compared("which is bigger?", ALPHA, BETA, by=("size",), most=True).about == ()


def test_there_is_no_winner_on_a_figure_that_one_side_lacks():
    reply = compared("which is lighter?", ALPHA, BARE, by=("weight",), most=False)
    assert (reply.about, reply.facts[-1].value) == ((), None)
    assert "lightest" not in reply.message
    assert reply.message.endswith("Bare doesn't say anything about weight.")


def test_a_shared_first_place_is_no_win():
    rows = listing("A", price=5), listing("B", price=5), listing("C", price=9)
    reply = compared("which is cheapest?", *rows, by=("budget",), most=False)
    assert reply.message.startswith("A and B share the lowest price, at 5.00.")
    assert reply.about == ()


def test_prices_in_different_currencies_are_not_ranked():
    rows = listing("A", own={"currency": "USD"}), listing("B", price=900, own={"currency": "JPY"})
    reply = compared("which is cheaper?", *rows, by=("budget",), most=False)
    assert (reply.about, "different currencies" in reply.message) == ((), True)
    assert "cheapest" not in compared("which would you pick?", *rows, most=True).message


def test_a_pick_does_not_rest_on_what_the_other_listing_lacks():
    rated = listing("Rated", own={"average_rating": 3.1})
    assert compared("", rated, BARE, most=True).message.endswith("it is the closest match.")


def test_the_same_figure_in_two_units_is_no_difference():
    rows = listing("A", weight="1 kg", color="Red"), listing("B", item_weight="1000 g", color="Tan")
    assert compared("compare them", *rows).message == "The A comes in Red. The B comes in Tan."


def test_what_a_listing_lacks_is_shown_as_unknown():
    reply = compared("compare them", listing("A", weight="1 kg"), listing("B", price=9))
    assert reply.message.endswith("The B costs 9.00 and has no listed weight.")
    assert reply.facts[-1].value is None


@pytest.mark.parametrize(
    ("small", "large"),
    [
        ("Dimensions: 30 x 20 x 10 cm", 'H 19" x W 13" x D 9"'),
        ("12W x 8H x 4D inches", "Measures 50 by 30 by 20 cm"),
        ("Height: 20 cm, width: 10 cm, depth: 5 cm", '16"L x 11"W x 7"H'),
        ("Measures 30 x 20 x 10 cm. Capacity: 6 L", "Weight: 1 lb, 4 oz. Volume: 24 litres"),
    ],
)
def test_sizes_compare_however_they_are_written(small, large):
    packs = listing("Alpha", small), listing("Beta", large)
    assert compared("which is bigger?", *packs, by=("size",), most=True).about == ("Beta",)


def test_a_box_is_not_ranked_against_litres_or_a_flat_size():
    for other in ("Volume: 40 litres", 'Dimensions: 30" x 20"'):
        packs = listing("Alpha", "Dimensions: 30 x 20 x 10 cm"), listing("Beta", other)
        assert not compared("which is bigger?", *packs, by=("size",), most=True).about


def test_what_a_listing_lacks_is_named_as_the_others_name_it():
    packs = listing("Alpha", "Dimensions: 30 x 20 x 10 cm"), BARE
    reply = compared("which is bigger?", *packs, by=("size",), most=True)
    assert {fact.attribute for fact in reply.facts} == {"dimensions"}


def test_listings_that_say_the_same_are_both_quoted():
    first = listing("Alpha", "Style Details: laced mesh upper", price=30)
    second = listing("Beta", "Details: laced mesh upper")
    facts = compared("compare them", first, second).facts
    assert [fact.id for fact in facts if fact.attribute == "description"] == ["Alpha", "Beta"]
