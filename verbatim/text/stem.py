"""A light English stemmer: inflections go, most derivations stay."""

from __future__ import annotations

from collections.abc import Container

_VOWELS = frozenset("aeiouy")
_SHORTEST_STEM = 3
_LAST_LETTERS = frozenset("sgdye")  # Those of the endings below.
_ENDINGS = {"g": ("ing", 3), "d": ("ed", 3), "y": ("y", 5)}
"""By its last letter: an ending, and the shortest base that it can leave."""
_NOT_PLURAL = ("ss", "us", "sis", "this")


def stem(word: str, whole: Container[str] = ()) -> str:
    """Strip a word's endings, unless it is one of `whole`, whose endings change the meaning."""
    if len(word) <= _SHORTEST_STEM or word[-1] not in _LAST_LETTERS:
        return word
    if word in whole or not word.isalpha():
        return word
    if word[-1] in "se" and (word := singular(word)) in whole:
        return word
    if word[-1] in _ENDINGS:
        ending, shortest = _ENDINGS[word[-1]]
        base = word.removesuffix(ending)
        is_inflected = base != word and len(base) >= shortest and not _VOWELS.isdisjoint(base)
        if is_inflected and not (ending == "ed" and base[-1] == "e"):
            word = _undoubled(base)
    # "lace" and "laced" must meet, but "cape" is not "cap": only longer words lose the "e".
    return word[:-1] if word.endswith("e") and not _is_short(word[:-1]) else word


def singular(word: str) -> str:
    if word.endswith(("ies", "ie")) and len(word) > 4:
        return word[: word.rindex("i")] + "y"
    if word.endswith(("sses", "ches", "shes", "xes")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(_NOT_PLURAL) else word


def _undoubled(base: str) -> str:
    """Undo the spelling change that an ending causes: "padd" is "pad", and "hik" is "hike"."""
    if base[-1] == base[-2] and base[-1] not in "sfz" and len(base) > _SHORTEST_STEM:
        return base if base[-1] == "l" and len(base) < 7 else base[:-1]
    return base + "e" if _is_short(base) else base


def _is_short(base: str) -> bool:
    """One syllable that ends in one vowel and one consonant, where a silent "e" matters."""
    if len(base) < _SHORTEST_STEM:
        return True
    return base[-1] not in "aeiouwxy" and base[-2] in _VOWELS and _VOWELS.isdisjoint(base[:-2])
