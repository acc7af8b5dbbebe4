"""The rules of a plain spreadsheet or JSON file, which each platform overrides in part."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from verbatim.catalog.availability import WAITS, StockState
from verbatim.catalog.mapping.cells import Cells
from verbatim.catalog.mapping.stock import by_answer, by_status
from verbatim.catalog.mapping.values import texts
from verbatim.catalog.names import NO_COLUMN, key_of
from verbatim.catalog.report import Log, quoted

Sample = Sequence[Mapping[str, Any]]
"""A file's first records."""


class Entry(NamedTuple):
    """A record, and the records of its variants if only the platform can tell that they are."""

    line: int
    values: dict[str, Any]
    children: Sequence[Entry] = ()


class Sheet:
    """The rules for reading one file. `chosen` is the caller's column for each field."""

    name = ""
    signature: tuple[str, ...] = ()
    """Its export has a column for each of these; `|` separates alternatives."""
    fixed_columns = False
    """Its own columns are many, and only `descriptive_columns` become details."""
    descriptive_columns: tuple[str, ...] = (
        "agegroup", "condition", "fabric", "fit", "pattern", "style",
    )  # fmt: skip
    lists_categories = False
    """Every comma in its categories starts another path."""
    optional_ids = False
    """Sellers need not give a product an id, so its title has to serve."""
    ids_are_skus = False
    """Each record is a thing that is bought, and its id is its SKU."""
    shares_prices = True
    """A variant with no price has its product's."""
    needs_prices = False
    """A variant with no price can't be bought."""
    has_galleries = False
    """The image on a variant's row is just another of the product's."""
    whole_days = False
    """A sale's dates count whole, whatever time is written with them."""
    unpublished_codes: tuple[str, ...] = ()
    """Its own marks, in lower case, of a product that is not on show."""

    def __init__(self, sample: Sample, chosen: Mapping[str, str], log: Log) -> None:
        self.sample = sample
        self.chosen = chosen
        self.log = log
        columns = dict.fromkeys(column for record in sample for column in record)
        self.columns = {key_of(column): column for column in reversed(columns)}
        """The file's columns, by their keys."""
        self.details: Sequence[str] = ()
        """The columns that the caller wants as details."""
        self.renamed: dict[str, str] = {}
        """The name that `prepared` gives to each column that it translates."""

    def wrote_the_file(self) -> bool:
        return self.fits_signature(self.columns)

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        """The entries, put in terms that the shared readers know."""
        return entries

    def sale_price(self, offered: float, usual: float | None, cells: Cells) -> float | None:
        """What is paid during a sale, given the sale price that is written; None for no sale."""
        return offered or None

    def stock(self, cells: Cells) -> StockState:
        """Whether the record can be bought. The caller's choice of column overrules a platform."""
        if "stock" not in self.chosen:
            return self.available(cells)
        return None if self.chosen["stock"] == NO_COLUMN else Sheet.available(self, cells)

    def available(self, cells: Cells) -> StockState:
        """A preorder or a backorder in any column outweighs a count, or a bare yes."""
        said = map(by_status, cells.texts("stock") + cells.texts("published"))
        wait = next((state for state in said if state in WAITS), None)
        if by_answer(cells.setting("preorder", "ispreorder") or ""):
            wait = "preorder"
        if (
            wait
            and by_answer(cells.setting("available", "availabilityavailable") or "") is not False
        ):
            return wait
        return self._in_stock(cells)

    def _in_stock(self, cells: Cells) -> StockState:
        for column in cells.columns("stock"):
            text = " ".join(texts(cells.at(column)))
            if (status := by_status(text)) is not None:
                return status
            if (answer := by_answer(text)) is not None:
                asks_if_sold_out = by_status(key_of(column).removeprefix("is")) is False
                return answer != asks_if_sold_out
            self.log.tally(f"{quoted(column)} does not say what is in stock", cells.line)
        return next((s for s in map(by_status, cells.texts("published")) if s is False), None)

    def fits_signature(self, keys: Iterable[str]) -> bool:
        present = set(keys)
        return all(present.intersection(names.split("|")) for names in self.signature)

    def is_chosen(self, column: str) -> bool:
        """Whether the caller named this column, which must then stay as it is."""
        return key_of(column) in map(key_of, (*self.chosen.values(), *self.details))

    def cell(self, values: Mapping[str, Any], key: str) -> str:
        """A record's text in the column with this key."""
        return " ".join(texts(values.get(self.columns.get(key, key))))


def objects_in(value: object) -> list[dict[str, Any]]:
    """The objects in what should be a JSON list of them."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
