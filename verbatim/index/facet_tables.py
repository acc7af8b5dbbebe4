"""Writing the table that `Facets` reads. Its items are rows, or in a second table variants."""

from __future__ import annotations

import io
import json
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, count, repeat
from operator import sub

from verbatim.index.bulk import Holders, for_each
from verbatim.index.columns import packed_run
from verbatim.index.extract.details import NO, YES, Group
from verbatim.index.extract.facts import FILED, NOUN, Facts
from verbatim.index.extract.filing import LEVEL
from verbatim.index.extract.reader import Reader
from verbatim.index.table import Table, pack, pack_set, pack_texts
from verbatim.lazy import forget, remembered
from verbatim.text.attributes import BRAND, BUILT_IN, SIZE, TYPE, Attribute
from verbatim.text.measures import Unit
from verbatim.text.sizes import scale_of
from verbatim.text.tokens import squashed
from verbatim.text.vocabulary import Concept, Vocabulary

HAVING, VARYING, DENYING = "having:", "varying:", "denying:"
NUMBERS, LABEL, LABEL_START = "numbers:", "label:", "label-start:"
CURRENCY = "currency:"
DATED = "dated:"
Period = tuple[float, float]
ALWAYS: Period = (-math.inf, math.inf)

_LONGEST_LABEL = 8
_LONGEST_CODE = 40


def facet_key(attribute: str, value: str, terms_of: Callable[[str], Iterable[str]]) -> str:
    is_exact = attribute in (NOUN, LEVEL)
    return f"{attribute}={value.casefold() if is_exact else ' '.join(terms_of(value))}"


def scale_key(attribute: str, value: str) -> str:
    """The key of the items that have some value that can be compared with this one."""
    return f"{scale_of(value) if attribute == SIZE.name else attribute}="


