"""A change reaches the line that was meant, however it is put and whatever comes with it."""

import pytest

from tests.dialogues import showing
from tests.nlu.store import row, variants
from verbatim import Index, Session

SHOP = Index(
    [
        row("elm", "Elm T-Shirt", "Tops", 20, own=variants("elm", 20, size=["M", "L", "XL"])),
        row("ash", "Ash Tee", "Tops", 25),
        row("fell", "Fell Jacket", "Jackets", 90,
            own=variants("fell", 90, size=["M", "XL"], color=["Black", "Blue", "Yellow"])),
        row("moor", "Moor Coat", "Coats", 150, own=variants("moor", 150, size=["EU 48", "EU 50"])),
        row("mug", "Birch Mug", "Mugs", 120),
        row("flask", "Rowan Flask", "Flasks", 30, color="Buttercup"),
        row("belt", "Plain Belt", "Belts", 15),
    ]
)  # fmt: skip


def looking_at(*ids):
    return showing(SHOP, ids)


def lines(session):
    return {(each.variant or each).id: each.quantity for each in session.chosen}


def with_two_sizes():
    session = looking_at("elm", "ash")
    session.choose("elm", variant="elm-M", quantity=4)
    session.choose("elm", variant="elm-L", quantity=2)
    return session


def test_a_line_is_known_by_its_present_size():
    session = with_two_sizes()
    session.say("one of the mediums needs to be an XL")
    assert lines(session) == {"elm-M": 3, "elm-L": 2, "elm-XL": 1}


def test_restating_the_counts_sets_each_line():
    session = with_two_sizes()
    session.say("No, that's wrong. I want 1 medium and 3 large")
    assert lines(session) == {"elm-M": 1, "elm-L": 3}


def test_a_chosen_product_is_removed_by_another_name_for_it():
    session = with_two_sizes()
    session.say("remove the tee")
    assert not session.chosen


def test_it_in_a_swap_is_what_was_chosen():
    session = looking_at("mug", "flask")
    session.choose("mug")
    session.say("Actually I'd rather have the Rowan. Swap it please")
    assert lines(session) == {"flask": 1}


def test_an_option_is_taken_from_a_message_that_moves_on():
    session = looking_at("moor", "ash")
    session.say("I'll take the Moor")
    reply = session.say("50 then. I also need a belt")
    assert lines(session) == {"moor-EU 50": 1}
    assert [match.id for match in reply.matches] == ["belt"]
    assert "size" not in {wish.attribute for wish in session.wishes}


def test_options_said_before_a_reason_are_heard(shared):
    session = Session(Index.open(shared / "exports" / "woocommerce.csv"))
    session.say("a waterproof jacket for my dad")
    session.say("Does the Taurus come in XL, and in which colours?")
    session.say("Yellow XL then, so cars can see him")
    assert [each.variant.options for each in session.chosen] == [{"Size": "XL", "Color": "Yellow"}]


def test_a_colour_that_was_ruled_out_is_not_offered():
    session = Session(SHOP)
    session.say("a jacket, anything but black")
    assert session.choose("fell", size="M").question.options == ("Blue", "Yellow")


def test_a_polite_yes_confirms_a_choice_with_its_options():
    session = looking_at("elm", "ash")
    reply = session.say("The Elm says cotton, right? If so I'll have it in medium")
    assert reply.question.attribute == "confirm"
    session.say("Yes please")
    assert lines(session) == {"elm-M": 1}


def test_a_price_that_no_product_has_is_asked_about():
    session = looking_at("mug", "flask")
    assert session.say("OK, the 899 Birch it is").question.attribute == "confirm"
    assert not session.chosen


def test_a_colour_of_unknown_hue_is_not_denied_to_be_yellow():
    session = looking_at("flask")
    session.say("I'll take it in yellow")
    assert lines(session) == {"flask": 1}


@pytest.mark.parametrize(
    "message",
    [
        "yes, and put the Rowan Flask in my basket",
        "swap the Birch for the Fell in blue, size M, two of them",
    ],
)
def test_a_message_may_stop_at_any_word(message):
    words = message.split()
    for end in range(1, len(words) + 1):
        session = looking_at("mug", "flask", "fell", "elm")
        session.choose("mug")
        assert session.say(" ".join(words[:end])).message


