"""What a product is known to be: read from its fields, variants and title, never from prose.

Each row is read by itself. What holds for the catalog as a whole is the schema's business.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, takewhile
from typing import NamedTuple

from verbatim.catalog.product import Product
from verbatim.index.details import CODE, IGNORED, TEXT, DetailReader
from verbatim.index.titles import Title, name_length, noun_place
from verbatim.text.attributes import BRAND, COLOR, MATERIAL, SECTION, SIZE, TYPE, WEARER
from verbatim.text.chunks import marked
from verbatim.text.measures import Measure
from verbatim.text.tokens import words
from verbatim.text.vocabulary import Concept, Vocabulary

NOUN, FILED, PURPOSE = "-noun", "-filed", "-purpose"
"""Facets of the index's own: a title's or shelf's noun, a type that the category path names, and
whether the product is an accessory. No detail's name starts with a hyphen."""
ACCESSORY = Concept(PURPOSE, "accessory")
WEARERS = {"kids": ("boys", "girls"), "adults": ("men", "women"), "unisex": ("men", "women")}

_CHILDREN = frozenset({"boys", "girls", "kids", "baby"})
# "Clothing, Shoes & Jewelry" says nothing about whether a product is a shoe.
_DEPARTMENT_STORE = re.compile(r"\b(clothing|apparel)\b.*[,&]", re.IGNORECASE)
_SHELF_PARTS = re.compile(r"[,&/]| and ", re.IGNORECASE)
_COMPOSITION = re.compile(r"% ?([A-Za-z]+(?: [A-Za-z]+){0,3})")
_TITLE_SIZE = re.compile(r"\bsize:? ([\w.-]{1,12})\s?(?:[,)]|$)", re.IGNORECASE)
_CLOSING_SIZE = re.compile(r"[,(] ?(\d?X*-?(?:S|M|L|Small|Medium|Large))\)?$")
_FILED_UNDER = (TYPE.name, WEARER.name)
_BABY = Concept(WEARER.name, "baby")


class Facts(NamedTuple):
    stated: list[Concept]
    """The values as the listing gives them, which a question can offer."""
    implied: list[Concept]
    """Values that it also has but that would make poor options."""
    optional: list[Concept]
    """Values that some variants have and others don't."""
    measures: list[tuple[str, Measure]]
    codes: list[str]
    labels: list[str]
    """Short texts that say what the product is."""
    bullets: list[str]


class _Path(NamedTuple):
    """What a category path says by itself."""

    label: str
    types: list[Concept]
    wearers: list[str]
    nouns: list[Concept]
    leaf: str
    """Empty if no level says what a product is."""
    ends_in_type: bool


