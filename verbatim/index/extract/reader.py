"""Listing text into words and terms, for one build. It remembers what it has read."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from verbatim.catalog.product import Listing, Product
from verbatim.index.extract.titles import Title, name_length
from verbatim.lazy import regex, remembered
from verbatim.text.chunks import BREAK, DENIED, GAP, chunks, marked, words_in
from verbatim.text.normaliser import Normaliser
from verbatim.text.tokens import ASCII_WORDS, words

# It ends a phrase of a title, except in "5 - light chandelier".
_DASH = regex(r" - (?<! \d - )(?<! \d\d - )")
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

    def titles(self, listings: Sequence[Listing | Product]) -> list[Title]:
        texts = [listing.title for listing in listings]
        texts = [_DASH.sub(" | ", text) if " - " in text else text for text in texts]
        brands = _each_text([listing.brand for listing in listings], self._spaced_words)
        found, term = [], self.term
        for text, brand in zip(_each_text(texts, self._spaced_words), brands, strict=True):
            said = text.split()
            terms = list(map(term, said))
            branded = brand.count(" ") if text.startswith(brand) else 0
            found.append(Title(text[:-1], said, terms, marked(terms), branded, name_length(said)))
        return found

    def keys(self, texts: Sequence[str]) -> list[str]:
        """The terms of each as one string, with neither stops nor denials."""
        return list(map(str.rstrip, _each_text(texts, self._spaced_terms)))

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
        if word.isalnum():
            return list(map(self.term, ASCII_WORDS.findall(word.decode())))
        bare = chunk.lstrip(_LEADING).rstrip(_TRAILING)
        terms = list(map(self.term, words_in(bare))) or [GAP]
        if _MARK in chunk:
            for at in {at % len(terms) for at in (0, -1) if chunk[at] == _MARK[0]}:
                terms[at] = DENIED + terms[at]
        return terms

    @remembered(None)
    def _spaced_words(self, chunk: bytes) -> str:
        return "\n" if chunk == BREAK else " ".join([*words_in(chunk), ""])

    @remembered(None)
    def _spaced_terms(self, chunk: bytes) -> str:
        if chunk == BREAK:
            return "\n"
        return "".join([f"{self.term(word)} " for word in words_in(chunk) if word != GAP])


def _each_text(texts: Sequence[str], read: Callable[[bytes], str]) -> list[str]:
    """Reads them all at once. `read` gives a line break for the `BREAK` between two."""
    return "".join(map(read, chunks(*texts))).split("\n")
