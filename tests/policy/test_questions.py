import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dialogues import after, ids, product, scripted
from tests.strategies import games
from verbatim import Config, Index, Session
from verbatim.contest.scripted import best_question
from verbatim.policy.information import entropy, gain_of_choices
from verbatim.script.card import ATTRIBUTES


def bits(weights):
    return -sum(w / sum(weights) * math.log2(w / sum(weights)) for w in weights)


def gain_by_rendering(index, weights, scenario, attribute):
    """The entropy of the second message, found by letting each row's customer write it."""
    answers = Counter()
    for id, weight in weights.items():
        customer = scripted(index, id, scenario)
        customer.opening()
        answers[customer.reply(2, attribute)] += weight
    return bits(answers.values())


forbidden = st.sampled_from([(), ("other",), ("other", "feature")])


@given(games(), forbidden)
def test_the_best_question_equals_rendering_every_reply(game, never_ask):
    index = Index(game[0])
    weights = {id: row + 1 for row, id in enumerate(index.ids)}
    cards = Counter()
    for row, weight in enumerate(weights.values()):
        cards[index.snapshot.provenance.card(row)] += weight
    allowed = [attribute for attribute in ATTRIBUTES if attribute not in never_ask]
    gains = {a: gain_by_rendering(index, weights, "browsing", a) for a in allowed}
    attribute, gain = best_question(cards, never_ask)
    assert gain == pytest.approx(gains[attribute], abs=1e-9)
    assert gain == pytest.approx(max(gains.values()), abs=1e-9)


@settings(max_examples=40)
@given(games(), forbidden, st.sampled_from(["buying", "browsing"]))
def test_a_session_asks_what_best_splits_the_rows_it_did_not_show(game, never_ask, scenario):
    rows, target, _ = game
    index = Index(rows)
    session = Session(index, Config.contest(never_ask=never_ask))
    reply = session.say(scripted(index, target, scenario).opening())
    rest = {id: p for id, p in session.posterior().items() if id not in ids(reply)}
    allowed = [attribute for attribute in ATTRIBUTES if attribute not in never_ask]
    gains = {a: gain_by_rendering(index, rest, scenario, a) for a in allowed}
    assert gains[reply.question.attribute] == pytest.approx(max(gains.values()), abs=1e-9)


@given(st.lists(st.floats(1e-6, 1e6), min_size=1, max_size=8))
def test_entropy_equals_its_definition(weights):
    assert entropy(weights) == pytest.approx(bits(weights), abs=1e-9)


@pytest.mark.parametrize(
    ("choices", "gain"),
    [
        (["a", "b", "c", "d"], 2),
        (["a", "a", "b", "b"], 1),
        (["a", "b", "", ""], 0.5),
        (["ab", "ab", "ab", "ab"], 0),
        (["", "", "", ""], 0),
    ],
)
def test_an_answer_tells_less_when_rows_share_it_lack_it_or_have_several(choices, gain):
    assert gain_of_choices([0.25] * 4, choices)[0] == pytest.approx(gain)


def shelf(title, name, values, each=4):
    return Index(
        product(f"{value}-{number}", title, **{name: value})
        for value in values
        for number in range(each)
    )


def test_a_storefront_offers_the_values_in_which_its_products_differ():
    index = shelf("Black Boots", "material", ["leather", "canvas", "mesh"])
    question = Session(index).say("boots").question
    assert question.attribute == "material"
    assert set(question.options) == {"leather", "canvas", "mesh"}


def test_a_catalogs_own_detail_can_be_asked_about_and_answered():
    session = Session(shelf("Gift Card", "delivery", ["email", "post"]))
    assert session.say("a gift card").question.attribute == "delivery"
    assert set(ids(session.say("post"))[:4]) == {f"post-{number}" for number in range(4)}


def test_there_is_no_question_when_none_would_help():
    assert Session(shelf("Boots", "material", ["leather"])).say("boots").question is None


def test_the_open_question_is_the_last_resort_for_more_than_a_page():
    session = Session(shelf("Boots", "material", ["leather"], each=30))
    assert session.say("boots").question.attribute == "other"


def test_a_storefront_runs_out_of_questions_rather_than_repeat_one_that_was_shrugged_off(shop):
    session, asked = Session(shop), []
    reply = session.say("a jacket")
    while reply.question and len(asked) < 30:
        asked.append(reply.question.attribute)
        reply = session.say("no preference")
    assert len(asked) == len(set(asked)) > 2


def test_what_has_been_said_is_not_asked(shop):
    session = Session(shop)
    reply = session.say("a black wool jacket for men in size M")
    while reply.question:
        assert reply.question.attribute not in ("category", "color", "material", "wearer", "size")
        reply = session.answer(None)


def test_a_first_shrug_does_not_end_a_contests_open_question_but_a_second_does(shop):
    session = after(shop, "a jacket", config=Config.contest(never_ask=ATTRIBUTES[:-1]))
    assert session.say("no idea").question.attribute == "other"
    assert session.say("no idea").question is None


@pytest.mark.parametrize("make", [Config, Config.contest])
def test_a_forbidden_question_is_not_asked(shop, make):
    usual = Session(shop, make()).say("a jacket").question.attribute
    assert Session(shop, make(never_ask={usual})).say("a jacket").question.attribute != usual


@pytest.mark.parametrize("message", ["hello", "a jacket", "black boots under $90", "a dress"])
def test_the_best_few_questions_are_the_first_of_them_all(shop, message):
    session = Session(shop)
    session.say(message)
    every = session.questions(100)
    assert len(every) > 1
    assert [session.questions(count) for count in (1, 2, 3)] == [every[:1], every[:2], every[:3]]


@pytest.mark.parametrize(
    ("title", "name", "values"),
    [
        ("Drill", "cordless", ["Yes", "No"]),
        ("Drill", "supplier ref", ["north", "south"]),
        ("Drill", "series", ["TL-1840", "TL-2290"]),
        ("Cookies", "allergens", ["wheat", "milk"]),
        ("Toothpaste", "color", ["white", "green"]),
    ],
)
def test_codes_flags_contents_and_what_does_not_matter_are_not_asked_about(title, name, values):
    assert Session(shelf(title, name, values)).want("word", title).question is None


def test_options_come_only_from_products_of_the_type():
    rows = [product(f"{c}{n}", "Lamp", color=c) for c in ("red", "blue") for n in range(3)]
    rows += [product(f"s{n}", "Lamp Shade", kind="Shades", color="green") for n in range(6)]
    session = Session(Index(rows))
    session.restrict(each["parent_asin"] for each in rows)
    assert set(session.want("category", "lamp").question.options) == {"red", "blue"}


def test_the_figures_of_names_are_not_put_in_bands():
    systems = ["Windows 7", "Windows 8", "Windows 10", "Windows 11", "Android 12", "Android 14"]
    rows = [product(f"pc{n}", "Desk Computer", os=name) for n, name in enumerate(systems * 4)]
    question = after(Index(rows), "a computer").reply().question
    assert question.attribute == "os"
    assert set(question.options) <= set(systems)
