"""Shopify's CSV, with old or new headers, and its `products.json`.

Rows with one handle are a product. A tracked variant with none left is sold out, or on backorder if
its policy is `continue`. `Variant Image` is a variant's own photo, and `Image Src` the product's.
The compare-at price is the former one. Metafields become details.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from verbatim.catalog.availability import StockState
from verbatim.catalog.mapping.cells import Cells
from verbatim.catalog.mapping.sheet import Entry, Sheet, objects_in
from verbatim.catalog.mapping.stock import by_answer, by_count, on_backorder
from verbatim.catalog.mapping.values import structured
from verbatim.catalog.names import field_of, key_of

_METAFIELD = re.compile(r"\((?:product|variant)\.metafields\.[^()]*\)")
# The merchant picks a metafield's label, so it may describe the product but never sell or hide it.
_FIELDS_OF_METAFIELDS = ("brand", "description", "features", "details", "rating", "rating_count")


class Shopify(Sheet):
    name = "Shopify"
    signature = (
        "handle|urlhandle",
        "option1value|variantprice|variantsku|bodyhtml|inventorytracker",
    )
    fixed_columns = True
    has_galleries = True

    def wrote_the_file(self) -> bool:
        variants = (each for record in self.sample for each in objects_in(record.get("variants")))
        return super().wrote_the_file() or any("inventory_policy" in each for each in variants)

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        for line, values, _ in entries:
            own = [c for c in values if _metafield_label(c) and not self._is_named(c)]
            if pairs := [
                {"name": _metafield_label(c), "value": structured(values.pop(c))} for c in own
            ]:
                values["metafields"] = pairs
            images = {
                str(each.get("id")): each.get("src") for each in objects_in(values.get("images"))
            }
            for variant in objects_in(values.get("variants")):
                if variant.get("image_id"):
                    variant["image"] = images.get(str(variant["image_id"]))
            yield Entry(line, values)

    def _is_named(self, column: str) -> bool:
        """A metafield that is published by its label alone is still a detail under that label."""
        return column in self.details or key_of(column) in map(key_of, self.chosen.values())

    def available(self, cells: Cells) -> StockState:
        tracker = cells.setting(
            "variantinventorytracker", "inventorytracker", "inventorymanagement"
        )
        policy = cells.setting(
            "variantinventorypolicy", "continuesellingwhenoutofstock", "inventorypolicy"
        )
        said = by_answer(cells.setting("available") or "")
        if said is False or tracker == "":
            return said is not False
        if said or policy in ("continue", "true"):
            return on_backorder(cells.setting("variantinventoryqty", "inventoryquantity") or "")
        # Only a shop with one location exports quantities.
        any_left = by_count(cells.text("stock"))
        return any_left if tracker else any_left or None


@lru_cache(maxsize=4096)
def _metafield_label(column: str) -> str:
    """The label of a metafield that is to be a detail; else nothing."""
    label, *after = _METAFIELD.split(column)
    if not after or field_of(label) in _FIELDS_OF_METAFIELDS:
        return ""
    return label.strip() or column.rpartition(".")[2].rstrip(")")
