"""Phrases that are stemmed on demand equal those that are all stemmed at once."""

from hypothesis import given
from hypothesis import strategies as st

from verbatim.text.phrases import Phrases
from verbatim.text.related import Related
from verbatim.text.stem import stem

said = st.lists(st.sampled_from(["step", "steps", "into", "slip", "the"]), max_size=4)


@given(st.lists(st.tuples(said, st.lists(st.sampled_from("ab"), min_size=1))), said)
def test_it_finds_what_one_table_of_all_the_phrases_does(entries, message):
    meanings = {}
    for words, targets in entries:
        kept = [word for word in words if word != "the"]
        for form in filter(None, [words, len(words) > 2 and len(kept) > 1 and kept]):
            meanings.setdefault(" ".join(map(stem, form)), []).extend(targets)
    lines = [f"{' '.join(words)} -> {', '.join(targets)}" for words, targets in entries]
    related = Related(lines, [], stem, {"the"})
    terms = list(map(stem, message))
    assert list(related.to(terms)) == meanings.get(" ".join(terms), [])
    assert list(related.scan(terms)) == Phrases(meanings).scan(terms)
