"""A file of changes: a table, or the arguments of `Index.updated` in JSON."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from verbatim.catalog.availability import StockState
from verbatim.catalog.changes import ANY, BARCODE, ID, PRODUCT_ID, SKU, VARIANT_ID, Change
from verbatim.catalog.currencies import possible_currencies
from verbatim.catalog.formats.json_files import is_json
from verbatim.catalog.formats.records import Record
from verbatim.catalog.formats.source import file_blocks, is_zip, peek, text_stream
from verbatim.catalog.formats.tables import table_records
from verbatim.catalog.formats.worksheets import workbook_records
from verbatim.catalog.mapping.numerals import PriceReader
from verbatim.catalog.mapping.stock import by_answer, by_status
from verbatim.catalog.money import currencies_of
from verbatim.catalog.names import NO_COLUMN, key_of, keys_of
from verbatim.catalog.report import BadRow, Log, listed, quoted, repeated_id
from verbatim.cli.inputs import json_object
from verbatim.cli.terminal import warn
from verbatim.errors import VerbatimError
from verbatim.index.store.updates import changes_from

_PARTS = {"rows": list, "remove": list, "stock": dict, "prices": dict}
_KINDS = {
    "id": ID, "sku": SKU, "variantid": VARIANT_ID, "variantsku": SKU, "productid": PRODUCT_ID,
    **dict.fromkeys(("barcode", "variantbarcode", "gtin", "ean", "upc", "isbn"), BARCODE),
}  # fmt: skip
# The usual names of each field's column. A later group counts only if no column has an earlier one.
_COLUMNS: Mapping[str, Sequence[Collection[str]]] = {
    "id": [("id", "sku", "variantid", "variantsku"), ("productid",), _KINDS],
    "stock": [("stock", "instock", "available", "availability", "quantity", "qty", "inventory")],
    "price": [("price",)],
    "currency": [("currency", "currencycode", "pricecurrency")],
    "remove": [("remove",)],
}
_NUMERAL = re.compile(r"[.,]?\d[\d.,'’．，\s]*(?:[eE][+-]?\d+|-+$)?")
_ID_FIELDS = {"sku": SKU, "barcode": BARCODE}


def read_changes(
    path: Path, columns: Mapping[str, str], encoding: str | None, sheet: str | None
) -> tuple[list[Any], list[Change]]:
    """Whole rows, and other changes. `columns` names a table's column for any field."""
    if path.suffix.lower() != ".json":
        log = Log(str(path), skip_bad_rows=False)
        records = list(_records(path, set(columns.values()) - {NO_COLUMN}, encoding, sheet, log))
        if not records:
            raise log.error("the table has no rows below a header")
        return [], _Table(records, columns, log).changes(path)
    if columns or encoding or sheet:
        raise VerbatimError(f"{path}: --column, --encoding and --sheet are for tables, not JSON")
    parts = {name: kind() for name, kind in _PARTS.items()} | json_object(path)
    for name, part in parts.items():
        if name not in _PARTS:
            raise VerbatimError(f"{path}: the keys are {', '.join(_PARTS)}, not {quoted(name)}")
        if not isinstance(part, _PARTS[name]):
            shape = "a list" if _PARTS[name] is list else "an object"
            raise VerbatimError(f"{path}: {name} must be {shape}")
    return parts["rows"], changes_from(
        parts["remove"], parts["stock"], parts["prices"], f"{path}: "
    )


def _records(
    path: Path, named: set[str], encoding: str | None, sheet: str | None, log: Log
) -> Iterator[Record]:
    named |= {name for groups in _COLUMNS.values() for group in groups for name in group}
    start, blocks = peek(file_blocks(path, log))
    if is_zip(start):
        return workbook_records(b"".join(blocks), sheet, named, log)
    head, stream = text_stream(blocks, log, encoding)
    if is_json(head):
        raise log.error("changes in JSON are one object, in a file whose name ends in .json")
    # Stock and prices look alike, so nothing tells which cell a short row lacks.
    return table_records(stream, named, log, whole_rows=True)


