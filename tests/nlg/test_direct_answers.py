"""An answer is the part of the listing that was asked for. The listings are model-written."""

import pytest

from tests.claims.listings import row
from verbatim import Index, Session
from verbatim.dialogue.answering import answers
from verbatim.dialogue.facts import Listing
from verbatim.nlg.answering import worded
from verbatim.nlg.wording import Wording
from verbatim.nlu.acts import Ask

FILLERS = "Water, Glycerin, Cetyl Alcohol, Dimethicone, Squalane, Urea, Allantoin, Xanthan Gum"


def said(question, *listing, **fields):
    rows = [row("it", *listing) | fields, row("no", "Oily=0", "Shelves=3"), row("yes", "Oily=1")]
    ask, index = Ask(("it",), text=question), Index(rows).snapshot
    return worded(answers(ask, [Listing(index.row_of("it"), None, index)]), Wording())


@pytest.mark.parametrize(
    ("question", "listing", "told", "untold"),
    [
        ("what is it made of?", ["description=Made in Peru. 60% Alpaca, 40% Silk."], "60%", "Peru"),
        ("what is it made of?", ["description=Soft. Made in Peru."], "doesn't say", "Peru"),
        ("what is it made of?", ["30% warmer than wool", "90% Nylon"], "Nylon", "wool"),
        ("is it ok for oily skin?", ["Oily=1"], "Yes. ", "1"),
        ("is it good for oily skin?", ["Oily=0"], "No. ", "0"),
        ("how many shelves does it have?", ["Shelves=1"], "as 1", "Yes"),
        ("how many ports does it have?", ["Ports=0"], "as 0", "No"),
        ("is it wool?", ["Tags=ss19, wool, visible"], '"wool"', "ss19"),
        ("what season is it from?", ["Tags=season, visible"], "doesn't say", "visible"),
        (
            "what comes in it?",
            ["The lining guards the contents inside", "The kit includes: pegs, rope"],
            "pegs",
            "lining",
        ),
        (
            "does it work with induction hobs?",
            ["description=Heavy base. Does it work with induction hobs? Only with an adapter."],
            "Only with an adapter",
            "Yes",
        ),
        ("does it float?", ["Does it float?"], "doesn't say", "float"),
        (
            "how many people can play?",
            ["title=Moat Game for 2-5 Players", "Players race 4 frogs around the board"],
            "2-5 Players",
            "frogs",
        ),
        (
            "how big is it?",
            ["The drawer is 8 inches wide and 2 inches tall", 'A slim chest (30" x 18" x 40")'],
            '30" x 18"',
            "drawer",
        ),
        (
            "does it contain avocado oil?",
            [f"Ingredients={FILLERS}, Persea Gratissima (Avocado) Oil, Citric Acid, Carbomer"],
            'Yes. The listing for the Item has "Persea Gratissima (Avocado) Oil" among its ingr',
            "Glycerin",
        ),
    ],
)
def test_an_answer_is_direct(question, listing, told, untold):
    message = said(question, *listing)
    assert told in message
    assert untold not in message


@pytest.mark.parametrize("question", ["what was the original price?", "how much was it before?"])
def test_the_price_before_a_sale_is_the_regular_price(question, tmp_path):
    (tmp_path / "shop.csv").write_text("id,title,price,sale_price\na,Red Mug,9,6\n")
    session = Session(Index.open(tmp_path / "shop.csv"))
    session.say("a mug")
    assert session.say(question).message == "The Red Mug costs 6.00. Its regular price is 9.00."
    assert said(question, price=9).endswith("doesn't say anything about regular price.")
