"""Wishes about a number, however the figures were come by."""

from __future__ import annotations

from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.context import Context
from verbatim.nlu.wish import Wish, range_label
from verbatim.text.attributes import PRICE, RATING, Attribute
from verbatim.text.measures import Unit

Bounds = tuple[float | None, float | None]
"""The least and the most. They are equal for a single figure, and None at an open end."""

_ABOUT = 0.15


def price_wish(bounds: Bounds, context: Context) -> Wish:
    """A limit or a range is firm, and a single figure is only a guide."""
    low, high = bounds
    return context.wish(PRICE.name, range_label(low, high), firm=low != high, low=low, high=high)


def measure_wish(
    attribute: Attribute, unit: Unit, bounds: Bounds, context: Context, *, rough: bool = False
) -> Wish:
    """The same of any other number. The bounds are in `unit`."""
    low, high = bounds
    if low is not None and low == high and rough:
        label, (low, high) = measure_label(bounds, unit), (low * (1 - _ABOUT), low * (1 + _ABOUT))
    elif low == high and attribute.dimension == RATING.dimension:  # Nobody minds a fifth star.
        label, high = measure_label((low, None), unit), None
    else:
        label = f"{low:g} {unit.name}".strip() if low == high else measure_label(bounds, unit)
    return context.wish(
        attribute.name,
        label,
        firm=low != high and not rough,
        said=label,
        low=None if low is None else low * unit.factor,
        high=None if high is None else high * unit.factor,
        dimension=attribute.dimension,
    )


def measure_label(bounds: Bounds, unit: Unit) -> str:
    return range_label(*bounds, unit.name or " ")  # With no unit at all, it would be a price.


def own_unit(attribute: Attribute, index: Snapshot) -> Unit:
    """The unit in which the catalog gives an attribute, or else its dimension's base unit."""
    every = (unit for units in index.vocabulary.units.meanings.values() for unit in units)
    base = (unit for unit in every if unit.factor == 1)
    for units in (index.schema.units(attribute.name), base):
        for unit in units:
            if unit.dimension == attribute.dimension:
                return unit
    return Unit("", attribute.dimension)
