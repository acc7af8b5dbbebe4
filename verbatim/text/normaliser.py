"""Words to terms: the one spelling under which listings and messages meet."""

from __future__ import annotations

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
_DENIALS = (
    (b" no ", b" !"), (b" non ", b" !"), (b" without ", b" !"),
    (b" free ", b"! "), (b" free,", b"! "), (b" free.", b"! "),
)  # fmt: skip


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
        self.term: Callable[[str], str] = lru_cache(maxsize=8192)(self._term)

    def terms(self, text: str) -> list[str]:
        """The terms of `text`, word for word."""
        return list(map(self.term, words(text)))

    def key(self, text: str) -> str:
        """A name's terms as one string, for looking it up."""
        return " ".join(self.terms(text))

    def _term(self, word: str) -> str:
        kept = self._spellings.get(word)
        if kept is None and word.endswith("s") and len(word) > 4:
            kept = self._spellings.get(word[:-1])
        term = stem(kept or word, self._whole)
        return self._stems.get(term, term)


class ListingReader(dict[bytes, tuple[str, ...]]):
    """Reads listing text into terms, marking those that it denies.

    It remembers every run of characters it has seen, so keep one only for the job at hand.
    """

    def __init__(self, normaliser: Normaliser) -> None:
        super().__init__()
        self.normaliser = normaliser

    def terms(self, text: str) -> list[str]:
        plain = f" {text} ".encode(errors="replace").translate(_PLAIN)
        if b" no" in plain or b" free" in plain or b" without " in plain:
            for denial, mark in _DENIALS:
                plain = plain.replace(denial, mark)
        return list(chain.from_iterable(map(self.__getitem__, plain.split())))

    def spellings(self) -> set[str]:
        """The words read so far, as they were spelt."""
        return set(words(b" ".join(self).decode()))

    def __missing__(self, chunk: bytes) -> tuple[str, ...]:
        text = chunk.decode()
        terms = self.normaliser.terms(text)
        if terms and text.startswith(ABSENT):
            terms[0] = ABSENT + terms[0]
        elif terms and text.endswith(ABSENT) and text[-2].isalnum():
            terms[-1] = ABSENT + terms[-1]
        found = self[chunk] = tuple(terms)
        return found
