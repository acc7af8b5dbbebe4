import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dialogues import BOUTIQUE, after, ledger, page, product
from verbatim import Index, VerbatimError
from verbatim.text.vocabulary import Concept, Vocabulary


@pytest.fixture
def taught(tmp_path):
    def index(text, rows=BOUTIQUE):
        path = tmp_path / "words.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return Index(rows, vocabulary=[path])

    return index


def test_a_related_phrase_finds_the_listings_own_words_in_that_index_only(taught):
    assert page(taught("[related]\nzorblat -> waterproof"), "zorblat") == ["black-nylon-jacket"]
    assert page(Index(BOUTIQUE), "zorblat") == []


def test_synonyms_find_each_other(taught):
    rows = [product("first", "Zorblat"), product("second", "Quimsy Dax"), *BOUTIQUE]
    index = taught("[synonyms]\nzorblat, quimsy dax", rows)
    assert page(index, "zorblat") == ["first", "second"]
    assert page(index, "quimsy dax") == ["second", "first"]


@pytest.mark.parametrize(
    ("said", "title"),
    [("fridge", "Refrigerator"), ("weed eater", "String Trimmer"), ("sofa", "Couch")],
)
def test_everyday_goods_are_found_by_their_other_names(said, title):
    assert page(Index([product("meant", title), *BOUTIQUE]), said) == ["meant"]


def test_a_new_name_for_a_color_is_that_color(taught):
    session = after(taught("[color]\nblack, zorblat"), "a zorblat jacket")
    assert ledger(session)["black"].attribute == "color"


def test_a_new_kind_of_product_is_also_its_broader_kind(taught):
    index = taught("[category]\nzorblat > jacket", [*BOUTIQUE, product("red-zorblat")])
    assert "red-zorblat" in page(index, "a jacket")
    assert page(index, "a zorblat") == ["red-zorblat"]


def test_a_new_spelling_applies_to_listings_and_messages_alike(taught):
    index = taught("[spellings]\nzorblat, quimsy", [*BOUTIQUE, product("hat", "Quimsy Hat")])
    assert page(index, "zorblat") == page(index, "quimsy") == ["hat"]


def test_comments_capitals_and_a_windows_editor_do_no_harm(taught):
    index = taught("\ufeff# Ours\r\n\r\n[Related]\r\nZorblat -> Waterproof  # slang\r\n")
    assert page(index, "zorblat") == ["black-nylon-jacket"]


def test_kinds_that_contain_each_other_end(taught):
    vocabulary = taught("[color]\nzig > zag\nzag > zig").snapshot.vocabulary
    assert [kind.name for kind in vocabulary.lineage(Concept("color", "zig"))] == ["zig", "zag"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("navy, marine", r"words\.txt:1: .*section"),
        ("# Ours\n[colours]\nnavy", r"words\.txt:2: .*\[colours\]"),
        ("[related]\nwarm -> fleece\nwarm fleece", r"words\.txt:3: .*->"),
        ("[related]\nwarm ->", r"words\.txt:2: "),
        ("[related]\n-> fleece", r"words\.txt:2: "),
        ("[color]\n> blue", r"words\.txt:2: "),
        ("[color]\ncafé".encode("latin-1"), r"words\.txt: .*UTF-8"),
    ],
)
def test_a_broken_file_is_named_with_its_line(taught, text, complaint):
    with pytest.raises(VerbatimError, match=complaint):
        taught(text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(VerbatimError, match=r"nowhere\.txt"):
        Index(BOUTIQUE, vocabulary=[tmp_path / "nowhere.txt"])


@settings(max_examples=12)
@given(
    section=st.sampled_from(["category", "color", "wearer", "related", "cues", "relatives"]),
    entry=st.sampled_from(["zorb -> ?", "zorb, ? -> no", "zorb -> a -> b", "zorb > ?", "zorb, !"]),
)
def test_an_odd_entry_is_refused_at_once_or_does_no_harm(tmp_path_factory, section, entry):
    path = tmp_path_factory.mktemp("vocabulary") / "words.txt"
    path.write_text(f"[{section}]\n{entry}\n", encoding="utf-8")
    try:
        index = Index(BOUTIQUE, vocabulary=[path])
    except VerbatimError as error:
        assert "words.txt:2" in str(error)
    else:
        assert page(index, "a zorb for my zorb, no zorb", "start over", "leather boots")


def test_every_broader_kind_in_the_built_in_vocabulary_is_defined():
    vocabulary = Vocabulary.load()
    kinds = {kind for concept in vocabulary.names for kind in vocabulary.lineage(concept)}
    assert kinds - set(vocabulary.names) == set()
