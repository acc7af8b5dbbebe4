"""A host with its own model, its own page and its own retrieval."""

import copy
import math
import pickle
from unittest.mock import ANY

import pytest

from tests.dialogues import after, ids, through_json
from tests.nlu.notation import at_the_store, written
from tests.nlu.store import store
from verbatim import Config, Question, Session, VerbatimError


def test_a_message_can_be_read_without_being_applied():
    session = at_the_store("a drill")
    before, acts = session.to_dict(), session.read("not the Bosch, under $100")
    assert session.to_dict() == before
    refusal, wish = through_json([act.to_dict() for act in acts])
    assert refusal == {"kind": "refuse", "wish": None, "about": ["bosch"], "confidence": ANY}
    assert (wish["kind"], wish["wish"]["high"]) == ("want", 100)


def test_references_are_to_what_the_host_showed():
    session = at_the_store("a drill", "#1")
    session.shown(["saw", "dewalt"])
    assert session.read("how much is it?")[0].about == ()
    assert session.say("how much is the second one?").about == ("dewalt",)


def test_an_answer_is_read_against_what_the_host_asked():
    session = at_the_store("a drill")
    session.shown([], Question("Colour", ["yellow", "blue"]))
    assert written(session.read("the second one")) == "blue"
    session.shown([], "voltage")
    assert written(session.read("18")) == "voltage 18 v"
    session.answer(12)
    assert written(session.wishes) == "[drill], voltage 12 v"


def test_what_the_host_volunteers_answers_no_question():
    session = at_the_store("a drill", "?color")
    session.want("price", 100)
    assert session.to_dict()["asked"] == {}


def test_an_open_question_takes_words_or_a_shrug():
    session = at_the_store("a drill", "?other")
    with pytest.raises(VerbatimError, match="must be text"):
        session.answer(40)
    assert session.answer(None).message.startswith("No problem.")
    session.shown([], "other")
    session.answer("green and under $80")
    assert written(session.wishes) == "[drill], green, under 80!"


def test_the_best_questions_come_with_their_gains_and_counts(shop):
    session = Session(shop)
    asked, questions = session.say("boots").question, session.questions(4)
    assert (len(questions), questions[0]) == (4, asked)
    assert [q.gain for q in questions] == sorted((q.gain for q in questions), reverse=True)
    for question in session.questions(10):
        facet = session.facets(question.attribute)[question.attribute]
        assert len(question.counts) == len(question.options)
        assert all(question.counts)
        if question.attribute == "brand":
            assert question.counts == tuple(map(facet.get, question.options))


def test_a_session_can_be_kept_to_the_hosts_candidates():
    session = at_the_store("a drill")
    assert set(ids(session.restrict(["ryobi", "bosch", "saw", "gone"]))) == {"ryobi", "bosch"}
    resumed = Session.from_dict(store(), through_json(session.to_dict()))
    assert ids(resumed.say("under $70")) == ["ryobi"]
    assert session.restrict(None).total == 5


@pytest.mark.parametrize("best", ["ryobi", "bosch"])
def test_the_hosts_scores_are_the_prior(best):
    scores = {"ryobi": 0.01, "bosch": 0.01} | {best: 1000}
    assert ids(at_the_store("a drill").restrict(scores))[0] == best


def test_a_limit_is_for_one_call(shop):
    session = Session(shop)
    assert len(session.say("boots", limit=3).matches) == 3
    assert len(session.reply(limit=25).matches) == 25
    assert len(session.reply().matches) == 10


def test_a_standing_exclusion_holds_from_the_start_until_it_is_lifted():
    session = Session(store(), leanings={"material=wool": -1, "logo": -1, "color=navy": 0.5})
    assert written(session.wishes) == '"no logo"!!, no wool!!'
    assert "wool" not in ids(session.say("a jacket"))
    assert "wool" in ids(session.say("a wool jacket"))


def test_a_lasting_exclusion_outlives_a_fresh_start():
    session = at_the_store()
    session.exclude("material", "wool", lasting=True)
    session.exclude("color", "red")
    session.say("start over")
    assert written(session.wishes) == "no wool!!"


def test_a_wish_can_be_retracted_as_the_ledger_lists_it():
    session = at_the_store("a green drill around 2 kg, under $100")
    session.retract("Colour")
    session.retract("weight", "around 2 kg")
    session.retract("price", 100)
    assert written(session.wishes) == "[drill]"


def test_a_new_type_given_instead_keeps_what_a_new_type_would():
    session = at_the_store("a cordless drill under $200")
    session.want("category", "desk", instead=True)
    assert written(session.wishes) == "under 200, [desk]"


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_goes_on_by_itself(twin_of):
    session = at_the_store("a drill", "cheapest first", "which is lighter, 1 or 2?")
    twin = twin_of(session)
    assert twin.to_dict() == session.to_dict()
    twin.say("green")
    assert (written(twin.wishes), written(session.wishes)) == ("[drill], *green", "[drill]")


def test_a_scripted_conversation_is_read_as_words_once_a_host_steps_in(shop):
    opening = "I'm looking for Shoes Boots. A key requirement is: leather."
    session = after(shop, opening, config=Config.contest())
    session.want("color", "red")
    assert {"leather", "red"} <= {wish.value for wish in session.wishes}


@pytest.mark.parametrize(
    ("method", "arguments", "keywords", "complaint"),
    [
        ("say", ["a drill"], {"limit": 0}, "limit must be a whole number from 1 to 1,000"),
        ("reply", [], {"limit": True}, "limit must be"),
        ("page", [-1], {}, "offset must be a whole number of 0 or more"),
        ("page", [1.5], {}, "offset must be"),
        ("questions", [0], {}, "count must be"),
        ("want", ["color", "red"], {"firm": "yes"}, "firm must be True or False"),
        ("sort", ["price", 1], {}, "descending must be True or False"),
        ("shown", [["gone"]], {}, "no product has the id 'gone'"),
        ("shown", [[], 7], {}, "a question is an attribute's name"),
        ("shown", [[], Question("color", (1, 2))], {}, "a question is an attribute's name"),
        ("shown", [[], "aura"], {}, "unknown attribute 'aura'"),
        ("restrict", [{"bosch": -1}], {}, "the score of 'bosch'"),
        ("restrict", [{"bosch": math.nan}], {}, "the score of 'bosch'"),
        ("restrict", [{"bosch": True}], {}, "the score of 'bosch'"),
        ("restrict", [{"bosch": "high"}], {}, "the score of 'bosch'"),
        ("choose", ["gone"], {}, "no product has the id"),
        ("facets", ["aura"], {}, "unknown attribute"),
        ("exclude", ["price", 50], {}, "a budget can't be excluded"),
    ],
    ids=str,
)
def test_a_bad_call_is_refused_with_its_cause(method, arguments, keywords, complaint):
    session = at_the_store("a drill")
    before = session.to_dict()
    with pytest.raises(VerbatimError, match=complaint):
        getattr(session, method)(*arguments, **keywords)
    assert session.to_dict() == before


def test_one_id_needs_no_list():
    assert "bosch" not in ids(at_the_store("a drill").leave_out("bosch"))


def test_a_budget_cannot_be_a_standing_exclusion():
    with pytest.raises(VerbatimError, match="can't exclude a budget"):
        Session(store(), leanings={"budget=50": -1})
