"""WooCommerce's CSV, whose headers are in the shop's language and whose codes are in English.

Variations name their product as `Parent`. One with no price can't be bought until it is given one.
With none left, a product is on backorder if backorders are allowed. A sale price counts within its
dates if it is below the regular price, and 0 is free.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from verbatim.catalog.availability import StockState
from verbatim.catalog.mapping.cells import Cells
from verbatim.catalog.mapping.sheet import Entry, Sheet
from verbatim.catalog.mapping.stock import by_count, on_backorder
from verbatim.catalog.names import key_of
from verbatim.catalog.platforms.woocommerce_headers import in_english

_GUARDED_FORMULA = re.compile(r"\A'(?=[=+\-@\t\r\n])\s*")
_TYPES = ("simple", "variable", "variation", "grouped", "external")


class WooCommerce(Sheet):
    name = "WooCommerce"
    signature = ("type", "regularprice", "published|parent|visibilityincatalog")
    fixed_columns = True
    descriptive_columns = (*Sheet.descriptive_columns, "weight")
    lists_categories = True
    shares_prices = False
    needs_prices = True
    unpublished_codes = ("-1", "2")

    def wrote_the_file(self) -> bool:
        if super().wrote_the_file():
            return True
        # Any sheet may have a "Typ" and a "Preis", but not with these codes.
        english = {key_of(in_english(column)): column for column in self.columns.values()}
        if not self.fits_signature(english):
            return False
        types = (str(record.get(english["type"])).split(",")[0] for record in self.sample)
        return any(each in _TYPES for each in types)

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        taken = set(self.columns)
        for column in reversed(self.columns.values()):
            if key_of(name := in_english(column)) not in taken and not self.is_chosen(column):
                self.renamed[column] = name
                taken.add(key_of(name))
        for line, values, _ in entries:
            yield Entry(line, {self.renamed.get(c, c): _unguarded(v) for c, v in values.items()})

    def sale_price(self, offered: float, usual: float | None, cells: Cells) -> float | None:
        if usual is None:
            return offered or None
        return offered if offered < usual else None

    def available(self, cells: Cells) -> StockState:
        status = cells.setting("instock")
        if status == "0":
            return False
        backorders = cells.setting("backordersallowed")
        if status == "backorder":
            return "backorder"
        if backorders in ("1", "notify"):
            return on_backorder(cells.setting("stock") or "")
        if backorders == "0" and by_count(cells.setting("stock") or "") is False:
            return False
        return super().available(cells)


def _unguarded(value: Any) -> Any:
    """The exporter puts an apostrophe before anything that a spreadsheet would run."""
    return _GUARDED_FORMULA.sub("", value) if isinstance(value, str) else value
