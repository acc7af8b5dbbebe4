"""What is said around a choice: which product, how many, and what it comes to."""

from tests.dialogue.acting import Shopper
from tests.dialogues import after
from tests.nlu.store import row
from verbatim import Index
from verbatim.nlu.acts import Choose, Recap, Refuse


def mugs(*messages):
    rows = [row("a", "Tin Mug", "Mugs", 5), row("b", "Tin Mug", "Mugs", 7)]
    shopper = Shopper()
    shopper.session = after(Index(rows), *messages)
    shopper.session.shown(["a", "b"])
    return shopper


def test_twins_are_told_apart_and_the_last_quantity_survives_the_question():
    shopper = mugs("a mug")
    reply = shopper.does(*(Choose((), among=("a", "b"), quantity=n) for n in (1, 3)))
    assert "Tin Mug (number 1, 5.00) or Tin Mug (number 2, 7.00)" in reply.message
    shopper.session.say("number 2")
    assert shopper.basket == [("b", 3)]


def test_a_line_that_could_never_be_bought_gives_way_to_another_product():
    shopper = Shopper()
    assert shopper.does(Choose(("polo",), text="L")).question
    assert shopper.does(Choose(("mug",))).question is None


def test_a_line_that_only_lacks_its_size_still_waits():
    shopper = Shopper()
    shopper.does(Choose(("jeans",)))
    assert shopper.does(Choose(("mug",))).question


def test_a_price_limit_is_for_one_item_and_is_not_set_against_the_basket():
    shopper = mugs("a mug under 12")
    shopper.does(Choose(("b",), quantity=2))
    assert shopper.does(Recap()).message.endswith("Your basket comes to 14.00.")


def test_a_count_below_the_page_says_what_the_rest_are():
    rows = [row(color, "Tin Mug", "Mugs", 5, color=color) for color in ("red", "blue", "green")]
    reply = after(Index(rows)).say("a red mug")
    assert len(reply.matches) == 3
    assert reply.message.startswith("I found one match. The rest are near misses.")


def test_a_size_in_a_title_is_not_said_to_be_lacking():
    def message(size):
        rows = [
            row("a", f"Suede Slipper, Tan, {size}", "Slippers"),
            row("b", "Felt Slipper", "Slippers", size="5"),
        ]
        return after(Index(rows)).say("slippers in size 8").message

    assert '"size 8"' not in message("8")
    assert '"size 8"' in message("8.5")


def test_a_size_that_the_listing_does_not_offer_is_not_dropped_in_silence():
    rows = [row("a", "Felt Slipper", "Slippers", 5), row("b", "Suede Slipper, 7", "Slippers", 7)]
    silent = after(Index(rows), "slippers").say("I'll take the felt slipper in size 7")
    assert "gives no sizes to choose from, so I haven't noted size 7." in silent.message
    stated = after(Index(rows), "slippers").say("I'll take the suede slipper in size 7")
    assert stated.message.startswith("Good choice")
    assert "noted" not in stated.message


def test_turning_one_down_for_another_tells_only_of_the_choice():
    reply = mugs("a mug").does(Refuse(about=("a",)), Choose(("b",)))
    assert reply.message == "Good choice: the Tin Mug, 7.00."
    assert [match.id for match in reply.matches] == ["b"]
