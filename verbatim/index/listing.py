"""One product read into terms, once, for both the word index and the facets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from itertools import product as every_pair
from typing import NamedTuple

from verbatim.catalog.product import Product
from verbatim.text.normaliser import ListingReader
from verbatim.text.vocabulary import LARGEST_QUANTITY, Vocabulary

# "Clothing, Shoes & Jewelry" says nothing about whether a product is a shoe.
_DEPARTMENT_STORE = re.compile(r"\b(clothing|apparel)\b.*[,&]", re.IGNORECASE)
_UNTYPED = (None, "none")


class Listing(NamedTuple):
    product: Product
    title: list[str]
    brand: list[str]
    path: tuple[tuple[str, ...], ...]
    """The terms of each category, root first."""
    details: list[tuple[str | None, str, str]]
    """Each detail's attribute if its name gives one, its name and its value."""
    head: set[str]
    bullets: list[str]
    bullet_pairs: list[str]
    prose: list[str]
    body_pairs: list[str]


class Lister:
    """Reads products. It keeps what it has read before, so use one for one build."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.reader = ListingReader(vocabulary.normaliser)
        phrases = chain(*vocabulary.names.values(), *vocabulary.related.meanings.values())
        pairs = (pair for phrase in set(phrases) for pair in pairwise(self.reader.terms(phrase)))
        measures = every_pair(map(str, range(1, LARGEST_QUANTITY + 1)), vocabulary.units)
        counts = every_pair(["of"], map(str, range(2, LARGEST_QUANTITY + 1)))
        self._pairs = {pair: " ".join(pair) for pair in chain(pairs, measures, counts)}
        key = vocabulary.normaliser.key
        self._attribute = lru_cache(maxsize=1024)(lambda name: vocabulary.fields.get(key(name)))
        self._path = lru_cache(maxsize=4096)(self._read_path)

    def read(self, product: Product) -> Listing:
        terms = self.reader.terms
        details = [(self._attribute(name), name, value) for name, value in product.details.items()]
        typed = [value for attribute, _, value in details if attribute not in _UNTYPED]
        untyped = [value for attribute, _, value in details if attribute in _UNTYPED]
        title, brand = terms(product.title), terms(product.brand)
        path = self._path(product.categories)
        head = [*title, *brand, *chain(*path), *terms(" | ".join(typed))]
        bullets = terms(" | ".join((*product.features, *untyped)))
        prose = terms(product.description)
        bullet_pairs = list(self._known_pairs(bullets))
        body_pairs = [*bullet_pairs, *self._known_pairs(prose)]
        head_keys = {*head, *self._known_pairs(head)}
        return Listing(
            product, title, brand, path, details,
            head_keys, bullets, bullet_pairs, prose, body_pairs,
        )  # fmt: skip

    def _known_pairs(self, terms: list[str]) -> Iterator[str]:
        return filter(None, map(self._pairs.get, pairwise(terms)))

    def _read_path(self, categories: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
        kept = (name for name in categories if not _DEPARTMENT_STORE.search(name))
        return tuple(tuple(self.reader.terms(name)) for name in kept)
