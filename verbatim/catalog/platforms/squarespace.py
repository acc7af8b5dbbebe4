"""Squarespace's product CSV.

A product's row is also its first variant. A row with no `Product ID` and no `Title` is a further
variant of the product above, and is hidden with it. `Sale Price` counts only where `On Sale` is
`Yes`, since old values stay in the file. `Stock` is a count or `Unlimited`. `Product URL` is only
the end of an address, so it is the `{handle}` for a link template. Photos are the product's.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from verbatim.catalog.mapping.sheet import Entry
from verbatim.catalog.mapping.stock import by_answer
from verbatim.catalog.platforms.export import Export, Values

_OF_A_VARIANT = ("SKU", "GTIN", "MPN", "Stock")


class Squarespace(Export):
    name = "Squarespace"
    signature = ("title", "price", "productpage|hostedimageurls", "onsale|producturl")
    lists_categories = True
    amount_columns = ("price", "saleprice")
    sources: ClassVar = {"productid": "ID", "producturl": "Slug", "hostedimageurls": "Image"}
    translations: ClassVar = {"title": "Title", "visible": "Visible"}

    def wrote_the_file(self) -> bool:
        is_marked = "non editable" in self.columns.get("productid", "").lower()
        return is_marked or super().wrote_the_file()

    def product_key(self, values: Values, above: Values | None) -> object:
        if own := self.cell(values, "productid"):
            return own
        names = [self.cell(values, key) for key in ("producturl", "title")]
        if above and names == [self.cell(above, key) for key in ("producturl", "title")]:
            return None if self.cell(values, "optionvalue1") else object()
        return object() if names[1] else None

    def product(self, rows: Sequence[Entry]) -> Entry:
        line, values, _ = rows[0]
        address = self.cell(values, "producturl")
        product = {
            "ID": self.first(values, "productid", "producturl", "sku", "title"),
            "URL" if "://" in address else "Slug": address,
            "Categories": ",".join(map(_in_words, self.cell(values, "categories").split(","))),
            "Image": self.cell(values, "hostedimageurls").split()[:1],
        }
        variants = [self._variant(row, values) for row in rows]
        return Entry(line, product | self.plain(values), variants)

    def _variant(self, row: Entry, head: Values) -> Entry:
        values = row.values
        options = {
            self.cell(values, f"optionname{number}")
            or self.cell(head, f"optionname{number}"): choice
            for number in self.numbers("optionvalue")
            if (choice := self.cell(values, f"optionvalue{number}"))
        }
        is_on_sale = by_answer(self.cell(values, "onsale"))
        reduced = self.amount(row, "saleprice") if is_on_sale else None
        variant = {name: self.cell(values, name.lower()) for name in _OF_A_VARIANT}
        own = {"ID": self.cell(values, "variantid"), "Options": options}
        prices = self.priced(row, self.amount(row, "price"), reduced)
        return Entry(row.line, own | variant | prices | self.chosen_in(values))


def _in_words(category: str) -> str:
    """The export has the address of a category's page: `/kitchen/tea-towels`."""
    is_address = category.strip().startswith("/")
    return category.replace("-", " ").title() if is_address else category
