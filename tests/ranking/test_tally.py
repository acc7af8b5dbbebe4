"""The remembered sum of earlier turns, against weighing every turn afresh."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dialogues import after
from verbatim import Config, Wish
from verbatim.lazy import forget_results
from verbatim.ranking.prior import prior_of
from verbatim.ranking.tally import tally
from verbatim.ranking.weights import OWN_WORDS

SAID = [
    "a warm jacket", "black, for hiking", "no wool", "under $80", "never mind the colour",
    "actually, boots", "something waterproof and light", "it must be leather", "warm and black",
]  # fmt: skip


@settings(max_examples=25)
@given(messages=st.lists(st.sampled_from(SAID), min_size=2, max_size=4), contest=st.booleans())
def test_a_turn_that_weighs_only_what_changed_ends_as_one_that_weighs_all(shop, messages, contest):
    session = after(shop, *messages, config=Config.contest() if contest else Config())
    remembered = session.posterior()
    forget_results(tally, shop.snapshot)
    assert session.posterior() == remembered


def test_a_long_chat_is_weighed_afresh_without_overflowing_the_stack(shop):
    wishes = tuple(Wish("word", "warm", turn=turn, terms=("warm",)) for turn in range(2000))
    setting = OWN_WORDS, prior_of("uniform", 0, shop.snapshot), frozenset(), shop.snapshot
    assert tally(wishes, *setting).planes == tally(wishes[:1], *setting).planes
