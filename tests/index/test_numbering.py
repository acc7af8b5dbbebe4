"""Terms as numbers, against terms as text."""

from hypothesis import given
from hypothesis import strategies as st
from verbatim.index.numbering import Numbering

from verbatim.text.normaliser import ListingReader
from verbatim.text.vocabulary import Vocabulary

NORMALISER = Vocabulary.load(()).normaliser
PIECES = ["Boots", "boot", "no", "leather-free", "100cm", "a,b", "café", "8.5", "™", " ", " ", ". "]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


@given(st.lists(texts, max_size=4), st.booleans())
def test_numbers_spell_what_the_listing_reader_finds(texts, denials):
    numbering, reader = Numbering(NORMALISER), ListingReader(NORMALISER)
    for text in texts:
        numbers = numbering.read(text, denials=denials)
        assert numbering.spell(numbers) == reader.terms(text, denials=denials)


def test_spellings_of_one_term_share_its_number():
    numbering = Numbering(NORMALISER)
    first, second, _ = numbering.read("Boots boot 42")
    assert first == second
    assert dict(numbering.spellings()) == {"boots": first, "boot": first}
