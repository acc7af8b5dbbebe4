"""The records of a delimited table, whose delimiter and header have to be found."""

from __future__ import annotations

import io
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice, repeat
from typing import IO

from verbatim.catalog import limits
from verbatim.catalog.formats.header import (
    LINES_SEARCHED,
    NumberedRow,
    body_rows,
    column_names,
    header_merit,
)
from verbatim.catalog.formats.quoting import OpenQuote, WrittenRow, written_rows
from verbatim.catalog.formats.records import Record
from verbatim.catalog.formats.short_rows import Shapes
from verbatim.catalog.formats.source import NOT_UTF8
from verbatim.catalog.report import BadRow, Log, quoted

_DELIMITERS = {",": "comma", "\t": "tab", ";": "semicolon", "|": "pipe"}
_UNDECODED = re.compile("[\udc80-\udcff]")
_EXCEL_DELIMITER_LINE = re.compile(r'"?sep=([^"\w ])"?\1*', re.IGNORECASE)


def table_records(
    stream: IO[bytes], named: Collection[str], log: Log, *, whole_rows: bool = False
) -> Iterator[Record]:
    """The rows below the header. `named` are the columns that the caller says it has.

    With `whole_rows`, a row may not leave off even the empty cells at its end.
    """
    lines = _numbered_lines(stream, log)
    top = list(islice((line for line in lines if line[1].strip()), 1))
    if not top:
        return
    top += islice(lines, LINES_SEARCHED)
    delimiter, start = _find_header(top, named)
    log.report.delimiter = delimiter
    log.report.format = "TSV" if delimiter == "\t" else "CSV"
    log.note(f"delimiter: {_DELIMITERS.get(delimiter, delimiter)}")
    if start:
        log.note(f"the header is on line {top[start][0]}")

    rows = _rows(chain(top[start:], lines), delimiter, log)
    line, header = next(rows, (0, []))
    columns = column_names(header, line, log)
    width = max((place for place, name in enumerate(header, 1) if name), default=0)
    rows = body_rows(rows, header, log)
    sample = list(islice(rows, limits.SAMPLE_ROWS))
    shapes = cache(lambda: Shapes(columns[:width], [cells for _, cells in sample]))
    for line, cells in chain(sample, rows):
        counts = f"the header has {len(columns)} cells and this row has {len(cells)}"
        if not _fits(cells, len(columns), len(sample[0][1])):
            log.reject(f"{counts}; is a quote or a delimiter missing?", line)
        elif len(cells) < width and whole_rows:
            log.reject(f"{counts}; add the missing cell, even if empty", line)
        elif len(cells) < width and (place := shapes().misplaced(cells)) is not None:
            misfit = f"{quoted(cells[place])} doesn't look like the column {quoted(columns[place])}"
            log.reject(f"{counts}, and {misfit}; add the missing cell, even if empty", line)
        else:
            yield line, dict(zip(columns, chain(cells, repeat("")), strict=False)), b""


def _numbered_lines(stream: IO[bytes], log: Log) -> Iterator[tuple[int, str]]:
    file = io.TextIOWrapper(stream, encoding="utf-8", errors="surrogateescape")
    longest = limits.ROW_BYTES + len("\n")
    for line, text in enumerate(iter(partial(file.readline, longest + 1), ""), 1):
        if len(text) > longest:
            raise log.error(limits.ROW_TOO_LARGE, line)
        if not text.isascii() and _UNDECODED.search(text):
            raise log.error(NOT_UTF8, line)
        yield line, text


def _fits(cells: list[str], width: int, first_width: int) -> bool:
    """Exports drop empty cells at a row's end, or end every row with a delimiter."""
    if len(cells) > width:
        return len(cells) == first_width and not any(cells[width:])
    return len(cells) > 1 or width <= 2


def _find_header(top: list[tuple[int, str]], named: Collection[str]) -> tuple[str, int]:
    """The delimiter and the line that together make the best header."""
    declared = _EXCEL_DELIMITER_LINE.fullmatch(top[0][1].strip(" \n"))

    def merit(candidate: tuple[str, int]) -> tuple[int, int, int]:
        delimiter, start = candidate
        try:
            cells = next(written_rows(top[start:], delimiter)).cells()
        except (BadRow, OpenQuote):
            cells = []
        return *header_merit(cells, named), -start

    starts = range(1 if declared and len(top) > 1 else 0, len(top))
    delimiters = [declared[1]] if declared else _DELIMITERS
    return max(((delimiter, start) for delimiter in delimiters for start in starts), key=merit)


def _rows(lines: Iterable[tuple[int, str]], delimiter: str, log: Log) -> Iterator[NumberedRow]:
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
