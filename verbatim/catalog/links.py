"""Where to buy a product: at its own address, or else at one made from a shop's template."""

from __future__ import annotations

from urllib.parse import quote

from verbatim.catalog.product import Product, Variant
from verbatim.text.templates import LINK_FIELDS, filled


def link(product: Product, variant: Variant | None, template: str | None) -> str | None:
    if product.url or not template:
        return product.url
    own = variant or product
    values = product.id, product.handle or product.id, own.id, own.sku or ""
    escaped = (quote(value, safe="", errors="replace") for value in values)
    return filled(template, dict(zip(LINK_FIELDS, escaped, strict=True)))
