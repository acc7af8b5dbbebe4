"""Stream the records of a delimited table, finding its delimiter and its header.

The `csv` module is not used: its cell size limit is global to the process, and it reads a stray
quote as the start of one cell that swallows the rows below.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, islice, repeat

from verbatim.catalog import limits
from verbatim.catalog.names import field_of, key_of
from verbatim.catalog.records import Record
from verbatim.catalog.report import BadRow, Log, quoted
from verbatim.catalog.source import NOT_TEXT, numbered_lines, with_line_feeds

_DELIMITERS = {",": "comma", "\t": "tab", ";": "semicolon", "|": "pipe"}
_LINES_SEARCHED_FOR_HEADER = 30
_EXCEL_DELIMITER_LINE = re.compile(r'"?sep=([^"\w])"?\1*', re.IGNORECASE)
_UP_TO_CLOSING_QUOTE = re.compile(r'[^"]*(?:""[^"]*)*')
_UNDECODED = re.compile("[\0\udc80-\udcff]")
_TOTAL = re.compile(r"(?:Grand |GRAND |Sub-?)?(?:Totals?|TOTALS?|(?<=.)total|Summe):?")
_UNIQUE_FIELDS = ("id", "title", "price")

_Lines = Iterator[tuple[int, str]]


class _OpenQuote(Exception):
    """A quote is left open, so there is no telling where its row ends."""


def table_records(blocks: Iterator[bytes], named: Collection[str], log: Log) -> Iterator[Record]:
    """The rows below the header. `named` are the columns that the caller says it has."""
    lines: _Lines = (
        (number, text.decode(errors="surrogateescape"))
        for number, text in numbered_lines(with_line_feeds(blocks), log)
    )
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
    declared = _EXCEL_DELIMITER_LINE.fullmatch(top[0][1].strip(" "))
    named_keys = set(map(key_of, named))

    def merit(candidate: tuple[str, int]) -> tuple[int, int, int]:
        delimiter, start = candidate
        try:
            cells = _cells(top[start][1], iter(top[start + 1 :]), delimiter)[: limits.COLUMNS]
        except (BadRow, _OpenQuote):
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


def _rows(lines: _Lines, delimiter: str, log: Log) -> Iterator[tuple[int, list[str]]]:
    for line, text in lines:
        try:
            cells = _cells(text, lines, delimiter)
            if _UNDECODED.search("".join(cells)):
                raise BadRow(NOT_TEXT)
        except _OpenQuote as cause:
            raise log.error(cause, line) from None
        except BadRow as cause:
            log.reject(cause, line)
        else:
            if any(cells):
                yield line, cells


def _cells(text: str, following: _Lines, delimiter: str) -> list[str]:
    """Split the row that starts with this line, taking more lines while a quote is open."""
    opening_quote = re.compile(f'{re.escape(delimiter)} *"')
    cells: list[str] = []
    room = limits.ROW_BYTES - len(text)
    text, position = delimiter + text, 0  # Now every cell follows a delimiter.
    while opening := opening_quote.search(text, position):
        cells += text[position : opening.start()].split(delimiter)[1:]
        parts, start = [], opening.end()
        while (close := _closing_quote(text, start)) == len(text):
            parts.append(text[start:])
            line, text = next(following, (0, ""))
            start, room = 0, room - len(text) - 1
            if not line:
                raise _OpenQuote("a quote opens in this row and never closes")
            if room < 0:
                raise _OpenQuote(f"{limits.ROW_TOO_LARGE}; is a closing quote missing?")
        cell = "\n".join([*parts, text[start:close]]).replace('""', '"')
        position = end if (end := text.find(delimiter, close)) >= 0 else len(text)
        if text[close + 1 : position].strip():
            if parts:
                raise _OpenQuote("a quote opens in this row and doesn't close at a cell's end")
            if delimiter in cell:
                raise BadRow('a quote inside a quoted cell must be doubled ("")')
            cell = text[start - 1 : position]  # Not quoting after all: "Classic" tee.
        cells.append(cell)
    cells += text[position:].split(delimiter)[1:]
    return [cell.strip() for cell in cells]


def _closing_quote(text: str, start: int) -> int:
    match = _UP_TO_CLOSING_QUOTE.match(text, start)
    return match.end() if match else start
