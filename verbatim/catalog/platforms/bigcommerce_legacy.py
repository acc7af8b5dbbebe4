"""BigCommerce's legacy (bulk edit) CSV.

The `SKU` rows below a `Product` row are its variants, named by their options: `[RB]Size=S`. A
`Rule` row applies to the variants with its SKU or its options: it may fix, raise or lower their
price, give them a photo, or withdraw them. Stock and sale prices are as in the newer CSV. A product
is left out unless `Product Visible?`, and can't be ordered unless `Allow Purchases?`. Custom fields
become details. `Cost Price` and `Retail Price` are never read.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from verbatim.catalog.availability import StockState
from verbatim.catalog.mapping.sheet import Entry
from verbatim.catalog.mapping.stock import by_answer, by_count
from verbatim.catalog.platforms.export import Export, Values
from verbatim.catalog.report import BadRow, quoted

_BETWEEN_OPTIONS = re.compile(r",(?=[^,=]+=)")
_OPTION = re.compile(r"\s*(?:\[(\w+)\])?([^=]+)=(.*)", re.DOTALL)
_ADJUSTMENT = re.compile(r"(?:\[(FIXED|ADD|REMOVE)\])?(.*)", re.IGNORECASE | re.DOTALL)
_CUSTOM_FIELD = re.compile(r'(?:^|;)\s*(?:"([^="]+)=([^"]*)"|([^=;"]+)=([^;]*))')
_SKUS = ("productcodesku", "productsku", "code", "sku")
_IMAGES = ("productimageurl1", "productimagefile1")

_Rule = tuple[Entry, list[tuple[str, str]]]
"""A rule's row, and the options that it asks for."""


class BigCommerceLegacy(Export):
    name = "BigCommerce legacy"
    signature = ("itemtype", "productname", "productvisible|allowpurchases|trackinventory")
    amount_columns = ("price", "saleprice")
    sources: ClassVar = {
        "productid": "ID",
        "productname": "Title",
        "productcodesku": "SKU",
        "currentstocklevel": "In stock",
    }
    translations: ClassVar = {
        "productvisible": "Visible",
        "productupcean": "Barcode",
        "gpsmanufacturerpartnumber": "MPN",
        "productcondition": "Condition",
        "producturl": "URL",
        "category": "Categories",
    }

    def product_key(self, values: Values, above: Values | None) -> object:
        return object() if self.word(values, "itemtype") == "product" else None

    def product(self, rows: Sequence[Entry]) -> Entry:
        head, *below = rows
        kinds: dict[str, list[Entry]] = {"sku": [], "rule": []}
        for row in below:
            if (kind := self.word(row.values, "itemtype")) not in kinds:
                raise BadRow(f"the item type {quoted(kind)} is none of Product, SKU, Rule")
            kinds[kind].append(row)
        values, title = head.values, self.cell(head.values, "productname")
        fields = _CUSTOM_FIELD.findall(self.cell(values, "productcustomfields"))
        product = self._offer(head, head, ()) | {
            "ID": self.first(values, "productid", *_SKUS) or title,
            "Title": title,
            "Details": {a or c: b or d for a, b, c, d in fields},
        }
        rules: dict[str, list[_Rule]] = {}
        for row in kinds["rule"]:
            options = list(_options(self.cell(row.values, "productname")))
            rules.setdefault(self.first(row.values, *_SKUS), []).append((row, options))
        if rules and not kinds["sku"]:
            self.log.tally("the rules of a product with no SKU rows are not applied", head.line)
        variants = [self._variant(row, head, rules) for row in kinds["sku"]]
        return Entry(head.line, product, variants)

    def _variant(self, row: Entry, head: Entry, rules: Mapping[str, list[_Rule]]) -> Entry:
        options = dict(_options(self.cell(row.values, "productname")))
        applied = list(self._rules_for(self.first(row.values, *_SKUS), options, rules))
        # Its "Product ID" counts SKUs, and so may well be some product's too.
        variant = self._offer(row, head, applied) | {"Options": options}
        if any(self._is_no(rule, "productvisible") for rule in applied):
            variant["Visible"] = False
        return Entry(row.line, variant)

    def _rules_for(
        self, sku: str, options: Values, rules: Mapping[str, list[_Rule]]
    ) -> Iterator[Entry]:
        """`rules` are by the SKU that they name. A rule may list several values of one option."""
        fitting = [rule for rule, _ in rules.get(sku, ()) if sku] + [
            rule
            for rule, wanted in rules.get("", ())
            if wanted and all((name, options.get(name)) in wanted for name, _ in wanted)
        ]
        for rule in sorted(fitting, key=lambda rule: rule.line):
            yield rule
            if by_answer(self.cell(rule.values, "stopprocessingrules")):
                return

    def _offer(self, row: Entry, head: Entry, rules: Sequence[Entry]) -> Values:
        is_priced = bool(self.amount(row, "price"))
        price = self.amount(row if is_priced else head, "price")
        reduced = self.amount(row, "saleprice") or None
        if not is_priced:
            reduced = reduced or self.amount(head, "saleprice") or None
        for rule in rules:
            price, reduced = self._adjusted(price, reduced, rule, is_priced=is_priced)
        images = (self.first(each.values, *_IMAGES) for each in (row, *rules))
        is_withdrawn = any(self._is_no(each, "allowpurchases") for each in (head, row, *rules))
        found = {
            "SKU": self.first(row.values, *_SKUS),
            "Image": next(filter(None, images), ""),
            "In stock": False if is_withdrawn else self._stock(row, head),
        }
        return found | self.priced(head, price, reduced) | self.plain(row.values)

    def _adjusted(
        self, price: float | None, reduced: float | None, rule: Entry, *, is_priced: bool
    ) -> tuple[float | None, float | None]:
        """A price on an SKU's own row has any rise or cut in it already."""
        [(how, written), *_] = _ADJUSTMENT.findall(self.cell(rule.values, "price"))
        if (change := self.signed_amount(written, rule.line)) is None or not (how or change):
            return price, reduced
        if how.upper() in ("", "FIXED"):
            return change, None
        if is_priced or price is None:
            return price, reduced
        change *= -1 if how.upper() == "REMOVE" else 1
        factor, term = (1 + change / 100, 0.0) if "%" in written else (1, change)
        return price * factor + term, reduced and reduced * factor + term

    def _stock(self, row: Entry, head: Entry) -> StockState:
        tracking = self.word(head.values, "trackinventory")
        if tracking == "none":
            return True
        counted = head if tracking == "byproduct" else None if row is head else row
        return by_count(self.cell(counted.values, "currentstocklevel")) if counted else None

    def _is_no(self, row: Entry, key: str) -> bool:
        return by_answer(self.cell(row.values, key)) is False


def _options(name: str) -> Iterator[tuple[str, str]]:
    """The pairs in `[RB]Size=S,[CS]Color=Blue:#0000FF`. A swatch's value ends in its look."""
    for match in filter(None, map(_OPTION.fullmatch, _BETWEEN_OPTIONS.split(name))):
        yield (
            match[2].strip(),
            (match[3].partition(":")[0] if match[1] == "CS" else match[3]).strip(),
        )
