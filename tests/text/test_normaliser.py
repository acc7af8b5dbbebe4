import pytest

from verbatim.text.normaliser import Sought
from verbatim.text.vocabulary import Vocabulary

NORMALISER = Vocabulary.load().normaliser


@pytest.mark.parametrize(
    "forms",
    [
        "boot boots", "dress dresses", "watch watches", "hike hikes hiking", "lace laced",
        "hoodie hoodies", "accessory accessories", "gray grey", "color colour colours",
        "jewelry jewellery", "6 six",
    ],
)  # fmt: skip
def test_forms_of_one_word_share_a_term(forms):
    assert len(set(NORMALISER.terms(forms))) == 1


@pytest.mark.parametrize(
    "pair", ["cap cape", "short shorts", "tight tights", "glass glasses", "ear earring", "s m"]
)
def test_different_things_keep_different_terms(pair):
    assert len(set(NORMALISER.terms(pair))) == 2


@pytest.mark.parametrize("ending", ["", "s", "es", "ies", "ed", "ing", "y"])
def test_every_word_begins_in_one_of_the_ways_that_its_term_allows(ending):
    every = [word + ending for word in Vocabulary.load().spelt if word.isalpha()]
    beginnings = (tuple(NORMALISER.beginnings(NORMALISER.uncached_term(word))) for word in every)
    assert [
        word for word, own in zip(every, beginnings, strict=True) if not word.startswith(own)
    ] == []


def test_a_text_with_no_such_beginning_is_ruled_out_unread():
    sought = Sought(NORMALISER.terms("gray hoodie"), NORMALISER)
    assert sought.may_be_in("In GREY")
    assert sought.may_be_in("two hoodies")
    assert not sought.may_be_in("a blue jacket")
