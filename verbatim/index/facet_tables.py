"""Writing the table that `Facets` reads. Its items are rows, or in a second table variants."""

from __future__ import annotations

import json
import math
from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, count, repeat
from operator import sub

from verbatim.index.columns import packed_run
from verbatim.index.details import NO, YES
from verbatim.index.facts import FILED, NOUN, Facts
from verbatim.index.table import Table, pack, pack_texts
from verbatim.text.attributes import BRAND, BUILT_IN, SIZE, TYPE, Attribute
from verbatim.text.sizes import scale_of
from verbatim.text.tokens import squashed
from verbatim.text.vocabulary import Concept, Vocabulary

HAVING, VARYING, DENYING = "having:", "varying:", "denying:"
NUMBERS, LABEL, LABEL_START = "numbers:", "label:", "label-start:"
Period = tuple[float, float]
ALWAYS: Period = (-math.inf, math.inf)

_LONGEST_LABEL = 8
_LONGEST_CODE = 40


def facet_key(attribute: str, value: str, vocabulary: Vocabulary) -> str:
    return f"{attribute}={value if attribute == NOUN else vocabulary.normaliser.key(value)}"


def scale_key(attribute: str, value: str) -> str:
    """The key of the items that have some value that can be compared with this one."""
    return f"{scale_of(value) if attribute == SIZE.name else attribute}="


class FacetsBuilder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._implied: dict[Concept, array[int]] = defaultdict(partial(array, "I"))
        self._varying: dict[Concept, array[int]] = defaultdict(partial(array, "I"))
        self._numbers: dict[tuple[str, str], list[tuple[float, int]]] = defaultdict(list)
        self._units: dict[str, dict[str, tuple[str, float]]] = defaultdict(dict)
        self._dated_prices: list[tuple[float, float, float, int]] = []
        self._codes: list[str] = []
        self._labels: dict[Concept, int] = defaultdict(count().__next__)
        self._starts, self._stated = array("I"), array("I")

    def add(self, item: int, facts: Facts) -> None:
        for concept in facts.implied:
            self._implied[concept].append(item)
        for concept in facts.optional:
            self._varying[concept].append(item)
        for attribute, (unit, value) in facts.measures:
            self._numbers[attribute, unit.dimension].append((value, item))
            units = self._units[attribute]
            units[unit.dimension] = min(units.get(unit.dimension, unit[::2]), unit[::2])
        for code in facts.codes:
            self._codes.append(f"\n{squashed(code[:_LONGEST_CODE])}\t{item}")
        while len(self._starts) <= item:
            self._starts.append(len(self._stated))
        self._stated.extend(map(self._labels.__getitem__, facts.stated))

    def add_number(
        self, item: int, attribute: Attribute, value: float | None, period: Period = ALWAYS
    ) -> None:
        """A price or a rating. Only a price may hold for a period."""
        if value is not None and period is ALWAYS:
            self._numbers[attribute.name, attribute.dimension].append((value, item))
        elif value is not None:
            self._dated_prices.append((*period, value, item))

    def finish(self) -> Table:
        self._starts.append(len(self._stated))
        table = {
            "labels": pack_texts(map("=".join, self._labels)),
            "starts": pack(self._starts),
            "stated": pack(self._stated),
            "codes": "".join([*self._codes, "\n"]).encode(errors="replace"),
            "dated prices": pack([n for entry in self._dated_prices for n in entry], "d"),
            "attributes": json.dumps(self._attributes(), sort_keys=True).encode(),
        }
        table |= {f"{NUMBERS}{a}|{d}": packed_run(run) for (a, d), run in self._numbers.items()}
        pieces: dict[str, list[bytes]] = defaultdict(list)
        for concept, items in (*self._stating(), *self._implied.items()):
            data = pack(items)
            for key in self._keys(concept):
                pieces[key].append(data)
        for concept, items in self._varying.items():
            pieces[VARYING + facet_key(*concept, self._vocabulary)].append(pack(items))
        table |= {key: b"".join(data) for key, data in pieces.items()}
        return table | dict(self._label_entries())

    def _stating(self) -> Iterator[tuple[Concept, array[int]]]:
        """Each stated concept with its items."""
        lists = [array("I") for _ in self._labels]
        counts = map(sub, self._starts[1:], self._starts)
        items = chain.from_iterable(map(repeat, count(), counts))
        for label, item in zip(self._stated, items, strict=True):
            lists[label].append(item)
        return zip(self._labels, lists, strict=True)

    def _attributes(self) -> dict[str, dict[str, tuple[str, float]]]:
        """Each attribute, with a unit's name and factor for each dimension that it has."""
        names = {concept.attribute for concept in self._labels} | set(self._units)
        return {name: self._units.get(name, {}) for name in names}

    def _keys(self, concept: Concept) -> Iterator[str]:
        """The concept's own key, those of the broader ones, and the key of its scale."""
        vocabulary = self._vocabulary
        is_known = concept in vocabulary.names
        for kind in vocabulary.lineage(concept) if is_known else (concept,):
            yield HAVING + facet_key(*kind, vocabulary)
        # A shelf called "New In" doesn't say what kind of product is on it.
        if is_known or concept.attribute not in (TYPE.name, NOUN, FILED):
            yield HAVING + scale_key(*concept)
        if concept.name == NO:
            yield DENYING + vocabulary.normaliser.key(concept.attribute)

    def _label_entries(self) -> Iterator[tuple[str, bytes]]:
        """What lets a message be searched for the catalog's own values."""
        attributes: dict[str, set[str]] = defaultdict(set)
        longest: dict[str, int] = {}
        for attribute, name in self._labels:
            is_own = attribute == BRAND.name or attribute not in BUILT_IN
            if is_own and name not in (YES, NO) and (attribute == BRAND.name or name[0] > "9"):
                terms = self._vocabulary.normaliser.terms(name)
                if 0 < len(terms) <= _LONGEST_LABEL:
                    attributes[" ".join(terms)].add(attribute)
                    longest[terms[0]] = max(longest.get(terms[0], 0), len(terms))
        for key, names in attributes.items():
            yield LABEL + key, "\n".join(sorted(names)).encode()
        yield from ((LABEL_START + term, bytes([length])) for term, length in longest.items())
