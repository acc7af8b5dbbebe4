"""General classes of words, such as goods or ailments, which take the models past their corpus."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path

_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"))
_VERB_ENDINGS = (("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


def lexical_classes(word: str) -> list[str]:
    """In lower case, unlike the vocabulary's."""
    return _classes_of(word, _ENDINGS) or [f"{n}+" for n in _classes_of(word, _VERB_ENDINGS)]


def _classes_of(word: str, endings: Sequence[tuple[str, str]]) -> list[str]:
    forms = [word.removesuffix(ending) + rest for ending, rest in endings if word.endswith(ending)]
    if _classed().isdisjoint(forms):
        return []
    return [name for name, words in _classes().items() if not words.isdisjoint(forms)]


@cache
def _classed() -> frozenset[str]:
    return frozenset().union(*_classes().values())


@cache
def _classes() -> dict[str, frozenset[str]]:
    text = Path(__file__).with_name("data").joinpath("classes.txt").read_text(encoding="utf-8")
    sections = (section.partition("]") for section in text.split("\n[")[1:])
    return {name: frozenset(words.split()) for name, _, words in sections}
