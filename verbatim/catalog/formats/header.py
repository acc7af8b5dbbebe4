"""A table's header, and the records under it, whether the table is text or a worksheet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from verbatim.catalog import limits
from verbatim.catalog.names import field_of, key_of
from verbatim.catalog.report import Log, quoted

NumberedRow = tuple[int, list[str]]
"""A row's line, and its cells."""

LINES_SEARCHED = 30
"""How far down the header may be."""

_TOTAL = re.compile(r"(?:Grand |GRAND |Sub-?)?(?:Totals?|TOTALS?|(?<=.)total|Summe):?")
_UNIQUE_FIELDS = ("id", "title", "price")


def fields_in(cells: Sequence[str], named: Collection[str]) -> set[str]:
    """The fields that these cells name. `named` are the columns that the caller says there are."""
    keys = set(map(key_of, named))
    found = (cell if key_of(cell) in keys else field_of(cell) for cell in cells[: limits.COLUMNS])
    return set(filter(None, found))


def header_merit(cells: Sequence[str], named: Collection[str]) -> tuple[int, int]:
    """The header is the row that names most fields; failing that, the fullest."""
    filled = sum(map(bool, cells))
    # A product may be called "Picture" or "Body", but a header has few cells that are figures.
    figures = sum(cell.replace(".", "").isdigit() for cell in cells)
    fields = len(fields_in(cells, named))
    return 0 if figures and fields == 1 else fields, filled


def column_names(header: Sequence[str], line: int, log: Log) -> list[str]:
    """A name for each column that no other has."""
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


def body_rows(rows: Iterable[NumberedRow], header: list[str], log: Log) -> Iterator[NumberedRow]:
    """The rows without totals, and without the headers of exports pasted one under another."""
    for line, cells in rows:
        if _is_total(cells, len(header)):
            log.note("rows of totals are left out")
        elif cells != header:
            yield line, cells


def _is_total(cells: list[str], width: int) -> bool:
    label, *figures = filter(None, cells)
    if len(figures) + 1 >= width or not _TOTAL.fullmatch(label):
        return False
    return all(any(map(str.isdigit, figure)) for figure in figures)
