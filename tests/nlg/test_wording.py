"""A reply is short, and says what has changed."""

import pytest

from tests.dialogues import after
from tests.nlu.notation import at_the_store
from tests.nlu.store import row, store, variants
from verbatim import Config, Index, Session

SILENT = Config(never_ask={"other", *(each.name for each in store().snapshot.schema.attributes())})
MOVED = "I've moved the closest matches to the top."
NONE = 'I found none listed as "{}", so these are the nearest.'
MESSAGES = {
    "a drill": "I found 5 matches.",
    "a blender": "I found one match.",
    "a warm black jacket for men, size M, no wool": (
        "I found one match for men, in size M, apart from those that list wool."
    ),
    "under $10": "I found 7 matches under 10.",
    "hello kitty": "I found one match.",
    "a drill, I was at the masonry with my chuck": "I found 5 matches.",
    "a drill that won't shrink": "I found 5 matches.",
    "a drill / under $100": "That leaves 3 under 100.",
    "a drill / under $100, not cordless": (
        "That leaves 2 under 100, apart from those that list cordless."
    ),
    "a drill / around 2 kg": MOVED,
    "a drill / 18 volts": MOVED,
    "a drill / green": MOVED,
    "a drill / keyless chuck": MOVED,
    "a drill / a smoothie one": NONE.format("smoothie"),
    "a drill / purple": NONE.format("purple"),
    "a drill / must be waterproof": (
        'Their listings don\'t state "waterproof", so please check before you buy.'
    ),
    "a blender / I want a waterproof blender": NONE.format("waterproof"),
    "a drill / purple / cheapest first": "Here they are, cheapest first.",
    "a drill / under $30": (
        'Nothing fits all of that. Could you relax "under 30"? That would give 5.'
    ),
    "a drill / toaster": 'I found nothing for "toaster". Could you try something else?',
    "a drill / green, must be inflatable": f'I couldn\'t find "inflatable" in any listing. {MOVED}',
    "a green drill / forget the colour": 'I\'ve let go of "green".',
    "a green drill / blue": MOVED,
    "a green drill / forget the colour, under $100": "That leaves 3 under 100.",
    "a drill / a desk": "I found 2 matches.",
    "a drill / no idea": "No problem.",
    "a drill / a drill": "These are the best matches so far.",
    "a drill / cheapest first": "Here they are, cheapest first.",
    "a drill / heaviest first": "Here they are by weight, highest first.",
    "a drill / cheapest first / under $100": "That leaves 3 under 100.",
    "a drill / not the Bosch": "I've taken that off the list.",
    "a drill / more": "Nothing else that fits is available. Is there something you would change?",
    "a drill / I want a green drill. Do you ship abroad?": (
        f"{MOVED} I only know about the products, so that is one for the shop's staff."
    ),
    "a drill / what is your return policy?": (
        "I only know about the products, so that is one for the shop's staff."
    ),
    "a drill / thanks": "You're welcome.",
    "a drill / qwrtp": "Sorry, I didn't catch that. Could you put it another way?",
    "an umbrella": 'I found nothing for "umbrella". Could you try something else?',
    "a toaster": 'I found nothing for "toaster". Could you try something else?',
    "no wool": "I found 38 matches apart from those that list wool.",
    "size XXL under $1 for boys": (
        'Nothing fits all of that. Could you relax "under 1"? That would give 28.'
    ),
    "a tote bag": (
        "The Tote Bag would fit, but it is sold out. "
        "Nothing else that fits is available. Is there something you would change?"
    ),
    "a blue shirt, size M": (
        "The Oxford Shirt comes in blue, M, but that is sold out. "
        'Some are listed as "blue", but I found none that fits everything else, '
        "so these are the nearest."
    ),
}


@pytest.mark.parametrize(("conversation", "message"), MESSAGES.items())
def test_what_a_reply_says(conversation, message):
    *steps, last = conversation.split(" / ")
    assert at_the_store(*steps, config=SILENT).say(last).message == message


