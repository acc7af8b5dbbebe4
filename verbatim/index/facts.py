"""What a product is known to be: read from its fields, variants and title, never from prose."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, takewhile
from typing import NamedTuple

from verbatim.index.listing import Listing, shelves
from verbatim.index.numbering import Numbering
from verbatim.text.phrases import Phrases
from verbatim.text.tokens import words
from verbatim.text.vocabulary import Concept, Vocabulary

TRAITS = ("style", "feature", "use_case")
"""Attributes of which a product has many values, so that having one rules out no other."""

WEARERS = {
    "kids": ("boys", "girls"),
    "adults": ("men", "women"),
    "unisex": ("men", "women"),
}
_FILED_UNDER = ("category", "wearer")
_LONGEST_LABELS = 200
_CHILDREN = frozenset({"boys", "girls", "kids", "baby"})
_COMPOSITION = re.compile(r"% ?([A-Za-z]+(?: [A-Za-z]+){0,3})")
_TITLE_SIZE = re.compile(r"\bsize:? ([\w.-]+)\s*(?:[,)]|$)", re.IGNORECASE)
_CLOSING_SIZE = re.compile(r"[,(] ?(\d?X*-?(?:S|M|L|Small|Medium|Large))\)?$")
_NUMBER = re.compile(r"\d{1,3}(\.5)?")
_CODE = re.compile(r"[2-6]t|[2-5]\d(?:a|b|c|d{1,3})|(?P<waist>\d\d?)w(?:x\d\dl)?")
_RANGE = re.compile(r"(\d{1,2})(?:\.5)? ?(?:-|to) ?(\d{1,2})")
_PLAIN_LABEL = re.compile(r"(?!(?:yes|no|true|false|n/?a|none)$)[^\W\d][^\d]{1,24}", re.IGNORECASE)


class Facts(NamedTuple):
    stated: list[Concept]
    """The values as the listing gives them, which a question can offer."""
    implied: list[Concept]
    """Values that it also has but that would make poor options."""
    optional: list[Concept]
    """Values that some variants have and others don't."""
    filed: list[Concept]
    """The product types that its category path names."""


class _Path(NamedTuple):
    """What a category path says by itself."""

    types: list[Concept]
    wearers: list[str]
    has_shelves: bool
    ends_in_type: bool


