"""Replies that a good assistant would give. The listings are model-written."""

import pytest

from tests.claims.listings import row
from tests.nlg.test_direct_answers import FILLERS, said
from verbatim import Index, Session

LONG_LIST = f"{FILLERS}, Carbomer, Panthenol, Bisabolol, Lecithin, Mica"
NOTICE = "Every order ships from our little workshop. Read more about us at Fen & Moss"


def shop(*listings):
    rows = [row(f"p{at}", *each) | {"price": 20.0 + at} for at, each in enumerate(listings)]
    session = Session(Index(rows))
    session.shown([each["parent_asin"] for each in rows])
    return session


@pytest.mark.parametrize(
    ("question", "listing", "told", "untold"),
    [
        (
            "is there a wall charger?",
            ["title=Desk Fan, Quiet (No Power Adapter)"],
            "No. ",
            "Yes",
        ),
        (
            "how many heat levels?",
            ["Heat levels for any hair", "9 finely spaced heat levels"],
            "9",
            "any",
        ),
        ("how large is the display?", ["Inches=15.6", "Screen Resolution=1366x768"], "15.6", "768"),
        (
            "is it water resistant?",
            ["description=Water resistance: No. Warranty: 1 year."],
            "No. The",
            "year",
        ),
        ("is it high necked?", ["Zip at the neck"], "The nearest thing", "says:"),
        ("how long is it?", ["A tee with long sleeves"], "doesn't say", "sleeves"),
        ("what skin types does it suit?", ["Oily=1", "Dry=No"], "for oily skin.", "dry"),
        (
            "does it stretch?",
            ["title=Jeans", "Dark stretchable denim with five pockets, a coin slot and a patch"],
            "stretchable",
            "Yes",
        ),
        ("is it low rise?", ["High-waisted and straight"], "High-waisted", "Yes"),
        ("how tall is the heel?", ["title=Suede Heel"], "doesn't say", "titled"),
        ("is it a geforce 1080?", ["Gpu=GeForce 940", "Resolution=1920x1080"], "940", "1920"),
        ("has it got an ssd?", ["Ram=8GB"], "doesn't say", "8GB"),
        ("are they ankle length?", ["title=Trail Leggings", "A cropped cut"], "cropped", "Yes"),
        ("what is its origin?", ["description=Very soft.Origin:Peru."], "Peru", "soft"),
        ("is it cruelty free?", [f"Ingredients={LONG_LIST}, {LONG_LIST}"], "doesn't say", "Urea"),
        ("has it got vitamin e?", [f"Ingredients={LONG_LIST}, Tocopherol"], "Yes. ", "Urea"),
        (
            "does it contain lanolin or talc?",
            [f"Ingredients={LONG_LIST}"],
            "lanolin or talc",
            "Urea",
        ),
        (
            "does it contain talc?",
            [f"description=Ingredients: {LONG_LIST}, Talc."],
            '"Talc"',
            "Urea",
        ),
        (
            "what is included?",
            ["Four steel pegs", "Very light", "Mallet included"],
            "pegs",
            "light",
        ),
        ("what about the Fen tent?", ["title=Fen Tent", "Pitches in a minute"], "Pitches", "says"),
        (
            "how long does the battery last?",
            ["Fast charging gives 1 hour of playtime", "A full charge gives 9 hours and then some"],
            "9 hours",
            "1 hour",
        ),
    ],
)
def test_the_answer_is_the_part_that_was_asked_for(question, listing, told, untold):
    message = said(question, *listing)
    assert told in message
    assert untold not in message


def test_what_every_listing_says_is_never_quoted():
    kinds = ["Oak", "Ash", "Elm", "Yew", "Fir", "Box"]
    session = shop(*([f"description={NOTICE} The {kind} tray has brass feet."] for kind in kinds))
    for question in ("tell me about the first one", "does the second one have brass feet?"):
        message = session.say(question).message
        assert "tray has brass feet" in message
        assert "workshop" not in message
        assert "Moss" not in message


def test_a_fact_that_every_listing_gives_still_answers():
    session = shop(*[["description=Machine wash it with similar shades."]] * 6)
    assert "Machine wash" in session.say("how do I clean the first one?").message


