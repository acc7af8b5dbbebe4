"""Comparing "60 cm" with a detail such as "Width: 80", whose unit the catalog leaves out."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from verbatim.index import bitset
from verbatim.index.columns import Column
from verbatim.index.store.snapshot import Snapshot
from verbatim.text.attributes import Attribute, measure_named
from verbatim.text.measures import Unit, measures_in
from verbatim.text.tokens import words

_SAMPLE = 20
_PLAUSIBLE = 5.0
"""How many times more or less than the goods' median a shopper's figure may be."""


def unitless(
    named: str, units: Sequence[Unit], figure: float, goods: int, index: Snapshot
) -> tuple[Attribute, Unit] | None:
    """The detail that a figure in one of these units is of, and that unit in the detail's terms."""
    vocabulary, schema = index.vocabulary, index.schema
    bare = [name for name in index.facets.attributes if Unit("", "") in schema.units(name)]
    for unit in units:
        if named:
            names = [name for name in bare if set(named.split()) <= set(name.split())]
        else:
            meant = {
                m for m, dimensions in vocabulary.measures.items() if unit.dimension in dimensions
            }
            names = [n for n in bare if meant & set(n.split()) or _named_unit(n, unit, index)]
        columns = {name: index.facets.numbers((name,), "") for name in names}
        held = [name for name in names if columns[name].known & goods]
        if len(held) == 1 or named in held:
            name = named if named in held else held[0]
            own = _named_unit(name, unit, index) or _quoted_unit(columns[name], unit, goods, index)
            own = own or _likeliest_unit(columns[name], unit, figure, goods, index)
            return measure_named(name, ""), Unit(unit.name, "", unit.factor / own.factor)
    return None


def _named_unit(name: str, like: Unit, index: Snapshot) -> Unit | None:
    """As in "Weight kg"."""
    units = index.vocabulary.units.meanings.get(name.split()[-1], ())
    return next((unit for unit in units if unit.dimension == like.dimension), None)


def _quoted_unit(column: Column, like: Unit, goods: int, index: Snapshot) -> Unit | None:
    """The unit that listings give the same figure elsewhere, as in "80x28x202 cm"."""
    vocabulary, votes = index.vocabulary, Counter[Unit]()
    for row in islice(bitset.highest_first(column.known & goods), _SAMPLE):
        product = index.product_at(row)
        text = " | ".join((product.title, *product.features, product.description))
        for unit, value in measures_in(words(text), vocabulary.units, vocabulary.normaliser.term):
            is_same = math.isclose(value / unit.factor, column.value(row) or 0.0)
            votes[unit] += is_same and unit.dimension == like.dimension
    return next((unit for unit, count in votes.most_common(1) if count), None)


def _likeliest_unit(column: Column, said: Unit, figure: float, goods: int, index: Snapshot) -> Unit:
    """The shopper's own, unless the goods' figures are far from theirs."""
    median = column.quantile(0.5, goods)
    if not (median and figure) or 1 / _PLAUSIBLE <= figure / median <= _PLAUSIBLE:
        return said
    every = (unit for units in index.vocabulary.units.meanings.values() for unit in units)
    ratios = {u: u.factor / said.factor for u in every if u.dimension == said.dimension}
    # A shop and its shoppers mostly share a system of units.
    related = [u for u, ratio in ratios.items() if round(math.log10(ratio), 6) % 1 == 0]
    return min(
        related if len({ratios[u] for u in related}) > 1 else ratios,
        key=lambda unit: abs(math.log(median * ratios[unit] / figure)),
    )
