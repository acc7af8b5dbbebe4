"""Phrases are found as they would be by trying every run of words."""

from hypothesis import given
from hypothesis import strategies as st

from verbatim.text.phrases import Phrases

word = st.sampled_from(["tea", "pot", "lid"])


@given(st.sets(st.lists(word, min_size=1, max_size=4).map(" ".join)), st.lists(word, max_size=8))
def test_every_phrase_and_the_longest_ones(known, said):
    runs = [(a, b, " ".join(said[a:b])) for a in range(9) for b in range(a + 1, len(said) + 1)]
    every, longest = [run for run in runs if run[2] in known], []
    for run in sorted(every, key=lambda run: (run[0], -run[1])):
        if not longest or run[0] >= longest[-1][1]:
            longest.append(run)
    phrases = Phrases({phrase: phrase for phrase in known})
    assert list(phrases.every(said)) == every
    assert phrases.scan(said) == longest
    assert [phrases.at(said, start) for start, _, _ in longest] == [run[1:] for run in longest]
