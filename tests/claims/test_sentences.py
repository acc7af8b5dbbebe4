"""A sentence's words can be traced back to its text."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from verbatim.claims.sentences import Sentence, tokenizer
from verbatim.text.normaliser import Sought
from verbatim.text.vocabulary import Vocabulary

NORMALISER = Vocabulary.load().normaliser


@pytest.mark.parametrize(
    "text", ["- Oak - hand-oiled -", " Oak\t— hand oiled", "-Oak - hand oiled"]
)
def test_a_hyphen_is_a_dash_only_between_spaces(text):
    sentence = Sentence("features", text, tokenizer(Vocabulary.load()))
    assert sentence.words == ("oak", "-", "hand", "oiled")
    assert sentence.span(3, 4).words == "oiled"
    assert sentence.has_any(Sought(["oil"], NORMALISER))
    assert not sentence.has_any(Sought(["oiled"], NORMALISER))


ENDINGS = ["", "s", "es", "ies", "ed", "ing", "y", "'s", "’s", "&", "½", '5"', "1/2"]
inflected = st.builds(
    str.__add__,
    st.sampled_from(sorted(Vocabulary.load().spelt)) | st.text(max_size=6),
    st.sampled_from(ENDINGS),
)


@given(st.lists(inflected | inflected.map(str.upper), max_size=5).map(" ".join))
@example("Grey COLOURED hoodies & two crème brûlée cookies, a child's, hiking")
def test_the_quick_test_for_a_term_never_misses_one(text):
    sentence = Sentence("features", text, tokenizer(Vocabulary.load()))
    assert all(sentence.has_any(Sought([term], NORMALISER)) for term in sentence.terms)
