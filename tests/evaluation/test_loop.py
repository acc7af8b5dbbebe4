"""What the conformance sessions don't reach: failures, explanations and own-words shoppers."""

import pytest

from tests.evaluation.stubs import SHOP, Replay, reply
from verbatim.evaluation.loop import play
from verbatim.evaluation.records import Fact, Record, Shopper
from verbatim.script.messages import Act

BUYING = Record("a", "buying", "BOOT", {"preference_tags": ["fit"]})
SHOPPER = Shopper(
    opening="boots for the hills",
    facts=(Fact("color", "earthy"), Fact("size", "a nine"), Fact("color", "not too dark")),
    shrug="no idea",
)


def said(outcome):
    return [turn.message for turn in outcome.turns]


def test_a_session_is_worth_its_hit_its_rank_and_its_speed():
    outcome = play(Replay(reply("P1"), reply("P2", "P3", "BOOT")), BUYING, SHOP)
    assert (outcome.hit_turn, outcome.rank) == (2, 3)
    assert outcome.score == pytest.approx(0.5 + 0.3 / 3 + 0.02 * 9)


def test_the_eleventh_product_does_not_count():
    outcome = play(Replay(reply(*(f"P{n}" for n in range(10)), "BOOT")), BUYING, SHOP)
    assert (len(outcome.turns), outcome.hit_turn, outcome.score) == (10, None, 0)


def test_a_failed_turn_is_an_empty_reply_and_is_reported():
    agent = Replay(ValueError("two\nlines"), {"recommendations": ["BOOT"]}, reply("BOOT"))
    outcome = play(agent, BUYING, SHOP)
    assert said(outcome)[1:] == [Act.NUDGE.value] * 2
    assert outcome.errors == [
        "ValueError: two lines",
        "the reply is not a dict with a string message",
    ]


def test_a_failed_reset_is_reported_and_cannot_spoil_the_record():
    class Careless(Replay):
        def reset(self, session_id, user_profile):
            user_profile["preference_tags"].clear()
            raise KeyError

    outcome = play(Careless(reply("BOOT")), BUYING, SHOP)
    assert (outcome.hit_turn, outcome.errors) == (1, ["KeyError (in reset)"])
    assert BUYING.user_profile == {"preference_tags": ["fit"]}


def test_an_agent_is_asked_to_explain_only_on_request_and_only_if_it_can():
    class Talkative(Replay):
        def explain(self, session_id):
            return {"width": 1}

    def explanation(agent, **options):
        return play(agent, BUYING, SHOP, **options).turns[0].explanation

    assert explanation(Talkative(reply("BOOT")), explain=True) == {"width": 1}
    assert explanation(Talkative(reply("BOOT"))) is None
    assert explanation(Replay(reply("BOOT")), explain=True) is None


def test_a_shopper_tells_each_fact_once_when_asked_for_it():
    questions = ["size", "size", None, "other", "colour", "other"]
    agent = Replay(*(reply(ask=question) for question in questions))
    outcome = play(agent, Record("a", "browsing", "BOOT", shopper=SHOPPER), SHOP)
    assert said(outcome)[:7] == [
        "boots for the hills",
        "a nine",
        "no idea",
        "Not quite what I'm after.",
        "earthy",
        "not too dark",
        "no idea",
    ]


def test_a_boundary_shopper_shrugs_at_the_first_question_only():
    agent = Replay(reply(), reply(ask="color"))
    outcome = play(agent, Record("a", "boundary", "BOOT", shopper=SHOPPER), SHOP)
    assert said(outcome)[1:4] == ["Not quite what I'm after.", "no idea", "earthy"]


def test_nothing_counts_until_a_shopper_has_changed_their_mind():
    record = Record("a", "intent_override", "BOOT", shopper=SHOPPER._replace(change="no, brown"))
    outcome = play(Replay(reply("BOOT", ask="other")), record, SHOP)
    assert said(outcome) == ["boots for the hills", "earthy", "no, brown"]
    assert outcome.hit_turn == 3
