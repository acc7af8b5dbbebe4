import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import DATA
from tests.dialogues import BOUTIQUE, converse, ids, product, scripted, shop_rows, through_json
from tests.strategies import SENTENCES, any_text, games
from tests.threads import THREADS, in_threads
from verbatim import Agent, Config, Index, Session, VerbatimError
from verbatim.evaluation.loop import play
from verbatim.evaluation.records import Record, draw_records
from verbatim.evaluation.stress import LEVELS

ASKABLE = (
    "category", "material", "color", "size", "style",
    "brand", "budget", "feature", "use_case", "other",
)  # fmt: skip
BROWSE = "I'm looking for Shoes Boots, but I'm still exploring."


def assert_fits_the_contract(reply, index, top_k=10):
    assert through_json(reply) == reply
    assert set(reply) - {"usage"} == {"message", "ask_attribute", "recommendations"}
    assert reply["message"].strip()
    assert reply["ask_attribute"] in (None, *ASKABLE)
    listed = shown(reply)
    assert 1 <= len(set(listed)) == len(listed) <= min(top_k, 100)
    assert all(id in index for id in listed)
    assert all(set(item) <= {"parent_asin", "score"} for item in reply["recommendations"])
    scores = [item["score"] for item in reply["recommendations"]]
    assert scores == sorted(scores, reverse=True)
    assert set(reply.get("usage", ())) <= {"prompt_tokens", "completion_tokens"}
    assert all(type(count) is int and count >= 0 for count in reply.get("usage", {}).values())


def shown(reply):
    return [item["parent_asin"] for item in reply["recommendations"]]


@given(games())
def test_every_reply_to_the_script_fits_the_contract_and_the_target_is_found(game):
    rows, target, scenario = game
    index = Index(rows)
    outcome = play(Agent(index), Record("sample", scenario, target), index)
    assert outcome.errors == []
    assert outcome.rank
    for turn in outcome.turns:
        assert_fits_the_contract(turn.reply, index)


@given(messages=st.lists(any_text, min_size=1, max_size=12), top_k=st.sampled_from([1, 3, 10, 500]))
def test_every_reply_to_any_text_fits_the_contract_and_is_never_blank(shop, messages, top_k):
    agent = Agent(shop)
    for turn, message in enumerate(messages, 1):
        assert_fits_the_contract(agent.respond("id", message, turn, top_k), shop, top_k)


@pytest.mark.parametrize("level", LEVELS)
def test_every_reply_to_a_reworded_customer_fits_the_contract(shop, level):
    agent = Agent(shop)
    for record in draw_records(shop.rows(), 8):
        outcome = play(agent, record, shop, LEVELS[level])
        assert outcome.errors == []
        for turn in outcome.turns:
            assert_fits_the_contract(turn.reply, shop)


def test_a_storefronts_own_question_is_put_as_one_of_the_contracts(shop):
    reply = Agent(shop, Config(never_ask=ASKABLE)).respond("id", "a jacket", 1, 10)
    assert reply["ask_attribute"] == "other"


@settings(max_examples=25)
@given(games())
def test_an_agent_answers_as_a_contest_session_does(game):
    rows, target, scenario = game
    index = Index(rows)
    turns = play(Agent(index), Record("sample", scenario, target), index).turns
    replies = converse(Session(index, Config.contest()), scripted(index, target, scenario), target)
    assert [(list(turn.shown), turn.ask_attribute) for turn in turns] == [
        (ids(reply), reply.question and reply.question.attribute) for reply in replies
    ]


def test_an_agent_opens_a_catalog_by_its_path(shop):
    reply = Agent(str(DATA / "small-shop.jsonl")).respond("id", BROWSE, 1, 10)
    assert reply == Agent(shop).respond("id", BROWSE, 1, 10)


def test_the_callers_turn_number_decides_when_the_list_is_full(shop):
    agent = Agent(shop)
    assert len(shown(agent.respond("early", BROWSE, 1, 10))) == 1
    assert len(shown(agent.respond("late", BROWSE, 10, 10))) == 10


def test_a_reset_session_answers_as_one_that_was_never_heard_of(shop):
    agent = Agent(shop)
    agent.respond("used", "a red dress", 1, 10)
    agent.reset("used", {})
    assert agent.respond("used", BROWSE, 1, 10) == agent.respond("unknown", BROWSE, 1, 10)


