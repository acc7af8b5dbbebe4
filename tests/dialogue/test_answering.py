"""An answer quotes the listing, and says yes or no only to just what was asked."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.asking import ask, listing, opening
from tests.conftest import DATA
from tests.judging import records
from verbatim import Product

WRITTEN = [
    (record["row"], asked)
    for record in records(DATA / "listing-questions.jsonl")
    for asked in record["questions"]
]
"""Model-written listings and questions. The scorer's weights were fitted on these too."""


def variant(color, size, price=30, **stock):
    options = {"Color": color, "Size": size}
    return {"id": color + size, "options": options, "price": price, "available": True, **stock}


HOODIE = listing("Hoodie", own={"variants": [
    variant("Forest Green", "S"), variant("Forest Green", "M", available=False),
    variant("Black", "M"), variant("Black", "L", availability="preorder"),
    variant("Rust", "XL", 38),
]})  # fmt: skip
CASE = listing(
    "Phone Case", "Compatible with Pixel 8 Pro", "Does not fit the Pixel 7", "Camera cutout",
    "Works with wireless chargers", "Screen protector not included", "No built-in stand", "Lanyard",
)  # fmt: skip
DRINK = listing("Oat Drink", "Dairy-free", ingredients="Water, oats, almonds")
LAMP = listing(
    "Desk Lamp", "Bulb sold separately", "Not dimmable",
    height="45 cm", weight="1.2 kg", material="Metal", batteries_included="Yes",
)  # fmt: skip


def test_no_written_question_gets_a_wrong_yes_or_no():
    openings = [(asked, opening(ask(asked["say"], row))) for row, asked in WRITTEN]
    assert [a["say"] for a, how in openings if how not in [*a["opens"], "neither"]] == []
    settled = [how != "neither" for asked, how in openings if "neither" not in asked["opens"]]
    assert sum(settled) >= 0.85 * len(settled)


@pytest.mark.parametrize(("is_answerable", "least"), [(True, 0.95), (False, 0.8)])
def test_written_questions_are_answered_if_the_listing_can(is_answerable, least):
    def is_right(row, asked):
        told = " ".join(str(f.value) for f in ask(asked["say"], row).facts if f.value is not None)
        found = (any(part in told for part in parts) for parts in asked["tells"])
        return all(found) if is_answerable else not told

    marks = [is_right(*case) for case in WRITTEN if bool(case[1]["tells"]) == is_answerable]
    assert sum(marks) >= least * len(marks)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("do you have it in green in a small?", "Yes. The Hoodie in Forest Green, S is in stock."),
        ("have you got a medium in green?", "No. The Hoodie in Forest Green, M is sold out."),
        ("is black large in stock?", "The Hoodie in Black, L is on preorder."),
        ("how about black, size M? in stock?", "Yes. The Hoodie in Black, M is in stock."),
        ("is there a small black?", "No. The Hoodie doesn't come in that combination: black, S."),
        ("is it available in purple?", "No. The Hoodie comes in Forest Green, Black, Rust."),
        ("do you have it in red or black?", "The Hoodie comes in Forest Green, Black, Rust."),
        ("what sizes does the green come in?", "In Forest Green, the Hoodie comes in S."),
        ("how much is it in XL?", "The Hoodie in Rust, XL costs 38.00."),
    ],
)
def test_options_are_to_be_had_only_if_one_variant_that_can_be_bought_has_them(question, message):
    assert ask(question, HOODIE).message == message


@pytest.mark.parametrize("wait", ["preorder", "backorder"])
def test_what_must_be_waited_for_is_not_in_stock(wait):
    reply = ask("is it in stock?", listing("Tent", own={"available": True, "availability": wait}))
    assert reply.message == f"No. The Tent is on {wait}."


