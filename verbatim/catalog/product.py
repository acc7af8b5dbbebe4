"""A catalog row, and the tidy view of it that the rest of the library reads."""

from __future__ import annotations

import json
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from verbatim.catalog.availability import (
    Availability,
    availability_of,
    best_availability,
    can_be_ordered,
)
from verbatim.catalog.currencies import YEN_OR_YUAN, possible_currencies, shared_sign
from verbatim.catalog.lenient import amount, identifier, text, texts
from verbatim.catalog.markup import plain
from verbatim.catalog.offers import (
    OFFER_KEYS,
    Variant,
    price_changes,
    prices_at,
    variant_offers,
)

__all__ = ["OFFER_KEYS", "Product", "Row", "Variant", "amount", "price_changes", "rating_count"]

Row = Mapping[str, Any]
"""A product in the official schema, perhaps with the further keys of `docs/catalogs.md`."""

_SUMMARY_LENGTH = 600
_CODE_KEYS = ("sku", "barcode", "handle")
_SHOP_KEYS = OFFER_KEYS.union(_CODE_KEYS, ["regular_price", "currency"])


@dataclass(frozen=True)
class Product:
    """One product. A detail that differs between variants lists its values with commas."""

    id: str
    title: str
    brand: str
    categories: tuple[str, ...]
    features: tuple[str, ...]
    details: Mapping[str, str]
    description: str
    price: float | None
    """The lowest current price of any variant, whether or not it is in stock."""
    highest_price: float | None
    rating: float | None
    rating_count: int
    url: str | None
    image: str | None
    variants: tuple[Variant, ...] = ()
    available: bool | None = None
    """Whether any variant can be ordered; None if that is unknown."""
    sku: str | None = None
    barcode: str | None = None
    handle: str | None = None
    currency: str | None = None
    """An ISO 4217 code; None if the catalog doesn't settle it."""
    regular_price: float | None = None
    """The higher price that `price` is reduced from, if any."""
    availability: Availability | None = None
    """That of the variant which can be had soonest."""

    @classmethod
    def from_row(cls, row: Row, now: float | None = None) -> Product:
        """Read a row leniently: any value but the id may be missing or oddly typed.

        Prices are those at `now`, in epoch seconds; by default, the present.
        """
        listing = listing_of(row)
        offer: Mapping[str, Any] = {}
        if has_offer(row):
            price, highest_price, offer = _offer(row, time.time() if now is None else now)
            details = {**listing.details, **_option_details(offer["variants"], listing.details)}
            listing = listing._replace(details=details, price=price, highest_price=highest_price)
        url, image = text(row.get("url")) or None, text(row.get("image")) or None
        return cls(*listing, rating_count(row), url, image, **offer)

    @property
    def summary(self) -> str:
        """The text that stands for this product when a model reads it."""
        parts = (self.title, " ".join(self.categories[-2:]), *self.features, self.description)
        return ". ".join(filter(None, parts))[:_SUMMARY_LENGTH]


class Listing(NamedTuple):
    """A product's first fields. They are all that indexing needs, unless the row `has_offer`."""

    id: str
    title: str
    brand: str
    categories: tuple[str, ...]
    features: tuple[str, ...]
    details: Mapping[str, str]
    description: str
    price: float | None
    highest_price: float | None
    rating: float | None


def listing_of(row: Row) -> Listing:
    get = row.get
    details, features = get("details"), texts(get("features"))
    if type(details) is not dict and not isinstance(details := _spelled_out(details), Mapping):
        details, features = {}, features + texts(details)
    price = amount(get("price"))
    return Listing(
        str(row["parent_asin"]).strip(),
        plain(text(get("title"))),
        plain(text(get("store"))),
        texts(get("categories")),
        _each_plain(features),
        {
            str(key): said
            for key, value in details.items()
            if (said := plain(value if type(value) is str else text(value)))
        },
        plain(text(get("description"), " ")),
        price,
        amount(get("highest_price")) or price,
        amount(get("average_rating")),
    )


def has_offer(row: Row) -> bool:
    """Whether a row has more than a bare price: variants, stock, a sale, a currency or a code."""
    return not _SHOP_KEYS.isdisjoint(row) or type(row.get("price")) is str


def discount(item: Product | Variant) -> float | None:
    """The percentage of its regular price that is taken off; None if it has no price."""
    if item.price is None:
        return None
    return 100 * (1 - item.price / item.regular_price) if item.regular_price else 0.0


def rating_count(row: Row) -> int:
    """How many ratings the row has; 0 if it doesn't say."""
    return int(amount(row.get("rating_number")) or 0)


def _each_plain(lines: tuple[str, ...]) -> tuple[str, ...]:
    together = "".join(lines)
    return tuple(filter(None, map(plain, lines))) if "<" in together or "&" in together else lines


def _spelled_out(details: object) -> object:
    """The object in a JSON string, which is how Amazon's data set leaves its loader."""
    if isinstance(details, str) and details.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            return json.loads(details)
    return details


def _offer(row: Row, now: float) -> tuple[float | None, float | None, dict[str, Any]]:
    """A product's lowest and highest price, and its fields from `variants` on."""
    variants = variant_offers(row)
    offers = variants or (row,)
    prices = [prices_at(offer, now) for offer in offers]
    cheapest = min(prices, key=lambda each: (each.paid is None, each.paid or 0))
    availability = best_availability(map(availability_of, offers))
    highest = max((each.highest for each in prices if each.highest is not None), default=None)
    fields = {
        "variants": tuple(Variant.from_offer(variant, now) for variant in variants),
        "regular_price": cheapest.regular,
        "available": can_be_ordered(availability),
        "availability": availability,
        "currency": _currency(row),
        **{key: identifier(row.get(key)) for key in _CODE_KEYS},
    }
    return cheapest.paid, highest, fields


def _currency(row: Row) -> str | None:
    """The row's own code, or else the one that its sign or its price stands for, or that sign."""
    named = identifier(row.get("currency"))
    possible = possible_currencies(named or text(row.get("price")))
    if len(possible) == 1 or possible == YEN_OR_YUAN:
        return possible[0]
    return (shared_sign(possible) if possible else (named or "").upper()) or None


def _option_details(variants: Sequence[Variant], details: Mapping[str, str]) -> dict[str, str]:
    """Each option's detail, with any value that only a variant has."""
    offered: dict[str, dict[str, str]] = {}
    for variant in variants:
        for name, value in variant.options.items():
            offered.setdefault(name, {}).setdefault(value.casefold(), value)
    listed = {}
    for name, values in offered.items():
        said = details.get(name, "")
        known = {part.strip() for part in said.casefold().split(",")} | {said.casefold()}
        unsaid = (value for key, value in values.items() if key not in known)
        listed[name] = ", ".join(filter(None, (said, *unsaid)))
    return listed
