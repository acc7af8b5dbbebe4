"""Which rows hold a key, and how strongly: stored as a list when few do, and as planes if not."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from verbatim.index import bitset
from verbatim.index.table import pack, unpack

LEVELS = 5
LEVEL_BITS = 3
_HEADER = 4
_DENSE_SHARE = 1 / 80


@dataclass(slots=True)
class Posting:
    """`levels[n]` is the set of rows that hold the key at level `n + 1` or higher."""

    levels: tuple[int, ...] = (0,) * LEVELS
    _sizes: dict[int, int] = field(default_factory=dict, compare=False)

    @property
    def rows(self) -> int:
        return self.levels[0]

    def size(self, level: int = 0) -> int:
        """How many rows `levels[level]` has. Counting takes as long as several intersections."""
        if (size := self._sizes.get(level)) is None:
            size = self._sizes[level] = self.levels[level].bit_count()
        return size

    def both(self, other: Posting) -> Posting:
        return Posting(tuple([a & b for a, b in zip(self.levels, other.levels, strict=True)]))


NOWHERE = Posting()


def is_sparse(holders: int, size: int) -> bool:
    return holders < size * _DENSE_SHARE


def encode(levels: Mapping[int, int], size: int) -> bytes:
    """The level of each row that holds a key, as the bytes of a table entry."""
    if not is_sparse(len(levels), size):
        values = bytearray(size)
        for row, level in levels.items():
            values[row] = level
        return encode_all(values)
    # The rows from the highest level down, after how many each level has.
    rows = sorted(levels, key=levels.__getitem__, reverse=True)
    return pack([len(rows), *map(list(levels.values()).count, range(LEVELS, 0, -1)), *rows])


def encode_all(levels: bytearray) -> bytes:
    """The same from the level of every row, which is 0 for those that don't hold the key."""
    size = len(levels)
    planes = bitset.planes_of(levels, LEVEL_BITS if 4 in levels or 5 in levels else 2)
    holders = reduce(or_, planes)
    held = holders.bit_count()
    if is_sparse(held, size):
        return encode({row: levels[row] for row in bitset.highest_first(holders)}, size)
    return pack([held]) + b"".join(bitset.to_bytes(p, size) for p in planes)


def count(data: bytes | None) -> int:
    """How many rows an encoded posting holds."""
    return int.from_bytes(data[:_HEADER], "little") if data else 0


def decode(data: bytes | None, size: int) -> Posting:
    if not data:
        return NOWHERE
    if is_sparse(count(data), size):
        return _from_entries(unpack(data[_HEADER:]), size)
    width = (size + 7) // 8
    starts = range(_HEADER, _HEADER + LEVEL_BITS * width, width)
    ones, twos, fours = (int.from_bytes(data[at : at + width], "little") for at in starts)
    from_two = twos | fours
    levels = from_two | ones, from_two, fours | twos & ones, fours, fours & ones
    return Posting(levels, {0: count(data)})


def _from_entries(entries: array[int], size: int) -> Posting:
    buffer, start, rows, levels = bytearray((size + 7) // 8), LEVELS, 0, []
    bits, sizes = (1, 2, 4, 8, 16, 32, 64, 128), {}
    for length in entries[:LEVELS]:
        if length:
            for row in entries[start : start + length]:
                buffer[row >> 3] |= bits[row & 7]
            start, rows = start + length, int.from_bytes(buffer, "little")
        levels.append(rows)
        sizes[LEVELS - len(levels)] = start - LEVELS
    return Posting(tuple(levels[::-1]), sizes)
