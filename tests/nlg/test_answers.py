"""Questions about the page are answered from the listing, and change nothing."""

import pytest

from tests.dialogues import after, ids
from tests.nlu.notation import at_the_store
from tests.nlu.store import row
from verbatim import Config, Fact, Index

ANSWERS = {
    "a drill / how much is #2": "The Bosch Impact Drill costs 89.00.",
    "a drill / what's the rating of the Bosch": (
        "The Bosch Impact Drill is rated 4.4 stars from 10 ratings."
    ),
    "a drill / who makes the first one?": "The Makita Compact Drill is by Makita.",
    "a drill / how heavy is the Makita": "The Makita Compact Drill weighs 3 lb.",
    "a drill / how heavy is the last one": (
        "The listing for the Household Drill doesn't say anything about weight."
    ),
    "a drill / what's the warranty on #1": (
        "For the Makita Compact Drill, the listing gives warranty as 3 years."
    ),
    "a drill / how long does the battery last on #1": (
        "For the Makita Compact Drill, the listing gives battery life as 4 hours."
    ),
    "a drill / what's the price and battery of #1": (
        "The Makita Compact Drill costs 129.00. For the Makita Compact Drill, the listing gives "
        "battery life as 4 hours."
    ),
    "a drill / what category is #1": ("The Makita Compact Drill is listed under Drills."),
    "a drill / is #1 cordless?": ("Yes. The Makita Compact Drill is listed as cordless."),
    "a drill / is #2 cordless?": ("No. The Bosch Impact Drill is listed as not cordless."),
    "a drill / is the last one cordless?": (
        "As far as I can tell, the listing for the Household Drill doesn't say."
    ),
    "a drill / are the first two cordless?": (
        "Going by the listings, that is true of the Makita Compact Drill. "
        "The Makita Compact Drill is listed as cordless. The Bosch Impact "
        "Drill is listed as not cordless."
    ),
    "a drill / is #1 under $100?": "No. The Makita Compact Drill costs 129.00.",
    "a drill / is #1 green?": "No. The Makita Compact Drill comes in blue.",
    "a drill / is the last one green?": (
        "As far as I can tell, the listing for the Household Drill doesn't say."
    ),
    "a drill / is #1 waterproof?": (
        "As far as I can tell, the listing for the Makita Compact Drill doesn't say."
    ),
    "a drill / is #2 good for masonry?": (
        'Yes. The listing for the Bosch Impact Drill says: "Good for masonry"'
    ),
    "a drill / does #1 have a keyless chuck?": (
        'Yes. The listing for the Makita Compact Drill says: "Keyless chuck"'
    ),
    "a drill / does #1 have a laser level?": (
        "As far as I can tell, the listing for the Makita Compact Drill doesn't say."
    ),
    "a drill / is #1 blue with a laser?": "The Makita Compact Drill comes in blue.",
    "a drill / is #1 in stock?": (
        "The listing for the Makita Compact Drill doesn't say anything about stock."
    ),
    "a drill / tell me more about the Bosch": (
        "The Bosch Impact Drill costs 89.00, is rated 4.4 stars from 10 ratings and is by Bosch. "
        "It comes in green, weighs 4.5 lb and is marked as not cordless. Its voltage is 12 V and "
        "its warranty is 3 years. Good for masonry."
    ),
    "a drill / tell me about the first two": (
        "The Makita Compact Drill costs 129.00, is rated 4.7 stars from 10 ratings and is by "
        "Makita. It comes in blue, weighs 3 lb and is marked cordless. Its voltage is 18 V, its "
        "warranty is 3 years and its battery life is 4 hours. The Bosch Impact Drill costs 89.00, "
        "is rated 4.4 stars from 10 ratings and is by Bosch. It comes in green, weighs 4.5 lb and "
        "is marked as not cordless. Its voltage is 12 V and its warranty is 3 years."
    ),
    "a cable / how long is it?": 'The listing is titled "HDMI Cable 1.5 m".',
    "a cable / what brand is it?": (
        "The listing for the HDMI Cable 1.5 m doesn't say anything about brand."
    ),
    "boots / is #1 for hiking?": 'The listing is titled "Hiking Boots".',
    "boots / what style is the second one?": (
        "The listing for the Chelsea Boots doesn't say anything about style."
    ),
    "a shirt / what sizes does #1 come in?": "The Oxford Shirt comes in S, M, L.",
    "a shirt / is #1 available in blue?": "Yes. The Oxford Shirt in blue is in stock.",
    "a shirt / is #1 available in XL?": "No. The Oxford Shirt comes in S, M, L.",
    "a shirt / is #1 cotton?": "Yes. The Oxford Shirt is made of cotton.",
    "a shirt / is #1 in stock?": "Yes. The Oxford Shirt is in stock.",
    "a shirt size L / how much is #1": "The Oxford Shirt costs 45.00.",
    "a jacket / is #1 rainproof?": ('Yes. The listing is titled "Waterproof Jacket".'),
}


def asked(listing, question, **settings):
    session = after(Index([listing]), listing["title"], config=Config(**settings))
    session.shown([listing["parent_asin"]])
    return session.say(question)


@pytest.mark.parametrize(("conversation", "message"), ANSWERS.items())
def test_an_answer_says_what_the_listing_does(conversation, message):
    *steps, question = conversation.split(" / ")
    reply = at_the_store(*steps).say(question)
    assert (reply.kind, reply.message) == ("answer", message)


