"""What the readers share that rewrite a platform's table, a product at a time, in plain terms."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from verbatim.catalog.mapping.numerals import PriceReader
from verbatim.catalog.mapping.sheet import Entry, Sheet
from verbatim.catalog.mapping.values import code
from verbatim.catalog.money import currencies_of
from verbatim.catalog.names import field_of, key_of
from verbatim.catalog.report import BadRow
from verbatim.lazy import lazy

Values = dict[str, Any]

# A merchant may add such a column to any export.
_DESCRIBING_FIELDS = (
    "brand", "description", "features", "color", "size", "material", "department", "tags",
    "rating", "rating_count",
)  # fmt: skip
_SIGN = re.compile(r"[^\d\s.,%+−-]+")


class Export(Sheet):
    """Only the columns that a reader names are read, so that no cost or supplier slips through."""

    fixed_columns = True
    translations: ClassVar[Mapping[str, str]] = {}
    """The plain name for the key of each column that needs no more than that."""
    sources: ClassVar[Mapping[str, str]] = {}
    """The same for the columns that a reader works on, so that a report can name them."""
    amount_columns: tuple[str, ...] = ()
    """The keys of the columns that prices are worked out from, the price's own first."""

    def product_key(self, values: Values, above: Values | None) -> object:
        """What the rows of one product share, or None if the row goes with the product above."""
        raise NotImplementedError

    def product(self, rows: Sequence[Entry]) -> Entry:
        """The product that these rows make, with its variants."""
        raise NotImplementedError

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        sources = {self.amount_columns[0]: "Price", **self.sources}.items()
        self.renamed = {self.columns[key]: name for key, name in sources if key in self.columns}
        self.renamed |= self._plain_names
        for rows in self._products(entries):
            try:
                yield self.product(rows)
            except BadRow as cause:
                self.log.reject(cause, rows[0].line)

    def plain(self, values: Values) -> Values:
        """The row's cells under their plain names, and those that the caller chose."""
        found = {name: values.get(column) for column, name in self._plain_names.items()}
        return found | self.chosen_in(values)

    def chosen_in(self, values: Values) -> Values:
        return {column: values.get(column) for column in self._chosen_columns}

    def first(self, values: Values, *keys: str) -> str:
        """The first of these cells that is filled."""
        return next(filter(None, (self.cell(values, key) for key in keys)), "")

    def amount(self, row: Entry, key: str) -> float | None:
        """The sum or the percentage in a cell. It may be negative."""
        return self.signed_amount(self.cell(row.values, key), row.line)

    def signed_amount(self, text: str, line: int) -> float | None:
        amounts = self._numbers.amounts(text.strip("+-−% "), "", line)
        return (-amounts[0] if text.startswith(("-", "−")) else amounts[0]) if amounts else None

    def priced(self, row: Entry, price: float | None, reduced: float | None = None) -> Values:
        """Prices that were worked out from a row's, in the currency that it is written in."""
        if price is not None and price < 0:
            raise BadRow(f"the price comes to {price:g}")
        is_sale = price is not None and reduced is not None and reduced < price
        found: Values = {
            "Price": price and _rounded(price, 3 if round(price, 8) == round(price, 3) else 2),
            "Sale price": _rounded(max(reduced or 0, 0), 2) if is_sale else None,
        }
        key = self.amount_columns[0]
        signs = _SIGN.findall(self.cell(row.values, key)) if price is not None else ()
        if named := self.cell(row.values, "currency") or " ".join(signs):
            return found | {"Currency": named}
        in_header = currencies_of(self.columns.get(key, ""))
        return found | ({"Currency": in_header[0]} if len(in_header) == 1 else {})

    def sale_price(self, offered: float, usual: float | None, cells: object) -> float | None:
        return offered

    def word(self, values: Mapping[str, Any], key: str) -> str:
        """A code such as `Product` or `by option`, however it is spelt."""
        return key_of(code(self.cell(values, key)))

    def numbered(self, values: Values, name: str, value: str) -> dict[str, str]:
        """The pairs in numbered columns, such as `Option Name 1` and `Option Value 1`."""
        pairs = (
            (self.cell(values, name + n), self.cell(values, value + n)) for n in self.numbers(name)
        )
        return dict(filter(all, pairs))

    def numbers(self, stem: str) -> list[str]:
        """The numbers of the columns whose keys start so."""
        return sorted(key[len(stem) :] for key in self.columns if key.startswith(stem))

    def _products(self, entries: Iterable[Entry]) -> Iterable[list[Entry]]:
        products: dict[object, list[Entry]] = {}
        above: list[Entry] = []
        for entry in entries:
            key = self.product_key(entry.values, above[0].values if above else None)
            if key is not None:
                above = products.setdefault(key, [])
            elif not above:
                self.log.reject("the row has no product above it", entry.line)
                continue
            above.append(entry)
        return products.values()

    @lazy
    def _plain_names(self) -> dict[str, str]:
        kept = {
            column: column
            for key, column in self.columns.items()
            if field_of(column) in _DESCRIBING_FIELDS or key in self.descriptive_columns
            if key not in self.sources
        }
        translated = self.translations.items()
        return kept | {self.columns[key]: name for key, name in translated if key in self.columns}

    @lazy
    def _chosen_columns(self) -> list[str]:
        columns = dict.fromkeys(column for record in self.sample for column in record)
        return list(filter(self.is_chosen, columns))

    @lazy
    def _numbers(self) -> PriceReader:
        cells = (self.cell(record, key) for key in self.amount_columns for record in self.sample)
        return PriceReader(cells, self.log)


def _rounded(amount: float, places: int) -> float:
    """Shops round a half up, and a float may hold it as a shade less."""
    return round(amount + 1e-9, places)
