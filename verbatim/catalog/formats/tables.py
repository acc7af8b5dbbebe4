"""The records of a delimited table, whose delimiter and header have to be found."""

from __future__ import annotations

import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain, islice, repeat
from typing import IO

from verbatim.catalog import limits
from verbatim.catalog.formats.quoting import OpenQuote, WrittenRow, written_rows
from verbatim.catalog.formats.records import Record
from verbatim.catalog.names import field_of, key_of
from verbatim.catalog.report import BadRow, Log, quoted

_DELIMITERS = {",": "comma", "\t": "tab", ";": "semicolon", "|": "pipe"}
_LINES_SEARCHED_FOR_HEADER = 30
_EXCEL_DELIMITER_LINE = re.compile(r'"?sep=([^"\w ])"?\1*', re.IGNORECASE)
_TOTAL = re.compile(r"(?:Grand |GRAND |Sub-?)?(?:Totals?|TOTALS?|(?<=.)total|Summe):?")
_UNIQUE_FIELDS = ("id", "title", "price")


def table_records(stream: IO[bytes], named: Collection[str], log: Log) -> Iterator[Record]:
    """The rows below the header. `named` are the columns that the caller says it has."""
    lines = _numbered_lines(stream, log)
    top = list(islice((line for line in lines if line[1].strip()), 1))
    if not top:
        return
    top += islice(lines, _LINES_SEARCHED_FOR_HEADER)
    delimiter, start = _find_header(top, named)
    log.report.delimiter = delimiter
    log.report.format = "TSV" if delimiter == "\t" else "CSV"
    log.note(f"delimiter: {_DELIMITERS.get(delimiter, delimiter)}")
    if start:
        log.note(f"the header is on line {top[start][0]}")

    rows = _rows(chain(top[start:], lines), delimiter, log)
    line, header = next(rows, (0, []))
    columns = _column_names(header, line, log)
    named_width = max((place for place, name in enumerate(header, 1) if name), default=0)
    first_width = 0
    for line, cells in rows:
        first_width = first_width or len(cells)
        if cells == header:  # Exports pasted one under another.
            continue
        if _is_total(cells):
            log.note("rows of totals are left out")
        elif _fits(cells, len(columns), first_width):
            if len(cells) < named_width:
                log.tally("shorter than the header, with the last cells taken as empty", line)
            yield line, dict(zip(columns, chain(cells, repeat("")), strict=False)), b""
        else:
            cause = f"the header has {len(columns)} cells and this row has {len(cells)}"
            log.reject(f"{cause}; is a quote or a delimiter missing?", line)


def _numbered_lines(stream: IO[bytes], log: Log) -> Iterator[tuple[int, str]]:
    file = io.TextIOWrapper(stream, encoding="utf-8", errors="surrogateescape")
    longest = limits.ROW_BYTES + len("\n")
    for line, text in enumerate(iter(partial(file.readline, longest + 1), ""), 1):
        if len(text) > longest:
            raise log.error(limits.ROW_TOO_LARGE, line)
        yield line, text.replace("\0", "\udc80")  # No more a character than a stray byte is.


def _fits(cells: list[str], width: int, first_width: int) -> bool:
    """Exports drop empty cells at a row's end, or end every row with a delimiter."""
    if len(cells) > width:
        return len(cells) == first_width and not any(cells[width:])
    return len(cells) > 1 or width <= 2


def _is_total(cells: list[str]) -> bool:
    label, *figures = filter(None, cells)
    if all(cells) or not _TOTAL.fullmatch(label):
        return False
    return all(any(map(str.isdigit, figure)) for figure in figures)


def _find_header(top: list[tuple[int, str]], named: Collection[str]) -> tuple[str, int]:
    """The delimiter and the line that together name the most fields; then, most cells."""
    declared = _EXCEL_DELIMITER_LINE.fullmatch(top[0][1].strip(" \n"))
    named_keys = set(map(key_of, named))

    def merit(candidate: tuple[str, int]) -> tuple[int, int, int]:
        delimiter, start = candidate
        try:
            cells = next(written_rows(top[start:], delimiter)).cells()[: limits.COLUMNS]
        except (BadRow, OpenQuote):
            cells = []
        fields = {cell if key_of(cell) in named_keys else field_of(cell) for cell in cells} - {None}
        return len(fields), sum(map(bool, cells)), -start

    starts = range(1 if declared and len(top) > 1 else 0, len(top))
    delimiters = [declared[1]] if declared else _DELIMITERS
    return max(((delimiter, start) for delimiter in delimiters for start in starts), key=merit)


def _column_names(header: list[str], line: int, log: Log) -> list[str]:
    if len(header) > limits.COLUMNS:
        raise log.error(limits.TOO_MANY_COLUMNS, line)
    names, seen = [], Counter[str]()
    for cell in header:
        name = " ".join(cell.split()) or "Unnamed"
        seen[name] += 1
        if seen[name] > 1 and field_of(name) in _UNIQUE_FIELDS:
            raise log.error(f"two columns are called {quoted(name)}; rename one", line)
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _rows(
    lines: Iterable[tuple[int, str]], delimiter: str, log: Log
) -> Iterator[tuple[int, list[str]]]:
    header: WrittenRow | None = None
    try:
        for row in written_rows(lines, delimiter):
            if header:
                row.check_for_swallowed_rows(header)
            try:
                if any(cells := row.cells()):
                    header = header or row
                    yield row.line, cells
            except BadRow as cause:
                log.reject(cause, row.line)
    except OpenQuote as cause:
        raise log.error(cause, cause.line) from None
