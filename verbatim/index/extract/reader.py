"""Listing text into words and terms, for one build. It remembers what it has read."""

from __future__ import annotations

from verbatim.index.memo import Results
from verbatim.text.chunks import DENIED, GAP, listing_words, words_in
from verbatim.text.normaliser import Normaliser
from verbatim.text.tokens import words

_MARK = DENIED.encode()
_LEADING, _TRAILING = b"|" + _MARK, b".,|" + _MARK


class Reader:
    def __init__(self, normaliser: Normaliser) -> None:
        self._terms = Results(normaliser.uncached_term)
        self.term = self._terms.__getitem__
        self._words_in = Results(words_in).__getitem__

    def words(self, text: str) -> list[str]:
        return listing_words(text, self._words_in)

    def terms_of(self, name: str) -> list[str]:
        """The terms that a message would have for a name."""
        return list(map(self.term, words(name)))

    def lexicon(self) -> list[str]:
        """The words read so far that are all letters, in order."""
        return sorted(filter(str.isalpha, self._terms))

    def terms_in(self, chunk: bytes) -> list[str]:
        """Those of a marked chunk. A stop at either end doesn't count, and takes up no place."""
        bare = chunk.lstrip(_LEADING).rstrip(_TRAILING)
        terms = list(map(self.term, words_in(bare))) or [GAP]
        if _MARK in chunk:
            for at in {at % len(terms) for at in (0, -1) if chunk[at] == _MARK[0]}:
                terms[at] = DENIED + terms[at]
        return terms
