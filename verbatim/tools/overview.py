"""A catalog's schema with its counts, for a model or a person who has yet to search it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.extract.facts import NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.text.attributes import NUMBER, TYPE, Attribute
from verbatim.text.tokens import words

_MOST_NOUNS_TRIED = 300

Counts = list[tuple[str, int]]
"""Names, each with its number of products, the commonest first."""


class Stated(NamedTuple):
    attribute: Attribute
    products: int
    values: Counts
    span: tuple[float, float] | None
    """A number's least and greatest value, in the attribute's unit."""


class Overview(NamedTuple):
    types: Counts
    attributes: list[Stated]
    """The most stated first."""

    @classmethod
    def of(cls, index: Snapshot) -> Overview:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        untyped = []
        for row in bitset.members(index.alive):
            stated = index.facets.values(row)
            for name, values in stated.items():
                counts[name].update(values)
            if TYPE.name not in stated:
                untyped.append(row)
        types = Counter(map(str.lower, counts[TYPE.name].elements()))
        types.update(dict(_head_nouns(untyped, index)))
        attributes = [
            Stated(
                attribute,
                index.schema.stating(attribute.name).bit_count(),
                _ranked(counts[attribute.name].items()),
                _span(attribute, index),
            )
            for attribute in index.schema.attributes()
            if attribute is not TYPE
        ]
        return cls(_ranked(types.items()), attributes)


def _head_nouns(rows: list[int], index: Snapshot) -> Iterator[tuple[str, int]]:
    """The index can't list its nouns, so it is asked about these titles' commonest words."""
    among, noun = bitset.from_rows(rows, index.size), index.vocabulary.normaliser.noun
    said = Counter(word for row in rows for word in words(index.product_at(row).title))
    for name in {noun(word) for word, _ in said.most_common(_MOST_NOUNS_TRIED)}:
        if count := (index.facets.having(NOUN, name) & among).bit_count():
            yield name, count


def _span(attribute: Attribute, index: Snapshot) -> tuple[float, float] | None:
    if attribute.kind != NUMBER:
        return None
    name, dimension, schema = attribute.name, attribute.dimension, index.schema
    factor = next((unit.factor for unit in schema.units(name) if unit.dimension == dimension), 1)
    column = index.facets.numbers((name,), dimension)
    values = [(column.value(row) or 0) / factor for row in bitset.members(column.known)]
    return (float(f"{min(values):.6g}"), float(f"{max(values):.6g}")) if values else None


def _ranked(counts: Iterable[tuple[str, int]]) -> Counts:
    return sorted(counts, key=lambda each: (-each[1], each[0]))
