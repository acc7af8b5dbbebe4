"""What a shopper leaves unsaid because it was said a moment ago."""

import pytest

from tests.dialogues import after, ids
from tests.nlu.store import row, variants
from verbatim import Index


@pytest.fixture(scope="module")
def index():
    sizes = variants("tee", 12, size=["S", "M", "L"])
    return Index(
        [
            row("osprey", "Osprey Kettle", "Kettles", 31, brand="Tarn", color="green"),
            row("lark", "Lark Kettle", "Kettles", 47, "Has a filter", brand="Tarn", color="red"),
            row("finch", "Finch Kettle", "Kettles", 68, "Cordless", brand="Mere", color="red"),
            row("quoll", "Quoll Kettle", "Kettles", 22, brand="Mere", color="white"),
            row("tarn-toaster", "Slot Toaster", "Toasters", 40, brand="Tarn"),
            row("mere-toaster", "Slot Toaster", "Toasters", 40, brand="Mere"),
            row("tee", "Harbour Tee", "T-Shirts", 12, own=sizes),
            row("large", "Cove Hoodie", "Hoodies", 30, own=variants("large", 30, size=["L"])),
            row("small", "Dune Hoodie", "Hoodies", 30, own=variants("small", 30, size=["S"])),
            row("black", "Moor Coat in Black", "Coats", 90, brand="Fen", material="wool"),
            row("grey", "Moor Coat in Grey", "Coats", 90, brand="Fen", material="wool"),
            row("fell", "Fell Coat", "Coats", 70, brand="Mere", material="nylon"),
        ]
    )


def basket(session):
    return {(match.id, match.quantity) for match in session.chosen}


def test_a_size_that_was_just_asked_about_is_the_one_taken(index):
    session = after(index, "a t-shirt", "does it come in medium?", "great, I'll take it")
    assert [match.variant.options["Size"] for match in session.chosen] == ["M"]


def test_two_sizes_that_were_asked_about_settle_nothing(index):
    session = after(index, "a t-shirt", "does it come in medium or large?")
    assert session.say("I'll take it").question.attribute == "size"


@pytest.mark.parametrize(
    ("message", "meant"),
    [("I'll take the Tarn with the filter", "lark"), ("I'll take the Tarn at 31", "osprey")],
)
def test_the_words_after_a_name_tell_its_products_apart(index, message, meant):
    assert basket(after(index, "a kettle", message)) == {(meant, 1)}


def test_a_which_question_can_be_answered_by_what_a_product_lacks(index):
    session = after(index, "a kettle", "I'll take the Tarn", "the one without the filter")
    assert basket(session) == {("osprey", 1)}


def test_that_one_is_the_only_product_that_the_answer_was_true_of(index):
    session = after(index, "a kettle", "which of these are cordless?", "I'll take that one")
    assert basket(session) == {("finch", 1)}


def test_a_pronoun_means_a_product_named_earlier_in_its_message(index):
    session = after(index, "a kettle", "how much is the Osprey?")
    assert session.say("You showed me a Quoll before. Is it white?").about == ("quoll",)


def test_which_of_these_is_about_the_page_after_a_remark(index):
    session = after(index, "a kettle", "is the Osprey cordless?")
    assert "finch" in session.say("That won't do. Which of these are cordless?").about


def test_a_question_about_one_model_in_two_colours_is_answered_for_both(index):
    reply = after(index, "a coat").say("what is the Moor made of?")
    assert set(reply.about) == {"black", "grey"} and "wool" in reply.message


@pytest.mark.parametrize(("kettle", "toaster"), [("Osprey", "tarn"), ("Quoll", "mere")])
def test_the_same_brand_is_that_of_the_last_choice(index, kettle, toaster):
    session = after(index, "a kettle", f"I'll take the {kettle}")
    assert ids(session.say("and a toaster, same brand"))[0] == f"{toaster}-toaster"


@pytest.mark.parametrize("size", ["small", "large"])
def test_the_same_size_is_that_of_the_last_choice(index, size):
    session = after(index, "a t-shirt", f"I'll take it in {size}")
    assert ids(session.say("I also need a hoodie, same size")) == [size]


