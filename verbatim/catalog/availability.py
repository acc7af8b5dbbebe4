"""Whether something can be ordered, and whether the shopper will have to wait for it.

A row's `available` says the first. Its `availability` is needed only for the second.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal

Availability = Literal["in_stock", "out_of_stock", "preorder", "backorder"]
Wait = Literal["preorder", "backorder"]
StockState = bool | Wait | None
"""True for in stock, False for sold out, the reason for a wait, or None for unknown."""

STOCK_KEYS = ("available", "availability")
WAITS: tuple[Wait, ...] = ("backorder", "preorder")

_BEST_FIRST: tuple[Availability | None, ...] = ("in_stock", *WAITS, None, "out_of_stock")


def availability_of(offer: Mapping[str, Any]) -> Availability | None:
    """That of a row or of one of its variants. Where the two keys disagree, `available` decides."""
    available, stated = offer.get("available"), offer.get("availability")
    if available is False or (offer.get("needs_price") is True and offer.get("price") is None):
        return "out_of_stock"
    if available is True and stated not in WAITS:
        return "in_stock"
    return stated if stated in _BEST_FIRST else None


def best_availability(of_variants: Iterable[Availability | None]) -> Availability | None:
    return min(of_variants, key=_BEST_FIRST.index)


def can_be_ordered(availability: Availability | None) -> bool | None:
    return None if availability is None else availability != "out_of_stock"


def stock_keys(state: StockState) -> dict[str, Any]:
    """The state as a row or a variant holds it."""
    return {"available": True, "availability": state} if state in WAITS else {"available": state}
