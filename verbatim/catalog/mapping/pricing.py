"""A record's prices, under the keys that a row has for them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from verbatim.catalog import money, names
from verbatim.catalog.mapping.cells import Cells
from verbatim.catalog.mapping.layout import Layout
from verbatim.catalog.mapping.numerals import PriceReader
from verbatim.catalog.mapping.price_columns import is_a_scale
from verbatim.catalog.mapping.sale_dates import DateReader
from verbatim.catalog.mapping.values import figure, structured
from verbatim.catalog.report import BadRow, quoted

_LONGEST_DATE = 40
_DECIMALS = range(7)
_SALE_PRICES = frozenset(names.SALE_PRICES.split())
_FORMER_PRICES = frozenset(("price", *names.FORMER_PRICES.split()))


class Pricing:
    """Reads the prices of one file. The sample settles how it writes numbers and dates."""

    def __init__(self, sample: Sequence[Mapping[str, Any]], layout: Layout) -> None:
        def written(*fields: str) -> Iterator[Any]:
            return (row.get(c) for field in fields for c in layout.fields[field] for row in sample)

        self._layout = layout
        self._platform = layout.platform
        self._log = layout.platform.log
        self._numbers = PriceReader(written("price"), self._log)
        self._dates = DateReader(
            value
            for row in sample
            for column, value in row.items()
            if isinstance(value, str) and len(value) <= _LONGEST_DATE and _is_dated(column, layout)
        )

    def prices(self, cells: Cells) -> dict[str, Any]:
        """`price`, `highest_price`, `regular_price` and `sale`, as far as the record has them."""
        filled = cells.columns("price")
        sale_columns = [column for column in filled if self._is_for_sales(column)]
        columns = [column for column in filled if column not in sale_columns]
        offered = self._first_amounts(cells, sale_columns)
        try:
            usual = self._first_amounts(cells, columns)
        except BadRow:
            if not any(offered):
                raise
            usual = []  # There is a sale price to go by.
        if not usual and not offered:
            return {}

        price, former = min(usual, default=None), max(self._former_prices(cells), default=None)
        reduced = self._platform.sale_price(min(offered), price, cells) if offered else None
        if reduced is None:
            return _prices(usual, former)
        if not (period := self._period(cells)):
            paid = offered if reduced == min(offered) else [reduced]
            return _prices(paid, max(price or 0, former or 0))
        if price == reduced and former:  # An API's `price` is that of the day it was asked.
            usual = [former]
        return _prices(usual, former) | {"sale": {"price": reduced, **period}}

    def _is_for_sales(self, column: str) -> bool:
        is_the_only_price = len(self._layout.fields["price"]) == 1
        return not is_the_only_price and not _SALE_PRICES.isdisjoint(names.keys_of(column))

    def _amounts(self, cells: Cells, column: str) -> list[float]:
        value = structured(cells.at(column))
        return self._numbers.amounts(value, column, cells.line, _divisor(cells, column))

    def _first_amounts(self, cells: Cells, columns: Iterable[str]) -> list[float]:
        """The first price, or range, that isn't 0; failing that, any that is."""
        amounts: list[float] = []
        for column in columns:
            if any(amounts := self._amounts(cells, column) or amounts):
                break
        return amounts

    def _former_prices(self, cells: Cells) -> Iterator[float]:
        best, *others = cells.columns("price")
        listed = [column for column in others if _FORMER_PRICES.intersection(names.keys_of(column))]
        for column in cells.columns("regular_price") + listed:
            if money.currency_of(column) in ("", money.currency_of(best)):
                with suppress(BadRow):
                    yield from self._amounts(cells, column)[:1]

    def _period(self, cells: Cells) -> dict[str, str]:
        """The sale's `starts` and `ends`, where they aren't open."""
        written = [cells.text("sale_starts"), cells.text("sale_ends")]
        if both := cells.text("sale_dates"):
            parts = both.split("/")
            middle = len(parts) // 2
            written = ["/".join(parts[:middle]).strip(), "/".join(parts[middle:]).strip()]
        period = {}
        for key, text in zip(("starts", "ends"), written, strict=True):
            if text.strip("0-: "):  # Databases write a date of zeros for none.
                iso = self._dates.iso(text)
                period[key] = iso.replace("T", " ").split()[0] if self._platform.whole_days else iso
        return period


def _is_dated(column: str, layout: Layout) -> bool:
    is_of_a_sale = column in layout.fields["sale_starts"] or column in layout.fields["sale_ends"]
    return is_of_a_sale or names.key_of(column).endswith(("date", "edat"))


def _divisor(cells: Cells, column: str) -> float | None:
    """What the record says to divide this price by: `price.divisor`, or `currency_minor_unit`."""
    scales = (c for c, _ in cells if is_a_scale(c) and column.startswith(c[: c.rfind(".") + 1]))
    if not (scale := max(scales, key=lambda name: name.count("."), default=None)):
        return None
    number = figure(str(cells.at(scale)))
    if "divisor" in scale.lower() and number and number > 0:
        return number
    if "divisor" not in scale.lower() and number is not None and number in _DECIMALS:
        return math.pow(10, number)
    raise BadRow(f"{quoted(cells.at(scale))} in {quoted(scale)} is no scale for a price")


def _prices(amounts: Sequence[float], former: float | None) -> dict[str, Any]:
    if not amounts:
        return {}
    lowest = min(amounts)
    higher = {"highest_price": max(amounts), "regular_price": former or 0}
    return {"price": lowest} | {key: price for key, price in higher.items() if price > lowest}
