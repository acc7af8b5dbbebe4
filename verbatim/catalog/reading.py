"""Any shop's catalog, as rows in the official schema.

    bytes -> a reader in `formats` -> records -> `official` or `conversion` -> rows

Every stage reports to the same `Log`. The official schema is read at every start, so what only
other files need is imported when one turns up.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from verbatim.catalog import limits
from verbatim.catalog.formats.json_files import is_json, json_records
from verbatim.catalog.formats.records import Record, parse, serialise
from verbatim.catalog.formats.source import (
    file_blocks,
    is_xml,
    is_zip,
    peek,
    stated_encoding,
    text_stream,
)
from verbatim.catalog.names import FIELDS, NO_COLUMN
from verbatim.catalog.official import RECORDS_TO_TELL_THE_SCHEMA, is_official, kept_rows
from verbatim.catalog.report import BadRow, Log, Report, quoted, repeated_id
from verbatim.errors import VerbatimError


class Catalog:
    """A catalog file. Iterating streams each product's row, and that row as UTF-8 JSON.

    The options are those of `Index.open`. A bad row raises `VerbatimError`, or with `skip_bad_rows`
    is counted in `report`, which each iteration writes anew.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        columns: Mapping[str, str] | None = None,
        skip_bad_rows: bool = False,
        encoding: str | None = None,
        sheet: str | None = None,
        details: Sequence[str] = (),
    ) -> None:
        self._details = details
        for option, given in (("encoding", encoding), ("sheet", sheet)):
            if not isinstance(given, str | None):
                raise VerbatimError(f"{option} must be a name, not {quoted(given)}")
        self._encoding, self._sheet = encoding, sheet
        self._path = Path(path)
        self._columns = dict(columns or {})
        self._skip_bad_rows = skip_bad_rows
        self.report = Report()
        for field, column in self._columns.items():
            if field not in FIELDS:
                raise VerbatimError(f"no field {quoted(field)}; the fields are {', '.join(FIELDS)}")
            if not isinstance(column, str):
                raise VerbatimError(f"the column for {field} must be a name, not {quoted(column)}")

    def __iter__(self) -> Iterator[tuple[dict[str, Any], bytes]]:
        log = Log(str(self._path), skip_bad_rows=self._skip_bad_rows)
        self.report = report = log.report
        rows = self._rows(log)
        ids = _Ids(log.unit)
        for line, row, text in rows:
            if report.products >= limits.ROWS:
                raise log.error(limits.TOO_MANY_ROWS, line)
            try:
                ids.claim(row, line)
            except BadRow as cause:
                log.reject(cause, line)
            else:
                report.products += 1
                yield row, text
        log.finish()
        if not report.products:
            raise log.error(_why_empty(report))

    def _rows(self, log: Log) -> Iterator[Record]:
        records = self._records(log)
        if not (start := list(islice(records, RECORDS_TO_TELL_THE_SCHEMA))):
            return records
        if is_official(start, self._columns):
            return kept_rows(start, chain(start, records), log)
        from verbatim.catalog.conversion import converted_rows

        return converted_rows(chain(start, records), self._columns, self._details, log)

    def _records(self, log: Log) -> Iterator[Record]:
        named = set(self._columns.values()) - {NO_COLUMN}
        start, blocks = peek(file_blocks(self._path, log))
        if is_zip(start):
            from verbatim.catalog.formats.worksheets import workbook_records

            return workbook_records(b"".join(blocks), self._sheet, named, log)
        if self._sheet is not None:
            raise log.error("--sheet is for an .xlsx workbook, which this file is not")
        head, stream = text_stream(blocks, log, self._encoding)
        if is_xml(head):
            from verbatim.catalog.formats.xml_files import feed_items
            from verbatim.catalog.platforms.google import item_values

            items = feed_items(stream, stated_encoding(start, self._encoding) and "utf-8", log)
            return ((line, item_values(item), b"") for line, item in items)
        if is_json(head):
            return json_records(head, stream, log)
        from verbatim.catalog.formats.tables import table_records

        return table_records(stream, named, log)


def checked_rows(rows: Iterable[Mapping[str, Any]]) -> Iterator[tuple[dict[str, Any], bytes]]:
    """Check rows given in memory as a file's are checked, and pair a copy of each with its JSON."""
    ids = _Ids("row")
    for position, given in enumerate(rows, 1):
        try:
            if position > limits.ROWS:
                raise BadRow(limits.TOO_MANY_ROWS)
            if not isinstance(given, Mapping):
                raise BadRow(f"a row must be a mapping, not {type(given).__name__}")
            text = serialise(given)
            row = parse(text)  # So tuples become lists, just as when a saved index is reopened.
            ids.claim(row, position)
        except BadRow as cause:
            raise VerbatimError(f"row {position}: {cause}") from None
        yield row, text


class _Ids:
    """The ids met so far, each with the line or position of its row."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._places: dict[str, int] = {}

    def claim(self, row: Mapping[str, Any], place: int) -> None:
        given = row.get("parent_asin")
        if type(given) not in (str, int) and given is not None:
            raise BadRow(f"the id {quoted(given)} is neither text nor a whole number")
        if given is None or not (product_id := str(given).strip()):
            raise BadRow("the row has no id (parent_asin)")
        if product_id in self._places:
            raise BadRow(repeated_id(product_id, self._unit, self._places[product_id]))
        self._places[product_id] = place


def _why_empty(report: Report) -> str:
    if report.problems:
        return f"no products: {report.skipped:,} bad rows, the first being {report.problems[0]}"
    if report.unpublished:
        cause = f"all {report.unpublished:,} are unpublished; --column published=- keeps them"
        return f"no products: {cause}"
    return "no products"