@pytest.mark.parametrize("message", ["I don't want both, only the Lark", "just keep the Lark"])
def test_what_is_said_to_be_kept_is_never_removed(index, message):
    session = after(index, "a kettle", "I'll take the Lark and the Finch", message)
    assert ("lark", 1) in basket(session)


def test_to_want_only_one_of_two_takes_the_other_out(index):
    session = after(index, "a kettle", "I'll take the Lark and the Finch")
    session.say("I don't want both, only the Lark")
    assert basket(session) == {("lark", 1)}


def test_the_other_is_the_line_that_the_message_does_not_name(index):
    session = after(index, "a kettle", "I'll take the Lark and the Finch")
    session.say("remove the Lark and make it 2 of the other")
    assert basket(session) == {("finch", 2)}


def test_half_of_a_swap_is_not_made(index):
    session = after(index, "a kettle", "I'll take the Lark", "swap it for the ninth one")
    assert basket(session) == {("lark", 1)}


def test_no_question_narrows_a_page_that_was_just_chosen_from(index):
    reply = after(index, "a kettle").say("not the Lark. I'll take the Finch")
    assert reply.kind == "choice" and reply.question is None


def sizes(session):
    return {(m.variant.options["Size"], m.quantity) for m in session.chosen if m.id == "tee"}


def test_a_size_names_the_line_to_remove(index):
    said = "I'll take a small and a large", "a kettle too", "I'll take the Lark"
    session = after(index, "a t-shirt", *said, "I only want one tee, the small. Remove the large")
    assert sizes(session) == {("S", 1)} and ("lark", 1) in basket(session)


def test_a_change_beside_a_choice_adds_no_second_line(index):
    session = after(index, "a t-shirt", "I'll take it in large", "I also need a kettle")
    session.say("I'll take the Lark. And change the tee to a small")
    assert sizes(session) == {("S", 1)} and ("lark", 1) in basket(session)


def test_of_two_counts_for_one_size_the_last_stands(index):
    session = after(index, "a t-shirt", "I'll take three in medium and two in large")
    session.say("one of the medium lads left, so make that 2 mediums")
    assert sizes(session) == {("M", 2), ("L", 2)}


def test_a_second_name_that_narrows_the_first_takes_one_product(index):
    session = after(index, "a kettle", "is the Osprey cordless?", "I'll take the Tarn, the 47 one")
    assert basket(session) == {("lark", 1)}


def test_a_farewell_does_not_hide_that_the_basket_is_to_be_emptied(index):
    session = after(index, "a kettle", "I'll take the Lark", "Empty my basket. See you in spring.")
    assert not session.chosen


def test_a_product_that_is_wanted_too_is_taken(index):
    session = after(index, "a kettle", "is the Lark red?", "ok add it, and the Finch too")
    assert basket(session) == {("lark", 1), ("finch", 1)}


def test_those_two_are_products_and_no_price(index):
    session = after(index, "a kettle", "compare the Lark and the Finch")
    assert ids(session.say("anything cheaper than those two?"))[0] in ("osprey", "quoll")


def test_a_lower_cap_replaces_the_price_that_was_complained_of(index):
    session = after(index, "a kettle", "68 is too much, 40 max")
    assert [wish.high for wish in session.wishes if wish.attribute == "budget"] == [40]


def test_just_the_one_chosen_product_starts_no_search(index):
    reply = after(index, "a kettle", "I'll take the Lark").say(
        "steel rusts too. just the kettle, thanks"
    )
    assert reply.kind != "results" and "Lark" in reply.message


def test_a_count_does_not_pass_to_another_kind_of_product(index):
    session = after(index, "a kettle", "I'll take three of the Lark", "I also need a coat")
    session.say("I'll take the Fell, and remove the kettles")
    assert basket(session) == {("fell", 1)}


def test_a_product_that_is_named_twice_is_removed_once(index):
    session = after(index, "a kettle", "I'll take the Lark and the Quoll")
    reply = session.say("remove the Lark, I don't need the Lark")
    assert basket(session) == {("quoll", 1)} and "isn't in your basket" not in reply.message
