import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evaluation.stubs import SHOP
from verbatim.evaluation.customers import customer_for
from verbatim.evaluation.records import Record
from verbatim.evaluation.stress import LEVELS, Level, Voice
from verbatim.script.messages import Act, recognise

SEEDS = [str(seed) for seed in range(200)]
PHRASE = "alpha bravo charlie delta echo foxtrot golf hotel"


def conversation(level, sample_id="a", questions=("material", "color", "other", "other", None)):
    customer = customer_for(Record(sample_id, "boundary", "BOOT"), SHOP, LEVELS[level])
    return [customer.opening(), *(customer.reply(*asked) for asked in enumerate(questions, 2))]


def spoken(phrase, **damage):
    return [Voice(Level("test", "", **damage), seed).speak(1, phrase) for seed in SEEDS]


@pytest.mark.parametrize("act", Act)
def test_every_act_has_many_frames_that_keep_its_content_and_are_not_the_script(act):
    voices = [Voice(LEVELS["frames"], seed) for seed in SEEDS]
    if act in (Act.SHRUG, Act.EXHAUSTED, Act.NUDGE):
        messages = {voice.decline(2, act, "colour") for voice in voices}
    else:
        messages = {voice.quote(2, act, ["Rubber {sole}"], "Boots") for voice in voices}
        for message in messages:
            assert ("Rubber {sole}" in message) == ("{text}" in act.value)
            assert ("Boots" in message) == ("{category}" in act.value)
    assert len(messages) >= 8
    assert not any(recognise(message, {"Boots"}) for message in messages)


@pytest.mark.parametrize("level", [name for name in LEVELS if name != "clean"])
def test_a_level_is_seeded_by_the_session(level):
    assert conversation(level, "a") == conversation(level, "a")
    assert conversation(level, "a") != conversation(level, "b")


def test_plain_is_the_same_frames_without_case_or_punctuation():
    for framed, plain in zip(conversation("frames"), conversation("plain"), strict=True):
        assert re.fullmatch(r"[a-z]+( [a-z]+)*", plain)
        assert plain.replace(" ", "") == re.sub("[^a-z]", "", framed.lower())


def test_a_phrase_is_damaged_the_same_way_on_whichever_turn_it_comes():
    voice = Voice(Level("test", "", dropped=0.25, reordered=0.5), "a")
    assert voice.speak(2, PHRASE) == voice.speak(7, PHRASE) != PHRASE


def test_a_quarter_of_the_words_are_dropped_and_the_rest_keep_their_order():
    for message in spoken(PHRASE, dropped=0.25):
        assert len(message.split()) == 6
        assert message.split() == sorted(message.split())
    assert set(spoken("alpha bravo", dropped=0.25)) == {"alpha", "bravo", "alpha bravo"}
    assert set(spoken("alpha", dropped=0.25)) == {"alpha"}


def test_reordering_loses_no_word():
    messages = set(spoken(PHRASE, reordered=0.25))
    assert len(messages) > 20
    assert {" ".join(sorted(message.split())) for message in messages} == {PHRASE}


def test_typos_strike_their_share_of_words_and_spare_short_ones_and_codes():
    words = " ".join(spoken(PHRASE, mistyped=0.1)).split()
    assert 0.07 < sum(word not in PHRASE.split() for word in words) / len(words) < 0.13
    assert set(spoken("a red B07XKQ 1234", mistyped=1)) == {"a red B07XKQ 1234"}


def test_synonyms_replace_the_longest_whole_phrase():
    assert set(spoken("Genuine Leather", synonyms=1)) == {"real leather", "actual hide"}
    assert set(spoken("leatherette", synonyms=1)) == {"leatherette"}


@given(lines=st.lists(st.text(), min_size=1, max_size=2), category=st.text())
def test_any_text_can_be_garbled(lines, category):
    message = Voice(LEVELS["garbled"], "a").quote(1, Act.BUY, lines, category)
    assert message == " ".join(message.split()) != ""
