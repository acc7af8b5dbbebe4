import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.strategies import any_text
from verbatim.text.normaliser import ABSENT, ListingReader
from verbatim.text.vocabulary import Vocabulary

NORMALISER = Vocabulary.load().normaliser
listing_text = any_text | st.text("aeinos015 ,.'`-/_!é", max_size=20)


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


@given(listing_text)
def test_a_listing_reads_into_the_same_terms_as_a_message(text):
    assume({"no", "non", "without", "free"}.isdisjoint(NORMALISER.terms(text)))
    assert ListingReader(NORMALISER).terms(text) == NORMALISER.terms(text)


@given(st.lists(listing_text, max_size=4), listing_text)
def test_what_a_reader_has_read_before_changes_nothing(earlier, text):
    reader = ListingReader(NORMALISER)
    for each in earlier:
        reader.terms(each)
    assert reader.terms(text) == ListingReader(NORMALISER).terms(text)


@pytest.mark.parametrize(
    "text",
    [
        "Leather-free", "leather free, vegan", "Leather free.", "No leather", "non-leather upper",
        "Made without leather", "(leather-free)", "Leather\u2011free", "No\u00a0leather",
        "Vegan,no leather",
    ],
)  # fmt: skip
def test_a_listing_that_denies_leather_does_not_hold_it(text):
    terms = ListingReader(NORMALISER).terms(text)
    assert ABSENT + "leather" in terms
    assert "leather" not in terms


@pytest.mark.parametrize("text", ["Real leather!", "Leather. Free returns", "Nomad leather"])
def test_a_listing_that_only_looks_like_a_denial_holds_leather(text):
    assert "leather" in ListingReader(NORMALISER).terms(text)
