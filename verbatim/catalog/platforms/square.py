"""Square's item library, as CSV or as a workbook.

Each row is a variation, whose id is its `Token`, and rows with one `Item Name` are a product, whose
id is that name. Where a variation has no options, its name serves: as a size or a colour if it is
one. An item is left out if it is archived, not sellable, or `hidden` or `unavailable` online. It is
in stock if any enabled location has some. `Online Sale Price` counts if it is below the price, and
a `variable` price is unknown. Costs and vendors are never read.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import ClassVar

from verbatim.catalog.mapping.prose import one_line
from verbatim.catalog.mapping.sheet import Entry
from verbatim.catalog.mapping.stock import by_answer, by_count
from verbatim.catalog.mapping.values import texts
from verbatim.catalog.platforms.export import Export, Values
from verbatim.lazy import lazy
from verbatim.text.sizes import sizes_in
from verbatim.text.vocabulary import Vocabulary

_AT_A_LOCATION = re.compile(r"(enabled|current quantity|new quantity|price)\b(.*)")
_CATEGORY_TOKEN = re.compile(r" \([A-Z0-9]{24}\)")
_BETWEEN_OPTIONS = re.compile(r", | / ")
_CATEGORIES = ("categories", "category", "reportingcategory")


class Square(Export):
    name = "Square"
    signature = ("itemname", "token|referencehandle|squareonlineitemvisibility")
    descriptive_columns = (*Export.descriptive_columns, "weight")
    lists_categories = True
    shares_prices = False
    unpublished_codes = ("unavailable", "not sellable")
    amount_columns = ("price", "onlinesaleprice")
    sources: ClassVar = {
        "token": "ID",
        "itemname": "Title",
        "permalink": "Slug",
        "onlinesaleprice": "Sale price",
        "squareonlineitemvisibility": "Status",
    }
    translations: ClassVar = {"sku": "SKU", "gtin": "GTIN"}

    def product_key(self, values: Values, above: Values | None) -> object:
        return one_line(self.cell(values, "itemname")) or None

    def product(self, rows: Sequence[Entry]) -> Entry:
        def first(*keys: str) -> str:
            cells = (self.cell(row.values, key) for key in keys for row in rows)
            return next(filter(None, cells), "")

        visibility, address = first("squareonlineitemvisibility"), first("permalink")
        statuses = [self._status(row.values, visibility) for row in rows]
        is_shown = any(status.lower() in ("", "visible") for status in statuses)
        product = {
            "ID": one_line(first("itemname")),
            "Title": first("customerfacingname", "itemname"),
            "Categories": _CATEGORY_TOKEN.sub("", first(*_CATEGORIES)),
            "URL" if "://" in address else "Slug": address,
            "Status": "" if is_shown else statuses[0],
        }
        variants = [
            Entry(row.line, {"Status": status, "Options": options} | self._variation(row))
            for row, status, options in zip(rows, statuses, self._options(rows), strict=True)
        ]
        return Entry(rows[0].line, product | self.chosen_in(rows[0].values), variants)

    def _variation(self, row: Entry) -> Values:
        places = [
            {part: "".join(texts(row.values.get(column))) for part, column in columns.items()}
            for columns in self._locations
        ]
        enabled = [place for place in places if by_answer(place.get("enabled", "")) is not False]
        # A location's own price is the one to show only if no other location differs.
        own, *others = {self.signed_amount(p.get("price", ""), row.line) for p in enabled} or {None}
        price = self.amount(row, "price") if own is None or others else own
        prices = self.priced(row, price, self.amount(row, "onlinesaleprice") or None)
        stock = _stock(enabled) if enabled or not places else False
        found = {"ID": self.cell(row.values, "token"), "In stock": stock}
        return found | prices | self.plain(row.values)

    def _status(self, values: Values, item_s_visibility: str) -> str:
        if by_answer(self.cell(values, "archived")):
            return "archived"
        if by_answer(self.cell(values, "sellable")) is False:
            return "not sellable"
        return self.cell(values, "squareonlineitemvisibility") or item_s_visibility

    def _options(self, rows: Sequence[Entry]) -> list[dict[str, str]]:
        declared = [self.numbered(row.values, "optionname", "optionvalue") for row in rows]
        names = [self.cell(row.values, "variationname") for row in rows]
        if any(declared) or (len(rows) == 1 and names[0].lower() in ("", "regular")):
            return declared
        parts = [_BETWEEN_OPTIONS.split(name) for name in names]
        labels = list(map(_label, zip(*parts, strict=False)))
        if {len(each) for each in parts} != {len(set(labels))}:
            return [{"Variation": name} for name in names]
        return [dict(zip(labels, each, strict=True)) for each in parts]

    @lazy
    def _locations(self) -> list[dict[str, str]]:
        """Each location's columns, by the first word of what they hold."""
        found: dict[str, dict[str, str]] = {}
        for column in self.sample[0]:
            if match := _AT_A_LOCATION.fullmatch(column.lower().replace("_", " ")):
                found.setdefault(match[2], {})[match[1].split()[0]] = column
        return [columns for columns in found.values() if columns.keys() != {"price"}]


def _stock(places: Sequence[dict[str, str]]) -> bool | None:
    """A location that sells an item and keeps no count of it may well have some."""
    counts = [(by_count(p.get("current") or p.get("new", "")), p.get("enabled")) for p in places]
    known = [any_left for any_left, is_enabled in counts if any_left is not None or is_enabled]
    return True if any(known) else False if known and None not in known else None


def _label(choices: Sequence[str]) -> str:
    vocabulary = Vocabulary.load()
    colors = [any(kind == "color" for kind, _ in vocabulary.concepts_in(c)) for c in choices]
    sizes = [bool(sizes_in(choice, vocabulary)) for choice in choices]
    if all(colors):
        return "Variation" if any(sizes) else "Color"
    return "Size" if 2 * sum(sizes) >= len(choices) and not any(colors) else "Variation"
