"""What a product is known to be: read from its fields, variants and title, never from prose.

Each row is read by itself. What holds for the catalog as a whole is the schema's business.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from verbatim.catalog.product import Listing, Product
from verbatim.index.extract.details import CODE, IGNORED, TEXT, DetailReader, Group
from verbatim.index.extract.filing import FILED, NOUN, WEARERS, Shelf, wearers
from verbatim.index.extract.titles import Title, noun_place
from verbatim.lazy import regex, remembered
from verbatim.text.attributes import BRAND, COLOR, MATERIAL, SIZE, TYPE, WEARER
from verbatim.text.chunks import marked
from verbatim.text.measures import Measure
from verbatim.text.vocabulary import Concept, Vocabulary

__all__ = ["ACCESSORY", "FILED", "MINOR", "NOUN", "WEARERS", "FactFinder", "Facts"]

ACCESSORY = Concept("-purpose", "accessory")
"""A facet of the index's own, for what is bought for the sake of another thing."""

MINOR = "-minor"
"""Another, for a material that makes up less than half of a product."""

_COMPOSITION = regex(r"%(?:(?<=(%))(?<![^\d.]\d%)(?<![1-4]\d%))? ?([A-Za-z]+(?: [A-Za-z]+){0,3})")
_TITLE_SIZE = regex(r"\bsize:? ([\w.-]{1,12})\s?(?:[,)]|$)", re.IGNORECASE)
_CLOSING_SIZE = regex(r"[,(] ?(\d?X*-?(?:S|M|L|Small|Medium|Large))\)?$")
_SHOE_SIZE = regex(
    r"[,/] ?(\d\d?(?:\.5)?(?:-\d\d?(?:\.5)?)?) "
    r"(?:(?:[A-Z]{1,2}(?:\([A-Z]\))? US\b)|(?:US|(?i:medium|wide|narrow)(?: US)?)$)"
)
_CLOSING_NUMBER = regex(r", (?:(?:Wom|M)en'?s )?([1-9]\d?(?:\.5)?)(?: Women| Men)?$")
_SHOES = Concept(TYPE.name, "shoes")
_BABY = Concept(WEARER.name, "baby")
_TYPE, _WEARER, _COLOR = TYPE.name, WEARER.name, COLOR.name


class Facts:
    __slots__ = ("bullets", "codes", "implied", "labels", "measures", "optional", "stated")

    def __init__(self) -> None:
        self.stated: list[Concept] = []
        """The values as the listing gives them, which a question can offer."""
        self.implied: list[Group] = []
        """Values that it also has but that would make poor options."""
        self.optional: list[Concept] = []
        """Values that some variants have and others don't."""
        self.measures: list[tuple[str, Measure]] = []
        self.codes: list[str] = []
        self.labels: list[str] = []
        """Short texts that say what the product is."""
        self.bullets: list[str] = []


