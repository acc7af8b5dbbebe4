"""Wix Stores' product CSV, with the older headers or the newer.

Rows with one `handleId` (or `handle`) are a product. A variant adds its `surcharge` to the price,
and `discountValue` then comes off, as a `PERCENT` or an `AMOUNT`. In the newer export each variant
has its own `price`, and `strikethroughPrice` is the former one. `inventory` is a count, `InStock`
or `OutOfStock`. A product or a variant that is not `visible` is left out. Additional info sections
become details, and `cost` is never read.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import ClassVar

from verbatim.catalog.mapping.sheet import Entry
from verbatim.catalog.mapping.stock import by_answer, by_status
from verbatim.catalog.platforms.export import Export, Values
from verbatim.catalog.report import BadRow, quoted

_MEDIA = "https://static.wixstatic.com/media/"
_SWATCH = re.compile(r"^(?:#\w+|rgba?\([^()]*\)):")
_KINDS = ("product", "variant", "media")


class Wix(Export):
    name = "Wix"
    signature = ("handleid|handle", "fieldtype", "name")
    amount_columns = ("price", "surcharge", "discountvalue", "strikethroughprice")
    sources: ClassVar = {
        "handleid": "ID",
        "collection": "Categories",
        "productimageurl": "Image",
        "inventory": "Stock",
        "discountvalue": "Sale price",
    }
    translations: ClassVar = {
        "name": "Name",
        "plaindescription": "Summary",
        "visible": "Visible",
        "sku": "SKU",
        "barcode": "Barcode",
    }

    def product_key(self, values: Values, above: Values | None) -> object:
        is_product = self.word(values, "fieldtype") == "product"
        return self._handle(values) or (object() if is_product else None)

    def product(self, rows: Sequence[Entry]) -> Entry:
        kinds: dict[str, list[Entry]] = {kind: [] for kind in _KINDS}
        for row in rows:
            if (kind := self.word(row.values, "fieldtype")) not in kinds:
                raise BadRow(f"the fieldType {quoted(kind)} is none of {', '.join(_KINDS)}")
            kinds[kind].append(row)
        if (count := len(kinds["product"])) != 1:
            handle = quoted(self._handle(rows[0].values))
            raise BadRow(f"the handle {handle} has {count} Product rows, and needs one")
        [head] = kinds["product"]
        values = head.values
        shelves = self.first(values, "collection", "categoryslugs")
        images = (self._image(row.values) for row in (head, *kinds["media"]))
        product = {
            "ID": self._handle(values) or self.cell(values, "name"),
            "Categories": [[name] for name in shelves.split(";") if name],
            "Image": next(filter(None, images), ""),
            "Details": self.numbered(values, "additionalinfotitle", "additionalinfodescription"),
            "Options": {} if kinds["variant"] else self._choices(values, values),
        }
        variants = [self._variant(row, head) for row in kinds["variant"]]
        return Entry(head.line, product | self._offer(head, head), variants)

    def _variant(self, row: Entry, head: Entry) -> Entry:
        options = self._choices(row.values, head.values)
        own = {"Options": {name: values[0] for name, values in options.items()}}
        return Entry(row.line, own | {"Image": self._image(row.values)} | self._offer(row, head))

    def _offer(self, row: Entry, head: Entry) -> Values:
        priced = row if self.cell(row.values, "price") else head
        if (price := self.amount(priced, "price")) is not None and row is not head:
            price += self.amount(row, "surcharge") or 0
        stock = self.cell(row.values, "inventory")
        is_sold_out = False in (by_status(stock), by_answer(stock))
        if is_sold_out and by_answer(self.cell(row.values, "preorderenabled")):
            stock = "preorder"
        others = {"Stock": stock, "Former price": self.amount(priced, "strikethroughprice")}
        prices = self.priced(priced, price, self._discounted(price, head))
        return prices | others | self.plain(row.values)

    def _discounted(self, price: float | None, head: Entry) -> float | None:
        mode, discount = self.word(head.values, "discountmode"), self.amount(head, "discountvalue")
        if price is None or not discount or mode == "none":
            return None
        if mode not in ("percent", "amount"):
            raise BadRow(f"the discountMode {quoted(mode)} is neither PERCENT nor AMOUNT")
        return price - (price * discount / 100 if mode == "percent" else discount)

    def _choices(self, values: Values, head: Values) -> dict[str, list[str]]:
        found = {}
        for number in self.numbers("productoptionname"):
            keys = (f"productoptiondescription{number}", f"productoptionchoices{number}")
            if listed := self.first(values, *keys):
                name = self.cell(head, f"productoptionname{number}")
                found[name] = [_SWATCH.sub("", each.strip()) for each in listed.split(";")]
        return found

    def _handle(self, values: Values) -> str:
        return self.first(values, "handleid", "handle")

    def _image(self, values: Values) -> str:
        """A photo that Wix hosts is given by its file's name alone."""
        listed = self.first(values, "productimageurl", "media")
        first = listed.partition(";")[0].strip()
        return _MEDIA + first if first and "/" not in first else first
