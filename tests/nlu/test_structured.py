"""A host's attributes and values become the wishes that a shopper's words would."""

import pytest

from tests.nlu.notation import at_the_store, written
from tests.nlu.store import row
from verbatim import Index, Session, VerbatimError


@pytest.mark.parametrize(
    ("attribute", "value", "wishes"),
    [
        ("Colour", "Grey", "gray"),
        ("color", "red or blue", "red, blue"),
        ("color", "wool", "wool"),
        ("brand", "Now or Never", "by Now or Never"),
        ("brand", ["Bosch", "Makita"], "by Bosch, by Makita"),
        ("size", "medium", "size M!"),
        ("size", 9.5, "size 9.5!"),
        ("size", "Queen", "size Queen!"),
        ("wearer", "my dad", "for men!"),
        ("wearer", "men or boys", "for men or boys!"),
        ("word", "6 Pack", '"6 Pack"'),
        ("sku", "DW 00771-Y", "#dw00771y"),
        ("Flavor", "Lamb", "flavor Lamb"),
        ("cordless", True, "cordless"),
        ("cordless", "false", "not cordless"),
        ("cordless", "Yes", "cordless"),
        ("price", 80, "under 80!"),
        ("price", "80", "under 80!"),
        ("price", "90 pounds", "under 90!"),
        ("price", "not over 80", "under 80!"),
        ("price", (40, None), "over 40!"),
        ("price", [50, 50], "around 50"),
        ("weight", 3, "weight 3 lb"),
        ("weight", (2, 4), "weight 2 to 4 lb!"),
        ("weight", "under 2 kg", "weight under 2 kg!"),
        ("weight", "at most 4", "weight under 4 lb!"),
        ("voltage", ["12 V", "18 V"], "voltage 12 v, voltage 18 v"),
        ("mass", "under 2 kg", "weight under 2 kg!"),
        ("rating", 4.5, "over 4.5!"),
    ],
    ids=str,
)
def test_a_value_is_read_by_its_attribute(attribute, value, wishes):
    session = at_the_store()
    session.want(attribute, value)
    assert written(session.wishes) == wishes


@pytest.mark.parametrize(
    ("attribute", "value", "complaint"),
    [
        ("quote", "Warm hood", "unknown attribute 'quote'"),
        ("color", True, "a word or a number"),
        ("color", [], "a word or a number"),
        ("cordless", None, "a word or a number"),
        ("color", ["red"] * 101, "101 alternatives"),
        ("price", ["40", "80"], "a budget is a cap"),
        ("price", (1, 2, 3), "a budget is a cap"),
        ("weight", "heavy", "weight takes a number"),
        ("weight", "3 volts", "weight takes a number"),
    ],
    ids=str,
)
def test_a_bad_value_is_refused_with_its_cause(attribute, value, complaint):
    with pytest.raises(VerbatimError, match=complaint):
        at_the_store().want(attribute, value)


def test_a_number_that_only_titles_give_is_in_the_base_unit():
    session = Session(Index([row("short", "Cable 50 cm"), row("long", "Cable 2 m")]))
    assert [match.id for match in session.want("length", (1000, None)).matches] == ["long"]
    assert written(session.wishes) == "length over 1000 mm!"


def test_a_numeric_attribute_takes_a_word_that_some_listing_gives_for_it():
    sizes = {"a": "2 people", "b": "4 people", "c": "Family"}
    session = Session(Index(row(id, "Tent", capacity=size) for id, size in sizes.items()))
    assert session.want("capacity", "Family").matches[0].id == "c"


def test_a_size_or_a_code_is_searched_for_as_the_catalog_has_it():
    session = at_the_store()
    session.want("size", "medium")
    session.want("sku", "DW-00771-Y")
    session.want("cordless", True)
    assert [wish.said for wish in session.wishes] == ["M", "", "yes"]
