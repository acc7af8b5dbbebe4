"""Wishes about a number, however the figures were come by."""

from __future__ import annotations

from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.context import Context
from verbatim.nlu.wish import Wish, range_label
from verbatim.text.attributes import DISCOUNT, PRICE, RATING, YEAR, Attribute
from verbatim.text.measures import Unit

Bounds = tuple[float | None, float | None]
"""The least and the most. They are equal for a single figure, and None at an open end."""

_ABOUT, _LEAST_DISCOUNT = 0.15, 1e-4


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


def year_wish(bounds: Bounds, context: Context) -> Wish:
    """A limit is firm. A single year only ranks, since it may be part of a name."""
    low, high = bounds
    label = f"{low:g}" if low == high else f"{low or 0:g} to {high or 0:g}"
    if low is None or high is None:
        label = f"{high:g} or earlier" if low is None else f"{low:g} or later"
    return context.wish(
        YEAR.name, label, firm=low != high, low=low, high=high, dimension=YEAR.dimension
    )


def discount_wish(share: float | None, context: Context, *, is_reduced: bool = True) -> Wish:
    """For at least a percentage off, as shops round it, or with None for any reduction."""
    label, low, high = "on sale", _LEAST_DISCOUNT, None
    if not is_reduced:
        label, low, high = "at full price", 0.0, _LEAST_DISCOUNT / 2
    elif share:
        label, low = f"{share:g}% off", max(share - 0.5, _LEAST_DISCOUNT)
    return context.wish(
        DISCOUNT.name, label, firm=True, low=low, high=high, dimension=DISCOUNT.dimension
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
