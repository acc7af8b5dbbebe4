"""Finding a phrase in a listing's own words, field by field."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.catalog.product import Product
from verbatim.index.details import YES
from verbatim.index.words import Terms
from verbatim.lazy import lazy
from verbatim.text.chunks import GAP, listing_words, marked
from verbatim.text.vocabulary import Vocabulary


class Place(NamedTuple):
    """A field's name, and some of its words."""

    field: str
    words: str


class Phrase(NamedTuple):
    terms: Terms
    is_denied: bool = False
    """Whether it is sought as in "no wool" or "wool-free"."""


class Field:
    """It is cut into words only if something is sought in it."""

    def __init__(self, name: str, text: str, vocabulary: Vocabulary) -> None:
        self.name = name
        self._text = text
        self._term = vocabulary.normaliser.term

    def find(self, phrases: Sequence[Phrase]) -> Place | None:
        """Its words for the first of the phrases that it holds."""
        for phrase in phrases:
            for start in self._starts(phrase.terms):
                end = start + len(phrase.terms)
                before, after = self._is_denial(start - 1, start), self._is_denial(end, end - 1)
                if (before or after) == phrase.is_denied:
                    return Place(self.name, " ".join(self._words[start - before : end + after]))
        return None

    @lazy
    def _words(self) -> list[str]:
        return listing_words(self._text)

    @lazy
    def _terms(self) -> str:
        return f" {' '.join(map(self._term, self._words))} "

    def _starts(self, terms: Terms) -> Iterator[int]:
        sought, at = f" {' '.join(terms)} ", -1
        while (at := self._terms.find(sought, at + 1)) >= 0:
            yield self._terms.count(" ", 0, at)

    def _is_denial(self, at: int, neighbour: int) -> bool:
        """Whether one word denies the word beside it, by the rule that the index keeps."""
        first = min(at, neighbour)
        pair = self._words[max(first, 0) : first + 2]
        return len(pair) == 2 and marked(pair)[neighbour - first] != self._words[neighbour]


def fields_of(product: Product, vocabulary: Vocabulary) -> list[Field]:
    """The most telling first. A detail that says yes counts by its name."""
    details = (name if value.lower() == YES else value for name, value in product.details.items())
    texts = {
        "title": [product.title],
        "brand": [product.brand],
        "categories": product.categories[-2:],
        "details": list(details),
        "features": product.features,
        "description": [product.description],
    }
    return [Field(name, f" {GAP} ".join(each), vocabulary) for name, each in texts.items()]
