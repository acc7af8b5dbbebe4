"""Prices that an API gives as whole numbers of cents or the like."""

from __future__ import annotations

from verbatim.catalog.mapping.values import figure, is_blank
from verbatim.catalog.report import BadRow, quoted

_MOST_DECIMALS = 6


def whole_units(written: object, places: object) -> float | None:
    """The amount with its decimal point put back, that many places from its end."""
    if is_blank(written):
        return None
    if (decimals := figure(str(places))) is None or decimals not in range(_MOST_DECIMALS + 1):
        raise BadRow(f"{quoted(places)} is not the number of decimals in a price")
    amount = figure(str(written))
    if amount is None or not amount.is_integer():
        raise BadRow(f"the price {quoted(written)} is not a whole number of minor units")
    return amount / 10.0 ** int(decimals)
