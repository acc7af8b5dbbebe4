"""The limit on wishes, and messages as long as they may be."""

import pytest

from tests.nlu.notation import at_the_store, written
from tests.nlu.store import row, store
from verbatim import Index, Session, VerbatimError
from verbatim.nlu.ledger import MOST_WISHES


def stored(count):
    """The state of a search for a drill, with this many wishes in all."""
    state = at_the_store("a drill").to_dict()
    [drill] = state["heard"]
    words = (
        drill | {"attribute": "word", "value": f"w{n}", "said": f"w{n}"} for n in range(1, count)
    )
    return state | {"heard": [drill, *words]}


@pytest.mark.parametrize(
    "call",
    [
        lambda session: session.want("color", "red"),
        lambda session: session.want("color", "red", instead=True),
        lambda session: session.exclude("color", "red"),
        lambda session: session.answer(3),
    ],
    ids=["want", "instead", "exclude", "answer"],
)
def test_a_host_is_refused_one_wish_past_the_limit(call):
    session = Session.from_dict(store(), stored(MOST_WISHES - 1))
    session.want("word", "last")
    session.shown([], "weight")
    with pytest.raises(VerbatimError, match=f"may hold {MOST_WISHES} wishes"):
        call(session)
    assert len(session.wishes) == MOST_WISHES
    session.retract("word", "last")
    session.shown([], "weight")
    assert call(session).matches


def test_at_the_limit_a_wish_can_still_take_the_place_of_others():
    session = Session.from_dict(store(), stored(MOST_WISHES))
    session.want("word", "masonry", instead=True)
    assert written(session.wishes) == '[drill], "masonry"'


def test_too_many_standing_exclusions_are_refused():
    with pytest.raises(VerbatimError, match=f"may hold {MOST_WISHES} wishes"):
        Session(store(), leanings={f"w{n}": -1 for n in range(MOST_WISHES + 1)})


def test_a_shopper_is_never_refused_and_their_oldest_words_are_forgotten():
    session = Session.from_dict(store(), stored(MOST_WISHES))
    session.say("cheapest first")
    assert len(session.wishes) == MOST_WISHES
    session.say("green")
    values = [wish.value for wish in session.wishes]
    assert len(values) < MOST_WISHES
    assert (values[0], "w1" in values, values[-2:]) == (
        "drill",
        False,
        [f"w{MOST_WISHES - 1}", "green"],
    )


def test_state_from_before_there_was_a_limit_opens_whole_and_goes_on():
    state = stored(3 * MOST_WISHES)
    for wish in state["heard"]:
        del wish["dimension"], wish["lasting"]
    session = Session.from_dict(store(), state)
    assert len(session.wishes) == 3 * MOST_WISHES
    assert session.say("under $40").matches[0].id == "stanley"
    assert len(session.wishes) <= MOST_WISHES


def test_state_with_far_more_wishes_than_any_conversation_is_refused():
    with pytest.raises(VerbatimError, match="heard may have 10,000 items at most"):
        Session.from_dict(store(), stored(10_001))


def test_a_wish_in_the_middle_of_a_long_message_is_heard():
    story = "Well, it has been a long week and I am so glad that it is done. " * 75
    assert "no wool!" in written(at_the_store().read(f"A jacket. {story} No wool. {story}"))


def test_of_a_message_that_is_nearly_all_marks_the_ends_are_heard():
    marks = "." * 4000
    assert written(at_the_store().read(f"boots{marks}red{marks}under $50")) == "[boots], under 50!"


def test_of_very_many_wishes_in_one_message_the_typed_ones_are_kept():
    words = [f"zor{a}{b}b" for a in "abcdefghijklmn" for b in "abcdefghijklmn"]
    acts = Session(Index([row("a", " ".join(words))])).read(f"{' '.join(words)}, no wool")
    assert (len(acts), "no wool!" in written(acts)) == (100, True)


@pytest.mark.parametrize(
    "unit",
    [
        "1,", "?", "not red ", "#1 and ", "is it ", "the Bosch ", "another colour ", "5 x ",
        "hundred ", "size M or ", "for my 6 year old son ", "wool is out ", "I'll take #1 in red ",
    ],
)  # fmt: skip
def test_a_message_as_long_as_the_limit_is_answered_and_can_be_saved(unit):
    session = at_the_store("a drill")
    assert session.say((unit * 10_000)[:10_000]).message
    assert Session.from_dict(store(), session.to_dict()).wishes == session.wishes