def test_an_answer_names_the_facts_that_it_rests_on():
    session = at_the_store("a drill")
    assert session.say("how much is #2").facts == (Fact("bosch", "price", 89.0, "price"),)
    assert session.say("how heavy is it?").facts == (Fact("bosch", "weight", "4.5 lb", "details"),)
    assert session.say("and the last one?").facts == (Fact("stanley", "weight", None),)
    assert session.say("is it in stock?").facts == (Fact("stanley", "stock", None),)


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("does the second one have a microphone?", "answer"),
        ("compare the first two", "comparison"),
        ("I'll take the first one", "choice"),
        ("what is your return policy?", "handoff"),
        ("thanks!", "chat"),
        ("actually, thanks!", "chat"),
        ("qwrtp zzkx", "unclear"),
    ],
)
def test_talk_leaves_the_wishes_and_the_page_as_they_were(message, kind):
    session = at_the_store("a drill")
    session.shown(["ryobi", "makita"])
    wishes, reply = session.wishes, session.say(message)
    assert (reply.kind, ids(reply), reply.total) == (kind, ["ryobi", "makita"], 5)
    assert (session.wishes, reply.question) == (wishes, None)


def test_an_unclear_reference_is_asked_about_and_the_question_then_answered():
    session = at_the_store("a drill")
    reply = session.say("how heavy is the green one?")
    assert (reply.about, reply.question.attribute) == ((), "product")
    assert reply.message == "Which one do you mean: Bosch Impact Drill or Ryobi Right Angle Drill?"
    assert session.answer("Ryobi Right Angle Drill").facts[0].value == "2.5 lb"


def test_of_many_products_the_shopper_is_asked_for_a_number():
    session = at_the_store("a drill")
    assert session.say("how heavy is it?").message == "Which one do you mean? Give me its number."
    assert session.say("4").about == ("dewalt",)


def test_it_is_the_product_last_talked_of_until_the_search_changes():
    session = at_the_store("a drill", "#2", "thanks", "how heavy is the ninth one?", "thanks")
    assert session.read("how much is it?")[0].about == ("bosch",)
    session.say("cordless")
    assert session.say("how much is it?").about == ()


def test_of_a_long_bullet_only_the_sentence_that_matters_is_quoted():
    filler = "It is made to last for many years. " * 6
    short = row("tent", "Tent", None, 9, "Roomy. It has a porch.")
    long = row("tent", "Tent", None, 9, f"{filler}It has a porch.")
    assert asked(short, "does it have a porch?").facts[0].value == "Roomy. It has a porch."
    assert asked(long, "does it have a porch?").facts[0].value == "It has a porch."


def test_a_bullet_that_only_names_an_attribute_is_no_answer_about_a_value():
    listing = row("tent", "Tent", None, 9, "The color won't fade")
    assert asked(listing, "what colour is it?").facts[0].field == "features"
    assert asked(listing, "is it green?").facts[0].value is None


def test_a_detail_says_yes_or_no_to_a_question_that_names_it():
    listing = row("pan", "Pan", oven_safe="No", safe="Yes", lid="Glass", finish="Matte")
    assert asked(listing, "is it oven safe?").message.startswith("No.")
    assert asked(listing, "is it glass?").message.startswith("Yes.")


def test_a_description_falls_back_on_prose_and_cuts_it_short():
    listing = row("tent", "Tent", own={"description": "Roomy and dry, " * 20}, tags="Sale")
    reply = asked(listing, "tell me more")
    assert reply.message.startswith('It is the "Tent". Roomy and dry')
    assert reply.message.endswith("dry…")
    assert [fact.field for fact in reply.facts] == ["description"]


def test_a_sold_out_product_has_no_sizes_in_stock():
    variants = [{"id": "s", "options": {"Size": "S"}, "available": False}]
    listing = row("tee", "Tee", own={"variants": variants})
    reply = asked(listing, "what sizes does it come in?", show_sold_out=True)
    assert reply.message == "For the Tee, the listing gives size as sold out."
    assert asked(listing, "is it in stock?").message == "No. The Tee is sold out."


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("is the second one good for masonry?", "Yes."),
        ("what impact does the second one have?", "The listing"),
        ("is the second one safe after impact?", "As far as I can tell"),
    ],
)
def test_only_a_yes_or_no_question_that_the_listing_settles_gets_a_yes(question, opening):
    assert at_the_store("a drill").say(question).message.startswith(opening)


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ("how many watts is it?", "900 W"),
        ("what is its runtime?", "40 minutes"),
        ("can it expand?", "listed as not expandable"),
        ("will it stand up to rain?", "listed as waterproof"),
    ],
)
def test_a_detail_is_found_by_its_unit_its_stem_or_what_it_bears_on(question, told):
    details = {"power": "900 W", "run_time": "40 minutes", "expandable": "No", "waterproof": "Yes"}
    index = Index([row("mower", "Lawn Mower", "Mowers", **details)])
    assert told in after(index, "a mower").say(question).message


def test_a_warranty_is_not_given_as_a_products_length():
    index = Index([row("hose", "Garden Hose", "Hoses", warranty="5 years")])
    assert after(index, "a hose").say("how long is it?").facts[0].value is None