def test_several_products_get_one_verdict_and_no_recital():
    session = shop(*([f"title=Drill {n}", "Motor=Brushed 550"] for n in "ABCD"))
    message = session.say("do any of these have a brushed 700 motor?").message
    assert message.startswith("I can't confirm that for any of them.")
    assert message.count("550") == 1


def test_the_products_that_fall_short_are_not_recited():
    session = shop(*([f"title=Tablet {n}", f"Ram={n}GB"] for n in (4, 6, 8, 12)))
    message = session.say("which of these have 8GB of ram?").message
    assert "Tablet 8" in message
    assert "Tablet 4" not in message


def test_an_allergen_is_named_once():
    session = shop(["title=Day Cream", f"Ingredients={LONG_LIST}, Geraniol"], ["title=Night Cream"])
    message = session.say("I'm allergic to geraniol. Does the Day Cream contain it?").message
    assert message.count("Geraniol") == 1
    assert "Take care" in message


def test_among_several_products_the_warning_names_the_one_with_the_allergen():
    session = shop(["title=Day Cream", f"Ingredients={LONG_LIST}, Geraniol"], ["title=Night Cream"])
    message = session.say("I'm allergic to geraniol. Do any of these contain it?").message
    assert "Take care: the Day Cream has geraniol" in message


BOOTS = (
    ["title=Moor Boot", "Department=Men", "description=A walking boot. It has a buckle strap."],
    ["title=Dale Boot", "description=A walking boot. It has a fleece collar."],
)


def test_a_comparison_quotes_what_sets_each_apart():
    message = shop(*BOOTS).say("compare the first and the second").message
    assert "buckle strap" in message
    assert "fleece collar" in message
    assert "department" not in message
    assert "walking" not in message


@pytest.mark.parametrize(
    "question", ["which is better for gardening?", "why is the first cheaper than the second?"]
)
def test_a_comparison_that_no_listing_settles_says_so_and_gives_the_differences(question):
    message = shop(*BOOTS).say(question).message
    assert message.startswith("Their listings don't say")
    assert "fleece collar" in message


def test_a_sun_factor_is_a_figure_to_rank_by():
    session = shop(["title=Day Fluid SPF 15"], ["title=Beach Fluid SPF 50"])
    assert session.say("which has higher SPF?").message.startswith("The Beach Fluid SPF 50 has")


def test_advice_for_a_purpose_picks_among_those_listed_for_it():
    uses = ["Yoga", "Golf", "Cycling, Golf", "Cycling"]
    session = shop(
        *([f"title=Pack {n}", f"Activity={use}"] for n, use in zip("ABCD", uses, strict=True))
    )
    message = session.say("which would you recommend for cycling?").message
    assert message.startswith("I'd pick the Pack C: it is listed for cycling.")


def test_advice_puts_the_wishes_before_the_price():
    session = shop(["title=Blue Mug", "Color=Blue"], ["title=Red Mug", "Color=Red"])
    session.want("color", "red")
    session.shown(["p0", "p1"])
    assert "Red Mug" in session.say("which would you pick?").message


@pytest.mark.parametrize(
    ("question", "listing", "told", "untold"),
    [
        ("is it suede by any chance?", ["100% Suede"], "Yes. ", "nearest"),
        ("what is it made of, and is it lined?", ["90% Linen"], "whether it is lined", "rest"),
        ("does it fit true to size?", ["Size=S, M"], "doesn't say", "S, M"),
        ("is it linen?", ["title=Linen Shirt", "Fabric: a linen blend"], "blend", "Yes"),
        ("is the stone real?", ["title=Ring with Lab Grown Ruby"], "Lab Grown Ruby", "doesn't"),
        ("is it warm?", ["70% Alpaca, 30% Nylon"], "The nearest thing", "Yes"),
        ("is it large enough for my skates?", ["W 20 x H 9 x D 8 in"], "20 x H 9", "doesn't"),
        ("is it reflective?", ["Two wide pockets"], "doesn't say", "pockets"),
        ("how tall is the heel?", ["heel boots low heel boots " * 9], "doesn't say", "low heel"),
        ("does it log blood oxygen?", ["Shows pulse, blood oxygen and steps"], "pulse", "nearest"),
        ("can I use it on oily skin?", ["Oily=0"], "No. ", "says no"),
        ("why is it so pricey?", ["Hand-stitched welt"], "Hand-stitched", "doesn't"),
        ("is it good for coding?", ["Cpu=Zeta 9", "Ram=32GB"], "its ram is 32GB", "Yes"),
        ("what are the actives?", [f"Ingredients={FILLERS}, Retinol"], "Retinol", "Urea"),
        ("is it mineral or chemical?", [f"Ingredients=Zinc Oxide, {FILLERS}"], "Zinc", "Urea"),
    ],
)
def test_a_question_gets_what_bears_on_it_and_nothing_else(question, listing, told, untold):
    message = said(question, *listing)
    assert told in message
    assert untold not in message


