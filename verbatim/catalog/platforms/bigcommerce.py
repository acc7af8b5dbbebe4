"""BigCommerce's CSV, where the rows below a product are its variants and its images.

`Inventory Tracking` says whose stock counts. A variant with no price has the product's,
`Sale Price` counts unless it is 0, and `Retail Price` is not read.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from verbatim.catalog.availability import StockState
from verbatim.catalog.mapping.cells import Cells
from verbatim.catalog.mapping.sheet import Entry, Sheet
from verbatim.catalog.mapping.stock import by_count
from verbatim.catalog.names import key_of
from verbatim.catalog.report import quoted

_ITEMS = ("product", "variant", "image", "video")
_OPTION_START = re.compile(r"Type=[^|=]*\|Name=([^|=]*)\|Value=")
_SWATCH = re.compile(r"\[(?:#|https?:)[^\[\]]*\]$")
_IMAGES = ("internalimageurl", "imageurl", "variantimageurl")
# "Item" would pass for a title, and "Retail Price" is only the maker's.
_UNREAD = ("item", "retailprice")


class BigCommerce(Sheet):
    name = "BigCommerce"
    signature = ("item", "options|inventorytracking|currentstock|isvisible")
    fixed_columns = True

    def wrote_the_file(self) -> bool:
        items = (key_of(self.cell(record, "item")) for record in self.sample)
        return super().wrote_the_file() and "product" in items

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        products: list[tuple[Entry, list[Entry]]] = []
        for line, values, _ in entries:
            item = key_of(self.cell(values, "item"))
            if item not in _ITEMS:
                self.log.reject(f"the item {quoted(item)} is none of {', '.join(_ITEMS)}", line)
            elif item == "product":
                products.append((Entry(line, self._tidied(values)), []))
            elif not products:
                self.log.reject(f"the {item} has no product above it", line)
            elif item == "variant":
                products[-1][1].append(Entry(line, self._tidied(values)))
            elif item == "image":
                self._add_image(products[-1][0].values, values)
        return (product._replace(children=variants) for product, variants in products)

    def available(self, cells: Cells) -> StockState:
        product = cells.parent or cells
        tracking = product.setting("inventorytracking")
        if tracking == "none":
            return True
        if tracking == "product" and cells.parent:
            return product.available
        is_counted = tracking == ("variant" if cells.parent else "product")
        return by_count(cells.text("stock")) if is_counted else None

    def _tidied(self, values: dict[str, Any]) -> dict[str, Any]:
        kept = {c: v for c, v in values.items() if key_of(c) not in _UNREAD or self.is_chosen(c)}
        _, *parts = _OPTION_START.split(self.cell(values, "options"))
        kept[self.columns.get("options", "options")] = {
            name: _SWATCH.sub("", value.strip().rstrip("|,;"))
            for name, value in zip(parts[::2], parts[1::2], strict=True)
        }
        return kept

    def _add_image(self, product: dict[str, Any], image: dict[str, Any]) -> None:
        address = next(filter(None, (self.cell(image, key) for key in _IMAGES)), "")
        is_thumbnail = self.cell(image, "imageisthumbnail").lower() == "true"
        if address and (is_thumbnail or "Image" not in product):
            product["Image"] = address
