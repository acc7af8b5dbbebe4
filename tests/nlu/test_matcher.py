"""The notation of the pattern table. Here a word's only key is itself."""

import pytest

from verbatim.nlu.lattice import Lattice
from verbatim.nlu.matcher import apply_rules, compiled


def built(text, *rules):
    words = text.split()
    lattice = Lattice(words, [frozenset([word]) for word in words])
    apply_rules(map(compiled, rules), lattice)
    return {" ".join(words[span.start : span.end]): span.notes for span in lattice.every("X")}


@pytest.mark.parametrize(
    ("pattern", "text", "spans"),
    [
        ("a|b c", "a c b c d c", ["a c", "b c"]),
        ("a b?", "a b a c", ["a b", "a"]),
        ("a b? b", "a b", ["a b"]),
        ("a b* b", "a b b b", ["a b"]),
        ("a b* c", "a b b b b c", ["a b b b b c"]),
        ("a b* c", "a b b b b b c", []),
        ("a|b !c", "a c b d", ["b"]),
        ("<a b|c", "a b d c", ["b"]),
        ("!<a b|c", "a b d c", ["c"]),
        ("^ a|b|c", "a b , c", ["a", "c"]),
        ("a|b|c $", "a b , c", ["b", "c"]),
        ("^^ a|b", ". a , b", ["a"]),
        ("a|b $$", "a , b .", ["b"]),
        ("a [b c] d", "a b c d", ["b c"]),
        (r"a \?", "a ? a", ["a ?"]),
    ],
)
def test_a_pattern_finds_its_spans(pattern, text, spans):
    assert list(built(text, f"{pattern} -> X")) == spans


def test_a_rule_builds_on_earlier_ones_and_inherits_their_notes():
    found = built("a b c", "a -> Y short", "a b -> Y long size=2", "Y c? -> X size=3")
    assert found == {"a b c": {"long": True, "size": "3"}}
