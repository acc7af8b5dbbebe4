"""The schema: which kinds of product a catalog sells, and what it says about them.

It is inferred from the living rows, a piece at a time as it is asked for.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.columns import Column
from verbatim.index.extract.details import NO, YES
from verbatim.index.extract.facts import FILED, NOUN
from verbatim.index.facets import Facets
from verbatim.index.postings import NAME
from verbatim.index.words import Words
from verbatim.lazy import lazy, remembered
from verbatim.text.attributes import (
    BUILT_IN,
    DISCOUNT,
    FLAG,
    NUMBER,
    PRICE,
    RATING,
    SIZE,
    TYPE,
    Attribute,
)
from verbatim.text.measures import Unit
from verbatim.text.phrases import Phrases
from verbatim.text.sizes import LETTERED, NAMED, NUMBERED
from verbatim.text.vocabulary import Concept, Vocabulary

_NEARLY_ALL, _SHARE_OF_A_LINE, _SHORTEST_PART = 0.8, 0.02, 3
_FIGURES = (PRICE.name, RATING.name, DISCOUNT.name)
"""Numbers that a row has fields for, as against details."""


class ProductType(NamedTuple):
    rows: int
    """The rows known to be of it."""
    filed: int
    """Those of them whose category path says so."""
    share: float
    """Of the rows whose head holds its name, the share that are of it."""


class Schema:
    def __init__(self, facets: Facets, words: Words, vocabulary: Vocabulary, alive: int) -> None:
        self._facets = facets
        self._words = words
        self._vocabulary = vocabulary
        self._alive = alive

    @lazy
    def names(self) -> Phrases[str]:
        """Attributes by the terms of each of their names."""
        key, fields = self._vocabulary.normaliser.key, self._vocabulary.fields.meanings
        details = [name for name in self._facets.attributes if name not in BUILT_IN]
        known = {*BUILT_IN, *details, *self._vocabulary.measures}
        names = {key(name): name for name in (*self._vocabulary.measures, *details)}
        names |= {key(n.partition(" ")[2]): n for n in details if n.startswith(("has ", "is "))}
        return Phrases(names | {said: name for said, name in fields.items() if name in known})

    @lazy
    def is_well_typed(self) -> bool:
        """Whether most rows are of some type in the vocabulary, and so bear it out."""
        return self._facets.stating(TYPE.name).bit_count() * 2 > self._alive.bit_count()

    @lazy
    def is_one_line(self) -> bool:
        """Whether the rows have no types, but share details of their own, as like goods do."""
        own = (name for name in self._facets.attributes if name not in BUILT_IN)
        nearly_all = self._alive.bit_count() * _NEARLY_ALL
        return not self.is_well_typed and any(self.stating(n).bit_count() > nearly_all for n in own)

    def attributes(self) -> list[Attribute]:
        """Every attribute that some row states, the most stated first."""
        names = dict.fromkeys([*self._facets.attributes, PRICE.name, RATING.name])
        counts = {name: self.stating(name).bit_count() for name in names}
        return [self.attribute(n) for n in sorted(names, key=lambda n: -counts[n]) if counts[n]]

    def stating(self, name: str) -> int:
        """The rows that give some value for an attribute."""
        scales = (LETTERED, NUMBERED, NAMED) if name == SIZE.name else (name,)
        numbers = (self._facets.numbers((name,), unit.dimension) for unit in self.units(name))
        return bitset.union([*map(self._facets.stating, scales), *(n.known for n in numbers)])

    def units(self, name: str) -> list[Unit]:
        """A unit for each dimension in which an attribute has numbers."""
        if name in _FIGURES:
            return [Unit(BUILT_IN[name].unit, BUILT_IN[name].dimension)]
        return self._facets.attributes.get(name, [])

    def value_counts(self, name: str, among: int) -> dict[str, int]:
        """How many of these rows state each value, the commonest first."""
        rows = bitset.members(among & self.stating(name))
        counts = Counter(value for row in rows for value in self._facets.values(row).get(name, ()))
        return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))

    def column(
        self, name: str, dimension: str, facets: Facets | None = None, currency: str = ""
    ) -> Column:
        """An attribute's numbers, or under a dimension's own name those of all its attributes.

        Titles speak for the rows whose details don't. `facets` may be those of the variants.
        """
        source = facets or self._facets
        if name in _FIGURES:
            return source.numbers((name,), dimension, currency=currency)
        names = self._measuring(dimension)
        names = (name,) if name in names and name != dimension else names
        titles = None if facets or not dimension else self._words.measured(dimension)
        return source.numbers(names, dimension, titles)

    def measure_or_dimension(self, name: str, among: int) -> Attribute | None:
        """The same as `measure`, where the name may also be a dimension's own."""
        return self.measure(name, among) or self.measure("", among, [name])

    def measure(self, said: str, among: int, dimensions: Iterable[str] = ()) -> Attribute | None:
        """The numeric attribute that a name such as "weight" or "size" means for these rows.

        Where no detail has the name, it is the dimension as titles or other details give it.
        """
        if said in _FIGURES:
            return BUILT_IN[said]
        wanted = list(dimensions) or self._vocabulary.measures.get(said, [])
        terms = set(self._vocabulary.spoken(said))
        named = [
            (name, unit)
            for name, units in self._facets.attributes.items()
            if terms and terms <= set(self._vocabulary.spoken(name))
            for unit in units
            if unit.dimension in wanted or not dimensions
        ]
        others = [(n, u) for d in wanted for n in self._measuring(d) for u in self.units(n)]
        others = [(name, unit) for name, unit in others if unit.dimension in wanted]
        for candidates in (named, others):
            counts = [
                (self._facets.numbers((name,), unit.dimension).known & among).bit_count()
                for name, unit in candidates
            ]
            held = [pair for pair, count in zip(candidates, counts, strict=True) if count]
            if held:
                name, unit = candidates[counts.index(max(counts))]
                is_one = candidates is named or not dimensions or len(dict(held)) == 1
                return _number(name if is_one else unit.dimension, unit)
        titled = (d for d in wanted if self._words.measured(d).known & among)
        return next((_number(d, Unit("", d)) for d in titled), None)

    @remembered(64)
    def _measuring(self, dimension: str) -> tuple[str, ...]:
        attributes = self._facets.attributes.items()
        return tuple(n for n, units in attributes if any(u.dimension == dimension for u in units))

    @remembered(512)
    def attribute(self, name: str) -> Attribute:
        if name in BUILT_IN:
            return BUILT_IN[name]
        facets, most = self._facets, self.stating(name).bit_count() / 2
        if (facets.having(name, YES) | facets.having(name, NO)).bit_count() > most:
            return Attribute(name, FLAG, sole=True, worded=False)
        for unit in self.units(name):
            if facets.numbers((name,), unit.dimension).known.bit_count() > most:
                return _number(name, unit)
        return Attribute(name)

    @remembered(224)
    def product_type(self, name: str) -> ProductType:
        """A listed type, a shelf, or any noun with the words before it, under all its names."""
        vocabulary, facets = self._vocabulary, self._facets
        terms = vocabulary.spoken(name)
        if not terms:
            return ProductType(0, 0, 0.0)
        rows = filed = holding = 0
        is_strict = self.needs_every_word(name)
        for each in dict.fromkeys([name, *vocabulary.related.synonyms(terms)]):
            said = vocabulary.spoken(each)
            named = self._words.all_of(said)
            on_its_shelf = facets.having(FILED, each)
            rows |= facets.having(TYPE.name, each)
            if Concept(TYPE.name, each) not in vocabulary.names:
                noun = vocabulary.normaliser.noun(each.rsplit(maxsplit=1)[-1].lower())
                holders = named.head
                if not is_strict:  # Any paper bag may speak of waste, and be no "waste bag".
                    holders |= named.rows if each == name else self._words.phrase(said).rows
                rows |= on_its_shelf | facets.having(NOUN, noun) & holders
                rows |= named.levels[NAME] if self.is_one_line else 0  # A line of models.
            filed, holding = filed | on_its_shelf, holding | named.head
        nouns = map(vocabulary.normaliser.noun, self.compounds(name))
        rows |= bitset.union(facets.having(NOUN, noun) for noun in nouns)
        rows |= self._signed(" ".join(terms), is_a_shelf=bool(filed))
        return ProductType(rows, filed, rows.bit_count() / ((holding | rows).bit_count() or 1))

    def is_every_row(self, name: str) -> bool:
        """Whether all the goods are of this type."""
        return self.product_type(name).rows == self._alive

    def needs_every_word(self, name: str) -> bool:
        """Whether it is a compound whose noun alone is other goods, as "ironing board" is."""
        terms = self._vocabulary.spoken(name)
        is_compound = len(terms) > 1 and terms in self._vocabulary.compounds(terms[-1])
        return is_compound and not self.goes_by_its_noun(name)

    @remembered(224)
    def goes_by_its_noun(self, name: str) -> bool:
        """Whether the noun is a line of this shop's, as a cycle shop's bike helmets are helmets."""
        noun = name.rpartition(" ")[2]
        others = self.titled_as_compounds(self._vocabulary.normaliser.key(noun))
        plain = bitset.without(self.product_type(noun).rows, others)
        return plain.bit_count() > self._alive.bit_count() * _SHARE_OF_A_LINE

    def titled_as_compounds(self, term: str) -> int:
        """The rows whose title has a compound that ends in this term, as "brake pad" does."""
        return bitset.union(map(self._words.titled, self._vocabulary.compounds(term)))

    @remembered(1024)
    def compounds(self, word: str) -> list[str]:
        """The goods that end in a noun, as "teakettle" does, if none goes by the noun alone."""
        vocabulary, noun = self._vocabulary, self._vocabulary.normaliser.noun
        own = noun(word) if word.isalpha() else ""
        if len(own) < _SHORTEST_PART or self._facets.having(NOUN, own):
            return []
        return [
            whole
            for ending in dict.fromkeys([own, word.removesuffix("s")])
            for whole in self._words.ending(ending)
            if len(first := whole[: whole.rindex(ending)]) >= _SHORTEST_PART
            if first not in vocabulary.function_words
            if vocabulary.knows(first) and noun(whole) not in vocabulary.opaque
            if self._facets.having(NOUN, noun(whole))
        ]

    def _signed(self, key: str, *, is_a_shelf: bool) -> int:
        """The rows of no stated type whose details show them to be of this one, and no other.

        Only a type's first name outweighs a shelf. A shop's "Notebooks" are some of its laptops.
        """
        signs, facets = self._vocabulary.signs, self._facets

        def shown(details: list[str]) -> int:
            return sum(name in facets.attributes for name in details)

        own = signs.get(key, [])
        if own and is_a_shelf and key != next(name for name in signs if signs[name] == own):
            return 0
        rivals = (details for details in signs.values() if set(details) & set(own))
        if not shown(own) or shown(own) < max(map(shown, rivals)):
            return 0
        return bitset.without(bitset.union(map(self.stating, own)), facets.stating(TYPE.name))


def _number(name: str, unit: Unit) -> Attribute:
    return Attribute(name, NUMBER, unit.dimension, unit.name, answered=0.4, family="measure")