def test_the_least_recently_used_session_is_evicted_and_starts_anew(shop):
    def second_reply(agent, id):
        return agent.respond(id, "in black", 2, 10)

    roomy, tight = Agent(shop), Agent(shop, Config.contest(max_sessions=2))
    for agent in (roomy, tight):
        agent.reset("busy", {})
        agent.respond("idle", "a dress", 1, 10)
        agent.respond("busy", "a dress", 1, 10)
        agent.reset("newcomer", {})
    assert second_reply(tight, "busy") == second_reply(roomy, "busy")
    assert second_reply(tight, "idle") == second_reply(roomy, "unknown")
    assert second_reply(Agent(shop), "unknown") != second_reply(roomy, "idle")


def test_interleaved_sessions_on_eight_threads_get_the_single_threaded_replies(shop):
    records = draw_records(shop.rows(), 2 * THREADS)

    def work(agent, number):
        replies = []
        for turn in range(1, 5):
            for offset in (0, 15):
                message = SENTENCES[number + offset + turn]
                replies.append(agent.respond((number, offset), message, turn, 10))
        for record in records[number::THREADS]:
            replies += [turn.reply for turn in play(agent, record, shop).turns]
        return replies

    cold = Agent(Index(shop_rows()))
    expected = [work(Agent(shop), number) for number in range(THREADS)]
    assert in_threads(lambda number: work(cold, number)) == expected


def test_threads_that_evict_each_others_sessions_are_still_answered(shop):
    agent = Agent(shop, Config.contest(max_sessions=2))
    replies = in_threads(lambda n: [agent.respond((n, i), BROWSE, 1, 10) for i in range(100)])
    assert replies == [[Agent(shop).respond("id", BROWSE, 1, 10)] * 100] * THREADS


@pytest.mark.parametrize(
    ("message", "turn", "top_k"),
    [("x" * 10_001, 2, 10), (None, 2, 10), ("red", "2", 10), ("red", -1, 10), ("red", 2, 0)],
    ids=["too long", "not text", "turn as text", "negative turn", "no room"],
)
def test_a_bad_call_is_refused_and_leaves_the_session_as_it_was(shop, message, turn, top_k):
    agent = Agent(shop)
    for id in ("disturbed", "calm"):
        agent.respond(id, "a dress", 1, 10)
    with pytest.raises(VerbatimError):
        agent.respond("disturbed", message, turn, top_k)
    assert agent.respond("disturbed", "silk", 2, 10) == agent.respond("calm", "silk", 2, 10)


@pytest.mark.parametrize("profile", [None, {}, "frugal", {"preference_tags": None}, {"age": 3}])
def test_any_profile_will_do(profile):
    agent = Agent(Index(BOUTIQUE), Config.contest(use_profile=True))
    agent.reset("id", profile)
    assert agent.respond("id", "boots", 1, 10) == agent.respond("unknown", "boots", 1, 10)


def test_a_profiles_tags_count_only_when_asked_for():
    index = Index(product(tag, "Boots", tag) for tag in ("comfort", "warmth"))

    def first(config, tag):
        agent = Agent(index, config)
        agent.reset("id", {"preference_tags": [tag]})
        return shown(agent.respond("id", "boots", 1, 10))[0]

    heeding = Config.contest(use_profile=True)
    assert (first(heeding, "comfort"), first(heeding, "warmth")) == ("comfort", "warmth")
    assert first(None, "comfort") == first(None, "warmth")


@pytest.mark.parametrize("message", [BROWSE, "warm boots"])
def test_an_agent_explains_its_last_reply_in_plain_json(shop, message):
    agent = Agent(shop)
    reply = agent.respond("id", message, 1, 10)
    explanation = through_json(agent.explain("id"))
    assert explanation["width"] == len(shown(reply)) < explanation["candidates"]
    assert explanation["understood"]
    with pytest.raises(VerbatimError, match="'unknown'"):
        agent.explain("unknown")


def test_another_config_takes_effect_from_the_next_turn(shop):
    agent = Agent(shop)
    assert agent.respond("s", "some boots", 1, 10)["ask_attribute"] == "other"
    agent.config = Config.contest(never_ask={"other"})
    assert agent.respond("s", "warm ones", 2, 10)["ask_attribute"] != "other"
