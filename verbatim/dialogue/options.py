"""A product's options: which can be had together, and which are still to be chosen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from verbatim.catalog.availability import WAITS
from verbatim.catalog.product import Product, Variant
from verbatim.index.extract.details import DetailReader
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.policy.state import Line
from verbatim.text.attributes import SIZE

Selection = Mapping[str, str]
"""A value for each of some options, under the listing's own names."""

GONE, SOLD_OUT = "gone", "sold_out"


class Options:
    """A product with no variants is its own only one. Sizes that it merely lists are an option."""

    def __init__(self, product: Product, index: Snapshot) -> None:
        self.product = product
        self.attribute = _detail_reader(index).role
        """The attribute that an option's name stands for."""
        self.variants = product.variants or (_as_variant(product),)
        values: dict[str, dict[str, None]] = {}
        for variant in self.variants:
            for name, value in variant.options.items():
                values.setdefault(name, {})[value] = None
        listed = next(filter(self.is_size, product.details), None)
        if listed and not any(map(self.is_size, values)):
            sizes = dict.fromkeys(filter(None, map(str.strip, product.details[listed].split(","))))
            values |= {listed: sizes} if len(sizes) > 1 else {}
        names = sorted(values, key=self.is_size, reverse=True)
        self.values = {name: list(values[name]) for name in names}
        """Each option's values, the size's first."""
        self._listed_order = list(values)

    def is_size(self, name: str) -> bool:
        return self.attribute(name) == SIZE.name

    def fixed(self) -> dict[str, str]:
        """The options that leave no choice."""
        return {name: values[0] for name, values in self.values.items() if len(values) == 1}

    def in_order(self, selection: Selection) -> tuple[tuple[str, str], ...]:
        """As the listing has them. Any that it has no option for come last."""
        names = dict.fromkeys([*self._listed_order, *selection])
        return tuple((name, selection[name]) for name in names if name in selection)

    def fitting(self, selection: Selection) -> list[Variant]:
        pairs = selection.items()
        if any(value not in self.values.get(name, ()) for name, value in pairs):
            return []
        return [
            v for v in self.variants if all(v.options.get(n, said) == said for n, said in pairs)
        ]

    def buyable(self, selection: Selection) -> list[Variant]:
        return [variant for variant in self.fitting(selection) if variant.available is not False]

    def alternatives(self, name: str, selection: Selection) -> list[str]:
        """The values in which an option can be had, with the others as selected."""
        others = {other: value for other, value in selection.items() if other != name}
        offered = {variant.options.get(name) for variant in self.buyable(others)}
        return [value for value in self.values.get(name, ()) if offered & {value, None}]

    def open(self, selection: Selection) -> tuple[str, list[str]] | None:
        """The next option to ask about, with its values.

        If the selection can't be had, it is one to change: a shopper's size is the last to give.
        """
        if self.buyable(selection):
            names = [name for name in self.values if name not in selection]
        else:
            names = [name for name in reversed(self.values) if name in selection]
            names.sort(key=lambda name: selection[name] in self.values[name])
        for others in (selection, {}):
            for name in names:
                if values := self.alternatives(name, others):
                    return name, values
        return None

    def variant(self, line: Line) -> Variant | None:
        """That of a line in the basket, with any option that only the product lists."""
        own = next((each for each in self.variants if each.id == line.variant), None)
        return own and replace(own, options={**dict(line.options), **own.options})


def options_of(product_id: str, index: Snapshot) -> Options | None:
    """None if the product is no longer in the catalog."""
    row = index.row_of(product_id)
    return None if row is None else _options_at(row, index)


def stock_of(line: Line, index: Snapshot) -> str:
    """`gone`, `sold_out`, `preorder` or `backorder`, or nothing if the line can be had at once."""
    options = options_of(line.id, index)
    if options and not line.variant:
        return "" if options.buyable({}) else SOLD_OUT
    if not (variant := options and options.variant(line)):
        return GONE
    if variant.available is False:
        return SOLD_OUT
    return variant.availability if variant.availability in WAITS else ""


@remembered(64)
def _options_at(row: int, index: Snapshot) -> Options:
    return Options(index.product_at(row), index)


@remembered(1)
def _detail_reader(index: Snapshot) -> DetailReader:
    return DetailReader(index.vocabulary)


def _as_variant(product: Product) -> Variant:
    return Variant(
        id=product.id,
        sku=product.sku,
        options={},
        price=product.price,
        regular_price=product.regular_price,
        available=product.available,
        barcode=product.barcode,
        availability=product.availability,
    )
