"""Which rows have a number in this range? A row may have several, as it may have variants."""

from __future__ import annotations

import math
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.table import pack, unpack
from verbatim.lazy import lazy

_BLOCKS, _SMALLEST_BLOCK = 32, 64
_ENTRY_BYTES = 12


def packed_run(entries: Iterable[tuple[float, int]]) -> bytes:
    """From pairs of a value and a row."""
    ordered = sorted(entries, key=itemgetter(0))
    return pack([value for value, _ in ordered], "d") + pack([row for _, row in ordered])


class Run:
    """One segment's values in ascending order, each with its row."""

    def __init__(self, data: bytes, size: int) -> None:
        split = len(data) // _ENTRY_BYTES * 8
        self._values: Sequence[float] = unpack(data[:split], "d")
        self._rows: Sequence[int] = unpack(data[split:])
        self._size = size
        self._width = max(len(self._rows) // _BLOCKS, _SMALLEST_BLOCK)

    def between(self, low: float, high: float) -> int:
        start, end = bisect_left(self._values, low), bisect_right(self._values, high)
        first, last = -(-start // self._width), end // self._width
        if first >= last:
            return bitset.from_rows(self._rows[start:end], self._size)
        edges = [*self._rows[start : first * self._width], *self._rows[last * self._width : end]]
        return bitset.union(self._blocks[first:last]) | bitset.from_rows(edges, self._size)

    def least(self, row: int) -> float:
        """The row's least value. It is infinite if the row has none here."""
        return self._least[row] if self._rows and 0 <= row < self._size else math.inf

    @lazy
    def _least(self) -> Sequence[float]:
        least = array("d", [math.inf]) * self._size
        for row, value in zip(reversed(self._rows), reversed(self._values), strict=True):
            least[row] = value
        return least

    @lazy
    def _blocks(self) -> list[int]:
        starts = range(0, len(self._rows), self._width)
        return [bitset.from_rows(self._rows[at : at + self._width], self._size) for at in starts]


class Stretch(NamedTuple):
    """A run, and the number of its segment's first row."""

    run: Run
    offset: int


class Column:
    """One number, over all segments. `fallback` speaks only for the rows that this doesn't know."""

    def __init__(
        self, stretches: Sequence[Stretch], alive: int, fallback: Column | None = None
    ) -> None:
        self._stretches = stretches
        self._alive = alive
        self._fallback = fallback

    @lazy
    def known(self) -> int:
        return self.between(-math.inf, math.inf)

    def between(self, low: float, high: float) -> int:
        rows = self._between(low, high)
        if self._fallback:
            rows |= bitset.without(self._fallback.between(low, high), self._known_here)
        return rows

    def value(self, row: int) -> float | None:
        """The row's least."""
        least = min([run.least(row - offset) for run, offset in self._stretches], default=math.inf)
        if least == math.inf:
            return self._fallback.value(row) if self._fallback else None
        return least if self._alive >> row & 1 else None  # Such as a price in another currency.

    def quantile(self, share: float, among: int) -> float | None:
        """The least value that this share of the rows whose value is known don't exceed."""
        values = sorted(self.value(row) or 0.0 for row in bitset.members(among & self.known))
        return values[max(math.ceil(len(values) * share) - 1, 0)] if values else None

    @lazy
    def _known_here(self) -> int:
        return self._between(-math.inf, math.inf)

    def _between(self, low: float, high: float) -> int:
        found = [(offset, run.between(low, high)) for run, offset in self._stretches]
        return bitset.joined(found, self._alive)
