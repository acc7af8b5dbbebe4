"""The link and the photo of a product, or of one of its variants."""

from __future__ import annotations

from urllib.parse import quote

from verbatim.catalog.product import Product, Variant
from verbatim.text.templates import LINK_FIELDS, filled


def link(product: Product, variant: Variant | None, template: str | None) -> str | None:
    """The variant's address, else the product's, else one made from the shop's template."""
    own = variant or product
    # A feed has no link to a product as a whole, which then has its first variant's.
    is_a_sibling_s = sum(each.url == product.url for each in product.variants) == 1
    url = own.url or (None if is_a_sibling_s else product.url)
    if url or not template:
        return url
    values = product.id, product.handle or product.id, own.id, own.sku or ""
    escaped = (quote(value, safe="", errors="replace") for value in values)
    return filled(template, dict(zip(LINK_FIELDS, escaped, strict=True)))


def photo(product: Product, variant: Variant | None) -> str | None:
    """The variant's, else that of another size, else the product's unless it shows a sibling."""
    if variant is None or variant.image:
        return (variant or product).image
    pictured = [(_look(each), each.image) for each in product.variants if each.image]
    if image := dict(reversed(pictured)).get(_look(variant)):
        return image
    shown = {look for look, image in pictured if image == product.image}
    return None if len(shown) == 1 else product.image


def _look(variant: Variant) -> frozenset[tuple[str, str]]:
    return frozenset(pair for pair in variant.options.items() if pair[0] != "Size")
