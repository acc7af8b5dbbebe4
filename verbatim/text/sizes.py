"""The sizes of things that are worn, which come on scales of their own."""

from __future__ import annotations

from verbatim.lazy import regex
from verbatim.text.tokens import words
from verbatim.text.vocabulary import Vocabulary

LETTERED, NUMBERED, NAMED = "lettered size", "numbered size", "named size"

_NUMBER = regex(r"\d{1,3}(\.5)?")
_CODE = regex(r"[2-6]t|[2-5]\d(?:a|b|c|d{1,3})|(?P<waist>\d\d?)w(?:x\d\dl)?")
_RANGE = regex(r"(\d{1,2})(?:\.5)? ?(?:-|to) ?(\d{1,2})")
_LETTERS = regex(r"\d?X*[SML]")
_NOT_A_UNIT_HERE = ("m", "w", "l", "d", "a", "t", "k")


def size_code(word: str) -> str | None:
    """The size that a code such as "34b", "2t" or "32w" stands for."""
    code = _CODE.fullmatch(word)
    return code and (code["waist"] or word.upper())


def sizes_in(text: str, vocabulary: Vocabulary) -> list[str]:
    """The sizes that one variant's label covers: "Large", "S/M", "8.5 M US" or "9-11"."""
    if span := _RANGE.fullmatch(text):
        return [f"{half / 2:g}" for half in range(2 * int(span[1]), 2 * int(span[2]) + 1)]
    if code := size_code(text.lower().partition(" ")[0]):
        return [code]
    parts = words(text.replace(" 1/2", ".5").replace("½", ".5").replace("/", " "))
    terms = list(map(vocabulary.normaliser.term, parts))
    lettered = list(vocabulary.sizes.scan(terms))
    if parts and _NUMBER.fullmatch(parts[0]) and not (lettered and lettered[0][0] == 0):
        unit = parts[1] if len(parts) > 1 and parts[1] not in _NOT_A_UNIT_HERE else ""
        return [] if unit == "x" or unit in vocabulary.units.meanings else parts[:1]
    return [size for _, _, size in lettered] or list(filter(_NUMBER.fullmatch, parts))[:1]


def scale_of(size: str) -> str:
    """Sizes on different scales don't contradict each other: a size 8 may well be an M."""
    if _LETTERS.fullmatch(size.upper()):
        return LETTERED
    return NUMBERED if _NUMBER.fullmatch(size) or size_code(size.lower()) else NAMED