class FactFinder:
    def __init__(self, vocabulary: Vocabulary, numbering: Numbering) -> None:
        self._vocabulary = vocabulary
        self._terms = numbering.terms_of
        listed = {
            " ".join(self._terms(name)): concept
            for concept, names in vocabulary.names.items()
            for name in names
        }
        self._concepts = Phrases(listed)
        self._traits = {
            numbering.number(key): c for key, c in listed.items() if c.attribute in TRAITS
        }
        self._filing = lru_cache(maxsize=8192)(self._read_filing)
        self._path_facts = lru_cache(maxsize=4096)(self._read_path)
        self._detail_facts = lru_cache(maxsize=4096)(self._read_detail)
        self._kinds = lru_cache(maxsize=4096)(lambda concept: set(vocabulary.lineage(concept)))
        self._materials = lru_cache(maxsize=4096)(self._read_materials)

    def find(self, listing: Listing) -> Facts:
        product = listing.product
        found = self._title_facts(listing.title)
        optional: list[Concept] = []
        for detail in listing.details:
            if detail[0] or len(detail[2]) < _LONGEST_LABELS:
                values, varying = self._detail_facts(*detail)
                found += values
                optional += varying
        for attribute, _, tags in listing.details:
            if attribute == "tags" and all(concept.attribute != "color" for concept in found):
                values, varying = self._detail_facts("color", "color", self._colors_among(tags))
                found += values
                optional += varying
        size = _TITLE_SIZE.search(product.title) if "ize" in product.title else None
        if size := size or _CLOSING_SIZE.search(product.title[-16:]):
            found += self._detail_facts("size", "size", size[1])[0]
        # A composition such as "80% wool" is a field in all but name.
        for text in (*product.features, product.description):
            if "%" in text:
                found += chain(*map(self._materials, _COMPOSITION.findall(text)))

        stated: list[Concept] = []
        named: list[Concept] = []
        for concept in found:
            (named if concept.attribute in _FILED_UNDER else stated).append(concept)
        settled, implied, filed = self._filing(product.categories, tuple(named))
        stated += settled
        stated += filter(None, map(self._traits.get, listing.bullets))
        if any(map(str.isalpha, product.brand)):
            stated.append(Concept("brand", product.brand.strip()))
        return Facts(list(dict.fromkeys(stated)), implied, optional, filed)

    def _read_filing(
        self, categories: tuple[str, ...], named: tuple[Concept, ...]
    ) -> tuple[list[Concept], list[Concept], list[Concept]]:
        """The stated, implied and filed types and wearers, from a path and those named elsewhere.

        A path is believed unless the title names some unrelated type.
        """
        path = self._path_facts(categories)
        filed = path.types
        titled = [concept for concept in named if concept.attribute == "category"]
        people = {*path.wearers, *(c.name for c in named if c.attribute == "wearer")}
        stated = [Concept("wearer", wearer) for wearer in sorted(_wearers(people))]
        if not path.has_shelves or (titled and filed and not self._are_akin(titled, filed)):
            return [*stated, *titled], [], []
        # Under "Coats & Jackets", a title that says "jacket" settles which.
        filed = [concept for concept in filed if concept in titled] or filed
        leaf = categories[-1].strip()
        types = filed or titled or [Concept("category", leaf)]
        # A shelf that is named for something other than a type or a wearer is worth asking about.
        if (filed or titled) and not path.ends_in_type:
            stated.append(Concept("section", leaf))
        return [*stated, *types], titled, filed

    def _scan(self, terms: Sequence[str]) -> list[Concept]:
        return [concept for _, _, concept in self._concepts.scan(terms)]

    def _title_facts(self, terms: Sequence[str]) -> list[Concept]:
        """The title's concepts, but for a type that only qualifies another, as in "boot socks"."""
        found = list(self._concepts.scan(terms))
        types = [span for span in found if span[2].attribute == "category"]
        if len(types) == 2 and types[0][1] == types[1][0]:
            found = [s for s in found if s != types[0] or self._are_akin([s[2]], [types[1][2]])]
        return [concept for _, _, concept in found]

    def _are_akin(self, some: list[Concept], others: list[Concept]) -> bool:
        return any(self._kinds(one) & self._kinds(other) for one in some for other in others)

    def _colors_among(self, tags: str) -> str:
        """The tags that are a colour's name and nothing more, unlike "Black Friday"."""
        concepts = (self._concepts.meanings.get(" ".join(self._terms(t))) for t in tags.split(","))
        return ",".join(c.name for c in concepts if c and c.attribute == "color")

    def _read_materials(self, text: str) -> list[Concept]:
        """The materials in the words after a percentage, as far as a word such as "than"."""
        function_words = self._vocabulary.function_words
        name = " ".join(takewhile(lambda word: word not in function_words, text.lower().split()))
        return [c for c in self._scan(self._terms(name)) if c.attribute == "material"]

    def _read_path(self, path: tuple[str, ...]) -> _Path:
        levels = [self._scan(self._terms(name)) for name in shelves(path)]
        types = [[c for c in level if c.attribute == "category"] for level in levels]
        wearers = [c.name for level in levels for c in level if c.attribute == "wearer"]
        leaf = self._scan(self._terms(path[-1])) if path else []
        ends_in_type = any(c.attribute in _FILED_UNDER for c in leaf)
        return _Path(next(filter(None, reversed(types)), []), wearers, bool(levels), ends_in_type)

    def _read_detail(
        self, attribute: str | None, name: str, value: str
    ) -> tuple[list[Concept], list[Concept]]:
        if attribute == "tags":
            found = self._scan(self._terms(value))
            return [c for c in found if c.attribute in (*TRAITS, "wearer")], []
        attribute = attribute or " ".join(words(name))
        variants = [list(self._values(attribute, part.strip())) for part in value.split(",")]
        values = [concept for variant in variants for concept in variant]
        # A list of materials is a blend, whereas a list of colours or sizes is a choice.
        if attribute in ("material", "wearer", *TRAITS):
            return values, []
        kinds = [set(chain(*map(self._kinds, variant))) for variant in variants]
        return values, sorted(set.union(*kinds) - set.intersection(*kinds))

    def _values(self, attribute: str, text: str) -> Iterator[Concept]:
        if attribute == "size":
            yield from (Concept("size", size) for size in sizes_in(text, self._vocabulary))
            return
        kin = TRAITS if attribute in TRAITS else (attribute,)
        found = [c for c in self._scan(self._terms(text)) if c.attribute in kin]
        yield from found
        if not found and attribute not in ("", "wearer", "budget") and _PLAIN_LABEL.fullmatch(text):
            yield Concept(attribute, text if attribute == "brand" else text.lower())


def size_code(word: str) -> str | None:
    """The size that a code such as "34b", "2t" or "32w" stands for."""
    code = _CODE.fullmatch(word)
    return code and (code["waist"] or word.upper())


def sizes_in(text: str, vocabulary: Vocabulary) -> list[str]:
    """The sizes that one variant's label covers: "Large", "S/M", "8.5 M US" or "9-11"."""
    parts = words(text.replace(" 1/2", ".5"))
    if span := _RANGE.fullmatch(text):
        halves = range(2 * int(span[1]), 2 * int(span[2]) + 1)
        return [f"{half / 2:g}" for half in halves]
    if parts and (code := size_code(parts[0])):
        return [code]
    if parts and _NUMBER.fullmatch(parts[0]):
        return [] if {"inch", "in", "mm", "cm", "pack", "count", "x"} & set(parts) else parts[:1]
    terms = list(map(vocabulary.normaliser.term, parts))
    lettered = [size for _, _, size in vocabulary.sizes.scan(terms)]
    return lettered or [part for part in parts if _NUMBER.fullmatch(part)][:1]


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
