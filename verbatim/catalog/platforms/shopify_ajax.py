"""The product JSON of Shopify's Ajax API (`/products/HANDLE.js`): one product, or a list of them.

It is told from `products.json` by its `price_min` and `price_max`. Its prices are hundredths in
every currency, the yen included, and it doesn't name the currency.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from verbatim.catalog.mapping.sheet import Entry, objects_in
from verbatim.catalog.mapping.values import texts
from verbatim.catalog.platforms.minor_units import whole_units
from verbatim.catalog.platforms.shopify import Shopify
from verbatim.catalog.report import BadRow

_PRICES = ("price", "compare_at_price")


class ShopifyAjax(Shopify):
    name = "Shopify Ajax"

    def wrote_the_file(self) -> bool:
        return any(map(_is_ajax_product, self.sample))

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        self.log.note("prices are in hundredths")
        for line, values, _ in entries:
            try:
                variants = list(map(_in_plain_terms, objects_in(values.get("variants"))))
                ends = [values.get("price_min"), values.get("price_max")]
                prices = {"price": [whole_units(end, 2) for end in ends]}
                yield Entry(line, _in_plain_terms(values) | prices | {"variants": variants})
            except BadRow as cause:
                self.log.reject(cause, line)


def _is_ajax_product(values: Mapping[str, Any]) -> bool:
    """Shopify's search suggestions have a range too, but in whole units and as text."""
    ends = [values.get("price_min"), values.get("price_max")]
    if any("option1" in each for each in objects_in(values.get("variants"))):
        return all(isinstance(end, float) or str(end).isdecimal() for end in ends)
    return "handle" in values and all(type(end) is int for end in ends)


def _in_plain_terms(values: Mapping[str, Any]) -> dict[str, Any]:
    """A product or a variant, as `products.json` would have it."""
    plain = {key: value for key, value in values.items() if "price" not in key}
    plain |= {key: whole_units(values.get(key), 2) for key in _PRICES}
    for image in texts([plain.pop("featured_image", None), plain.pop("images", None)])[:1]:
        plain["image"] = f"https:{image}" if image.startswith("//") else image
    return plain
