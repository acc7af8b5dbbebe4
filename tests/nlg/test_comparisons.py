"""What differs, which has most of something, and which to pick."""

import pytest

from tests.dialogues import after
from tests.nlu.notation import at_the_store
from tests.nlu.store import row
from verbatim import Index, VerbatimError

COMPARISONS = {
    "a drill / compare the Bosch and the Ryobi": (
        "The Bosch Impact Drill costs 89.00, is rated 4.4 stars from 10 ratings and is by Bosch. "
        "It weighs 4.5 lb, is marked as not cordless and has no listed battery life. Its warranty "
        'is 3 years. Its listing says "Good for masonry". The Ryobi Right Angle Drill costs 59.00, '
        "is rated 4.1 stars from 10 ratings and is by Ryobi. It weighs 2.5 lb, is marked cordless "
        "and has no listed warranty. Its battery life is 2 hours."
    ),
    "a drill / compare them": (
        "The Household Drill is the cheapest, at 35.00. The Dewalt DCD-771 Drill is the best "
        "rated, at 4.8 stars from 10 ratings. Name two of them for a closer look."
    ),
    "a drill / compare their ratings": (
        "The Dewalt DCD-771 Drill is the best rated, at 4.8 stars from 10 ratings."
    ),
    "a drill / which is lighter, 1 or 2?": (
        "The Makita Compact Drill is the lightest, at 3 lb. The Bosch Impact Drill weighs 4.5 lb."
    ),
    "a drill / which is heavier, 1 or 2?": (
        "The Bosch Impact Drill is the heaviest, at 4.5 lb. The Makita Compact Drill weighs 3 lb."
    ),
    "a drill / which is the cheapest?": "The Household Drill is the cheapest, at 35.00.",
    "a drill / which has the best rating?": (
        "The Dewalt DCD-771 Drill is the best rated, at 4.8 stars from 10 ratings."
    ),
    "a drill / which is more powerful, 2 or 3?": (
        "There is nothing between them on voltage: 12 V. For the Bosch Impact Drill and Ryobi "
        "Right Angle Drill, the listings give voltage as 12 V."
    ),
    "a drill / which is lighter, 1 or 5?": (
        "The Makita Compact Drill weighs 3 lb. The listing for the Household Drill doesn't say "
        "anything about weight."
    ),
    "a drill / which is quieter, 1 or 2?": "Their listings don't say anything about noise.",
    "a drill / compare the weight of 1 and 2": (
        "The Makita Compact Drill weighs 3 lb. The Bosch Impact Drill weighs 4.5 lb."
    ),
    "a drill / which would you pick, 1 or 2?": (
        "I'd pick the Makita Compact Drill: it is the best rated, at 4.7 stars from 10 ratings."
    ),
    "a drill / which would you pick, 4 or 5?": (
        "I'd pick the Dewalt DCD-771 Drill: it is the best rated, at 4.8 stars from 10 ratings."
    ),
    "a green drill / which would you pick, the Makita or the Ryobi?": (
        "I'd pick the Ryobi Right Angle Drill: it meets more of what you asked for and it is "
        "the cheapest, at 59.00."
    ),
    "a phone / which has more storage?": (
        "The Nova Max Phone has the highest storage, at 1 TB. For the Nova 5 Phone, the listing "
        "gives storage as 256 GB."
    ),
}


@pytest.mark.parametrize(("conversation", "message"), COMPARISONS.items())
def test_a_comparison_says_what_the_listings_do(conversation, message):
    *steps, question = conversation.split(" / ")
    reply = at_the_store(*steps).say(question)
    assert (reply.kind, reply.message) == ("comparison", message)


def test_the_facts_of_a_comparison_are_a_table_of_what_differs():
    reply = at_the_store().compare(["desk", "steel-desk", "desk"])
    assert reply.about == ("desk", "steel-desk")
    assert [(fact.id, fact.attribute, fact.value) for fact in reply.facts] == [
        ("desk", "price", 180.0),
        ("desk", "material", "wood"),
        ("desk", "width", "48 inches"),
        ("steel-desk", "price", 420.0),
        ("steel-desk", "material", "steel"),
        ("steel-desk", "width", "60 inches"),
    ]


def test_twins_are_said_to_be_alike_and_the_first_is_picked():
    session = after(Index([row("a", "Red Mug", price=5), row("b", "Big Mug", price=5)]), "a mug")
    session.shown(["a", "b"])
    assert session.say("compare them").message.endswith('names are "Red Mug" and "Big Mug".')
    assert (
        session.say("which is better?").message == "I'd pick the Red Mug: it is the closest match."
    )


def test_a_product_that_lacks_a_price_is_not_said_to_differ_in_it():
    session = after(Index([row("a", "Red Mug", price=5), row("b", "Big Mug")]), "a mug")
    assert session.compare(["a", "b"]).message == (
        "Only some of their listings give price. The Red Mug costs 5.00. The Big Mug has no listed "
        "price."
    )


def test_a_comparison_needs_two_products():
    with pytest.raises(VerbatimError, match="two or more"):
        at_the_store().compare(["desk"])


def on_show(*rows):
    session = after(Index(rows), "a cream")
    session.shown([each["parent_asin"] for each in rows])
    return session


def test_a_winner_among_those_that_give_the_figure_comes_with_that_caveat():
    session = on_show(
        row("a", "Day Cream", price=9),
        row("b", "Rich Cream", price=5),
        row("c", "Night Cream"),
        row("d", "Hand Cream"),
    )
    assert session.say("which is cheaper?").message.startswith(
        "The Rich Cream is the cheapest, at 5.00. That is among the 2 that give a figure"
    )


def test_the_better_one_for_a_purpose_is_the_one_listed_for_it():
    session = on_show(row("a", "Day Cream", oily="0"), row("b", "Gel Cream", oily="1"))
    message = session.say("which is better for oily skin?").message
    assert message.startswith("Going by the listings, that is true of the Gel Cream.")


@pytest.mark.parametrize(
    ("one", "other", "told"),
    [
        (("Day Scarf", "100% Wool"), ("Fen Scarf", "60% Silk, 40% Linen"), "made of 60% Silk"),
        (("Day Cream - 30 Sachets",), ("Rich Cream - 90 Sachets",), 'says "90 Sachets"'),
        (("Day Cream", "Sinks in fast"), ("Rich Cream", "Pump bottle"), 'says "Pump bottle"'),
    ],
)
def test_a_comparison_looks_beyond_the_details(one, other, told):
    rows = [
        row(id, title, price=len(title)) | {"features": bullets}
        for id, (title, *bullets) in zip("ab", (one, other), strict=True)
    ]
    assert told in on_show(*rows).compare(["a", "b"]).message
