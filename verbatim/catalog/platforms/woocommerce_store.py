"""The JSON of WooCommerce's Store API (`/wp-json/wc/store/v1/products`).

Prices are in the minor unit that `currency_minor_unit` names. The API lists a variable product's
options and its range of prices, but no price or stock for each variation. To have variants, add
the pages of `?type=variation` to the file. A product behind a password is left out.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from verbatim.catalog.mapping.sheet import Entry, Sheet, objects_in
from verbatim.catalog.mapping.values import figure, texts
from verbatim.catalog.platforms.minor_units import whole_units
from verbatim.catalog.report import BadRow

_KEPT = (
    "id", "name", "slug", "parent", "permalink", "sku", "short_description", "description",
    "review_count", "images", "tags",
)  # fmt: skip
_SOLD_THROUGH_OTHERS = ("external", "grouped")


class WooCommerceStore(Sheet):
    name = "WooCommerce Store API"
    fixed_columns = True
    shares_prices = False
    needs_prices = True

    def wrote_the_file(self) -> bool:
        prices = objects_in([record.get("prices") for record in self.sample])
        return any(each.keys() >= {"price", "currency_minor_unit"} for each in prices)

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        for line, values, _ in entries:
            kept = {k: v for k, v in values.items() if k in _KEPT or self.is_chosen(k)}
            try:
                yield Entry(line, _described(values) | _offer(values) | kept)
            except BadRow as cause:
                self.log.reject(cause, line)


def _described(values: Mapping[str, Any]) -> dict[str, Any]:
    attributes = objects_in(values.get("attributes"))
    chosen = (each.partition(": ") for each in str(values.get("variation") or "").split(", "))
    return {
        "brand": texts(values.get("brands")),
        "categories": [[name] for name in texts(values.get("categories"))],
        "attributes": {str(each.get("name")): texts(each.get("terms")) for each in attributes},
        "options": {name: value for name, _, value in chosen if value},
        "rating": figure(str(values.get("average_rating"))) or None,
        "status": "private" if values.get("is_password_protected") else None,
    }


def _offer(values: Mapping[str, Any]) -> dict[str, Any]:
    [prices, *_] = [*objects_in([values.get("prices")]), {}]
    places = prices.get("currency_minor_unit")
    ends = [end for each in objects_in([prices.get("price_range")]) for end in each.values()]
    paid = [whole_units(end, places) for end in ends or [prices.get("price")]]
    offer = {"price": paid, "available": values.get("is_in_stock")}
    if values.get("is_purchasable") is False:
        if not any(paid):  # The API writes 0 for a product that has no price.
            offer["price"] = None
        if values.get("type") not in _SOLD_THROUGH_OTHERS:
            offer["available"] = False
    return offer | {
        "compare_at_price": whole_units(prices.get("regular_price"), places),
        "currency": prices.get("currency_code"),
        "stock_status": "backorder" if values.get("is_on_backorder") else None,
    }