class FactFinder:
    """It keeps what it has read before, so use one for one build."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.details = DetailReader(vocabulary)

    def find(self, products: Sequence[Listing | Product], titles: Sequence[Title]) -> list[Facts]:
        facts = [self.of_details(product.details) for product in products]
        read = list(map(self._read_title, titles))
        return list(map(self._completed, facts, products, read))

    def _completed(
        self, facts: Facts, product: Listing | Product, title: tuple[list[Concept], str]
    ) -> Facts:
        (found, noun), shelf = title, self._shelf(product.categories)
        found += facts.stated
        found += self._size_in(product.title, found)
        if "Tags" in product.details and all(concept.attribute != _COLOR for concept in found):
            colors = self.details.colors_among(product.details["Tags"])
            found += colors.stated
            facts.optional += colors.optional
        # A composition such as "80% wool" is a field in all but name.
        minor: list[Concept] = []
        for text in ("\n".join(product.features), product.description):
            if "%" in text:
                for is_most, part in _COMPOSITION.findall(text, text.index("%")):
                    (found if is_most else minor).extend(self._materials(part))
        if minor := [each for each in minor if each not in found]:
            facts.implied.append(_as_minor(frozenset(minor)))
            found += minor
        found += self._brand(product.brand)
        stated: list[Concept] = []
        types: list[Concept] = []
        people: list[Concept] = []
        for concept in dict.fromkeys(found):
            name = concept[0]
            (types if name == _TYPE else people if name == _WEARER else stated).append(concept)
        filing = shelf.filing(tuple(types))
        facts.stated = [*stated, *wearers(shelf.wearers.union(people)), *filing.stated]
        facts.implied += *filing.implied, self._noun(noun)
        facts.labels += product.brand, shelf.label
        facts.bullets += product.features
        return facts

    def of_details(self, details: Mapping[str, str]) -> Facts:
        facts, reader = Facts(), self.details
        for name, value in details.items():
            role = reader.role(name)
            if role == TEXT and not reader.is_own(name):
                facts.bullets.append(value)
            elif role == CODE:
                facts.codes += value.split(",")
                facts.bullets.append(value)
            elif role != IGNORED:
                stated, optional, measures, label, implied = reader.read(name, value)
                if implied:
                    facts.implied.append(implied)
                facts.stated += stated
                facts.optional += optional
                facts.measures += measures
                (facts.labels if label else facts.bullets).append(label or value)
        return facts

    def _size_in(self, title: str, named: Sequence[Concept]) -> Sequence[Concept]:
        size = _TITLE_SIZE.search(title) if "ize" in title else None
        end = title[-16:]
        if not size and ("," in end or "(" in end):
            size = _CLOSING_SIZE.search(end)
        if not size and "," in end and (number := _CLOSING_NUMBER.search(end)):
            size = number if any(_SHOES in self._vocabulary.lineage(c) for c in named) else None
        if not size and (" US" in title or title.endswith(("edium", "ide", "arrow"))):
            shoe = _SHOE_SIZE.search(title)
            return self.details.read(SIZE.name, shoe[1].replace("-", ",")).stated if shoe else ()
        return self.details.read(SIZE.name, size[1]).stated if size else ()

    def _read_title(self, title: Title) -> tuple[list[Concept], str]:
        """The title's concepts and its noun. A "Black Owl" bag needn't be black."""
        _, words, terms, indexed, brand, name = title
        spans = self._vocabulary.concepts.scan(terms, brand)
        if indexed is not terms:  # "No show socks" are socks, but "no wool" is no wool.
            spans = [s for s in spans if not _is_denied(s[0], s[1], title)]
        modifiers: list[int] = []
        is_typed = False
        for start, stop, concept in spans:
            if concept[0] == _TYPE:
                is_typed = True
            elif is_typed or not self._may_be_a_thing(words[stop - 1]):
                modifiers += range(start, stop)
        place = noun_place(words, brand, name, modifiers, self._vocabulary)
        kept, noun_start = [], place
        for start, stop, concept in reversed(spans):
            if concept[0] == _TYPE:
                # "Boot socks", "belt sander" and "case for a watch" are none of those.
                is_meant = stop != noun_start and start < name
                noun_start = start if stop - 1 == place else noun_start
            elif stop - 1 == place:
                is_meant = concept[0] != _COLOR  # "Hand cream".
            else:
                is_meant = is_typed or concept != _BABY  # "Baby spinach".
            if is_meant:
                kept.append(concept)
        return kept[::-1], "" if place is None else words[place]

    @remembered(None)
    def _noun(self, word: str) -> Group:
        noun = self._vocabulary.normaliser.noun(word)
        if noun in self._vocabulary.accessories:
            return frozenset((Concept(NOUN, noun), ACCESSORY))
        return frozenset([Concept(NOUN, noun)] if noun else ())

    @remembered(None)
    def _materials(self, text: str) -> list[Concept]:
        """The materials in the words after a percentage, as far as a word such as "than"."""
        function_words = self._vocabulary.function_words
        name = " ".join(takewhile(lambda word: word not in function_words, text.lower().split()))
        return [c for c in self._vocabulary.concepts_in(name) if c.attribute == MATERIAL.name]

    @remembered(None)
    def _brand(self, name: str) -> list[Concept]:
        return [Concept(BRAND.name, name.strip())] if any(map(str.isalpha, name)) else []

    @remembered(None)
    def _shelf(self, path: Sequence[str]) -> Shelf:
        return Shelf(path, self._vocabulary)

    @remembered(None)
    def _may_be_a_thing(self, word: str) -> bool:
        return self._vocabulary.may_be_a_thing(word)


def _as_minor(materials: Group) -> Group:
    return frozenset(Concept(MINOR, each.name) for each in materials)


def _is_denied(start: int, stop: int, title: Title) -> bool:
    """Whether the words around a span deny it."""
    return list(title.indexed[start:stop]) != list(marked(title.terms[start:stop]))
