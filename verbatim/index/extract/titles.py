"""What a title says a product is.

A title's *name* runs up to a word such as "for" or "with", and its *tail* is the rest. The name
ends in the product's *noun*, give or take a size, a colour or a code.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import NamedTuple

from verbatim.text.chunks import GAP
from verbatim.text.vocabulary import Vocabulary

_TAIL_OPENERS = frozenset(("for", "with", "compatible", "fits", "without", "includes", "including"))
_PHRASE_ENDS = frozenset((GAP, "by", "in", "from"))
_LONGEST_PREFIX = 3


class Title(NamedTuple):
    """The three sequences run in step. `brand` and `name` say how many words each takes up."""

    text: str
    words: Sequence[str]
    terms: Sequence[str]
    indexed: Sequence[str]
    """The terms, with the denied ones marked."""
    brand: int
    name: int


def name_length(words: Sequence[str]) -> int:
    if _TAIL_OPENERS.isdisjoint(words):
        return len(words)
    return next((at for at, word in enumerate(words) if word in _TAIL_OPENERS and at), len(words))


def noun_place(
    words: Sequence[str], start: int, end: int, modifiers: Container[int], vocabulary: Vocabulary
) -> int | None:
    """Where the noun stands in the first phrase that has one. It is none of the `modifiers`."""
    units, stops = vocabulary.units.meanings, [end]
    if not _PHRASE_ENDS.isdisjoint(words):
        stops[:0] = [at for at in range(start, end) if words[at] in _PHRASE_ENDS]
    for stop in stops:
        for at in range(stop - 1, start - 1, -1):
            word = words[at]
            if at in modifiers or word[0] <= "9" or len(word) < 2 or word in vocabulary.never_nouns:
                continue
            is_unit = word in units and words[at - 1][0] <= "9"
            if not is_unit and (len(word) > _LONGEST_PREFIX or not _opens_a_code(words, at, units)):
                return at
        start = stop + 1
    return None


def _opens_a_code(words: Sequence[str], at: int, units: Container[str]) -> bool:
    """As "TN" does in "Toner TN-760", and "TV" does not in "Smart TV 55 inch"."""
    if at + 1 == len(words) or words[at + 1][0] > "9":
        return False
    return len(words[at + 1]) > 1 and not any(word in units for word in words[at + 2 : at + 3])
