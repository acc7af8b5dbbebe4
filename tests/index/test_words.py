"""The inverted text, against reading each listing as a message is read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.conftest import DATA
from tests.planes import ids_of
from verbatim import Index
from verbatim.catalog.demo import demo_rows
from verbatim.catalog.product import listing_of
from verbatim.index import building
from verbatim.index.extract.reader import Reader
from verbatim.text.vocabulary import Vocabulary

TERMS = Vocabulary.load().normaliser.terms
PIECES = ["Boots", "boot", "red", "100cm", "a/b", "café", "8.5", "TN-760", '1/2"', "men's", "靴下"]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map(" ".join)
FIELDS = ["title", "features", "description"]


def holds(text, run):
    return f" {' '.join(run)} " in f" {' '.join(TERMS(text))} "


@given(st.lists(st.tuples(st.sampled_from(FIELDS), texts), min_size=1, max_size=5), texts)
def test_a_phrase_is_found_just_where_its_words_stand_side_by_side(rows, said):
    index = Index({"parent_asin": n, field: text} for n, (field, text) in enumerate(rows))
    words = index.snapshot.words
    for run in {
        tuple(TERMS(text))[-length:] for text in (said, rows[0][1]) for length in (1, 2, 3)
    }:
        fields = {str(n): field for n, (field, text) in enumerate(rows) if holds(text, run)}
        assert ids_of(index, words.phrase(run).rows) == set(fields)
        assert ids_of(index, words.stating(run)) == {n for n in fields if fields[n] in FIELDS[:2]}
        assert ids_of(index, words.titled(run)) == {n for n in fields if fields[n] == "title"}


def test_no_phrase_reaches_from_one_bullet_into_the_next():
    words = Index([{"parent_asin": 1, "features": ["Red", "Boots"]}]).snapshot.words
    assert words.all_of(["red", "boot"]).rows
    assert not words.phrase(("red", "boot")).rows


def test_a_word_at_the_end_of_a_very_long_text_is_found_in_its_own_row():
    index = Index([{"parent_asin": n, "description": "very " * 9000 + n} for n in ("red", "blue")])
    assert ids_of(index, index.snapshot.words.posting("red").rows) == {"red"}


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize(
    "text",
    [
        "Leather-free", "leather free, vegan", "Leather free.", "No leather", "non-leather upper",
        "Made without leather", "(leather-free)", "Leather\u2011free", "No\u00a0leather",
        "Vegan,no leather", "(no leather)",
    ],
)  # fmt: skip
def test_a_listing_that_denies_leather_does_not_hold_it(field, text):
    words = Index([{"parent_asin": 1, field: text}]).snapshot.words
    assert (words.denying(("leather",)).rows, words.posting("leather").rows) == (1, 0)


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize(
    "text",
    [
        "Real leather!", "Leather. Free returns", "Nomad leather", "Piano leather",
        "Leather free-standing tray",
    ],
)  # fmt: skip
def test_a_listing_that_only_looks_like_a_denial_holds_leather(field, text):
    words = Index([{"parent_asin": 1, field: text}]).snapshot.words
    assert (words.denying(("leather",)).rows, words.posting("leather").rows) == (0, 1)


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("size", ["1-1/2 in.", '1 1/2"', "1½ in", "1 ½ in", "1.5 in"])
def test_a_mixed_number_is_one_term_however_it_is_written(field, size):
    words = Index([{"parent_asin": 1, field: f"A {size} elbow"}]).snapshot.words
    assert [words.posting(term).rows for term in ("1.5", "1", "0.5")] == [1, 0, 0]


@given(st.lists(st.text("abs", min_size=1, max_size=5), min_size=1), st.text("abs", min_size=1))
def test_the_words_with_an_ending_are_those_that_a_plain_search_finds(said, suffix):
    [segment] = Index([{"parent_asin": 1, "title": " ".join(said)}]).snapshot.segments
    plain = [word for word in sorted(set(said)) if word.endswith(suffix)]
    assert segment.words.ending(suffix) == plain


def test_a_saved_index_keeps_the_postings_and_counts_of_common_terms(tmp_path):
    index = Index(
        {"parent_asin": n, "title": "Wool" * (n % 2), "description": "wool " * (n % 5) + "sock"}
        for n in range(600)
    )
    index.save(tmp_path / "shop.index")
    with Index.open(tmp_path / "shop.index") as saved:
        assert list(saved.snapshot.segments[0].tables["postings"]) == ["wool"]
        for words in (saved.snapshot.words, index.snapshot.words):
            assert words.posting("wool") == index.snapshot.words.posting("wool")
            assert (words.posting("wool").size(), words.count("wool")) == (540, 1500)


@given(st.lists(st.lists(st.sampled_from([*PIECES, "no", "-", "for", "2", "oz", ""])), min_size=1))
def test_titles_are_read_together_as_they_are_alone(said):
    listings = [listing_of({"parent_asin": 1, "title": " ".join(s), "store": s[:1]}) for s in said]
    reader = Reader(Vocabulary.load().normaliser)
    assert reader.titles(listings) == [reader.titles([each])[0] for each in listings]


def test_a_denial_does_not_reach_from_the_bullets_into_the_description():
    row = {"parent_asin": 1, "features": ["Iron", "Say no"], "description": "wool"}
    words = Index([row]).snapshot.words
    assert (words.posting("wool").rows, words.phrase(("no", "wool")).rows) == (1, 0)


def test_the_size_of_a_batch_changes_no_table(monkeypatch):
    rows = [*demo_rows(150), *Index.open(DATA / "exports/shopify-stock.csv").rows()]
    whole = Index(rows).snapshot.segments[0].with_text()
    monkeypatch.setattr(building, "FEW", 7)
    monkeypatch.setattr(building, "MANY", building.TITLES_TO_A_BLOCK)
    batched = Index(rows).snapshot.segments[0].with_text()
    for tables in (whole, batched):
        tables["facets"]["codes"] = sorted(tables["facets"]["codes"].split())
    assert batched == whole


def test_the_measures_of_titles_are_found_by_their_dimension():
    titles = ["Two inch Hoop", "5 x 7 ft Rug", "Socks 6 Pairs", "Made in Peru"]
    index = Index({"parent_asin": title, "title": title} for title in titles)
    lengths = index.snapshot.words.measured("length")
    assert ids_of(index, lengths.known) == set(titles[:2])
    assert ids_of(index, lengths.between(50, 51)) == {titles[0]}
