"""A table's rows, as `csv` splits them, with a guard against what a stray quote does to them."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from verbatim.catalog import limits
from verbatim.catalog.formats.source import NOT_TEXT
from verbatim.catalog.report import BadRow

_UNDECODED = re.compile("[\udc80-\udcff]")
_FIGURE = re.compile(r"\W{0,3}\d[\d.,]{0,20}\W{0,3}")


class OpenQuote(Exception):
    """A quote is left open, so there is no telling where its row ends."""

    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


class WrittenRow(NamedTuple):
    line: int
    text: str
    parts: list[str]
    delimiter: str

    def cells(self) -> list[str]:
        """The row's cells, if its quotes and its bytes are sound."""
        cells = [part.strip() for part in self.parts]
        if '"' in self.text and (unquoted := dict(self._unquoted())):
            cells = [unquoted.get(cell, cell) for cell in cells]
        if not self.text.isascii() and _UNDECODED.search(self.text):
            raise BadRow(NOT_TEXT)
        return cells

    def check_for_swallowed_rows(self, header: WrittenRow) -> None:
        """Refuse a cell whose lines are whole rows, between a stray quote and an inch mark."""
        if "\n" not in self.text.rstrip("\n"):
            return
        mark, width = self.delimiter, len(header.parts)
        unquoted = mark.join(p if "\n" in p else p.replace(mark, "") for p in self.parts)
        if header.text.count(f"{mark} ") < width - 1:
            unquoted = unquoted.replace(f"{mark} ", " ")  # Punctuation, in this file.
        lines = [line.split(mark) for line in unquoted.split("\n") if line.strip()]
        whole = [cells for cells in lines if len(cells) == width > 1]
        if len(whole) < 2 or len(whole) * 2 <= len(lines):
            return
        # Prose may have as many commas by chance, but hardly a column of figures as well.
        closes_on_inches = any("\n" in part and part[-1].isdigit() for part in self.parts)
        if closes_on_inches or any(map(_are_figures, zip(*whole, strict=True))):
            last = self.line + self.text.rstrip("\n").count("\n")
            cause = f"a quote opens in this row and takes in the rows down to line {last}"
            raise OpenQuote(f'{cause}; remove it, or double it ("") in a quoted cell', self.line)

    def _unquoted(self) -> Iterator[tuple[str, str]]:
        """Each cell that only starts with a quotation, as `csv` read it and as it is written."""
        mark = re.escape(self.delimiter)
        for cell in re.finditer(rf'(?:^|{mark}) *("([^"]*(?:""[^"]*)*)"([^{mark}]*))', self.text):
            written, inside, after = cell.groups()
            if not after.strip():
                continue
            if "\n" in inside:
                cause = "a quote opens in this row and doesn't close at a cell's end"
                raise OpenQuote(cause, self.line)
            if self.delimiter in inside:
                raise BadRow('a quote inside a quoted cell must be doubled ("")')
            yield (inside.replace('""', '"') + after).strip(), written.strip()


def written_rows(lines: Iterable[tuple[int, str]], delimiter: str) -> Iterator[WrittenRow]:
    """The rows in these numbered lines."""
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        size = 0
        for line, text in lines:
            size = len(text) + (size if taken else 0)
            taken.append((line, text))
            if size > limits.ROW_BYTES + len("\n"):
                raise OpenQuote(f"{limits.ROW_TOO_LARGE}; is a closing quote missing?", taken[0][0])
            if size > csv.field_size_limit():  # The whole process shares it, so only if need be.
                csv.field_size_limit(limits.ROW_BYTES + len("\n"))
            yield text
        if taken:
            raise OpenQuote("a quote opens in this row and never closes", taken[0][0])

    for parts in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True):
        yield WrittenRow(taken[0][0], "".join(text for _, text in taken), parts, delimiter)
        taken.clear()


def _are_figures(cells: Sequence[str]) -> bool:
    return all(map(_FIGURE.fullmatch, cells))
