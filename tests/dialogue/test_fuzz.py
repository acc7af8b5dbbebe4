"""Whatever a shopper says is answered, and whatever a host does is done or refused clearly.

For a longer run: VERBATIM_FUZZ=20000 pytest tests/dialogue/test_fuzz.py
"""

import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.dialogues import through_json
from tests.nlu.notation import at_the_store
from tests.nlu.store import ROWS, store
from tests.nlu.test_examples import TOPICS
from tests.strategies import any_text, corpus_messages, fuzzing, json_values
from verbatim import Config, Question, Session, VerbatimError

CONVERSATIONS = [conversation for topic in TOPICS.values() for conversation, _ in topic]
MESSAGES = sorted({*corpus_messages(), *(each.rpartition(" / ")[2] for each in CONVERSATIONS)})
WORDS = sorted({word for message in MESSAGES for word in re.findall(r"\w+|\S", message)})
NAMES = [each.name for each in store().snapshot.schema.attributes()]

configs = st.sampled_from([Config(), Config(), Config(show_sold_out=True), Config.contest()])
openings = st.sampled_from(["a drill", "a shirt", "boots", "sheets", "a cable", "for men", ""])


@st.composite
def garbled(draw):
    """Messages that mean something, run together and with a few words changed."""
    words = " ".join(draw(st.lists(st.sampled_from(MESSAGES), min_size=1, max_size=2))).split()
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = draw(
            st.lists(st.sampled_from(WORDS), max_size=2)
        )
    return " ".join(words)


messages = st.one_of(garbled(), garbled(), garbled(), any_text)
names = st.sampled_from([*NAMES, "word", "code", "section", "size", "mass", "product", "other"])
ids = st.sampled_from([row["parent_asin"] for row in ROWS])
some_ids = st.lists(ids, max_size=4)
numbers = st.integers(-1, 200) | st.floats()
values = messages | st.sampled_from(WORDS) | numbers | st.lists(numbers | st.none(), max_size=2)
questions = st.builds(Question, names, st.lists(st.sampled_from(WORDS), max_size=3).map(tuple))
ARGUMENTS = {
    "say": [messages], "read": [messages], "answer": [values], "want": [names, values],
    "exclude": [names, values], "retract": [names, values | st.none()],
    "sort": [names, st.booleans()], "page": [numbers, numbers], "facets": [names],
    "compare": [some_ids], "choose": [ids, values | st.none()], "questions": [numbers],
    "shown": [some_ids, questions], "restrict": [some_ids | st.dictionaries(ids, numbers)],
    "reject": [ids], "leave_out": [some_ids], "bring_back": [some_ids], "reply": [],
}  # fmt: skip
calls = st.one_of(
    st.tuples(st.just(name), st.tuples(*(st.one_of(each, each, json_values) for each in arguments)))
    for name, arguments in ARGUMENTS.items()
)


def assert_resumes(session):
    state = through_json(session.to_dict())
    assert through_json(Session.from_dict(store(), state, session.config).to_dict()) == state


@fuzzing
@given(configs, openings, st.lists(messages, min_size=1, max_size=4))
def test_any_messages(config, opening, said):
    session = Session(store(), config)
    for message in (opening, *said):
        assert through_json(session.say(message).to_dict())["message"]
    assert_resumes(session)


SETTINGS = {
    "start": [],
    "page": ["a drill"],
    "question": ["a shirt", "?size: S, M, L"],
    "focus": ["a drill", "how much is the second one?"],
    "basket": ["a drill", "I'll take the first one"],
    "open option": ["a shirt", "I'll take the first one"],
    "which product": ["a drill", "I'll take it"],
    "nothing found": ["a toaster"],
}


@pytest.mark.parametrize("setting", SETTINGS)
def test_the_corpus_is_answered_in_every_setting(setting):
    state = at_the_store(*SETTINGS[setting]).to_dict()
    for message in Random(setting).sample(MESSAGES, min(fuzzing.max_examples, len(MESSAGES))):
        session = Session.from_dict(store(), state)
        assert session.say(message).message, message
        assert_resumes(session)


@fuzzing
@given(configs, openings, st.lists(calls, min_size=1, max_size=5), messages)
def test_any_calls(config, opening, history, message):
    session = Session(store(), config)
    session.say(opening)
    for method, arguments in history:
        before = session.to_dict()
        try:
            getattr(session, method)(*arguments)
        except VerbatimError as error:
            assert (len(str(error).splitlines()), session.to_dict()) == (1, before)
    assert session.say(message).message
    assert_resumes(session)


def places(value):
    """Each list or object in a JSON value, with each of its keys."""
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@fuzzing
@given(configs, st.sampled_from(CONVERSATIONS), st.data())
def test_a_state_with_any_value_anywhere(config, conversation, data):
    session = Session(store(), config)
    for message in conversation.split(" / "):
        session.say(message)
    state = through_json(session.to_dict())
    for _ in range(data.draw(st.integers(1, 3))):
        holder, key = data.draw(st.sampled_from(list(places(state))))
        alike = {str: names | ids | messages, bool: st.booleans(), list: some_ids}
        likely = alike.get(type(holder[key]), numbers)
        holder[key] = data.draw(st.one_of(likely, likely, json_values))
    try:
        session = Session.from_dict(store(), state, config)
    except VerbatimError as error:
        assert "session state" in str(error)
        return
    method, arguments = data.draw(calls)
    with suppress(VerbatimError):
        getattr(session, method)(*arguments)
    assert session.say(data.draw(messages)).message
