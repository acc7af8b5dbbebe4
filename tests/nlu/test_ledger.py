"""The belief depends on the wishes that stand, and not on the road to them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dialogues import after, ledger, page
from tests.nlu.notation import at_the_store, written
from verbatim import Index, Session

WISHES = [
    ("category", "boots"), ("category", "shoes"), ("category", "jacket"), ("color", "black"),
    ("color", "navy"), ("color", "blue"), ("material", "leather"), ("size", "9"), ("size", "M"),
    ("wearer", "men"), ("wearer", "women"), ("brand", "Marlo"), ("feature", "waterproof"),
]  # fmt: skip
steps = st.tuples(st.sampled_from(["want", "want", "exclude"]), st.sampled_from(WISHES))


def told(shop, history):
    session = Session(shop)
    for method, wish in history:
        getattr(session, method)(*wish)
    return session


@settings(max_examples=80)
@given(history=st.lists(steps, min_size=1, max_size=5), data=st.data())
def test_retracting_a_wish_gives_the_belief_of_never_hearing_it(shop, history, data):
    _, wish = data.draw(st.sampled_from(history))
    session = told(shop, history)
    session.retract(*wish)
    unheard = told(shop, [step for step in history if step[1] != wish])
    assert list(ledger(session)) == list(ledger(unheard))
    assert session.posterior() == unheard.posterior()


def test_a_wish_that_added_nothing_at_the_time_stands_once_the_narrower_one_is_retracted(shop):
    session = told(shop, [("want", ("category", "boots")), ("want", ("category", "shoes"))])
    session.retract("category", "boots")
    assert list(ledger(session)) == list(ledger(after(shop, "shoes")))


@settings(max_examples=40)
@given(
    others=st.lists(st.sampled_from(["for hiking", "for men", "waterproof"]), unique=True),
    place=st.integers(0, 3),
    withdrawal=st.sampled_from(
        [
            ("I'd like it in black", "never mind the colour"),
            ("not red", "forget the colour"),
            ("under $70", "forget the budget"),
            ("it must be wool", "forget the wool"),
            ("size M", "the size doesn't matter anymore"),
            ("from Marlo", "never mind the brand"),
        ]
    ),
)
def test_withdrawing_in_words_gives_the_belief_of_never_hearing_it(shop, others, place, withdrawal):
    wish, never_mind = withdrawal
    session = after(shop, "a jacket", *others[:place], wish, *others[place:])
    unheard = after(shop, "a jacket", *others)
    assert session.posterior() != unheard.posterior()
    session.say(never_mind)
    assert session.posterior() == unheard.posterior()


def test_withdrawing_a_replacement_brings_back_what_it_replaced(shop):
    session = after(shop, "a black jacket", "make that white", "forget that")
    assert session.posterior() == after(shop, "a black jacket").posterior()


@pytest.mark.parametrize("word", ["waterproof", "black", "wool", "hiking", "shell", "Marlo"])
def test_a_word_repeated_is_not_new_evidence(shop, word):
    once = after(shop, f"a {word} jacket").posterior()
    assert after(shop, f"a {word} {word} {word} jacket").posterior() == once
    assert after(shop, f"a {word} jacket", word, word).posterior() == once
    assert after(shop, *[f"a {word} jacket"] * 3).posterior() == once


def test_another_spelling_of_a_word_is_not_new_evidence(shop):
    once = after(shop, "a gray jacket for hiking").posterior()
    assert after(shop, "a gray jacket for hiking", "grey jackets for hikes").posterior() == once


def test_a_wish_records_when_and_how_it_was_said(shop):
    wishes = ledger(after(shop, "a grey jacket", "no wool"))
    gray, wool = wishes["gray"], wishes["no wool"]
    assert (gray.attribute, gray.said, gray.wanted, gray.firm) == ("color", "grey", True, False)
    assert (wool.attribute, wool.value, wool.wanted, wool.firm) == ("material", "wool", False, True)
    assert (gray.turn, wool.turn) == (1, 2)


STANDING = [
    # A wish that is said again.
    ("a jacket / no wool / wool", "[jacket], wool"),
    ("a jacket, no wool / never wool", "[jacket], no wool!!"),
    ("a drill / more like the Makita / blue", "[drill], cordless~, by Makita~, blue"),
    ("a jacket, no black. Black? Ugh", "[jacket], no black!"),
    # Product types.
    ("boots / shoes", "[boots]"),
    ("boots under $200 / hiking boots", "under 200!, [hiking boots]"),
    ("a saw under $200 / a circular saw", "under 200!, [circular saw]"),
    ("boots under $200 / no sneakers / a jacket", "under 200, [no sneakers]!, [jacket]"),
    ("a black waterproof jacket / an umbrella", "black, waterproof, [umbrella]"),
    ("a jacket around $500 / a drill", "[drill]"),
    ("a jacket around $20 / a drill", "around 20, [drill]"),
    ("a jacket under $20 / a drill", "[drill]"),
    ("a compact jacket / a drill", '"compact", [drill]'),
    ("a jacket with a chuck / a drill", "[drill]"),
    # Rivals.
    ("a jacket, no blue / navy", "[jacket], navy"),
    ("a blue jacket / navy too", "blue, [jacket], navy"),
    ("a jacket, size M / size L", "[jacket], size L!"),
    ("a jacket, size M / maybe size L", "[jacket], size M!, size L"),
    ("a jacket, maybe size M / maybe size L", "[jacket], size L"),
    ("a cordless drill / not cordless", "[drill], not cordless!"),
    ("a slim fit shirt / regular fit", "[shirt], regular fit"),
    ("a long sleeve shirt / short sleeves", "[shirt], short sleeve"),
    ("a long sleeve shirt / slim fit", "long sleeve, [shirt], slim fit"),
    ("a long sleeve shirt / puff sleeves", "long sleeve, [shirt], puff sleeve"),
    ("a shirt with a v neck / actually crew neck", "[shirt], crew neck"),
    ("a waterproof jacket / actually hooded", "waterproof~, [jacket], hooded"),
    ("a drill, masonry / actually keyless", '[drill], "masonry"~, "keyless"'),
    ("a red jacket, size M / actually red and hooded", "red, [jacket], size M!, hooded"),
    ("a red jacket / actually no wool", "red, [jacket], no wool!"),
    # A refusal that shares a word with a wish.
    ("a long sleeve shirt / no sleeves", 'long sleeve, [shirt], "no sleeves"!'),
    ("a long sleeve shirt / actually no sleeves", '[shirt], "no sleeves"!'),
    ("a circular saw / actually not circular", '[circular saw], "no circular"!'),
    ("hello kitty / no kitty", '"hello", "no kitty"!'),
    # Taking back.
    ("a long sleeve shirt / forget the sleeves", "[shirt]"),
    ("a circular saw / forget circular", "[circular saw]"),
    ("a drill / keyless chuck / masonry / forget that", '[drill], "keyless", "chuck"'),
    ("a jacket, never wool, no silk / start over", "no wool!!"),
]


def test_which_wishes_stand(floor):
    def fault(conversation, standing):
        wishes = at_the_store(*conversation.split(" / ")).wishes
        found = written(wish for wish in wishes if not wish.tentative).replace("*", "")
        return found != standing and f"{conversation}: {found}"

    floor("wishes that stand", [fault(*case) for case in STANDING])


def test_a_limit_said_again_with_a_new_type_is_still_firm():
    session = at_the_store("a drill under $100", "I want a blender under $100")
    assert [wish.firm for wish in session.wishes if wish.is_number] == [True]


def test_a_type_named_in_passing_and_then_asked_for_is_asked_for():
    session = at_the_store("he came in a jacket, so I need a warm jacket")
    assert [wish.weight for wish in session.wishes if wish.attribute == "category"][-1] == 1


def test_goods_named_by_a_word_that_is_no_type_start_a_new_search():
    titles = ["Jigsaw Puzzle", "Chess Players Puzzle", "Walnut Chess Set"]
    index = Index([{"parent_asin": title, "title": title} for title in titles])
    assert page(index, "a puzzle", "do you have chess sets")[0] == "Walnut Chess Set"
