"""One product read into terms, once, for both the word index and the facets."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import chain, pairwise
from itertools import product as every_pair
from typing import NamedTuple

from verbatim.catalog.product import Product
from verbatim.index.numbering import Numbering
from verbatim.text.vocabulary import LARGEST_QUANTITY, Vocabulary

# "Clothing, Shoes & Jewelry" says nothing about whether a product is a shoe.
_DEPARTMENT_STORE = re.compile(r"\b(clothing|apparel)\b.*[,&]", re.IGNORECASE)


class Listing(NamedTuple):
    """`head`, `bullets` and `body` hold the numbers of terms, and of the known pairs among them."""

    product: Product
    title: list[str]
    """The title's terms after any brand, since a "Black Owl" bag needn't be black."""
    details: list[tuple[str | None, str, str]]
    """Each telling detail's attribute if its name gives one, its name and its value."""
    head: list[int]
    bullets: list[int]
    body: list[int]
    """The bullets and the description."""
    length: int


class Lister:
    """Reads products. It keeps what it has read before, so use one for one build."""

    def __init__(self, vocabulary: Vocabulary, numbering: Numbering) -> None:
        self._numbering = numbering
        phrases = chain(*vocabulary.names.values(), *vocabulary.related.meanings.values())
        pairs = (pair for phrase in set(phrases) for pair in pairwise(numbering.terms_of(phrase)))
        numbers = list(map(str, range(1, LARGEST_QUANTITY + 1)))
        quantities = chain(every_pair(numbers, vocabulary.units), every_pair(["of"], numbers))
        number = numbering.number
        self._pairs = {(number(a), number(b)): number(f"{a} {b}") for a, b in {*pairs, *quantities}}
        key = vocabulary.normaliser.key
        self._attribute = lru_cache(maxsize=1024)(lambda name: vocabulary.fields.get(key(name)))
        self._label = lru_cache(maxsize=8192)(self._keys)
        self._brand = lru_cache(maxsize=8192)(numbering.read)
        self._path = lru_cache(maxsize=4096)(lambda path: self._keys(" | ".join(shelves(path))))

    def read(self, product: Product) -> Listing:
        read, with_pairs = self._numbering.read, self._with_pairs
        title, brand = read(product.title), self._brand(product.brand)
        head = with_pairs(title) + with_pairs(brand) + self._path(product.categories)
        details, lines = [], list(product.features)
        for name, value in product.details.items():
            attribute = self._attribute(name)
            if attribute is None or attribute == "text":
                lines.append(value)
            elif attribute != "ignored":
                head += self._label(value)
            if attribute != "text" and attribute != "ignored":
                details.append((attribute, name, value))
        bullets = read(" | ".join(lines))
        prose = read(product.description) if product.description else []
        length = len(bullets) + len(prose)
        bullets = with_pairs(bullets)
        if title[: len(brand)] == brand:
            title = title[len(brand) :]
        named = self._numbering.spell(title)
        return Listing(product, named, details, head, bullets, bullets + with_pairs(prose), length)

    def _keys(self, text: str) -> list[int]:
        return self._with_pairs(self._numbering.read(text))

    def _with_pairs(self, terms: list[int]) -> list[int]:
        if len(terms) < 2:
            return terms
        return [*terms, *filter(None, map(self._pairs.get, pairwise(terms)))]


def shelves(categories: tuple[str, ...]) -> list[str]:
    """The parts of a category path that say what a product is."""
    return [name for name in categories if not _DEPARTMENT_STORE.search(name)]
