"""What a category path says a product is and who it is for, squared with what its title says."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from verbatim.index.extract.details import Group
from verbatim.index.extract.titles import name_length, noun_place
from verbatim.lazy import regex, remembered
from verbatim.text.attributes import SECTION, TYPE, WEARER
from verbatim.text.tokens import words
from verbatim.text.vocabulary import Concept, Vocabulary

NOUN, FILED = "-noun", "-filed"
"""Facets of the index's own: a title's or shelf's noun, and a type that the category path names.
No detail's name starts with a hyphen."""
LEVEL = "-level"
"""Another: a level of the category path, spelt exactly as it is but for its case."""
WEARERS = {"kids": ("boys", "girls"), "adults": ("men", "women"), "unisex": ("men", "women")}

_CHILDREN = frozenset({"boys", "girls", "kids", "baby"})
# "Clothing, Shoes & Jewelry" says nothing about whether a product is a shoe.
_DEPARTMENT_STORE = regex(r"\b(clothing|apparel)\b.*[,&]", re.IGNORECASE)
_SHELF_PARTS = regex(r"[,&/]| and ", re.IGNORECASE)


class Filing(NamedTuple):
    stated: Sequence[Concept]
    implied: Sequence[Group]


class Shelf:
    """One category path."""

    def __init__(self, path: Sequence[str], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        names = [name for name in path if not _DEPARTMENT_STORE.search(name[:100])]
        levels = list(map(vocabulary.concepts_in, names))
        self.label = " | ".join(names)
        self.wearers = frozenset(_named(WEARER.name, list(chain(*levels))))
        named = filter(None, map(str.strip, names))
        self._levels = frozenset(Concept(each, n) for n in named for each in (SECTION.name, LEVEL))
        self._leaf = names[-1].strip() if names else ""
        types = (_named(TYPE.name, level) for level in reversed(levels))
        self._types = list(dict.fromkeys(next(filter(None, types), ())))
        self._kin = set(chain(*map(vocabulary.lineage, self._types)))
        # A shelf that is named for something other than a type or a wearer is worth asking about.
        is_plain = any(c.attribute in (TYPE.name, WEARER.name) for c in chain(*levels[-1:]))
        self._sections = [] if is_plain else [Concept(SECTION.name, self._leaf)]
        self._believed = self._levels.union(*map(self._noun, _SHELF_PARTS.split(self._leaf)))

    @remembered(256)
    def filing(self, titled: Sequence[Concept]) -> Filing:
        """A product's types. The path is believed unless the title names some unrelated type."""
        kin = chain.from_iterable(map(self._vocabulary.lineage, titled))
        if not self._leaf or (titled and self._types and self._kin.isdisjoint(kin)):
            return Filing(titled, (self._levels,))
        # Under "Coats & Jackets", a title that says "jacket" settles which.
        filed = [concept for concept in self._types if concept in titled] or self._types
        if not (filed or titled):
            return Filing([Concept(TYPE.name, self._leaf)], (self._believed,))
        implied = frozenset([*titled, *[Concept(FILED, concept.name) for concept in filed]])
        return Filing([*self._sections, *(filed or titled)], (self._believed, implied))

    def _noun(self, name: str) -> list[Concept]:
        said = words(name)
        place = noun_place(said, 0, name_length(said), (), self._vocabulary)
        if place is None:
            return []
        noun = self._vocabulary.normaliser.noun(said[place])
        return [Concept(NOUN, noun), Concept(FILED, noun), Concept(FILED, " ".join(said))]


@lru_cache(maxsize=1024)
def wearers(everyone: frozenset[Concept]) -> list[Concept]:
    """Who a product suits, given everyone that it names. The more exact name wins."""
    named = {concept.name for concept in everyone}
    if "unisex" in named and named & _CHILDREN:
        named = named - {"unisex"} | {"boys", "girls"}
    if "baby" in named and named.isdisjoint(WEARERS["kids"]):
        named = named | {"kids"}
    for group in ("kids", "adults"):
        if not named.isdisjoint(WEARERS[group]):
            named = named - {group}
    suited = {wearer for name in named for wearer in WEARERS.get(name, (name,))}
    return [Concept(WEARER.name, wearer) for wearer in sorted(suited)]


def _named(attribute: str, concepts: Sequence[Concept]) -> list[Concept]:
    return [concept for concept in concepts if concept.attribute == attribute]
