"""General classes of words, such as goods or ailments, which take the models past their corpus."""

from __future__ import annotations

from functools import cache
from pathlib import Path

_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"))
_VERB_ENDINGS = (("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


def lexical_classes(word: str) -> list[str]:
    """In lower case, unlike the vocabulary's."""
    forms, stems = (
        {word.removesuffix(ending) + rest for ending, rest in endings if word.endswith(ending)}
        for endings in (_ENDINGS, _VERB_ENDINGS)
    )
    found = [name for name, words in _classes().items() if not words.isdisjoint(forms)]
    return found or [
        f"{name}+" for name, words in _classes().items() if not words.isdisjoint(stems)
    ]


@cache
def _classes() -> dict[str, frozenset[str]]:
    text = Path(__file__).with_name("data").joinpath("classes.txt").read_text(encoding="utf-8")
    sections = (section.partition("]") for section in text.split("\n[")[1:])
    return {name: frozenset(words.split()) for name, _, words in sections}
