"""A record's prices, under the keys that a row has for them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from verbatim.catalog import money, names
from verbatim.catalog.mapping.cells import Cells
from verbatim.catalog.mapping.layout import Layout
from verbatim.catalog.mapping.numerals import PriceReader
from verbatim.catalog.mapping.sale_dates import DateReader
from verbatim.catalog.mapping.values import structured, texts
from verbatim.catalog.report import BadRow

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
        self._dates = DateReader(texts(list(written("sale_starts", "sale_ends"))), self._log)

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
        period = None if reduced is None else self._period(cells)
        if reduced is None or period is None:
            return _prices(usual, former)
        if not period:
            paid = offered if reduced == min(offered) else [reduced]
            return _prices(paid, max(price or 0, former or 0))
        if price == reduced and former:  # An API's `price` is that of the day it was asked.
            usual = [former]
        return _prices(usual, former) | {"sale": {"price": reduced, **period}}

    def _is_for_sales(self, column: str) -> bool:
        is_the_only_price = len(self._layout.fields["price"]) == 1
        return not is_the_only_price and not _SALE_PRICES.isdisjoint(names.keys_of(column))

    def _amounts(self, cells: Cells, column: str) -> list[float]:
        return self._numbers.amounts(structured(cells.at(column)), column, cells.line)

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

    def _period(self, cells: Cells) -> dict[str, str] | None:
        """The sale's `starts` and `ends`, where they aren't open; None if one can't be read."""
        written = [cells.text("sale_starts"), cells.text("sale_ends")]
        if both := cells.text("sale_dates"):
            parts = both.split("/")
            middle = len(parts) // 2
            written = ["/".join(parts[:middle]).strip(), "/".join(parts[middle:]).strip()]
        period = {}
        for key, text in zip(("starts", "ends"), written, strict=True):
            if text and (iso := self._dates.iso(text)):
                period[key] = iso.replace("T", " ").split()[0] if self._platform.whole_days else iso
            elif text:
                self._log.tally("the sale is ignored, as its dates can't be read", cells.line)
                return None
        return period


def _prices(amounts: Sequence[float], former: float | None) -> dict[str, Any]:
    if not amounts:
        return {}
    lowest = min(amounts)
    higher = {"highest_price": max(amounts), "regular_price": former or 0}
    return {"price": lowest} | {key: price for key, price in higher.items() if price > lowest}