@pytest.mark.parametrize(
    ("row", "question", "opens", "told"),
    [
        (CASE, "does it fit my Pixel 8 Pro?", "yes", "Compatible with"),
        (CASE, "does it fit a Pixel 8?", "neither", "Compatible with"),
        (CASE, "will it fit the Pixel 7?", "no", "Does not fit"),
        (CASE, "does it come with a screen protector?", "no", "not included"),
        (CASE, "does it have a lanyard?", "yes", "Lanyard"),
        (CASE, "doesn't it have a lanyard?", "neither", "Lanyard"),
        (CASE, "does it have a lanyard or a clip?", "neither", "Lanyard"),
        (CASE, "does it have a camera?", "neither", "cutout"),
        (CASE, "does it have a wireless charger?", "neither", "Works with"),
        (DRINK, "is there any milk in it?", "no", "Dairy-free"),
        (DRINK, "does it contain nuts?", "yes", "almonds"),
        (DRINK, "is it soy free?", "neither", "doesn't list soy among its ingredients"),
        (LAMP, "is it under 50 cm tall?", "yes", "45 cm"),
        (LAMP, "is it less than 2 pounds?", "no", "1.2 kg"),
        (LAMP, "is it under 1.2 kg?", "no", "1.2 kg"),
        (LAMP, "is it under $25?", "yes", "20.00"),
        (LAMP, "is it made of steel?", "neither", "Metal"),
        (LAMP, "does it come with batteries?", "yes", "batteries included"),
        (LAMP, "does it need batteries?", "neither", "batteries included"),
    ],
)
def test_yes_or_no_is_for_just_what_was_asked(row, question, opens, told):
    reply = ask(question, row)
    assert (opening(reply), told in reply.message) == (opens, True)


def test_a_thing_that_is_denied_in_other_words_gets_no_yes():
    assert opening(ask("does it have a stand?", CASE)) != "yes"


def test_a_likeness_gets_no_yes():
    assert opening(ask("is it wool?", listing("Throw", "Warm like Shetland wool"))) != "yes"


def test_an_imitation_is_told_with_what_it_is_made_of():
    row = listing("Scarf", "Feels like mulberry satin silk", material="Rayon")
    assert ask("is it mulberry satin silk?", row).facts[-1].value == "Rayon"
    reply = ask("is it real silk?", listing("Silk-Feel Scarf", "Light", "100% polyester"))
    assert (opening(reply), reply.facts[-1].value) == ("no", "100% polyester")


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ("is it safe for my son? he is allergic to milk", "Dairy-free"),
        ("is it ok with a nut allergy?", "almonds"),
        ("I'm allergic to sesame, can I drink it?", "doesn't list sesame among its ingredients"),
    ],
)
def test_nothing_is_called_safe_for_an_allergy(question, told):
    reply = ask(question, DRINK)
    assert opening(reply) == "neither"
    assert told in reply.message
    assert "check the label" in reply.message
    assert "safe" not in reply.message


@pytest.mark.parametrize(
    "question",
    [
        "how tall is it and what does it weigh?",
        "how tall and how heavy is it",
        "height and weight?",
    ],
)
def test_both_halves_of_a_double_question_are_answered(question):
    assert [fact.value for fact in ask(question, LAMP).facts] == ["45 cm", "1.2 kg"]


def test_a_double_question_gets_a_yes_or_no_only_if_it_goes_for_both_halves():
    assert opening(ask("does it come with a bulb and is it dimmable?", LAMP)) == "no"
    reply = ask("is it dimmable and does it hum?", LAMP)
    assert opening(reply) == "neither"
    assert reply.message.endswith("your other question in its listing.")


def test_abstaining_does_not_read_the_question_back():
    reply = ask("say I leave the house, would it power down?", DRINK)
    assert reply.message == "As far as I can tell, the listing for the Oat Drink doesn't say."
    assert [fact.value for fact in reply.facts] == [None]


@pytest.mark.parametrize("details", [{}, {"use_case": "reading"}])
def test_no_internal_name_is_shown(details):
    row = listing("Lamp", own={"details": details})
    assert "_" not in ask("", row, attributes=("use_case",)).message


def test_what_the_reader_made_of_a_typo_is_a_second_chance():
    row = listing("Lamp", warranty="3 years")
    reply = ask("hows the garantee", row, attributes=("warranty",), is_yes_or_no=False)
    assert [fact.value for fact in reply.facts] == ["3 years"]


def test_of_a_very_long_passage_the_part_asked_about_is_quoted():
    filler = "water, glycerin, " * 200
    row = listing("Cream", ingredients=f"{filler}limonene, {filler}salt")
    message = ask("does it contain limonene?", row).message
    assert "limonene" in message
    assert len(message) < 500


def test_a_reply_is_bounded_however_many_products_and_questions_there_are():
    rows = [
        listing(f"Rug {n}", "Machine wash " + "gently " * 900, weight="1 kg") for n in range(50)
    ]
    assert len(ask("how do I wash it? how heavy is it? " * 50, *rows).message) < 6000


