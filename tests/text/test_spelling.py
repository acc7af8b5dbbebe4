import pytest
from hypothesis import given
from hypothesis import strategies as st

from verbatim.text.spelling import chance, one_slip_from, outline, outlines_near

words = st.text("abcehps", min_size=1, max_size=7)


@given(words, words)
def test_one_slip_has_a_chance_just_if_it_is_among_those_listed(typed, meant):
    assert (chance(typed, meant, 1) > 0) == (meant in one_slip_from(typed))


@given(words, words)
def test_allowing_more_slips_never_makes_a_word_less_likely(typed, meant):
    assert chance(typed, meant, 0) <= chance(typed, meant, 1) <= chance(typed, meant, 2) <= 1


@pytest.mark.parametrize(
    ("meant", "likelier", "rarer"),
    [
        ("cotton", "coton", "cottn"),
        ("jacket", "jackket", "jacvket"),
        ("cotton", "cottin", "cottpn"),
        ("cotton", "cottpn", "cottxn"),
        ("leather", "laether", "elather"),
        ("leather", "lether", "lethor"),
    ],
    ids=["halved", "doubled", "sounds alike", "next key", "first letter", "two slips"],
)
def test_some_slips_are_likelier_than_others(meant, likelier, rarer):
    assert chance(likelier, meant, 2) > chance(rarer, meant, 2) > 0


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("florecent", "fluorescent"), ("chandaleer", "chandelier"), ("telefone", "telephone")],
)
def test_a_word_spelt_as_it_sounds_keeps_its_outline(typed, meant):
    assert outline(typed) == outline(meant)


def test_an_outline_may_have_a_slip_of_its_own():
    assert outline("dehumidifier") in outlines_near("dehumafier")


@given(st.lists(words, unique=True))
def test_words_are_outlined_together_as_they_are_alone(lexicon):
    assert outline("\n".join(lexicon)) == "\n".join(map(outline, lexicon))
