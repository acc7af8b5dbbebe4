"""A file of changes, as the arguments of `Index.updated`. `docs/saved-index.md` has the format."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from verbatim.catalog.availability import StockState
from verbatim.catalog.formats.json_files import is_json
from verbatim.catalog.formats.records import Record
from verbatim.catalog.formats.source import file_blocks, text_stream
from verbatim.catalog.formats.tables import table_records
from verbatim.catalog.mapping.numerals import PriceReader
from verbatim.catalog.mapping.stock import by_answer, by_status
from verbatim.catalog.names import key_of
from verbatim.catalog.report import BadRow, Log, quoted, repeated_id
from verbatim.cli.inputs import json_object
from verbatim.cli.terminal import warn
from verbatim.errors import VerbatimError

_PARTS = {"rows": list, "remove": list, "stock": dict, "prices": dict}
_COLUMNS = {
    "id": ("id", "sku", "variantid", "variantsku"),
    "stock": ("stock", "instock", "available", "availability", "quantity", "qty", "inventory"),
    "price": ("price",),
    "remove": ("remove",),
}

Changes = dict[str, Any]
"""Each of `rows`, `remove`, `stock` and `prices`."""


def read_changes(path: Path, columns: Mapping[str, str]) -> Changes:
    """`columns` names a table's column for any of `id`, `stock`, `price` and `remove`."""
    changes = {name: kind() for name, kind in _PARTS.items()}
    if path.suffix.lower() != ".json":
        return changes | _from_table(path, columns)
    if columns:
        raise VerbatimError(f"{path}: a JSON file has no columns to map")
    for name, part in json_object(path).items():
        if name not in _PARTS:
            raise VerbatimError(f"{path}: the keys are {', '.join(_PARTS)}, not {quoted(name)}")
        if not isinstance(part, _PARTS[name]):
            shape = "a list" if _PARTS[name] is list else "an object"
            raise VerbatimError(f"{path}: {name} must be {shape}")
        changes[name] = part
    return changes


def _from_table(path: Path, chosen: Mapping[str, str]) -> Changes:
    log = Log(str(path), skip_bad_rows=False)
    head, stream = text_stream(file_blocks(path, log), log)
    if is_json(head):
        raise log.error("changes in JSON are one object, in a file whose name ends in .json")
    if not (records := list(table_records(stream, chosen.values(), log))):
        raise log.error("the table has no rows below a header")
    columns = _columns(records[0][1], chosen, log)
    reader = PriceReader((cells.get(columns.get("price", "")) for _, cells, _ in records), log)
    changes: Changes = {"remove": [], "stock": {}, "prices": {}}
    lines: dict[str, int] = {}
    for line, cells in _filled(records, columns):
        try:
            if not (id_ := cells.get("id")):
                raise BadRow("the row has no id")
            if lines.setdefault(id_, line) != line:
                raise BadRow(repeated_id(id_, log.unit, lines[id_]))
            if "stock" in cells:
                changes["stock"][id_] = _stock(cells["stock"])
            if "price" in cells:
                changes["prices"][id_] = _price(cells["price"], reader, columns["price"], line)
            if "remove" in cells and _yes_or_no(cells["remove"]):
                changes["remove"].append(id_)
        except BadRow as cause:
            raise log.error(cause, line) from None
    return changes


def _columns(header: Iterable[str], chosen: Mapping[str, str], log: Log) -> dict[str, str]:
    if unknown := sorted(chosen.keys() - _COLUMNS.keys()):
        raise VerbatimError(f"no field {quoted(unknown[0])}; the fields are {', '.join(_COLUMNS)}")
    columns = {}
    for field, usual in _COLUMNS.items():
        keys = [key_of(chosen[field])] if field in chosen else usual
        found = [column for column in header if key_of(column) in keys]
        if len(found) > 1:
            both = " and ".join(map(quoted, found[:2]))
            raise log.error(f"both {both} could be the {field}; say which with --column {field}=")
        if found:
            columns[field] = found[0]
        elif chosen.get(field, "-") != "-":
            raise log.error(f"no column is called {quoted(chosen[field])}")
    if "id" not in columns or len(columns) == 1:
        raise log.error("the table needs a column id, and stock, price or remove; see --column")
    if ignored := [column for column in header if column not in columns.values()]:
        warn(f"columns ignored: {', '.join(map(quoted, ignored[:10]))}")
    return columns


def _filled(
    records: Sequence[Record], columns: Mapping[str, str]
) -> Iterable[tuple[int, dict[str, str]]]:
    """Each row's line and its cells by field, without the blank ones, which change nothing."""
    for line, cells, _ in records:
        yield line, {field: text for field, at in columns.items() if (text := cells[at].strip())}


def _stock(text: str) -> StockState:
    if text.lower() == "unknown":
        return None
    available = by_status(text)
    return _yes_or_no(text) if available is None else available


def _yes_or_no(text: str) -> bool:
    if (answer := by_answer(text)) is None:
        raise BadRow(f"{quoted(text)} is not a yes, a no or a count")
    return answer


def _price(text: str, reader: PriceReader, column: str, line: int) -> float:
    amounts = reader.amounts(text, column, line)
    if len(amounts) != 1:
        raise BadRow(f"the price {quoted(text)} is not one amount")
    return amounts[0]
