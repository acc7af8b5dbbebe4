"""Lines split into cells, with a guard against what a stray quote does to them.

The `csv` module would need its limit on a cell's size raised, and the whole process shares that.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from verbatim.catalog import limits
from verbatim.catalog.report import BadRow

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
    quotations: Sequence[str] = ()
    """What is in quotes at the start of cells that go on after them: `"Classic" tee`."""

    def cells(self) -> list[str]:
        """The row's cells, if its quotes are sound."""
        for quotation in self.quotations:
            if "\n" in quotation:
                cause = "a quote opens in this row and doesn't close at a cell's end"
                raise OpenQuote(cause, self.line)
            if self.delimiter in quotation:
                raise BadRow('a quote inside a quoted cell must be doubled ("")')
        if "\0" in self.text:
            raise BadRow("the row has a NUL character, which is not text")
        return [part.strip() for part in self.parts]

    def check_for_swallowed_rows(self, header: WrittenRow) -> None:
        """Refuse a cell whose lines are whole rows, between a stray quote and an inch mark."""
        if "\n" not in self.text:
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
            last = self.line + self.text.count("\n")
            cause = f"a quote opens in this row and takes in the rows down to line {last}"
            raise OpenQuote(f'{cause}; remove it, or double it ("") in a quoted cell', self.line)


def written_rows(lines: Iterable[tuple[int, str]], delimiter: str) -> Iterator[WrittenRow]:
    """The rows in these numbered lines."""
    mark = re.escape(delimiter)
    cell = re.compile(rf'{mark} *(?:(")([^"]*(?:""[^"]*)*)("?))?([^{mark}]*)')

    def split(text: str) -> list[tuple[str, str, str, str]]:
        """Each cell's opening quote, what it holds, its closing quote, and what comes after."""
        return cell.findall(delimiter + text)

    def ends_open(cells: list[tuple[str, str, str, str]]) -> bool:
        return cells[-1][0] != cells[-1][2]

    lines = iter(lines)
    for line, text in lines:
        if '"' not in text:
            text = text.removesuffix("\n")
            yield WrittenRow(line, text, text.split(delimiter), delimiter)
            continue
        if ends_open(cells := split(text)):
            taken, size = [text], len(text)
            for _, more in lines:
                taken.append(more)
                if (size := size + len(more)) > limits.ROW_BYTES + len("\n"):
                    raise OpenQuote(f"{limits.ROW_TOO_LARGE}; is a closing quote missing?", line)
                if '"' in more and not ends_open(split(f'"{more}')):
                    break
            else:
                raise OpenQuote("a quote opens in this row and never closes", line)
            cells = split(text := "".join(taken))
        parts = [
            f"{quote}{held}{quote}{after.rstrip()}" if after.strip() else held.replace('""', '"')
            for quote, held, _, after in cells
        ]
        quotations = [held for quote, held, _, after in cells if quote and after.strip()]
        yield WrittenRow(line, text.removesuffix("\n"), parts, delimiter, quotations)


def _are_figures(cells: Sequence[str]) -> bool:
    return all(map(_FIGURE.fullmatch, cells))
