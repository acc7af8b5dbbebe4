"""Finding a phrase in a listing's own words, field by field."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from verbatim.catalog.product import Product
from verbatim.index.extract.details import YES
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.words import Terms
from verbatim.lazy import remembered
from verbatim.text.chunks import GAP, chunks, marked, words_in
from verbatim.text.vocabulary import Vocabulary

_MOST_CHUNKS = 40_000


class Place(NamedTuple):
    """A field's name, and some of its words."""

    field: str
    words: str


class Phrase(NamedTuple):
    terms: Terms
    is_denied: bool = False
    """Whether it is sought as in "no wool" or "wool-free"."""


class Passages:
    """One listing's fields. Each is read only once something is sought in it."""

    def __init__(self, product: Product, vocabulary: Vocabulary) -> None:
        self._fields = _fields(product)
        self._read: dict[str, str] = {}
        self._reader = _reader(vocabulary)

    def find(self, phrases: Sequence[Phrase], skipped: str = "") -> Place | None:
        """The most telling field that holds any of the phrases, and its words for the first."""
        openings = [(f"\n{phrase.terms[0]} ", phrase) for phrase in phrases]
        for field, texts in self._fields.items():
            if field == skipped or not texts:
                continue
            lines = self._read.get(field) or self._read.setdefault(field, self._reader.lines(texts))
            for opening, phrase in openings:
                at = -1
                while (at := lines.find(opening, at + 1)) >= 0:
                    if words := _words_for(phrase, lines, at):
                        return Place(field, words)
        return None


@remembered(64)
def passages_of(row: int, index: Snapshot) -> Passages:
    return Passages(index.product_at(row), index.vocabulary)


class _Reader(dict[bytes, str]):
    """Turns text into lines, each a term and its word, which can be searched at C speed.

    It remembers the lines of recent chunks.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._term = vocabulary.normaliser.term

    def lines(self, texts: Sequence[str]) -> str:
        """With a gap before and after each text."""
        return "".join(map(self.__getitem__, chunks(f" {GAP} ".join(["", *texts, ""]))))

    def __missing__(self, chunk: bytes) -> str:
        if len(self) >= _MOST_CHUNKS:
            self.clear()
        lines = [f"\n{self._term(word)} {word}" for word in words_in(chunk)]
        return self.setdefault(chunk, "".join(lines))


@remembered(1)
def _reader(vocabulary: Vocabulary) -> _Reader:
    return _Reader(vocabulary)


def _words_for(phrase: Phrase, lines: str, at: int) -> str:
    """A phrase's words if its lines start here, with the word that denies it if one should."""
    count = len(phrase.terms)
    # From the word before them to the second word after, with the terms in between.
    near = lines[lines.rfind(" ", 0, at) :].split(None, 2 * count + 5)[: 2 * count + 5]
    if tuple(near[1 : 2 * count : 2]) != phrase.terms:
        return ""
    words = near[::2]
    is_denied = marked(words[:2])[1] != words[1]
    is_free = marked(words[count:])[0] != words[count]
    if (is_denied or is_free) != phrase.is_denied:
        return ""
    return " ".join(words[1 - is_denied : count + 1 + is_free])


def _fields(product: Product) -> dict[str, Sequence[str]]:
    """The most telling first. A detail that says yes counts by its name."""
    details = (name if value.lower() == YES else value for name, value in product.details.items())
    return {
        "title": [product.title],
        "brand": [product.brand],
        "categories": product.categories[-2:],
        "details": list(details),
        "features": product.features,
        "description": [product.description],
    }
