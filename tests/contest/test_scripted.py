"""Against the scripted customer the likelihood is exact."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dialogues import after, converse, ids, product, scripted
from tests.strategies import games
from verbatim import Config, Index, Session
from verbatim.contest.replay import advance
from verbatim.script.card import ATTRIBUTES

questions = st.lists(st.sampled_from([*ATTRIBUTES, "other", None, "wearer"]), max_size=7)
CONTEST = Config.contest()
BROWSE = "I'm looking for Boots, but I'm still exploring."


def transcript(index, target, scenario, asked):
    customer = scripted(index, target, scenario)
    return [customer.opening(), *(customer.reply(turn, a) for turn, a in enumerate(asked, 2))]


@settings(max_examples=150)
@given(games(), questions)
def test_whatever_is_asked_the_rows_that_fit_are_those_that_would_have_said_the_same(game, asked):
    rows, target, scenario = game
    index = Index(rows)
    scripts = {id: transcript(index, id, scenario, asked) for id in index.ids}
    heard, replay = scripts[target], None
    for turn, (question, message) in enumerate(zip([None, *asked], heard, strict=True), 1):
        replay = advance(index.snapshot.provenance, replay, question, message)
        fitting = {index.ids[row] for row in replay.untold}
        assert fitting == {id for id, said in scripts.items() if said[:turn] == heard[:turn]}


@given(games(), st.sets(st.sampled_from(ATTRIBUTES)) | st.just(ATTRIBUTES))
def test_the_target_keeps_some_probability_until_it_is_found(game, never_ask):
    rows, target, scenario = game
    index = Index(rows)
    session = Session(index, Config.contest(never_ask=never_ask))
    for reply in converse(session, scripted(index, target, scenario), target):
        posterior = session.posterior()
        assert posterior[target] > 0
        assert sum(posterior.values()) == pytest.approx(1)
        assert reply.matches
    assert target in ids(reply)


@settings(max_examples=25)
@given(games())
def test_the_target_keeps_some_probability_when_the_script_is_read_as_words(game):
    rows, target, scenario = game
    index = Index(rows)
    session = Session(index, Config.contest(without={"provenance"}))
    for _ in converse(session, scripted(index, target, scenario), target):
        assert session.posterior()[target] > 0


@pytest.fixture(scope="module")
def boots():
    return Index(
        [
            product("loved", "Boots", "Imported", "Pull on", "Stacked heel", ratings=900),
            product("liked", "Boots", "Imported", "Wide width", "Stacked heel", ratings=90),
            product("plain", "Boots", "Imported", "Lace up", "Stacked heel", ratings=9),
            product("swapped", "Boots", "Lace up", "Imported", "Flat heel", ratings=5),
            product("hat", "Hats", "Imported", ratings=5000),
        ]
    )


def test_the_slot_of_a_line_is_evidence(boots):
    opening = "I'm looking for Boots. A key requirement is: Imported."
    assert set(after(boots, opening, config=CONTEST).posterior()) == {"loved", "liked", "plain"}


def test_the_order_of_two_lines_is_evidence(boots):
    config = Config.contest(never_ask=set(ATTRIBUTES) - {"other"})
    session = after(boots, BROWSE, "For that, what matters is: Lace up; Imported.", config=config)
    assert session.posterior() == {"swapped": 1}


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        ("I don't have an additional preference for size.", {"plain", "swapped"}),
        (
            "I don't have a preference for size; please use your judgment.",
            {"liked", "plain", "swapped"},
        ),
    ],
)
def test_having_nothing_to_add_is_evidence_and_a_shrug_is_not(boots, answer, left):
    session = Session(boots, Config.contest(never_ask=set(ATTRIBUTES) - {"size"}))
    assert ids(session.say(BROWSE)) == ["loved"]
    session.say(answer)
    assert set(session.posterior()) == left


def test_a_product_shown_before_an_override_is_not_ruled_out(boots):
    session = Session(boots, CONTEST)
    customer = scripted(boots, "loved", "intent_override")
    shown = [ids(reply) for reply in converse(session, customer, "loved")]
    assert shown == [["loved"]] * customer.first_counted_turn


def test_a_line_that_no_row_emits_falls_back_to_the_nearest_rows(boots):
    session = Session(boots, CONTEST)
    reply = session.say("I'm looking for Boots. A key requirement is: a flat heel please.")
    assert ids(reply)[0] == "swapped"


def test_a_contest_goes_on_showing_products_after_all_have_been_passed_over(boots):
    session = after(boots, BROWSE, config=CONTEST)
    nudge = "Those options are not quite right yet. Ask me about one specific attribute."
    pages = [ids(session.say(nudge)) for _ in range(15)]
    assert all(pages)
    assert {"liked", "plain", "swapped", "hat"} <= {id for shown in pages for id in shown}
