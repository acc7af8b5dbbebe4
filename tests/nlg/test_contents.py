"""What is said of a product's contents, options and flags. The listings are model-written."""

import pytest

from tests.claims.listings import row, told, verdict_on
from tests.nlg.test_direct_answers import FILLERS, said
from verbatim import Index, Session
from verbatim.claims.claim import Claim
from verbatim.nlu.acts import Ask, Choose, Recap, Refuse, Want
from verbatim.nlu.wish import Wish

LISTED = f"Ingredients={FILLERS}"
LONG = f"Ingredients={', '.join([FILLERS] * 8)}, Citric Acid"


@pytest.mark.parametrize(
    ("question", "listing", "told", "untold"),
    [
        ("does it have parabens?", [LISTED], "doesn't list parabens among its ingredients", "No."),
        ("is it fragrance free?", [LISTED], "doesn't list fragrance", "Yes"),
        ("can you make sure it has no lanolin?", [LISTED], "doesn't list lanolin", "Yes"),
        ("does it have a pump?", [LISTED], "doesn't say", "ingredients"),
        ("does it have nuts?", [f"{LISTED}, Almond Oil"], "Almond", "doesn't list"),
        ("does it have nuts?", [LISTED, "May contain nuts"], "May contain", "doesn't list"),
        ("does it have nuts?", [f"Key Ingredients={FILLERS}"], "", "doesn't list"),
        ("does it have nuts?", [f"{LISTED}..."], "", "doesn't list"),
        ("does it have nuts?", ["Ingredients=See the box"], "doesn't say", "box"),
        ("what are the ingredients?", ["Ingredients=Visit our shop"], "doesn't say", "Visit"),
        ("what are the ingredients?", [LONG], "Citric Acid", "part of"),
        ("what are the ingredients?", [LONG + f", {FILLERS}" * 20], "part of", "ingredients as"),
        ("is there any wool in it?", ["60% Cotton, 40% Linen"], "among its materials", "No."),
        ("is there any wool in it?", ["60% Cotton"], "", "doesn't list"),
        ("is it dishwasher safe?", ["A safe drink, easy to clean"], "doesn't say", "drink"),
        ("how wide is it?", ["Size=30, 32, 34"], "doesn't say", "32"),
        ("how long is it?", ["title=Ada Skirt", "Size=S, M", "A swishy midi"], "midi", "S, M"),
        ("how long is it?", ["title=Whisk", "A mini for sauces"], "doesn't say", "mini"),
        ("does it come in other colors?", ["Color=Tan", "Also available in Red"], "Red", "Yes"),
        ("which is warmer?", ["Machine wash warm", "A warm layer"], "A warm layer", "wash"),
        ("would it suit oily skin?", ["Oily=0"], "not listed as suitable for oily skin", "as No"),
    ],
)
def test_an_answer_goes_as_far_as_the_listing(question, listing, told, untold):
    message = said(question, *listing)
    assert told in message
    assert untold not in message


def creams(*ingredients):
    rows = [row(f"c{at}", f"title=Cream {at}", each) for at, each in enumerate(ingredients)]
    session = Session(Index(rows))
    return session, session.say("a cream, I'm allergic to almonds").message


def test_a_page_says_whether_the_lists_lack_an_allergen():
    assert "don't list almonds among their ingredients" in creams(LISTED, LISTED)[1]
    assert "not all of them list" in creams(LISTED, "Ingredients=See the box")[1]


def test_my_allergies_are_those_already_told():
    session, _ = creams(LISTED)
    message = told(session, Ask(("c0",), text="is it ok with my allergies?")).message
    assert message.startswith("The Cream 0 doesn't list almonds among its ingredients.")
    assert "check the label" in message


def test_only_an_allergy_gets_a_stern_warning():
    index = Index([row("c", "title=Cream", f"{LISTED}, Lanolin")])
    for allergy, opening in ((True, "Take care"), (False, "Just so you know")):
        session = Session(index)
        wish = Wish("word", "lanolin", wanted=False, firm=True, allergy=allergy)
        told(session, Refuse(wish=wish))
        assert opening in told(session, Ask(("c",), text="what is the price?")).message


def test_colors_joined_in_a_title_are_all_there():
    no_red = Claim("red", "color", absent=True)
    assert verdict_on("title=Baubles (Blue/Red) ;; Color=Blue, Red", no_red).holds is False
    assert verdict_on("title=Baubles ;; Color=Blue, Red", no_red).holds is not False


def test_which_of_these_names_them_without_quoting():
    rows = [row(n, f"title={n} Kettle", "It has a timer.") for n in ("Ash", "Elm", "Oak")]
    session = Session(Index([*rows, row("Fir", "title=Fir Kettle")]))
    ask = Ask(("Ash", "Elm", "Oak", "Fir"), text="which of these has a timer?")
    message = told(session, ask).message
    assert "Ash Kettle, Elm Kettle and Oak Kettle" in message
    assert "Fir" not in message
    assert '"' not in message


def mugs():
    colors = {"a": "Blue", "b": "Green"}
    rows = [row(i, "title=Dune Mug", f"Color={c}") | {"price": 60} for i, c in colors.items()]
    session = Session(Index(rows))
    session.say("a mug")
    return session


def test_a_budget_is_kept_apart_from_the_count():
    budget = Wish("budget", "50 to 200", low=50, high=200, firm=True)
    assert "2 in the range 50 to 200" in told(mugs(), Want(budget)).message


def test_the_total_is_told_once():
    session = mugs()
    told(session, Choose(("a",)))
    assert told(session, Choose(("b",)), Recap()).message.count("comes to") == 1


def test_twins_are_told_apart_by_color():
    message = mugs().say("I'll take the Dune Mug").message
    assert "Dune Mug in Blue" in message
    assert "Dune Mug in Green" in message
