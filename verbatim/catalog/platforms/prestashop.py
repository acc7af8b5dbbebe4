"""PrestaShop's product CSV: the file that it imports, or the list that its back office exports.

The price is the one with tax if the file has it. A file that gives it without tax does not say the
rate, so none is added. `Discount amount` or `Discount percent` comes off within the discount's
dates. A product is left out if it is not active or its visibility is `none`. With none left it is
sold out, or on backorder if `Out of stock action` is 1. Features become details. `Wholesale price`,
`Unit price` and the supplier are never read, nor is the separate file of combinations.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from verbatim.catalog.availability import StockState
from verbatim.catalog.mapping.sheet import Entry
from verbatim.catalog.mapping.stock import by_answer, by_count, on_backorder
from verbatim.catalog.platforms.export import Export, Values

_PRICE = re.compile(r"price[\W_]*tax[\W_]*(ex|in)cl", re.IGNORECASE)
_ROOTS = re.compile(r"(?:^|(?<=,))\s*(?:Home|Accueil|Inicio|Startseite)\s*(?:/|,)")


class PrestaShop(Export):
    name = "PrestaShop"
    lists_categories = True
    unpublished_codes = ("none",)
    amount_columns = ("price", "discountamount", "discountpercent")
    sources: ClassVar = {
        "productid": "ID",
        "quantity": "In stock",
        "feature": "Details",
        "discountfrom": "Sale starts",
        "discountto": "Sale ends",
    }
    translations: ClassVar = {
        "name": "Name",
        "active": "Active",
        "status": "Status",
        "visibility": "Visibility",
        "reference": "SKU",
        "referencenumber": "SKU",
        "ean13": "EAN13",
        "upc": "UPC",
        "isbn": "ISBN",
        "mpn": "MPN",
        "urlrewritten": "Slug",
        "image": "Image",
        "imageurls": "Images",
    }

    def wrote_the_file(self) -> bool:
        is_import = any(key.startswith("pricetax") for key in self.columns)
        marks = {"active", "taxrulesid", "taxruleid", "wholesaleprice"}
        is_list = self.columns.keys() >= {"productid", "reference", "category"}
        has_marks = (is_import and not marks.isdisjoint(self.columns)) or is_list
        return has_marks and "name" in self.columns and bool(self._prices())

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        prices = self._prices()
        self.columns["price"] = prices.get("in") or prices["ex"]
        rules = (self.word(row, key) for row in self.sample for key in ("taxrulesid", "taxruleid"))
        if "in" not in prices and any(rule not in ("", "0") for rule in rules):
            self.log.note("prices are without tax, since the file does not give the rates")
        return super().prepared(entries)

    def product_key(self, values: Values, above: Values | None) -> object:
        return object()

    def product(self, rows: Sequence[Entry]) -> Entry:
        [row] = rows
        values = row.values
        keys = ("productid", "id", "referencenumber", "reference", "name")
        shelves = self.first(values, "categories", "category")
        features = (each.strip().split(":") for each in self.cell(values, "feature").split(","))
        product = {
            "ID": self.first(values, *keys),
            "Categories": _ROOTS.sub("", shelves),
            "Details": [{"name": each[0], "value": each[1]} for each in features if each[1:]],
            "In stock": self._stock(values),
            "Sale starts": self._date(values, "discountfrom"),
            "Sale ends": self._date(values, "discountto"),
        }
        return Entry(row.line, product | self._prices_of(row) | self.plain(values))

    def _prices_of(self, row: Entry) -> Values:
        # A shop can hide the price only of what it doesn't take orders for.
        flags = (self.word(row.values, key) for key in ("showprice", "availablefororder"))
        if all(by_answer(flag) is False for flag in flags):
            return self.priced(row, None)
        price = self.amount(row, "price")
        share = (self.amount(row, "discountpercent") or 0) / 100
        discount = self.amount(row, "discountamount") or (price or 0) * share
        return self.priced(row, price, price and price - discount)

    def _stock(self, values: Values) -> StockState:
        if by_answer(self.cell(values, "availablefororder")) is False:
            return False
        quantity = self.cell(values, "quantity")
        takes_orders = self.word(values, "outofstockaction") == "1"
        return on_backorder(quantity) if takes_orders else by_count(quantity)

    def _date(self, values: Values, key: str) -> str:
        return "" if (date := self.cell(values, key)).startswith("0000") else date

    def _prices(self) -> dict[str, str]:
        """The columns of the price with tax (`in`) and without (`ex`)."""
        matches = filter(None, map(_PRICE.match, self.sample[0]))
        return {match[1].lower(): match.string for match in matches}
