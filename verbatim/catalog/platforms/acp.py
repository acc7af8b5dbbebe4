"""The Agentic Commerce Protocol's `products.jsonl`, whose prices are in minor units."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from verbatim.catalog.currencies import decimals_of
from verbatim.catalog.mapping.sheet import Entry, Sheet, objects_in
from verbatim.catalog.mapping.values import texts
from verbatim.catalog.platforms.minor_units import whole_units
from verbatim.catalog.report import BadRow

_VARIANT_KEYS = frozenset((
    "id", "title", "description", "url", "barcodes", "price", "list_price", "unit_price",
    "availability", "categories", "condition", "variant_options", "media", "seller", "marketplace",
))  # fmt: skip
_UNREAD = ("list_price", "unit_price", "seller", "marketplace", "media")


class AgenticCommerce(Sheet):
    name = "Agentic Commerce Protocol"
    ids_are_skus = True

    def wrote_the_file(self) -> bool:
        variants = [each for record in self.sample for each in objects_in(record.get("variants"))]
        prices = [each["price"] for each in variants if isinstance(each.get("price"), dict)]
        if not prices or not all(price.keys() >= {"amount", "currency"} for price in prices):
            return False
        # Other JSON has an amount and a currency too, and means whole units by them.
        if any(isinstance(each.get("variant_options"), list) for each in variants):
            return True
        is_to_schema = all({"id", "title"} <= each.keys() <= _VARIANT_KEYS for each in variants)
        return is_to_schema and all(type(price["amount"]) is int for price in prices)

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        self.log.note("prices are in minor units, such as cents")
        for line, values, _ in entries:
            try:
                variants = list(map(_in_plain_terms, objects_in(values.get("variants"))))
                yield Entry(line, {"title": "", **_in_plain_terms(values), "variants": variants})
            except BadRow as cause:
                self.log.reject(cause, line)


def _in_plain_terms(values: Mapping[str, Any]) -> dict[str, Any]:
    """A product or a variant, as any other JSON would have it."""
    plain = {key: value for key, value in values.items() if key not in _UNREAD}
    if isinstance(price := values.get("price"), dict):
        plain |= {"price": _whole_units(price), "currency": price.get("currency")}
    if isinstance(former := values.get("list_price"), dict):
        plain["compare_at_price"] = _whole_units(former)
    if isinstance(forms := values.get("description"), dict):
        plain["description"] = forms.get("html") or forms.get("plain") or forms.get("markdown")
    if categories := objects_in(values.get("categories")):
        plain["categories"] = [[category.get("value")] for category in categories]
    media = objects_in(values.get("media"))
    if images := [each for each in media if each.get("type", "image") == "image"]:
        plain["image"] = texts(images)
    return plain


def _whole_units(price: Mapping[str, Any]) -> float | None:
    return whole_units(price.get("amount"), decimals_of(str(price.get("currency"))))
