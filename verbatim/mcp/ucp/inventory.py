"""What can be offered. The protocol can't say "unknown", so that is only what has a price."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from verbatim import Product, Variant
from verbatim.catalog.currencies import meanings_of
from verbatim.errors import VerbatimError
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.json_schema import Json
from verbatim.mcp.ucp.money import CURRENCY_CODE, minor_units

USUAL_CURRENCY = "USD"
_MOST_CODES_NAMED = 4


class Item(NamedTuple):
    """As much of a product as filters and lookups need. Every one of `variants` has a price."""

    id: str
    currency: str
    categories: tuple[str, ...]
    variants: tuple[Variant, ...]


class Filters(NamedTuple):
    """`low` and `high` are in minor units, and `categories` in lower case."""

    categories: frozenset[str] = frozenset()
    low: int = 0
    high: float = math.inf

    def passing(self, item: Item, variants: Iterable[Variant] | None = None) -> list[Variant]:
        """Those of these variants, or of all the item's, that pass."""
        if self.categories and self.categories.isdisjoint(map(str.casefold, item.categories)):
            return []
        among = list(item.variants if variants is None else variants)
        if not self.limits_price:
            return among
        return [
            v for v in among if self.low <= minor_units(v.price or 0, item.currency) <= self.high
        ]

    @property
    def limits_price(self) -> bool:
        return self.low > 0 or self.high < math.inf


class Inventory:
    """One snapshot's items.

    `currency` is that of products which state none, or only a sign. By default it is the one that
    all others state, or else US dollars.
    """

    def __init__(self, snapshot: Snapshot, currency: str | None) -> None:
        self.snapshot = snapshot
        self.items: dict[str, Item] = {}
        self._names: dict[str, tuple[Item, Variant | None]] = {}
        handles = {}
        products = list(map(snapshot.product_at, bitset.members(snapshot.alive)))
        named = {product.currency for product in products if product.currency}
        stated = {each for each in named if len(meanings_of(each)) == 1}
        is_settled = bool(currency) or len(stated) == 1
        currency = (currency or "").upper() or (min(stated) if is_settled else USUAL_CURRENCY)
        for sign in sorted(named - stated):
            if currency not in meanings_of(sign):
                codes = ", ".join(sorted(meanings_of(sign))[:_MOST_CODES_NAMED])
                raise VerbatimError(
                    f"some prices are in {sign}, which is not {currency}; "
                    f"give its code with --currency, such as {codes}"
                )
        self.is_guessed = not is_settled and any(
            product.price is not None and product.currency not in stated for product in products
        )
        for product in products:
            if item := _item(
                product, str(product.currency if product.currency in stated else currency)
            ):
                self.items[item.id] = item
                handles[product.handle or item.id] = item
        self.currencies = {item.currency for item in self.items.values()}
        for name, item, variant in self._aliases(handles):
            self._names.setdefault(name, (item, variant))

    def resolve(self, name: str) -> tuple[Item, Variant | None] | None:
        """The item that an id, SKU or handle stands for, and the variant if it names just one."""
        return self._names.get(name)

    def filters(self, request: Json) -> tuple[Filters, list[Json]]:
        """A request's filters, and a warning for each that is ignored."""
        given = request.get("filters", {})
        ignored = dict.fromkeys(given.keys() - {"categories", "price"}, "there is no such filter")
        filters = Filters(frozenset(map(str.casefold, given.get("categories", ()))))
        if bounds := given.get("price"):
            currency = request.get("context", {}).get("currency", "").upper()
            if len(self.currencies | {currency} - {""}) > 1:
                currencies = ", ".join(sorted(self.currencies))
                ignored["price"] = f"prices are in {currencies}, and are not converted"
            else:
                filters = filters._replace(
                    low=bounds.get("min", 0), high=bounds.get("max", math.inf)
                )
        warnings = [
            {"type": "warning", "code": "filter_ignored", "content": f"{name[:40]}: {cause}"}
            for name, cause in sorted(ignored.items())[:10]
        ]
        return filters, warnings

    def _aliases(self, handles: dict[str, Item]) -> Iterator[tuple[str, Item, Variant | None]]:
        """In order of precedence, since one product's SKU may be another's id."""
        items = self.items.values()
        for item in items:
            yield item.id, item, next((v for v in item.variants if v.id == item.id), None)
        yield from ((v.id, item, v) for item in items for v in item.variants)
        yield from ((v.sku, item, v) for item in items for v in item.variants if v.sku)
        yield from ((handle, item, None) for handle, item in handles.items())


def featured_first(variants: Iterable[Variant]) -> list[Variant]:
    """The cheapest that can be bought leads, as on a session's page."""
    return sorted(variants, key=lambda variant: (variant.available is False, variant.price))


def _item(product: Product, currency: str) -> Item | None:
    prices = product.price, product.regular_price
    own = Variant(
        product.id,
        product.sku,
        {},
        *prices,
        product.available,
        product.barcode,
        product.availability,
    )
    priced = tuple(variant for variant in product.variants or [own] if variant.price is not None)
    if not priced or not re.fullmatch(CURRENCY_CODE, currency):
        return None
    levels = product.categories
    categories = tuple(filter(None, dict.fromkeys([" > ".join(levels), *levels])))
    return Item(product.id, currency, categories, priced)