def test_a_number_that_ends_an_option_is_no_quantity():
    session = looking_at("moor", "ash")
    session.say("I'll take the Moor")
    session.say("50 then")
    assert lines(session) == {"moor-EU 50": 1}


def test_a_yes_with_a_quantity_is_one_choice():
    session = looking_at("mug", "flask")
    session.say("OK, the 899 Birch it is")
    reply = session.say("yes, two")
    assert lines(session) == {"mug": 2}
    assert reply.message.startswith("Good choice: the Birch Mug, 2 at")


def test_a_yes_is_heard_before_another_request():
    session = looking_at("mug", "flask")
    session.say("OK, the 899 Birch it is")
    session.say("yes. and add the Rowan")
    assert lines(session) == {"mug": 1, "flask": 1}


def test_a_removal_before_a_new_search_needs_no_second_word():
    session = looking_at("mug", "flask")
    session.choose("mug")
    reply = session.say("hmm. take it out, show me a belt instead")
    assert not session.chosen
    assert reply.matches[0].id == "belt"


def test_a_choice_may_come_before_a_question_about_it():
    session = looking_at("mug", "flask")
    session.say("The Rowan one then. What colour is it exactly?")
    assert lines(session) == {"flask": 1}


def test_a_thing_asked_for_beside_a_choice_is_looked_for():
    session = looking_at("mug", "flask")
    reply = session.say("add the mug and a belt")
    assert lines(session) == {"mug": 1}
    assert reply.matches[0].id == "belt"


PANTRY = Index(
    [
        row("oat", "Oat Crackers", "Crackers", 4),
        row("rye", "Rye Crackers", "Crackers", 5),
        row("plum", "Plum Jam", "Jams", 2),
        row("butter", "Unsalted Butter", "Dairy", 3),
    ]
)


@pytest.mark.parametrize(
    "message",
    [
        "add the cheaper of the two crackers",
        "I'll take the oat crackers from before, the unsalted ones",
    ],
)
def test_only_the_product_meant_is_added(message):
    session = showing(PANTRY, ["rye", "oat", "plum"])
    session.say(message)
    assert lines(session) == {"oat": 1}


def test_whom_one_of_them_is_for_adds_no_more():
    session = looking_at("mug")
    session.say("Alright, I'll have two of those, one for her little brother")
    assert lines(session) == {"mug": 2}


def test_a_name_said_again_with_its_option_is_the_same_line():
    session = looking_at("elm", "ash")
    reply = session.say("one ash and one elm, elm in large if you have it")
    assert lines(session) == {"ash": 1, "elm-L": 1}
    assert reply.question is None


def test_both_lines_change_together():
    session = looking_at("elm", "fell")
    session.choose("elm", variant="elm-M")
    session.choose("fell", variant="fell-M-Blue")
    session.say("actually make them both XL")
    assert lines(session) == {"elm-XL": 1, "fell-XL-Blue": 1}


def test_a_size_before_a_name_says_which_line_goes():
    session = looking_at("moor", "ash")
    session.choose("ash")
    session.choose("moor", variant="moor-EU 48")
    session.choose("moor", variant="moor-EU 50")
    session.say("take the ash and the 48 moor out of my basket")
    assert lines(session) == {"moor-EU 50": 1}


def test_a_pronoun_in_a_complaint_removes_nothing():
    session = looking_at("mug", "flask")
    session.say("1 and 2")
    session.say("No, I wanted to compare them, not buy both! Remove the 120 one")
    assert lines(session) == {"flask": 1}


def test_two_places_named_for_a_closer_look_are_compared():
    session = looking_at("mug", "flask", "belt", "ash")
    session.say("What's the difference between these?")
    reply = session.say("1 and 3")
    assert not session.chosen
    assert "Plain Belt" in reply.message


def test_a_swap_for_a_cheaper_one_by_name_looks_past_the_basket():
    prices = {"Steel Pan": 40, "Tea Towels": 5, "Cooker King Wok": 60, "Cooker King Grill": 30}
    session = Session(Index(row(title, title, None, price) for title, price in prices.items()))
    session.shown(["Cooker King Wok", "Cooker King Grill", "Steel Pan"])
    session.choose("Steel Pan")
    session.choose("Tea Towels")
    session.say("actually swap the pan for the cheaper cooker king set")
    assert lines(session) == {"Tea Towels": 1, "Cooker King Grill": 1}