class _Table:
    def __init__(self, records: Sequence[Record], chosen: Mapping[str, str], log: Log) -> None:
        self._records, self._log = records, log
        self._columns, self._kind = _columns(list(records[0][1]), chosen, log)
        prices = (cells.get(self._columns.get("price", "")) for _, cells, _ in records)
        self._prices = PriceReader(prices, log)

    def changes(self, path: Path) -> list[Change]:
        found: list[Change] = []
        lines: dict[str, int] = {}
        for line, record, _ in self._records:
            cells = {field: str(record[at]).strip() for field, at in self._columns.items()}
            try:
                if not (name := cells["id"]):
                    raise BadRow("the row has no id")
                if lines.setdefault(name, line) != line:
                    raise BadRow(repeated_id(name, self._log.unit, lines[name]))
                place = f"{path}:{line}"
                if stock := cells.get("stock"):  # A blank cell changes nothing.
                    found.append(Change(self._kind, name, "stock", _stock(stock), place))
                if cells.get("price"):
                    price = self._price(record[self._columns["price"]], line)
                    currencies = self._currencies(cells)
                    found.append(Change(self._kind, name, "price", price, place, currencies))
                if cells.get("remove") and _yes_or_no(cells["remove"]):
                    found.append(Change(self._kind, name, "remove", None, place))
            except BadRow as cause:
                raise self._log.error(cause, line) from None
        return found

    def _price(self, cell: object, line: int) -> float:
        amounts = self._prices.amounts(cell, self._columns["price"], line)
        if len(amounts) != 1:
            raise BadRow(f"the price {quoted(cell)} is not one amount")
        return amounts[0]

    def _currencies(self, cells: Mapping[str, str]) -> list[str]:
        """What the price, the currency column and the price's header leave open between them."""
        price, header = cells["price"], self._columns["price"]
        marks = filter(None, (_NUMERAL.sub("", price).strip(), cells.get("currency")))
        named = [currencies_of(header)] if currencies_of(header) else []
        for mark in marks:
            is_code = len(mark) == 3 and mark.isalpha() and mark.isupper()
            named.append(possible_currencies(mark) or (mark,) * is_code)
            if not named[-1]:
                raise BadRow(f"can't tell what {quoted(mark)} means for the price {quoted(price)}")
        possible = [code for codes in named[:1] for code in codes if all(code in n for n in named)]
        if named and not possible:
            raise BadRow(
                f"the price {quoted(price)} is given in {' and '.join(n[0] for n in named)}"
            )
        return possible


def _columns(
    header: Sequence[str], chosen: Mapping[str, str], log: Log
) -> tuple[dict[str, str], str]:
    """The column of each field, and the kind of name that the `id` column holds."""
    if unknown := sorted(chosen.keys() - {*_COLUMNS, *_ID_FIELDS}):
        fields = ", ".join([*_COLUMNS, *_ID_FIELDS])
        raise VerbatimError(f"no field {quoted(unknown[0])}; the fields are {fields}")
    keys = [field for field in ("id", *_ID_FIELDS) if chosen.get(field, NO_COLUMN) != NO_COLUMN]
    if len(keys) > 1:
        raise VerbatimError(f"--column names both {keys[0]} and {keys[1]}; one finds the product")
    if keys:
        chosen = {**chosen, "id": chosen[keys[0]]}
    found = {field: _column(field, header, chosen.get(field), log) for field in _COLUMNS}
    columns = {field: column for field, column in found.items() if column}
    if "id" not in columns or columns.keys() <= {"id", "currency"}:
        wanted = "id, sku or barcode, and one of stock, price or remove"
        raise log.error(f"the table needs a column {wanted}; see --column")
    if ignored := [column for column in header if column not in columns.values()]:
        warn(f"columns ignored: {listed(ignored)}")
    stated = _ID_FIELDS.get(keys[0]) if keys else None
    return columns, stated or _KINDS.get(key_of(columns["id"]), ANY)


def _column(field: str, header: Sequence[str], chosen: str | None, log: Log) -> str | None:
    if chosen == NO_COLUMN or chosen in header:
        return None if chosen == NO_COLUMN else chosen
    for names in [[key_of(chosen)]] if chosen else _COLUMNS[field]:
        found = [each for each in header if keys_of(each)[field == "price" and not chosen] in names]
        if len(found) > 1:
            both = " and ".join(map(quoted, found[:2]))
            raise log.error(f"both {both} could be the {field}; say which with --column {field}=")
        if found:
            return found[0]
    if chosen:
        raise log.error(f"no column is called {quoted(chosen)}")
    return None


def _stock(text: str) -> StockState:
    if text.lower() == "unknown":
        return None
    state = by_status(text)
    return _yes_or_no(text) if state is None else state


def _yes_or_no(text: str) -> bool:
    if (answer := by_answer(text)) is None:
        raise BadRow(f"{quoted(text)} is not a yes, a no or a count")
    return answer
