"""Magento's CSV, where only a configurable product's row says which rows are its variants.

Rows for a store view are translations, and are left out. `special_price` counts from its first day
through its last if it is below the price, and on a bundle it is the percentage paid. A row with no
quantity left is on backorder if it is still in stock and allows backorders.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from verbatim.catalog.availability import StockState
from verbatim.catalog.limits import NAME_LENGTH
from verbatim.catalog.mapping.categories import levels_of
from verbatim.catalog.mapping.cells import Cells
from verbatim.catalog.mapping.sheet import Entry, Sheet
from verbatim.catalog.mapping.stock import on_backorder
from verbatim.catalog.mapping.values import code, named_parts, structured
from verbatim.catalog.names import NO_COLUMN
from verbatim.catalog.report import repeated_id

_BETWEEN_PATHS = re.compile(r"(?<!\\),|[|;]")
_USUAL_ROOT = "Default Category"
_WITHOUT_A_COUNT = ("configurable", "bundle", "grouped")


class Magento(Sheet):
    name = "Magento"
    signature = ("sku", "attributesetcode|productonline|configurablevariations")
    fixed_columns = True
    shares_prices = False
    whole_days = True
    unpublished_codes = ("2", "not visible individually")

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        own = list(self._without_translations(entries))
        self._split_categories(own)
        if self.chosen.get("variants") == NO_COLUMN:
            return iter(own)
        by_sku = {code(self.cell(entry.values, "sku")): entry for entry in own}
        parents = [entry._replace(children=list(self._children(entry, by_sku))) for entry in own]
        claimed = {self.cell(c.values, "sku") for parent in parents for c in parent.children} - {""}
        return (p for p in parents if p.children or self.cell(p.values, "sku") not in claimed)

    def sale_price(self, offered: float, usual: float | None, cells: Cells) -> float | None:
        if cells.setting("producttype") == "bundle":  # The percentage that is paid.
            return round(usual * offered / 100, 2) if usual and 0 < offered < 100 else None
        return offered if usual is None or offered < usual else None

    def available(self, cells: Cells) -> StockState:
        if cells.parent and cells.parent.available is False:
            return False
        # The shop's own setting is not exported, and is to manage stock unless it was changed.
        if cells.setting("managestock") == "0" and cells.setting("useconfigmanagestock") != "1":
            return True
        if not cells.setting("isinstock") and cells.setting("producttype") in _WITHOUT_A_COUNT:
            return None
        state = super().available(cells)
        has_a_count = cells.setting("producttype") not in _WITHOUT_A_COUNT
        if state and has_a_count and cells.setting("allowbackorders") in ("1", "2"):
            return on_backorder(cells.setting("qty") or "")
        return state

    def _without_translations(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        lines: dict[str, int] = {}
        for entry in entries:
            sku = self.cell(entry.values, "sku")
            if self.cell(entry.values, "storeviewcode"):
                self.log.note("rows with a store_view_code are translations, and are left out")
            elif sku in lines and "id" not in self.chosen:
                self.log.reject(repeated_id(sku, self.log.unit, lines[sku]), entry.line)
            else:
                lines |= {sku: entry.line} if sku else {}
                yield entry

    def _split_categories(self, entries: Sequence[Entry]) -> None:
        """Make lists of the paths, without the root, which a shop may have renamed."""
        column = self.columns.get("categories", "")
        paths = [
            (values, [levels_of(path.strip()) for path in _BETWEEN_PATHS.split(text) if path])
            for _, values, _ in entries
            if isinstance(text := structured(values.get(column)), str)
        ]
        firsts = {path[0] for _, listed in paths for path in listed}
        is_deep = any(len(path) > 1 for _, listed in paths for path in listed)
        has_roots = _USUAL_ROOT in firsts or (len(firsts) == 1 and is_deep)
        for values, listed in paths:
            values[column] = [path[1:] if has_roots else path for path in listed]

    def _children(self, parent: Entry, by_sku: dict[str, Entry]) -> Iterator[Entry]:
        column = self.columns.get("configurablevariations", "")
        labels = dict(named_parts(self.cell(parent.values, "configurablevariationlabels")))
        listed = self.cell(parent.values, "configurablevariations")
        for variation in listed.split("|") if listed else ():
            options: dict[str, Any] = dict(named_parts(variation))
            if not (sku := options.pop("sku", "")):
                continue
            line, values, _ = by_sku.get(sku) or Entry(parent.line, {self.columns["sku"]: sku})
            # Other parents may sell it too, and have no need to read its long texts again.
            brief = {c: v for c, v in values.items() if len(str(v)) <= NAME_LENGTH}
            by_sku[sku] = Entry(line, brief)
            named = {labels.get(n, n): v for n, v in options.items() if not labels or n in labels}
            # However it is hidden, a child is still sold through its parent.
            shown = {self.columns.get("visibility", "visibility"): "", column: ""}
            yield Entry(line, values | shown | {"options": named})
        if listed:
            parent.values[column] = ""
