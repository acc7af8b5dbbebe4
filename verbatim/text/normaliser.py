"""Words to terms: the one spelling under which listings and messages meet."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from verbatim.lazy import lazy, remembered
from verbatim.text.stem import singular, stem
from verbatim.text.tokens import fold, words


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

    def beginnings(self, term: str) -> list[str]:
        """Every word that has this term begins with one of these."""
        if not term.isalpha():
            return [""]
        # Stemming only cuts, except that it may end a stem in "e" or "y".
        forms = (term, *self._variants.get(term, ()))
        return [each[:-1] if each[1:] and each[-1] in "ey" else each for each in forms]

    @lazy
    def _variants(self) -> dict[str, list[str]]:
        """By term, the other spellings and stems that lead to it."""
        variants = defaultdict(list)
        for variant in self._spellings:
            variants[self.uncached_term(variant)].append(variant)
        for variant, term in self._stems.items():
            variants[term].append(variant)
        return variants

    def _kept(self, word: str) -> str:
        kept = self._spellings.get(word)
        if kept is None and word.endswith("s") and len(word) > 4:
            kept = self._spellings.get(word[:-1])
        return kept or word


class Sought:
    """Some terms, and a test that rules most texts out far sooner than reading them would."""

    def __init__(self, terms: Iterable[str], normaliser: Normaliser) -> None:
        self.terms = frozenset(terms)
        self._beginnings = {each for term in self.terms for each in normaliser.beginnings(term)}

    def may_be_in(self, text: str) -> bool:
        plain = (
            text.lower() if text.isascii() and "'" not in text and "`" not in text else fold(text)
        )
        return any(map(plain.__contains__, self._beginnings))
