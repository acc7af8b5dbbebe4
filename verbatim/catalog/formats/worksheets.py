"""Which of a workbook's sheets holds the products, and its records."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from operator import itemgetter

from verbatim.catalog import limits
from verbatim.catalog.formats.header import (
    LINES_SEARCHED,
    NumberedRow,
    body_rows,
    column_names,
    fields_in,
    header_merit,
)
from verbatim.catalog.formats.number_formats import Fraction
from verbatim.catalog.formats.records import Record
from verbatim.catalog.formats.workbook import UNCALCULATED, Merge, Workbook, Worksheet
from verbatim.catalog.names import ranked_offer_field_of
from verbatim.catalog.report import Log, listed, quoted


def workbook_records(
    content: bytes, name: str | None, named: Collection[str], log: Log
) -> Iterator[Record]:
    """The rows of the sheet with this name, or of the only one that is a product table."""
    log.report.format, log.report.delimiter = "Excel workbook", ""
    book = Workbook(content, log)
    sheet = _only_table(book, named, log) if name is None else _sheet_called(name, book, log)
    log.note(f"sheet: {quoted(sheet.name)}")
    merges: list[Merge] = []
    rows = list(islice(book.rows(sheet, merges), limits.ROWS + LINES_SEARCHED))
    if not rows:
        return
    (line, header), *rows = _from_the_header(rows, named)
    if line > 1:
        log.note(f"the header is on line {line}")
    _fill_merged(rows, merges, book)
    width = max(len(cells) for _, cells in [(line, header), *rows])
    book.spend(width * len(rows))
    columns = column_names(header + [""] * (width - len(header)), line, log)
    fields = [c for c in columns if fields_in([c], named) or ranked_offer_field_of(c)[0]]
    for line, cells in body_rows(rows, header, log):
        written = dict(zip(columns, chain(cells, repeat("")), strict=False))
        if missing := [column for column in fields if written[column] == UNCALCULATED]:
            cause = f"the formula under {quoted(missing[0])} has no saved result"
            log.reject(f"{cause}; open the workbook in a spreadsheet and save it", line)
        elif any(cell not in ("", UNCALCULATED) for cell in cells):
            yield line, {column: _value(cell) for column, cell in written.items()}, b""


def _sheet_called(name: str, book: Workbook, log: Log) -> Worksheet:
    for sheet in book.sheets:
        if sheet.name.strip().casefold() == name.strip().casefold():
            return sheet
    raise log.error(f"no sheet is called {quoted(name)}; the sheets are {_names(book.sheets)}")


def _only_table(book: Workbook, named: Collection[str], log: Log) -> Worksheet:
    """Hidden sheets are never taken. Sheets with prices come first, then those with titles."""
    tiers: dict[tuple[bool, bool], list[Worksheet]] = {}
    for sheet in book.sheets:
        top = list(islice(book.rows(sheet, []), LINES_SEARCHED + 1)) if sheet.is_visible else []
        if len(top := _from_the_header(top, named)) > 1:
            fields = fields_in(top[0][1], named)
            has_prices = "price" in fields or not fields.isdisjoint(named)
            tiers.setdefault((has_prices, "title" in fields), []).append(sheet)
    best = tiers[max(tiers)] if tiers else []
    if len(best) == 1:
        return best[0]
    cause = "several sheets could hold the products" if best else "no visible sheet has products"
    raise log.error(f"{cause}; choose with --sheet among {_names(book.sheets)}")


def _from_the_header(rows: list[NumberedRow], named: Collection[str]) -> list[NumberedRow]:
    merits = [header_merit(cells, named) for _, cells in rows[:LINES_SEARCHED]]
    return rows[merits.index(max(merits)) :] if merits else []


def _fill_merged(rows: Sequence[NumberedRow], merges: Iterable[Merge], book: Workbook) -> None:
    """A category or a price merged down several rows is that of each."""
    for place, first, last in merges:
        start = bisect_left(rows, first, key=itemgetter(0))
        if start < len(rows) and rows[start][0] == first and place < len(rows[start][1]):
            text = rows[start][1][place]
            for _, cells in rows[start + 1 : bisect_right(rows, last, key=itemgetter(0))]:
                book.spend(len(text) + place + 1)
                cells += [""] * (place + 1 - len(cells))
                cells[place] = text


def _value(cell: str) -> str | float:
    return float(cell) if isinstance(cell, Fraction) else "" if cell == UNCALCULATED else cell


def _names(sheets: Iterable[Worksheet]) -> str:
    return listed([sheet.name for sheet in sheets])
