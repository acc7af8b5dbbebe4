"""A row with other stock or another price. The row that is given stays as it was."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from verbatim.catalog.availability import STOCK_KEYS, WAITS, StockState, stock_keys
from verbatim.catalog.lenient import amount, identifier
from verbatim.catalog.offers import PRICE_KEYS, price_range, variant_offers
from verbatim.catalog.product import Row
from verbatim.catalog.report import quoted
from verbatim.errors import VerbatimError


def with_stock(row: Row, id: str, available: StockState) -> dict[str, Any]:
    """Set the stock of the whole product, or of the variant with this id or SKU."""
    if available not in (None, *WAITS) and not isinstance(available, bool):
        cause = f"must be True, False or None, not {_shown(available)}"
        raise VerbatimError(f"the stock of {quoted(id)} {cause}")
    return _changed(row, id, stock_keys(available), STOCK_KEYS)


def with_price(row: Row, id: str, price: float) -> dict[str, Any]:
    """Set the price of the whole product, or of the variant with this id or SKU. Any sale ends."""
    if isinstance(price, str) or amount(price) is None:
        cause = f"must be a finite number of 0 or more, not {_shown(price)}"
        raise VerbatimError(f"the price of {quoted(id)} {cause}")
    return _changed(row, id, {"price": float(price)}, PRICE_KEYS)


def _changed(
    row: Row, id: str, values: Mapping[str, Any], outdated: Collection[str]
) -> dict[str, Any]:
    variants = variant_offers(row)
    places = _places(row, variants, identifier(id))
    if places is None:
        raise VerbatimError(f"{quoted(id)} is not {quoted(row['parent_asin'])} or a variant of it")
    if not variants:
        return {**_without(row, outdated), **values}
    for place in places:
        variants[place] = {**_without(variants[place], outdated), **values}
    for variant in variants:
        variant.setdefault("price", None)  # Or it would take the row's, which is now another's.
    own = _without(row, (*PRICE_KEYS, *STOCK_KEYS))
    return {**own, **price_range(variants), "variants": variants}


def _places(row: Row, variants: list[dict[str, Any]], id: str | None) -> list[int] | None:
    """Which variants the id stands for; None if it is nothing of this row's."""
    if id is None:
        return None
    everything = list(range(len(variants)))
    if id == identifier(row["parent_asin"]):
        return everything
    for key in ("id", "sku"):
        if places := [place for place in everything if identifier(variants[place].get(key)) == id]:
            return places
    return everything if id == identifier(row.get("sku")) else None


def _without(offer: Row, keys: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in offer.items() if key not in keys}


def _shown(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number that large"  # Python refuses to write out the very largest.
    return quoted(value) if isinstance(value, str) else quoted(value)[1:-1]
