"""Whatever the script renders is recognised, however much the phrases look like templates."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evaluation.stubs import DATA, read_lines
from verbatim.script.messages import SEPARATOR, Act, Utterance, recognise, splits

AWKWARD = [
    "; ", ";", ". ", ".", ", ", ": ", " ", "{text}", "Boots", "I'm looking for ",
    "A key requirement is: ", "but I'm still exploring", "please use your judgment",
]  # fmt: skip
phrases = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=6).map("".join)


@pytest.mark.parametrize("act", Act)
@given(text=phrases, category=phrases.filter(bool))
def test_a_rendered_message_is_among_its_readings_and_they_all_render_to_it(act, text, category):
    said = Utterance(
        act, text if "{text}" in act.value else "", category if "{category}" in act.value else ""
    )
    readings = recognise(said.render(), {category, "Boots"})
    assert said in readings
    assert {reading.render() for reading in readings} == {said.render()}


@given(lines=st.lists(phrases, min_size=1, max_size=2))
def test_joined_lines_are_among_the_splits_and_they_all_join_to_the_text(lines):
    text = SEPARATOR.join(lines)
    assert tuple(lines) in splits(text)
    assert {SEPARATOR.join(split) for split in splits(text)} == {text}


def test_every_message_of_the_evaluator_is_recognised_but_a_records_own_override():
    categories = {card["category"] for card in read_lines(DATA / "odd-cards.jsonl")}
    sessions = read_lines(DATA / "odd-sessions.jsonl")
    messages = {turn["customer"] for session in sessions for turn in session["turns"]}
    unread = {message for message in messages if not recognise(message, categories)}
    assert unread == {"No, wait: something soft."}


def test_a_key_requirement_is_a_likelier_reading_than_a_preference_that_quotes_the_template():
    message = "I'm looking for Boots. A key requirement is: leather."
    assert [reading.act for reading in recognise(message, {"Boots"})] == [Act.BUY, Act.PREFER]


@pytest.mark.parametrize(
    "message",
    [
        "",
        "I'm looking for Hats, but I'm still exploring.",
        "i'm looking for Boots, but I'm still exploring.",
        "For that, what matters is: leather",
        Act.NUDGE.value + " Please.",
    ],
)
def test_a_message_that_the_script_could_not_have_written_has_no_reading(message):
    assert recognise(message, {"Boots"}) == []
