"""Words to terms: the one spelling under which listings and messages meet."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import chain

from verbatim.text.stem import stem
from verbatim.text.tokens import words

ABSENT = "!"
"""Marks a term that a listing denies: "leather-free" and "no leather" are `!leather`."""

_PUNCTUATION = b'!"#$%&()*+-/:;<=>?@[\\]^_{|}~\t\n\r'
_CAPITALS = bytes(range(ord("A"), ord("Z") + 1))
_PLAIN = bytes.maketrans(_PUNCTUATION + _CAPITALS, b" " * len(_PUNCTUATION) + _CAPITALS.lower())
_WIDE_BREAKS = tuple(mark.encode() for mark in "\u00a0\u2010\u2011\u2013")
_DENIED_AFTER = re.compile(rb"no(?<=[ ,.]no)n? ")


class Normaliser:
    """Applies spelling variants and stemming."""

    def __init__(self, spellings: Mapping[str, str], whole: frozenset[str]) -> None:
        self._spellings = spellings
        self._whole = whole
        self._stems = {
            stem(variant, whole): stem(kept, whole)
            for variant, kept in spellings.items()
            if len(variant) > 5 and stem(variant, whole) == variant.rstrip("e")
        }
        self.term: Callable[[str], str] = lru_cache(maxsize=8192)(self.uncached_term)

    def terms(self, text: str) -> list[str]:
        """The terms of `text`, word for word."""
        return list(map(self.term, words(text)))

    def key(self, text: str) -> str:
        """A name's terms as one string, for looking it up."""
        return " ".join(self.terms(text))

    def uncached_term(self, word: str) -> str:
        kept = self._spellings.get(word)
        if kept is None and word.endswith("s") and len(word) > 4:
            kept = self._spellings.get(word[:-1])
        term = stem(kept or word, self._whole)
        return self._stems.get(term, term)

    def chunk_terms(self, chunk: bytes) -> list[str]:
        """The terms of one of a listing's `chunks`."""
        text = chunk.decode()
        if chunk.isalpha():
            return [self.uncached_term(text)]
        found = list(map(self.uncached_term, words(text)))
        if found and text.startswith(ABSENT):
            found[0] = ABSENT + found[0]
        elif found and text.endswith(ABSENT) and text[-2].isalnum():
            found[-1] = ABSENT + found[-1]
        return found


class ListingReader(dict[bytes, list[str]]):
    """Reads listing text into terms, marking those that it denies.

    It remembers every chunk it has seen, so keep one only for the job at hand.
    """

    def __init__(self, normaliser: Normaliser) -> None:
        super().__init__()
        self.normaliser = normaliser

    def terms(self, text: str, *, denials: bool = True) -> list[str]:
        return list(chain.from_iterable(map(self.__getitem__, chunks(text, denials=denials))))

    def __missing__(self, chunk: bytes) -> list[str]:
        return self.setdefault(chunk, self.normaliser.chunk_terms(chunk))


def chunks(text: str, *, denials: bool = True) -> list[bytes]:
    """Listing text, cut by byte operations alone into pieces that are nearly all single words."""
    plain = f" {text} ".encode(errors="replace").translate(_PLAIN)
    if not plain.isascii():
        for mark in _WIDE_BREAKS:
            plain = plain.replace(mark, b" ")
    plain = plain.replace(b", ", b"  ").replace(b". ", b"  ")
    if denials:
        plain = _DENIED_AFTER.sub(b" !", plain)
        plain = plain.replace(b" without ", b" !").replace(b" free ", b"! ")
    return plain.split()