def test_a_next_page_is_said_to_be_one(shop):
    assert after(shop, "boots").say("more").message.startswith("Here are some more.")


def test_a_reply_that_takes_no_turn_sums_up_the_search():
    reply = at_the_store("a drill", "green", "under $100", config=SILENT).reply()
    assert reply.message == "I found 2 matches under 100. The rest are near misses."


def test_a_greeting_leads_on_to_a_question_and_a_farewell_does_not(shop):
    hello, goodbye = Session(shop).say("hello"), Session(shop).say("goodbye")
    assert hello.message.startswith("Hello! What kind of product are you after: ")
    assert (goodbye.message, goodbye.question) == ("Goodbye, and thanks for stopping by.", None)


def test_a_question_that_was_passed_over_is_not_put_again(shop):
    session = Session(shop)
    replies = [session.say(message) for message in ("boots", "waterproof", "more", "no idea")]
    asked = [reply.question.attribute for reply in replies]
    assert len(set(asked)) == len(asked)


@pytest.mark.parametrize(
    ("message", "asked"),
    [
        ("green", {"answers": 1, "shrugs": 0}),
        ("cheapest first", {"answers": 1, "shrugs": 0}),
        ("no idea", {"answers": 0, "shrugs": 1}),
        ("a drill", {"answers": 0, "shrugs": 1}),
        ("thanks", None),
        ("a desk", None),
    ],
)
def test_a_question_is_remembered_as_answered_or_shrugged_off_for_one_search(message, asked):
    assert at_the_store("a drill", "?color", message).to_dict()["asked"].get("color") == asked


@pytest.mark.parametrize(("message", "answers"), [("no idea", 0), ("no wool", 1)])
def test_in_a_contest_only_a_wish_or_a_firm_refusal_is_an_answer(message, answers):
    session = at_the_store("a jacket", "?color", message, config=Config.contest())
    assert session.to_dict()["asked"]["color"]["answers"] == answers


def test_an_option_of_yes_or_no_is_asked_about_as_one():
    session = Session(Index([row("pen", "Pen", own=variants("pen", 9, engraving=["Yes", "No"]))]))
    assert session.choose("pen").message == 'Would you like one with "engraving"?'


def test_a_shops_own_opening_may_still_name_the_search():
    config = Config(wording={"found": "{total} Treffer für {subject}{limits}."})
    assert at_the_store(config=config).say("a drill").message.startswith('5 Treffer für "drill".')


@pytest.mark.parametrize(
    "part", ["x", "zq{} ", "no drill{} ", "size {}, ", "I'll take #1 in q{}. "]
)
def test_no_reply_echoes_without_limit(part):
    message = "".join(part.format(number) for number in range(10_000))[:10_000]
    assert len(at_the_store("a shirt").say(message).message) < 1000


def test_a_shop_can_replace_any_sentence():
    wording = {"fact.price": "{title} kostet {value}.", "price": "{amount} €"}
    reply = at_the_store("a drill", config=Config(wording=wording)).say("how much is #2")
    assert reply.message == "Bosch Impact Drill kostet 89.00 €."


def test_titles_stay_text_and_are_cut_short():
    titles = ["The {value} Mug, " + "very " * 20 + "big", "Mug, small"]
    session = Session(Index(row(title, title, price=5) for title in titles))
    session.shown(titles)
    reply = session.say("how much is it?")
    assert reply.message == f"Which one do you mean: {{value}} Mug,{' very' * 11}… or Mug, small?"


def test_a_contest_says_only_how_many_and_what_it_asks(shop):
    session = after(shop, "boots", config=Config.contest())
    assert session.say("thanks").message.startswith(("Here is my best match.", "Here are my"))


def test_products_that_may_not_meet_a_limit_are_not_counted_as_meeting_it():
    rows = [{"parent_asin": f"{n}", "title": "Kettle", "price": n or None} for n in range(4)]
    messages = [after(Index(some), "a kettle").say("under $9").message for some in (rows[1:], rows)]
    assert messages[0].startswith("That leaves 3 under 9.")
    assert messages[1].startswith("Here are the best matches under 9.")