def test_many_products_that_qualify_go_by_their_numbers():
    session = shop(*([f"title=Coat {n}", "Has a hood" if n != "B" else "Lined"] for n in "ABCDE"))
    assert "true of numbers 1, 3, 4 and 5." in session.say("do any of these have a hood?").message


def test_the_detail_that_answers_for_one_product_is_told_of_the_other():
    session = shop(["title=Fen Rig", "Gpu=Vega 64"], ["title=Moss Rig", "Gpu=Iris 5"])
    assert "Iris 5" in session.say("do the first two have a vega?").message


def test_a_comparison_of_warmth_quotes_what_each_says_of_it():
    session = shop(["title=Fen Coat", "Grey marl", "Keeps you warm"], ["title=Moss Coat", "Lined"])
    message = session.say("which is warmer, the first or the second?").message
    assert "Keeps you warm" in message
    assert "marl" not in message


def test_three_sides_make_a_size_to_rank_by():
    session = shop(["title=Fen Box", "10 x 4 x 4 in"], ["title=Moss Box", "8 x 8 x 8 in"])
    message = session.say("which is bigger, the first or the second?").message
    assert message.startswith("The Moss Box is the biggest")


@pytest.mark.parametrize(
    ("question", "listing", "told", "untold"),
    [
        ("is it cashmere?", ["95% Cotton, 5% Cashmere"], "Only in part.", "Yes"),
        ("is it cotton?", ["95% Cotton, 5% Cashmere"], "Yes. ", "nearest"),
        ("how big is it?", ["Size=One Size", 'Measures 40" x 70"'], '40" x 70"', "One Size"),
        ("is it wool?", ["A wool blend coat", "80% Lambs Wool, 20% Nylon"], "Yes. ", "in part"),
        ("is it a balm or an oil?", ["title=Cleansing Balm"], "Cleansing Balm", "doesn't"),
        ("is it ok for a 6 year old?", ["A race for ages 5-9"], "ages 5-9", "doesn't"),
        ("is it a 144hz display?", ["Screen Resolution=1366x768"], "doesn't say", "768"),
        ("list the ingredients", [f"Ingredients={LONG_LIST}, {LONG_LIST}"], "Mica", "doesn't"),
    ],
)
def test_a_near_miss_is_not_passed_off_as_the_answer(question, listing, told, untold):
    message = said(question, *listing)
    assert told in message
    assert untold not in message


def test_twins_are_said_to_differ_only_in_price():
    session = shop(["title=Fen Mug"], ["title=Fen Mug"])
    assert "differ only in price" in session.compare(["p0", "p1"]).message


def test_an_adverb_does_not_hide_which_ones_have_an_ingredient():
    lists = (f"{FILLERS}, Talc", FILLERS, FILLERS)
    session = shop(
        *([f"title=Balm {n}", f"Ingredients={x}"] for n, x in zip("ABC", lists, strict=True))
    )
    assert "true of the Balm A." in session.say("do any of these even contain talc?").message


def test_advice_for_a_liking_picks_one_that_is_listed_so():
    session = shop(
        *([f"title=Dress {n}", "Floral print" if n == "C" else "Lined"] for n in "ABCDE")
    )
    message = session.say("I like floral, which of these would you recommend?").message
    assert message.startswith("I'd pick the Dress C")
