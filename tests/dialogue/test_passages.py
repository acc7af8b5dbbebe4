"""Searching a listing's lines equals going through its words one by one."""

from hypothesis import given
from hypothesis import strategies as st

from verbatim import Product
from verbatim.dialogue import passages
from verbatim.dialogue.passages import Passages, Phrase, Place
from verbatim.text.chunks import GAP, listing_words, marked, words_in
from verbatim.text.vocabulary import Vocabulary

VOCABULARY = Vocabulary.load()
WORDS = ["no", "free", "wool", "Woolly", "grey", "gray", "socks", "café", "two", "2", '1/2"', "w/o"]
texts = st.lists(st.sampled_from([*WORDS, *"     -,.+\n"]), max_size=16).map("".join)
runs = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2).map(" ".join)
phrases = st.builds(Phrase, runs.map(VOCABULARY.spoken), st.booleans())


def plainly(phrase, text):
    words = [GAP, *listing_words(text, words_in), GAP]
    for start in range(1, len(words) - len(phrase.terms)):
        end = start + len(phrase.terms)
        before = marked(words[start - 1 : start + 1])[1] != words[start]
        after = marked(words[end - 1 : end + 1])[0] != words[end - 1]
        terms = tuple(map(VOCABULARY.normaliser.term, words[start:end]))
        if Phrase(terms, before or after) == phrase:
            return " ".join(words[start - before : end + after])
    return None


@given(texts, texts, st.lists(phrases, max_size=4))
def test_the_first_field_with_any_phrase_gives_its_words_for_the_first(bullet, prose, sought):
    row = {"parent_asin": "A", "title": "Hat", "features": [bullet], "description": [prose]}
    product = Product.from_row(row)
    fields = {"features": "".join(product.features), "description": product.description}
    places = (Place(name, plainly(each, text)) for name, text in fields.items() for each in sought)
    expected = next((place for place in places if place.words), None)
    assert Passages(product, VOCABULARY).find(sought) == expected


def test_chunks_are_forgotten_without_harm(monkeypatch):
    monkeypatch.setattr(passages, "_MOST_CHUNKS", 2)
    vocabulary = Vocabulary()
    product = Product.from_row({"parent_asin": "A", "title": "Long grey wool-free hiking socks"})
    found = Passages(product, vocabulary).find([Phrase(("wool",), is_denied=True)])
    assert found == Place("title", "wool free")
    assert len(passages._reader(vocabulary)) <= 2
