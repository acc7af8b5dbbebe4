"""`total` counts the right kind of product, and a sort reorders exactly those."""

import pytest

from verbatim import Index, Session, search


def shop(*listings, shelf=None):
    """Each is a title, or a title and a price."""
    pairs = (each if isinstance(each, tuple) else (each, 10) for each in listings)
    return Index(
        {"parent_asin": f"P{at}", "title": title, "price": price, "categories": shelf}
        for at, (title, price) in enumerate(pairs)
    )


def titles(reply):
    return [match.title for match in reply.matches]


def test_the_right_type_comes_before_a_known_price():
    index = shop(("Running Socks", 9), ("Trail Running Shoes", None), ("Running Headphones", 20))
    reply = Session(index).say("running shoes under $60")
    assert (titles(reply)[0], reply.total) == ("Trail Running Shoes", 1)


def test_what_only_shares_a_word_is_not_counted():
    lamps = [f"Brass Lamp {n}" for n in range(12)]
    index = shop(*lamps, *(f"Brass Hook {n}" for n in range(30)))
    assert Session(index).say("brass lamp").total == len(lamps)


def test_a_sort_reorders_exactly_what_was_counted():
    listings = ("Red Dress", 50), ("Red Wrap Dress", 30), ("Blue Dress", 5), ("Red Belt", 2)
    session = Session(shop(*listings))
    first = session.say("a red dress")
    assert (first.total, titles(first)[2]) == (2, "Blue Dress")
    by_price = session.sort("price")
    assert (by_price.total, titles(by_price)) == (2, ["Red Wrap Dress", "Red Dress"])


def test_listings_of_one_model_leave_room_for_others():
    colors = ["Black", "White", "Red", "Green", "Blue", "Pink"]
    copies = [f"Nimbus Kettle {color} {size}" for color in colors for size in ("Small", "Large")]
    others = [f"{name} Stovetop Whistling Kettle With Cool Handle" for name in ("Orin", "Pell")]
    shown = titles(Session(shop(*copies, *others, shelf=["Kettles"])).say("kettle"))
    assert set(others) < set(shown)
    assert len(shown) == 10


@pytest.mark.parametrize("said", ["a red kayak", "wireless toaster", "a small wooden piano"])
def test_a_type_that_no_listing_names_gives_no_page_of_other_goods(said):
    index = shop("Red Mug", "Wireless Mouse", "Small Wooden Bowl")
    assert Session(index).say(said).matches == search(index, said).matches == ()


def test_when_nothing_fits_the_reply_says_what_one_change_would_give():
    session = Session(shop(("Oak Desk", 200), ("Pine Desk", 150), shelf=["Desks"]))
    assert session.say("a desk under $100").message.endswith('"under 100"? That would give 2.')
