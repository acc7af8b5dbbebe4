"""Changes to a row's stock, prices and variants, and the names by which a change finds them."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from verbatim.catalog.availability import STOCK_KEYS, WAITS, availability_of, stock_keys
from verbatim.catalog.currencies import meanings_of
from verbatim.catalog.lenient import amount, identifier
from verbatim.catalog.offers import PRICE_KEYS, price_range, prices_at, variant_offers
from verbatim.catalog.product import Product, Row
from verbatim.catalog.report import quoted
from verbatim.errors import VerbatimError

PRODUCT_ID, VARIANT_ID, SKU, BARCODE = "product id", "variant id", "sku", "barcode"
ID, ANY = "id", "id or sku"
_STANDS_IN = "id in place of an sku"
_PLAIN_ID = "id of a product without variants"

MEANINGS: Mapping[str, Sequence[Sequence[str]]] = {
    ANY: [(PRODUCT_ID, VARIANT_ID, SKU)],
    ID: [(PRODUCT_ID, VARIANT_ID), (SKU,)],
    PRODUCT_ID: [(PRODUCT_ID,)],
    VARIANT_ID: [(VARIANT_ID,), (_PLAIN_ID,)],
    SKU: [(SKU,), (_STANDS_IN,)],
    BARCODE: [(BARCODE,)],
}
"""What each kind of name can mean. A later group counts only if no product fits an earlier one."""


class Change(NamedTuple):
    kind: str
    """One of `MEANINGS`."""
    name: str
    field: Literal["stock", "price", "remove"]
    value: Any
    place: str
    """Where it was given, for a message."""
    currencies: Sequence[str] = ()
    """The currencies that a price may be in; none if it doesn't say."""


class RowEditor:
    """Any number of changes to one row, each in a time that doesn't depend on its other variants.

    A change that repeats a value changes nothing. The row that is given stays as it was.
    """

    def __init__(self, row: Row) -> None:
        self._row = row
        self._variants = variant_offers(row)
        self._offers = self._variants or [dict(row)]
        self._removed: set[int] = set()
        self.is_changed = False
        self._places: dict[tuple[str, str], list[int]] = {}
        for kind, name, places in _names(row, self._variants):
            self._places.setdefault((kind, name), []).extend(places)

    def places(self, kinds: Sequence[str], name: str) -> Sequence[int]:
        """The offers that have this name, by the first of the `kinds` that any has."""
        return next(filter(None, (self._places.get((kind, name)) for kind in kinds)), ())

    def apply(self, change: Change, places: Sequence[int]) -> None:
        if change.field == "remove":
            self._removed.update(places)
            self.is_changed = True
        elif change.field == "stock":
            self._set_stock(change, places)
        else:
            self._set_price(change, places)

    def edited(self) -> Row | None:
        """The row as it now is, or None if nothing is left of it."""
        if len(self._removed) == len(self._offers):
            return None
        if not self._variants:
            return self._offers[0]
        kept = [offer for place, offer in enumerate(self._offers) if place not in self._removed]
        for offer in kept:
            offer.setdefault("price", None)  # Or it would take the row's, which may be another's.
        own = _without(self._row, (*PRICE_KEYS, *STOCK_KEYS))
        if self._removed:
            # A product lists its variants' values by itself, and would go on listing those gone.
            product = Product.from_row(self._row)
            options = {name for variant in product.variants for name in variant.options}
            own["details"] = _without(product.details, options)
            # Nor may it keep the link or the photo of one that is gone.
            for key in ("url", "image"):
                if key in own and any(
                    self._offers[at].get(key) == own[key] for at in self._removed
                ):
                    own[key] = next((offer[key] for offer in kept if offer.get(key)), None)
        return {**own, **price_range(kept), "variants": kept}

    def _set_stock(self, change: Change, places: Sequence[int]) -> None:
        if change.value not in (None, *WAITS) and not isinstance(change.value, bool):
            wanted = "True, False or None, or 'preorder' or 'backorder'"
            raise _bad_value(change, wanted)
        values = stock_keys(change.value)
        for place in places:
            stated = {key: self._offers[place].get(key) for key in STOCK_KEYS}
            if availability_of(stated) != availability_of(values):
                self._replace(place, STOCK_KEYS, values)

    def _set_price(self, change: Change, places: Sequence[int]) -> None:
        if isinstance(change.value, str) or (price := amount(change.value)) is None:
            raise _bad_value(change, "a finite number of 0 or more")
        currency = identifier(self._row.get("currency"))
        if currency and change.currencies and meanings_of(currency).isdisjoint(change.currencies):
            raise VerbatimError(
                f"{change.place}: the price of {quoted(change.name)} is in {change.currencies[0]}, "
                f"but the catalog prices it in {quoted(currency)[1:-1]}"
            )
        for place in places:
            offer = self._offers[place]
            # During a dated sale, a shop's list may repeat either the usual price or the sale's.
            if price not in (amount(offer.get("price")), prices_at(offer, time.time()).paid):
                self._replace(place, PRICE_KEYS, {"price": price})

    def _replace(self, place: int, outdated: Collection[str], values: Mapping[str, Any]) -> None:
        self._offers[place] = {**_without(self._offers[place], outdated), **values}
        self.is_changed = True


def aliases(row: Row) -> list[str]:
    """The names other than its own id by which a change may find a row."""
    names = _names(row, variant_offers(row))
    return list(
        dict.fromkeys(name for kind, name, _ in names if kind in (VARIANT_ID, SKU, BARCODE))
    )


def _names(row: Row, variants: Sequence[Row]) -> Iterator[tuple[str, str, Sequence[int]]]:
    """Each name after its kind, and the places of the offers that it stands for."""
    product_id, everything = str(row["parent_asin"]).strip(), range(len(variants) or 1)
    yield PRODUCT_ID, product_id, everything
    # A serial number is too easily some other product's SKU or variant to stand in for one.
    if not product_id.isdecimal():
        if not variants:
            yield _PLAIN_ID, product_id, everything
        if not any(identifier(offer.get(SKU)) for offer in (row, *variants)):
            yield _STANDS_IN, product_id, everything
    for place, variant in enumerate(variants):
        yield VARIANT_ID, variant["id"], [place]
        if not identifier(variant.get(SKU)) and not variant["id"].isdecimal():
            yield _STANDS_IN, variant["id"], [place]
    for kind in (SKU, BARCODE):
        codes = [identifier(variant.get(kind)) for variant in variants]
        yield from ((kind, code, [place]) for place, code in enumerate(codes) if code)
        if (code := identifier(row.get(kind))) and code not in codes:
            yield kind, code, everything


def _without(offer: Mapping[str, Any], keys: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in offer.items() if key not in keys}


def _bad_value(change: Change, wanted: str) -> VerbatimError:
    value = change.value
    if isinstance(value, int) and value.bit_length() > 64:
        shown = "a number that large"  # Python refuses to write out the very largest.
    else:
        shown = quoted(value) if isinstance(value, str) else quoted(value)[1:-1]
    subject = f"the {change.field} of {quoted(change.name)}"
    return VerbatimError(f"{change.place}: {subject} must be {wanted}, not {shown}")
