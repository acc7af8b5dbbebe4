"""Words to terms: the one spelling under which listings and messages meet."""

from __future__ import annotations

from collections.abc import Mapping

from verbatim.lazy import remembered
from verbatim.text.stem import singular, stem
from verbatim.text.tokens import words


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

    @remembered(24_000)
    def term(self, word: str) -> str:
        return self.uncached_term(word)

    def terms(self, text: str) -> list[str]:
        """The terms of `text`, word for word."""
        return list(map(self.term, words(text)))

    def key(self, text: str) -> str:
        """A name's terms as one string, for looking it up."""
        return " ".join(self.terms(text))

    def noun(self, word: str) -> str:
        """A word in the singular but with its other endings, since flooring is not a floor."""
        word = self._kept(word)
        if word in self._whole or len(word) <= 3:
            return word
        word = singular(word)
        return word[:-1] if word.endswith(("che", "oe")) else word

    def uncached_term(self, word: str) -> str:
        if "." in word[1:]:
            return word.rstrip("0").rstrip(".")
        term = stem(self._kept(word), self._whole)
        return self._stems.get(term, term)

    def _kept(self, word: str) -> str:
        kept = self._spellings.get(word)
        if kept is None and word.endswith("s") and len(word) > 4:
            kept = self._spellings.get(word[:-1])
        return kept or word
