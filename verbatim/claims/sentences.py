"""A listing as sentences, whose words can be traced back to the text as it stands."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from verbatim.catalog.product import Product, Variant
from verbatim.claims.claim import Span
from verbatim.index.extract.details import IGNORED, DetailReader
from verbatim.index.extract.filing import shelf_names
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy, remembered
from verbatim.text.tokens import words
from verbatim.text.vocabulary import Vocabulary

TITLE, BRAND_FIELD, CATEGORIES, DETAILS = "title", "brand", "categories", "details"
FEATURES, DESCRIPTION, VARIANT = "features", "description", "variant"

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?![a-z0-9(])|\s*[\n•|]\s*")
_SILENT = "\u0300-\u036f\u00ad\u200b-\u200d\ufeff"
_PIECES = re.compile(
    rf"\d+(?:[.,/]\d+)*(?:(?:st|nd|rd|th)\b)?|[^\W\d_]+(?:[{_SILENT}'’`]+[^\W\d_]*)*"
    r"|[,;:.!?()\[\]/%&+—–]|(?<=\s)-(?=\s)"
)
_MARKS = {"&": "and", "+": "and", "[": "(", "]": ")", "—": "-", "–": "-", "!": ".", "?": "."}
_LONGEST_QUOTE, _MOST_PIECES = 200, 40_000


class Tokenizer(dict[str, tuple[tuple[str, str], ...]]):
    """From a piece of text to its words, each with its term. A mark is its own term."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.role = DetailReader(vocabulary).role

    def __missing__(self, piece: str) -> tuple[tuple[str, str], ...]:
        if len(self) >= _MOST_PIECES:
            self.clear()
        found, term = words(piece) or [_MARKS.get(piece, piece)], self.vocabulary.normaliser.term
        return self.setdefault(piece, tuple([(word, term(word)) for word in found]))


@remembered(1)
def tokenizer(vocabulary: Vocabulary) -> Tokenizer:
    return Tokenizer(vocabulary)


class Sentence:
    """A detail is one sentence: its `name`, a colon, and from word `start` on its value."""

    def __init__(self, field: str, text: str, tokens: Tokenizer, name: str = "") -> None:
        self.field, self.text, self.name = field, text, name
        self.role = tokens.role(name) if name else ""
        self._tokens = tokens
        self._whole = f"{name}: {text}" if name else text
        pairs = self._read(self._whole)
        self.words, self.terms = zip(*pairs, strict=True) if pairs else ((), ())
        self.start = len(self._read(name)) + 1 if name else 0

    @lazy
    def cues(self) -> list[tuple[int, int, frozenset[str]]]:
        """The start, end and roles of each phrase that denies or hedges."""
        return self._tokens.vocabulary.stances.scan(self.words)

    def span(self, start: int, end: int) -> Span:
        """For some of its words. A long sentence is cut to those around them."""
        places = [m.span() for m in _PIECES.finditer(self._whole) for _ in self._tokens[m[0]]]
        value = len(self._whole) - len(self.text)
        if start < self.start < end:
            start = self.start
        first, last = places[start][0], places[end - 1][1]
        text = self.text
        if len(text) > _LONGEST_QUOTE:
            room = max(_LONGEST_QUOTE - (last - first), 0) // 2
            near = [p for p in places if max(first - room, value) <= p[0] and p[1] <= last + room]
            text = self._whole[near[0][0] : near[-1][1]].strip(",;:) ") if near else text
        return Span(self.field, text, self._whole[first:last], self.name)

    def _read(self, text: str) -> list[tuple[str, str]]:
        return list(chain.from_iterable(map(self._tokens.__getitem__, _PIECES.findall(text))))


@remembered(128)
def sentences_of(row: int, index: Snapshot) -> list[Sentence]:
    """The most telling first."""
    return list(_sentences(index.product_at(row), tokenizer(index.vocabulary)))


def sentences_for(row: int, variant: Variant | None, index: Snapshot) -> list[Sentence]:
    """With a variant's own options in place of the details that list every variant's."""
    sentences = sentences_of(row, index)
    if variant is None:
        return sentences
    own = _details(VARIANT, variant.options, tokenizer(index.vocabulary))
    return [*own, *(each for each in sentences if each.name not in variant.options)]


def _sentences(product: Product, tokens: Tokenizer) -> Iterator[Sentence]:
    yield Sentence(TITLE, product.title, tokens)
    yield from _details(DETAILS, product.details, tokens)
    for field, texts in ((FEATURES, product.features), (DESCRIPTION, [product.description])):
        parts = chain.from_iterable(map(_SENTENCE_END.split, texts))
        yield from (Sentence(field, part, tokens) for part in parts if part)
    yield from (Sentence(CATEGORIES, name, tokens) for name in shelf_names(product.categories))
    yield Sentence(BRAND_FIELD, product.brand, tokens)


def _details(field: str, details: Mapping[str, str], tokens: Tokenizer) -> Iterator[Sentence]:
    for name, value in details.items():
        if tokens.role(name) != IGNORED:
            yield Sentence(field, value, tokens, name)