LEADS = Index(
    [
        row("long", "Black Lead for Apple Phones", "Leads", 250, brand="Nimbus"),
        row("short", "Black Lead 2 in 1", "Leads", 120, brand="Nimbus"),
        row("own", "Apple Lead", "Leads", 190, brand="Apple"),
    ]
)


@pytest.mark.parametrize(
    ("before", "message", "meant"),
    [
        ("how long is the first one?", "I'll take the apple one", "own"),
        ("how long is the first one?", "The black one for 120 please", "short"),
        ("compare 1 and 3", "Then I'll take the cheaper of those two", "own"),
    ],
)
def test_a_brand_a_price_or_a_comparison_says_which_is_meant(before, message, meant):
    session = showing(LEADS, ["long", "short", "own"])
    session.say(before)
    session.say(message)
    assert lines(session) == {meant: 1}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Actually two girls dropped out, make the belt 6", {"belt": 6}),
        ("no i meant buy the Plain for 150", {"belt": 1}),
        ("wait, plain usually means cheap. replace it with the Rowan", {"flask": 1}),
    ],
)
def test_the_verb_before_a_name_says_what_becomes_of_it(message, expected):
    session = looking_at("belt", "flask")
    session.choose("belt")
    session.say(message)
    assert lines(session) == expected


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("I'll take 2, 4 and 5", {"flask": 1, "ash": 1, "mug": 1}),
        ("Fine, I'll install it myself. Compare the Rowan and the Birch", {}),
        ("2 of the Fell in M. one black one blue", {"fell-M-Black": 1, "fell-M-Blue": 1}),
    ],
)
def test_a_list_is_read_as_it_was_meant(message, expected):
    session = looking_at("fell", "flask", "belt", "ash", "mug")
    session.say(message)
    assert lines(session) == expected


def test_dropping_a_line_to_a_number_leaves_that_many():
    session = looking_at("flask", "belt")
    session.choose("belt", quantity=6)
    session.say("two of those flasks, and drop the belts to 5. total?")
    assert lines(session) == {"belt": 5, "flask": 2}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("oops I meant 48", {"moor-EU 48": 1}),
        ("make that 48", {"moor-EU 48": 1}),
        ("change the quantity to 48", {"moor-EU 50": 48}),
        ("quantity 48", {"moor-EU 50": 48}),
    ],
)
def test_a_number_among_the_sizes_is_a_size_unless_called_a_quantity(message, expected):
    session = looking_at("moor", "ash")
    session.say("I'll take the Moor in 50")
    session.say(message)
    assert lines(session) == expected


@pytest.mark.parametrize("model", ["i5", "i7", "m3"])
def test_the_figure_of_a_models_name_is_no_quantity(model):
    session = looking_at("mug", "flask")
    session.say("I'll take the Birch")
    session.say(f"hang on, give me the one with the {model} instead")
    assert set(lines(session).values()) == {1}


def test_removing_one_of_a_product_leaves_the_other_lines():
    session = looking_at("mug", "flask", "belt")
    session.choose("mug", quantity=2)
    session.choose("flask")
    session.say("plain belt please. and remove one of the birch mugs")
    assert lines(session) == {"mug": 1, "flask": 1, "belt": 1}


def test_a_quantity_is_corrected_before_the_next_request():
    rows = [row("sheet", "Pink Striped Bedsheet", "Bedsheets", 30, color="pink")]
    rows += [row(each, "Door Curtains", "Curtains", 9, color=each) for each in ("pink", "green")]
    session = showing(Index(rows), ["sheet"])
    session.say("2 of that one")
    session.say("sorry, just one. and do you have curtains in pink")
    assert lines(session) == {"sheet": 1}
    assert {wish.value for wish in session.wishes} == {"curtains", "pink"}


def test_only_wanting_one_is_a_total_beside_an_addition():
    session = looking_at("mug", "flask")
    session.choose("mug", quantity=3)
    session.say("add the Rowan, and I only want one mug")
    assert lines(session) == {"mug": 1, "flask": 1}


def test_asking_why_a_product_was_removed_does_not_remove_it():
    session = looking_at("mug", "flask")
    session.choose("mug")
    session.say("why did you remove the birch mug?")
    assert lines(session) == {"mug": 1}