class FactFinder:
    """It keeps what it has read before, so use one for one build."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._details = DetailReader(vocabulary)
        self._noun = lru_cache(maxsize=16384)(self._noun_facts)
        self._is_homonym = lru_cache(maxsize=4096)(
            lambda word: vocabulary.normaliser.noun(word) in vocabulary.homonyms
        )
        self._brand = lru_cache(maxsize=16384)(_brand_facts)
        self._path = lru_cache(maxsize=4096)(self._read_path)
        self._filing = lru_cache(maxsize=16384)(self._read_filing)
        self._materials = lru_cache(maxsize=4096)(self._read_materials)

    def find(self, product: Product, title: Title) -> Facts:
        facts, path = self.of_details(product.details), self._path(product.categories)
        found, noun = self._read_title(title)
        found += facts.stated
        found += self._size_in(product.title)
        if "Tags" in product.details and all(concept.attribute != COLOR.name for concept in found):
            colors = self._details.read(
                COLOR.name, self._details.colors_among(product.details["Tags"])
            )
            found += colors.stated
            facts.optional.extend(colors.optional)
        # A composition such as "80% wool" is a field in all but name.
        for text in (*product.features, product.description):
            if "%" in text:
                found += chain(*map(self._materials, _COMPOSITION.findall(text)))
        named = tuple([concept for concept in found if concept[0] in _FILED_UNDER])
        settled, implied = self._filing(product.categories, named)
        stated = [concept for concept in found if concept[0] not in _FILED_UNDER]
        facts.stated[:] = dict.fromkeys(stated + self._brand(product.brand) + settled)
        facts.implied.extend(implied + self._noun(noun))
        facts.labels.extend((product.brand, path.label))
        facts.codes.extend(filter(None, (product.id, product.sku, product.barcode)))
        facts.bullets.extend(product.features)
        return facts

    def of_details(self, details: Mapping[str, str]) -> Facts:
        facts, reader = Facts([], [], [], [], [], [], []), self._details
        for name, value in details.items():
            role = reader.role(name)
            if role == TEXT:
                facts.bullets.append(value)
            elif role == CODE:
                facts.codes.extend(value.split(","))
                facts.bullets.append(value)
            elif role != IGNORED:
                stated, optional, measures, label = reader.read(name, value)
                facts.stated.extend(stated)
                facts.optional.extend(optional)
                facts.measures.extend(measures)
                (facts.labels if label else facts.bullets).append(label or value)
        return facts

    def _size_in(self, title: str) -> Sequence[Concept]:
        size = _TITLE_SIZE.search(title) if "ize" in title else None
        size = size or _CLOSING_SIZE.search(title, len(title) - 16)
        return self._details.read(SIZE.name, size[1]).stated if size else ()

    def _read_title(self, title: Title) -> tuple[list[Concept], str]:
        """The title's concepts and its noun. A "Black Owl" bag needn't be black."""
        vocabulary, words = self._vocabulary, title.words
        spans = list(vocabulary.concepts.scan(title.terms, title.brand))
        if (terms := marked(title.terms)) is not title.terms:
            spans = [
                s for s in spans if terms[s[0] : s[1]] == list(marked(title.terms[s[0] : s[1]]))
            ]
        modifiers, typed = set[int](), False
        for start, stop, (attribute, _) in spans:
            if attribute == TYPE.name:
                typed = True
            elif typed or not self._is_homonym(words[stop - 1]):
                modifiers.update(range(start, stop))
        place = noun_place(words, title.brand, title.name, modifiers, vocabulary)
        kept = []
        for start, stop, concept in spans:
            if concept[0] == TYPE.name:
                # "Boot socks", "belt sander" and "case for a watch" are none of those.
                is_meant = stop != place and start < title.name
            elif stop - 1 == place:
                is_meant = concept[0] != COLOR.name  # "Hand cream".
            else:
                is_meant = typed or concept != _BABY  # "Baby spinach".
            if is_meant:
                kept.append(concept)
        return kept, "" if place is None else words[place]

    def _noun_facts(self, word: str) -> list[Concept]:
        noun = self._vocabulary.normaliser.noun(word)
        return [Concept(NOUN, noun), ACCESSORY][
            : bool(noun) + (noun in self._vocabulary.accessories)
        ]

    def _read_filing(
        self, categories: tuple[str, ...], named: tuple[Concept, ...]
    ) -> tuple[list[Concept], list[Concept]]:
        """The stated and implied types and wearers, from a path and from those named elsewhere.

        A path is believed unless the title names some unrelated type.
        """
        path = self._path(categories)
        filed = path.types
        titled = [concept for concept in named if concept.attribute == TYPE.name]
        people = {*path.wearers, *(c.name for c in named if c.attribute == WEARER.name)}
        stated = [Concept(WEARER.name, wearer) for wearer in sorted(_wearers(people))]
        if not path.leaf or (titled and filed and not self._are_akin(titled, filed)):
            return [*stated, *titled], []
        # Under "Coats & Jackets", a title that says "jacket" settles which.
        filed = [concept for concept in filed if concept in titled] or filed
        # A shelf that is named for something other than a type or a wearer is worth asking about.
        if (filed or titled) and not path.ends_in_type:
            stated.append(Concept(SECTION.name, path.leaf))
        types = filed or titled or [Concept(TYPE.name, path.leaf)]
        implied = [*titled, *(Concept(FILED, concept.name) for concept in filed), *path.nouns]
        return [*stated, *types], implied

    def _are_akin(self, some: list[Concept], others: list[Concept]) -> bool:
        lineage = self._vocabulary.lineage
        return not set(chain(*map(lineage, some))).isdisjoint(chain(*map(lineage, others)))

    def _scan(self, text: str) -> list[Concept]:
        terms = self._vocabulary.normaliser.terms(text)
        return [concept for _, _, concept in self._vocabulary.concepts.scan(terms)]

    def _read_materials(self, text: str) -> list[Concept]:
        """The materials in the words after a percentage, as far as a word such as "than"."""
        function_words = self._vocabulary.function_words
        name = " ".join(takewhile(lambda word: word not in function_words, text.lower().split()))
        return [concept for concept in self._scan(name) if concept.attribute == MATERIAL.name]

    def _read_path(self, path: tuple[str, ...]) -> _Path:
        shelves = [name for name in path if not _DEPARTMENT_STORE.search(name[:100])]
        levels = list(map(self._scan, shelves))
        leaf = shelves[-1].strip() if shelves else ""
        parts = [said for part in _SHELF_PARTS.split(leaf) if (said := words(part))]
        nouns: list[Concept] = []
        types: list[Concept] = []
        for said in parts:
            place = noun_place(said, 0, name_length(said), (), self._vocabulary)
            if place is not None:
                noun = self._noun_facts(said[place])[0]
                nouns += (noun, Concept(FILED, noun.name), Concept(FILED, " ".join(said)))
        for level in reversed(levels):
            types = types or [concept for concept in level if concept.attribute == TYPE.name]
        wearers = [c.name for level in levels for c in level if c.attribute == WEARER.name]
        ends_in_type = any(c.attribute in _FILED_UNDER for c in chain(*levels[-1:]))
        return _Path(" | ".join(shelves), types, wearers, nouns, leaf, ends_in_type)


def _brand_facts(brand: str) -> list[Concept]:
    return [Concept(BRAND.name, brand.strip())] if any(map(str.isalpha, brand)) else []


def _wearers(named: set[str]) -> set[str]:
    """Who a product suits, given everyone that it names. The more exact name wins."""
    if "unisex" in named and named & _CHILDREN:
        named = named - {"unisex"} | {"boys", "girls"}
    if "baby" in named and named.isdisjoint(WEARERS["kids"]):
        named = named | {"kids"}
    for group in ("kids", "adults"):
        if not named.isdisjoint(WEARERS[group]):
            named = named - {group}
    return {wearer for name in named for wearer in WEARERS.get(name, (name,))}
