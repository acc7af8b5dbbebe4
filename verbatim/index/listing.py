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


class Listing(NamedTuple):
    """`head`, `bullets` and `prose` hold terms, and then the known pairs among them."""

    product: Product
    title: list[str]
    """The title's terms after any brand, since a "Black Owl" bag needn't be black."""
    details: list[tuple[str | None, str, str]]
    """Each telling detail's attribute if its name gives one, its name and its value."""
    head: list[str]
    bullets: list[str]
    prose: list[str]
    length: int


class Lister:
    """Reads products. It keeps what it has read before, so use one for one build."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.reader = ListingReader(vocabulary.normaliser)
        phrases = chain(*vocabulary.names.values(), *vocabulary.related.meanings.values())
        pairs = (pair for phrase in set(phrases) for pair in pairwise(self.reader.terms(phrase)))
        numbers = list(map(str, range(1, LARGEST_QUANTITY + 1)))
        quantities = chain(every_pair(numbers, vocabulary.units), every_pair(["of"], numbers))
        self._pairs = {pair: " ".join(pair) for pair in chain(pairs, quantities)}
        key = vocabulary.normaliser.key
        self._attribute = lru_cache(maxsize=1024)(lambda name: vocabulary.fields.get(key(name)))
        self._label = lru_cache(maxsize=8192)(self._keys)
        self._path = lru_cache(maxsize=4096)(lambda path: self._keys(" | ".join(shelves(path))))

    def read(self, product: Product) -> Listing:
        terms = self.reader.terms
        title, brand = terms(product.title), self._label(product.brand)
        head = [*title, *self._known_pairs(title), *brand, *self._path(product.categories)]
        details, lines = [], list(product.features)
        for name, value in product.details.items():
            attribute = self._attribute(name)
            if attribute is None or attribute == "text":
                lines.append(value)
            elif attribute != "ignored":
                head += self._label(value)
            if attribute != "text" and attribute != "ignored":
                details.append((attribute, name, value))
        bullets = terms(" | ".join(lines))
        prose = terms(product.description) if product.description else []
        length = len(bullets) + len(prose)
        bullets += list(self._known_pairs(bullets))
        prose += list(self._known_pairs(prose))
        name_only = [key for key in brand if " " not in key]
        if title[: len(name_only)] == name_only:
            del title[: len(name_only)]
        return Listing(product, title, details, head, bullets, prose, length)

    def _keys(self, text: str) -> list[str]:
        terms = self.reader.terms(text)
        return [*terms, *self._known_pairs(terms)]

    def _known_pairs(self, terms: list[str]) -> Iterator[str]:
        return filter(None, map(self._pairs.get, pairwise(terms)))


def shelves(categories: tuple[str, ...]) -> list[str]:
    """The parts of a category path that say what a product is."""
    return [name for name in categories if not _DEPARTMENT_STORE.search(name)]