class FacetsBuilder:
    """Items are added in ascending order."""

    def __init__(self, vocabulary: Vocabulary, reader: Reader) -> None:
        self._vocabulary = vocabulary
        self._terms_of = reader.terms_of
        self._implying, self._varying = Holders[Group](), Holders[Concept]()
        self._numbers: dict[tuple[str, str], array[float]] = defaultdict(lambda: array("d"))
        """Each value and then its item."""
        self._units: Counter[tuple[str, Unit]] = Counter()
        self._dated: dict[str, list[float]] = defaultdict(list)
        self._currencies = Holders[str]()
        self._codes = io.StringIO()
        self._labels: dict[Concept, int] = defaultdict(count().__next__)
        """A number for each stated value."""
        self._starts, self._stated = array("I", [0]), array("I")

    def add(self, items: range, facts: Sequence[Facts]) -> None:
        stated = [each.stated for each in facts]
        self._starts.extend(repeat(len(self._stated), items.start - len(self._starts) + 1))
        self._starts.extend(accumulate(map(len, stated), initial=self._starts.pop()))
        self._stated.extend(map(self._labels.__getitem__, chain.from_iterable(stated)))
        self._implying.file_each([each.implied for each in facts], items)
        for item, each in zip(items, facts, strict=True):
            for concept in each.optional:
                self._varying[concept].append(item)
            for attribute, (unit, value) in each.measures:
                self._numbers[attribute, unit.dimension].extend((value, item))
                self._units[attribute, unit] += 1
        codes = [each.codes for each in facts]
        self.add_codes(for_each(codes, items), chain.from_iterable(codes))

    def add_codes(self, items: Iterable[int], codes: Iterable[str]) -> None:
        pairs = zip(items, codes, strict=False)
        self._codes.write("".join([f"\n{squashed(c[:_LONGEST_CODE])}\t{at}" for at, c in pairs]))

    def add_number(
        self, item: int, attribute: Attribute, value: float | None, period: Period = ALWAYS
    ) -> None:
        """A price, a discount or a rating. A sale's figures hold only for its period."""
        if value is not None and period is ALWAYS:
            self._numbers[attribute.name, attribute.dimension].extend((value, item))
        elif value is not None:
            self._dated[attribute.name] += (*period, value, item)

    def add_currency(self, item: int, currency: str | None) -> None:
        if currency:
            self._currencies[currency].append(item)

    def finish(self) -> Table:
        table = {
            "labels": pack_texts(map("=".join, self._labels)),
            "starts": pack(self._starts),
            "stated": pack(self._stated),
            "codes": f"{self._codes.getvalue()}\n".encode(errors="replace"),
            "attributes": json.dumps(self._attributes()).encode(),
        }
        for (attribute, dimension), run in self._numbers.items():
            entries = zip(run[::2], map(int, run[1::2]), strict=True)
            table[f"{NUMBERS}{attribute}|{dimension}"] = packed_run(entries)
        if self._currencies:
            table[CURRENCY] = json.dumps(sorted(self._currencies)).encode()
        table |= {DATED + name: pack(entries, "d") for name, entries in self._dated.items()}
        stating, sets = Holders[int](), Holders[str]()
        lengths = map(sub, self._starts[1:], self._starts)
        stating.file(self._stated, chain.from_iterable(map(repeat, count(), lengths)))
        sets.update((CURRENCY + code, items) for code, items in self._currencies.items())
        for concept, number in self._labels.items():
            for key in self._keys_of(concept):
                sets[key] += stating[number]
        for group, items in self._implying.items():
            for key in set(chain.from_iterable(map(self._keys, group))):
                sets[key] += items
        for concept, items in self._varying.items():
            sets[VARYING + facet_key(*concept, self._terms_of)] += items
        forget(self)
        while sets:
            key, items = sets.popitem()
            table[key] = pack_set(items)
        table.update(self._label_entries())
        return table

    def _attributes(self) -> dict[str, list[Unit]]:
        """Each attribute, with its commonest unit for each dimension, the commonest first."""
        found: dict[str, dict[str, Unit]] = {concept.attribute: {} for concept in self._labels}
        for name, unit in sorted(self._units, key=lambda each: (-self._units[each], each)):
            found.setdefault(name, {}).setdefault(unit.dimension, unit)
        return {name: list(found[name].values()) for name in sorted(found)}

    @remembered(None)
    def _keys(self, concept: Concept) -> list[str]:
        return list(self._keys_of(concept))

    def _keys_of(self, concept: Concept) -> Iterator[str]:
        """The concept's own key, those of the broader ones, and the key of its scale."""
        vocabulary = self._vocabulary
        is_known = concept in vocabulary.names
        for kind in vocabulary.lineage(concept) if is_known else (concept,):
            yield HAVING + facet_key(*kind, self._terms_of)
        # A shelf called "New In" doesn't say what kind of product is on it.
        if is_known or concept.attribute not in (TYPE.name, NOUN, FILED, LEVEL):
            yield HAVING + scale_key(*concept)
        if concept.name == NO:
            yield DENYING + vocabulary.normaliser.key(concept.attribute)

    def _label_entries(self) -> Iterator[tuple[str, bytes]]:
        """What lets a message be searched for the catalog's own values."""
        attributes: dict[str, set[str]] = defaultdict(set)
        longest: dict[str, int] = {}
        named = {concept.attribute for concept in self._labels}
        denying = {each for each in named if "without" in self._vocabulary.roles_in(each)}
        for attribute, name in self._labels:
            is_own = attribute == BRAND.name or attribute not in BUILT_IN
            is_own = is_own and attribute not in denying
            if is_own and name not in (YES, NO) and (attribute == BRAND.name or name[0] > "9"):
                terms = self._terms_of(name)
                if 0 < len(terms) <= _LONGEST_LABEL:
                    attributes[" ".join(terms)].add(attribute)
                    longest[terms[0]] = max(longest.get(terms[0], 0), len(terms))
        shared = cache(str.encode)  # Thousands of keys have the same few values.
        for key, names in attributes.items():
            yield LABEL + key, shared("\n".join(sorted(names)))
        yield from ((LABEL_START + term, shared(chr(length))) for term, length in longest.items())
