import pytest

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
