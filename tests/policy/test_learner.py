import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import DATA
from tests.dialogues import after, through_json
from verbatim import Config, QuestionLearner, Session, VerbatimError


def test_an_untried_question_is_average_and_a_fruitless_one_is_never_silenced():
    learner = QuestionLearner()
    for _ in range(500):
        learner.observe("color", -1.0)
        learner.observe("size", 3.0)
    assert learner.weight("size") > learner.weight("brand") == 1 > learner.weight("color") > 0


def test_a_question_that_shoppers_keep_shrugging_off_gives_way(shop):
    config = Config(learner=QuestionLearner())
    usual = Session(shop, config).say("a jacket").question.attribute
    for _ in range(40):
        session = Session(shop, config)
        question = session.say("a jacket").question
        if question.attribute != usual:
            break
        question = session.answer(None).question
        session.answer(question.options[0])
    assert Session(shop, config).say("a jacket").question.attribute != usual


def test_only_an_answer_teaches_the_learner(shop):
    learner = QuestionLearner()
    session = after(shop, "a jacket", config=Config(learner=learner))
    session.reply()
    session.leave_out(["sold-out"])
    question = session.say("actually I need boots instead").question
    assert learner.to_dict() == QuestionLearner().to_dict()
    session.answer(question.options[0])
    assert list(learner.to_dict()["bits"]) == [question.attribute]


def test_threads_lose_no_observation():
    shared, alone = QuestionLearner(), QuestionLearner()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(shared.observe, ["color"] * 64, [9.0] * 64))
    for _ in range(64):
        alone.observe("color", 9.0)
    assert shared.to_dict() == alone.to_dict()


def test_a_stored_learner_goes_on_as_the_original():
    original = QuestionLearner()
    original.observe("color", 0.3)
    restored = QuestionLearner.from_dict(through_json(original.to_dict()))
    for learner in (original, restored):
        learner.observe("size", 2.5)
    assert restored.to_dict() == original.to_dict()


def test_a_learner_stored_in_version_1_is_still_read():
    stored = json.loads((DATA / "learner-v1.json").read_text(encoding="utf-8"))
    learner = QuestionLearner.from_dict(stored)
    assert learner.weight("material") > 1 > learner.weight("brand")


@pytest.mark.parametrize(
    "state",
    [
        None,
        [],
        {"version": 1},
        {"bits": {}},
        {"version": 99, "bits": {}},
        {"version": 1, "bits": []},
        *({"version": 1, "bits": {"color": b}} for b in (-1, "1", None, float("nan"), 10**400)),
    ],
    ids=lambda state: str(state)[:45],
)
def test_a_malformed_learner_is_a_clear_error(state):
    with pytest.raises(VerbatimError, match="learner state"):
        QuestionLearner.from_dict(state)
