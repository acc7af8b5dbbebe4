"""A row's variants by id: which there are, and the row without one of them."""

from __future__ import annotations

from typing import Any

from verbatim.catalog.lenient import identifier
from verbatim.catalog.offers import PRICE_KEYS, price_range, variant_offers
from verbatim.catalog.product import Product, Row


def aliases(row: Row) -> list[str]:
    """The ids and SKUs by which a change may name a row or one of its variants."""
    names = (offer.get(key) for offer in variant_offers(row) for key in ("id", "sku"))
    return list(dict.fromkeys(filter(None, map(identifier, (row.get("sku"), *names)))))


def without_variant(row: Row, id: str) -> dict[str, Any] | None:
    """None if nothing is left, as when the id is the product's own."""
    product, offers = Product.from_row(row), variant_offers(row)
    stays = [id not in (variant.id, variant.sku) for variant in product.variants]
    if id == product.id or all(stays) or not any(stays):
        return None
    kept = [{"price": None, **offer} for offer, keep in zip(offers, stays, strict=True) if keep]
    # A product lists its variants' values by itself, and would go on listing this one's.
    options = {name for variant in product.variants for name in variant.options}
    details = {name: value for name, value in product.details.items() if name not in options}
    own = {key: value for key, value in row.items() if key not in PRICE_KEYS}
    return {**own, **price_range(kept), "details": details, "variants": kept}
