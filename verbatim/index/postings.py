"""Which rows hold a key, and how strongly: stored as a list when few do, and as planes if not."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.table import pack, unpack

LEVELS = 5
LEVEL_BITS = 3
_LEVEL_MASK = (1 << LEVEL_BITS) - 1
_HEADER = 4
_DENSE_SHARE = 1 / 100


class Posting(NamedTuple):
    """`levels[n]` is the set of rows that hold the key at level `n + 1` or higher."""

    levels: tuple[int, ...] = (0,) * LEVELS

    @property
    def rows(self) -> int:
        return self.levels[0]

    def both(self, other: Posting) -> Posting:
        return Posting(tuple([a & b for a, b in zip(self.levels, other.levels, strict=True)]))

    def either(self, other: Posting) -> Posting:
        return Posting(tuple([a | b for a, b in zip(self.levels, other.levels, strict=True)]))


NOWHERE = Posting()


class PostingsBuilder:
    """Collects `row << LEVEL_BITS | level` under each key, one entry a row."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.entries: dict[str, array[int]] = defaultdict(partial(array, "I"))

    def encoded(self, prefix: str) -> Iterator[tuple[str, bytes]]:
        """Empty the builder into table entries."""
        while self.entries:
            key, entries = self.entries.popitem()
            yield prefix + key, pack([len(entries)]) + self._encode(entries)

    def _encode(self, entries: array[int]) -> bytes:
        if len(entries) < self._size * _DENSE_SHARE:
            return pack(entries)
        levels = bytearray(self._size)
        for entry in entries:
            levels[entry >> LEVEL_BITS] = entry & _LEVEL_MASK
        planes = bitset.planes_of(levels, LEVEL_BITS)
        while not planes[-1]:
            planes.pop()
        return b"".join(bitset.to_bytes(plane, self._size) for plane in planes)


def count(data: bytes | None) -> int:
    """How many rows an encoded posting holds."""
    return int.from_bytes(data[:_HEADER], "little") if data else 0


def decode(data: bytes | None, size: int) -> Posting:
    if not data:
        return NOWHERE
    if count(data) < size * _DENSE_SHARE:
        return _from_entries(unpack(data[_HEADER:]), size)
    width = (size + 7) // 8
    starts = range(_HEADER, _HEADER + LEVEL_BITS * width, width)
    ones, twos, fours = (int.from_bytes(data[at : at + width], "little") for at in starts)
    from_two = twos | fours
    return Posting((from_two | ones, from_two, fours | twos & ones, fours, fours & ones))


def _from_entries(entries: array[int], size: int) -> Posting:
    by_level: list[list[int]] = [[] for _ in range(LEVELS + 1)]
    for entry in entries:
        by_level[entry & _LEVEL_MASK].append(entry >> LEVEL_BITS)
    rows, levels = 0, []
    for level in range(LEVELS, 0, -1):
        if by_level[level]:
            rows |= bitset.from_rows(by_level[level], size)
        levels.append(rows)
    return Posting(tuple(reversed(levels)))
