"""What a row says can be bought: its variants, their stock, and their prices at a given moment.

A row never depends on when it was written. Its `price` is what is paid outside any dated `sale`,
and the sale is kept beside it. A variant has the same keys, and the row's values for those it
lacks.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from verbatim.catalog.availability import STOCK_KEYS, Availability, availability_of, can_be_ordered
from verbatim.catalog.lenient import amount, identifier, moment, text
from verbatim.catalog.limits import NAME_LENGTH
from verbatim.catalog.markup import plain
from verbatim.catalog.options import option_name

OFFER_KEYS = frozenset(("variants", *STOCK_KEYS, "sale"))
"""A row with none of these has no variants, no stock and no price that changes."""

PRICE_KEYS = ("price", "highest_price", "regular_price", "sale")

Offer = Mapping[str, Any]
"""A row, or one of its `variants`."""


@dataclass(frozen=True)
class Variant:
    """One way to buy a product. For an option that it lacks, any of the product's values does."""

    id: str
    sku: str | None
    options: Mapping[str, str]
    price: float | None
    """What is paid now."""
    regular_price: float | None
    """The higher price that it is reduced from, if any."""
    available: bool | None
    """Whether it can be ordered, as it can on preorder and backorder; None if that is unknown."""
    barcode: str | None
    availability: Availability | None = None
    url: str | None = None
    image: str | None = None
    """Like `url`, None unless it has one of its own."""

    @classmethod
    def from_offer(cls, offer: Offer, now: float) -> Variant:
        """Read one of `variant_offers`."""
        prices, availability = prices_at(offer, now), availability_of(offer)
        return cls(
            id=offer["id"],
            sku=identifier(offer.get("sku")),
            options=_options(offer),
            price=prices.paid,
            regular_price=prices.regular,
            available=can_be_ordered(availability),
            barcode=identifier(offer.get("barcode")),
            availability=availability,
            url=text(offer.get("url")) or None,
            image=text(offer.get("image")) or None,
        )


class Prices(NamedTuple):
    paid: float | None
    highest: float | None
    regular: float | None


class _Sale(NamedTuple):
    price: float
    starts: float
    ends: float


def variant_offers(row: Offer) -> list[dict[str, Any]]:
    """A copy of each variant, with its id and all that it takes from the row."""
    given = row.get("variants")
    if not isinstance(given, (list, tuple)) or not all(isinstance(v, Mapping) for v in given):
        return []
    if not any(isinstance(variant.get("options"), Mapping) for variant in given):
        return []  # Data sets use the key for other things too.
    prices = {key: row[key] for key in ("price", "regular_price", "sale") if key in row}
    stock = {key: row[key] for key in STOCK_KEYS if key in row}
    offers = [
        (stock if each.keys().isdisjoint(STOCK_KEYS) else {})
        | ({} if "price" in each else prices)
        | dict(each)
        for each in given
    ]
    for offer in offers:
        offer["id"] = (
            identifier(offer.get("id"))
            or identifier(offer.get("sku"))
            or made_id(str(row["parent_asin"]).strip(), _options(offer))
        )
    return offers


def made_id(product_id: str, options: Mapping[str, str]) -> str:
    """The id of a variant that has none of its own."""
    return f"{product_id[:NAME_LENGTH]}/{'/'.join(options.values())}"


def prices_at(offer: Offer, now: float) -> Prices:
    paid, regular = amount(offer.get("price")), amount(offer.get("regular_price"))
    highest = amount(offer.get("highest_price")) or paid
    if (sale := _sale(offer)) and sale.starts <= now < sale.ends:
        paid, highest, regular = sale.price, sale.price, regular or paid
    is_reduced = paid is not None and regular is not None and regular > paid
    return Prices(paid, highest, regular if is_reduced else None)


def price_range(offers: Iterable[Offer]) -> dict[str, float | None]:
    """The `price` and, if it differs, the `highest_price` of a row with these variants."""
    ends = (amount(offer.get(key)) for offer in offers for key in ("price", "highest_price"))
    prices = {price for price in ends if price is not None}
    highest = {"highest_price": max(prices)} if len(prices) > 1 else {}
    return {"price": min(prices, default=None), **highest}


def price_changes(row: Offer) -> list[float]:
    """The epoch seconds at which any of the row's prices changes, in order."""
    if OFFER_KEYS.isdisjoint(row):
        return []
    sales = filter(None, map(_sale, variant_offers(row) or (row,)))
    return sorted({time for _, *times in sales for time in times if math.isfinite(time)})


def _sale(offer: Offer) -> _Sale | None:
    """The offer's sale, unless its price or one of its dates can't be read."""
    sale = offer.get("sale")
    if not isinstance(sale, Mapping):
        return None
    price, first, last = amount(sale.get("price")), sale.get("starts"), sale.get("ends")
    starts = -math.inf if first in (None, "") else moment(first)
    ends = math.inf if last in (None, "") else moment(last, is_end=True)
    if price is None or starts is None or ends is None or starts >= ends:
        return None
    return _Sale(price, starts, ends)


def _options(offer: Offer) -> dict[str, str]:
    options = offer.get("options")
    pairs = options.items() if isinstance(options, Mapping) else ()
    return {option_name(str(name)): said for name, value in pairs if (said := plain(text(value)))}
