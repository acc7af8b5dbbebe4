"""A sentence's words can be traced back to its text."""

import pytest

from verbatim.claims.sentences import Sentence, tokenizer
from verbatim.text.vocabulary import Vocabulary


@pytest.mark.parametrize(
    "text", ["- Oak - hand-oiled -", " Oak\t— hand oiled", "-Oak - hand oiled"]
)
def test_a_hyphen_is_a_dash_only_between_spaces(text):
    sentence = Sentence("features", text, tokenizer(Vocabulary.load()))
    assert sentence.words == ("oak", "-", "hand", "oiled")
    assert sentence.span(3, 4).words == "oiled"
    assert sentence.has_any({"oil"})
    assert not sentence.has_any({"oiled"})
