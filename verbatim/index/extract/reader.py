"""Listing text into words and terms, for one build. It remembers what it has read."""

from __future__ import annotations

from verbatim.lazy import remembered
from verbatim.text.chunks import DENIED, GAP, chunks, listing_words, words_in
from verbatim.text.normaliser import Normaliser
from verbatim.text.tokens import words

_MARK = DENIED.encode()
_LEADING, _TRAILING = b"|" + _MARK, b".,|" + _MARK


class Reader:
    def __init__(self, normaliser: Normaliser) -> None:
        self._normaliser = normaliser
        self._lexicon: list[str] = []

    @remembered(None)
    def term(self, word: str) -> str:
        if word.isalpha():
            self._lexicon.append(word)
        return self._normaliser.uncached_term(word)

    def words(self, text: str) -> list[str]:
        return listing_words(text, self._words_in)

    def key(self, text: str) -> str:
        """Its terms as one string, with neither stops nor denials."""
        return "".join(map(self._spaced_terms_in, chunks(text)))[:-1]

    @remembered(None)
    def terms_of(self, name: str) -> list[str]:
        """The terms that a message would have for a name."""
        return list(map(self.term, words(name)))

    def lexicon(self) -> list[str]:
        """The words read so far that are all letters, in order."""
        return sorted(self._lexicon)

    def terms_in(self, chunk: bytes) -> list[str]:
        """Those of a marked chunk. A stop at either end doesn't count, and takes up no place."""
        if (word := chunk.rstrip(b".,|")).isalpha():  # Nearly all are one plain word.
            return [self.term(word.decode())]
        bare = chunk.lstrip(_LEADING).rstrip(_TRAILING)
        terms = list(map(self.term, words_in(bare))) or [GAP]
        if _MARK in chunk:
            for at in {at % len(terms) for at in (0, -1) if chunk[at] == _MARK[0]}:
                terms[at] = DENIED + terms[at]
        return terms

    @remembered(None)
    def _words_in(self, chunk: bytes) -> tuple[str, ...]:
        return words_in(chunk)

    @remembered(None)
    def _spaced_terms_in(self, chunk: bytes) -> str:
        term = self._normaliser.uncached_term
        if chunk.isalpha():
            return f"{term(chunk.decode())} "
        return "".join([f"{term(word)} " for word in words_in(chunk) if word != GAP])