texts = st.sampled_from(sorted({t for row, _ in WRITTEN for t in row["features"]} | {"no " * 200}))
spacing = st.sampled_from([" ", ". ", "\n", "; ", " – "])
prose = st.builds(str.join, spacing, st.lists(texts, min_size=1, max_size=12))
questions = st.sampled_from([asked["say"] for _, asked in WRITTEN]) | texts.map("is it {}?".format)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(prose, max_size=4), prose, prose, questions | st.text(max_size=30))
def test_every_quote_stands_in_the_listing(bullets, description, detail, question):
    row = listing("Thing", *bullets, own={"description": [description]}, care=detail)
    product, reply = Product.from_row(row), ask(question, row)
    fields = {
        "title": [product.title],
        "features": product.features,
        "description": [product.description],
        "details": product.details.values(),
    }
    for fact in reply.facts:
        assert fact.field not in fields or any(fact.value in text for text in fields[fact.field])
    for quote in reply.message.split('says: "')[1:]:
        assert any(quote.partition('"')[0] in text for texts in fields.values() for text in texts)


def shelved(title, *features, under=("Men", "Outerwear", "Jackets"), **details):
    return listing(title, *features, own={"categories": list(under)}, **details)


RIDGE = shelved("Ridge Trainer", "Sheds drizzle")


@pytest.mark.parametrize(
    ("row", "question", "message"),
    [
        (RIDGE, "is it a women's jacket?", "No. The Ridge Trainer is listed for men."),
        (RIDGE, "is it meant for men?", "Yes. The Ridge Trainer is listed for men."),
        (RIDGE, "is it unisex?", "No. The Ridge Trainer is listed for men."),
        (RIDGE, "is it for ladies or gents?", "The Ridge Trainer is listed for men."),
        (listing("Cap", department="female"), "who is it for?", "The Cap is listed for women."),
        (RIDGE, "is it a sneaker or a coat?", "The Ridge Trainer is listed under Jackets."),
        (RIDGE, "is it a shoe?", "The Ridge Trainer is listed under Jackets."),
    ],
)
def test_its_shelf_tells_who_it_is_for_and_what_it_is(row, question, message):
    assert ask(question, row).message == message


@pytest.mark.parametrize(
    ("row", "question"),
    [
        (shelved("Ridge Shell", "Cut for men and women alike"), "is it for women?"),
        (listing("Clog", gender="male", age_range="Little kid"), "is it for kids?"),
        (RIDGE, "is it machine washable for women?"),
    ],
)
def test_a_shelf_gives_no_refusal_that_is_in_doubt(row, question):
    assert opening(ask(question, row)) != "no"


@pytest.mark.parametrize(
    ("features", "question", "opens"),
    [
        (("Suede cuffs", "70% wool, 30% nylon"), "is it all suede?", "no"),
        (("Soft suede", "Lining: 70% wool, 30% nylon"), "is it all suede?", "neither"),
        (("60% cotton, 40% nylon, 100% silk lining",), "is it silk?", "neither"),
    ],
)
def test_a_trim_or_a_lining_is_not_the_whole(features, question, opens):
    assert opening(ask(question, listing("Coat", *features))) == opens


def test_a_stone_says_nothing_of_its_setting():
    message = ask("is it solid gold?", listing("Gemstone Ring", own={"store": "Brass Co"})).message
    assert message == 'The listing is titled "Gemstone Ring".'


@pytest.mark.parametrize(
    ("row", "question"),
    [
        (listing("Shades", "Polarized"), "do they block UV?"),
        (listing("Garden Mitts", "These garden mitts suit painting too"), "will they stop thorns?"),
        (listing("Mitts", "Grip tools and work with ease"), "do they work with a touchscreen?"),
    ],
)
def test_a_line_on_something_else_is_not_quoted(row, question):
    assert ask(question, row).message.endswith("doesn't say.")


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("Has a shoulder strap", "is the strap adjustable?"),
        ("A roomy carryall", "how large is it?"),
    ],
)
def test_a_line_that_only_comes_near_is_told_as_such(line, question):
    message = ask(question, listing("Tote", line)).message
    assert message == f'The nearest thing in the listing for the Tote is: "{line}"'


@pytest.mark.parametrize(
    ("line", "told"), [("Runs a little small", "Runs a little small"), ("Soft", "size guide")]
)
def test_which_size_to_take_is_not_answered_with_the_sizes(line, told):
    assert told in ask("what size should I buy?", listing("Tee", line, size="S, M")).message
