"""Where to buy a product that is on no page, and so has no `Match` to carry its link."""

from __future__ import annotations

from urllib.parse import quote

from verbatim import Product, Variant
from verbatim.text.templates import LINK_FIELDS, filled


def link(product: Product, variant: Variant | None, template: str | None) -> str | None:
    if product.url or not template:
        return product.url
    own = variant or product
    values = product.id, product.handle or product.id, own.id, own.sku or ""
    escaped = (quote(value, safe="", errors="replace") for value in values)
    return filled(template, dict(zip(LINK_FIELDS, escaped, strict=True)))
