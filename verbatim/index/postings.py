"""Which rows hold a term, and how strongly: field-weighted BM25, quantised to six levels.

Levels 1 to 3 are a term's saturated, length-normalised frequency in the bullets and prose. Level 4
is a term in a label (brand, category or detail) or in the tail of the title, level 5 is one in the
title's name, and level 6 is one both there and elsewhere.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.positions import STRIDE, TAIL, Places
from verbatim.index.table import pack, unpack

LEVELS = 6
HEAD, NAME = 3, 4
"""The indexes in `Posting.levels` of the rows that hold a term in their head, and in their name."""

_SPARSE = 1 / 160
_K1, _B, _TYPICAL_LENGTH = 1.2, 0.75, 120
_SATURATION_STEPS = (0.42, 0.62)
_MOST_REPEATS = 8
_RUNGS = _MOST_REPEATS + 1
_LONGEST = 1500  # No count reaches the second level in a body as long as this.
_WITH_NAME, _WITH_LABEL = (5, 6, 6, 6, 6, 5, 6), (4, 4, 4, 4, 4, 6, 6)


@dataclass(slots=True)
class Posting:
    """`levels[n]` is the set of rows that hold the term at level `n + 1` or higher."""

    levels: tuple[int, ...] = (0,) * LEVELS
    sizes: dict[int, int] = field(default_factory=dict, compare=False)

    @property
    def rows(self) -> int:
        return self.levels[0]

    @property
    def head(self) -> int:
        return self.levels[HEAD]

    def size(self, level: int = 0) -> int:
        """How many rows `levels[level]` has. Counting takes as long as several intersections."""
        if (size := self.sizes.get(level)) is None:
            size = self.sizes[level] = self.levels[level].bit_count()
        return size

    def both(self, other: Posting) -> Posting:
        return Posting(tuple([a & b for a, b in zip(self.levels, other.levels, strict=True)]))

    def either(self, other: Posting) -> Posting:
        return Posting(tuple([a | b for a, b in zip(self.levels, other.levels, strict=True)]))


NOWHERE = Posting()


class Packed(NamedTuple):
    """A posting as it is kept between uses: the rows of each level, or else three planes."""

    levels: Sequence[bytes] = ()
    planes: Sequence[int] = ()

    def unpacked(self, size: int) -> Posting:
        if self.planes:
            ones, twos, fours = self.planes
            from_two = twos | fours
            upper = fours, fours & (ones | twos), fours & twos
            return Posting((from_two | ones, from_two, fours | twos & ones, *upper))
        if not self.levels:
            return NOWHERE
        rows, levels = 0, [0] * LEVELS
        for level in reversed(range(len(self.levels))):
            if added := self.levels[level]:
                rows |= bitset.from_rows(unpack(added), size)
            levels[level] = rows
        return Posting(tuple(levels))


def packed(by_level: Sequence[Sequence[int]], size: int) -> Packed:
    """From the rows of each level, the lowest first. A row that is in several has the highest."""
    if sum(map(len, by_level)) < size * _SPARSE:
        return _as_lists(by_level)
    levels = bytearray(size)
    for level, rows in enumerate(by_level, 1):
        for row in rows:
            levels[row] = level
    return Packed(planes=bitset.planes_of(levels, 3))


def _as_lists(by_level: Sequence[Sequence[int]]) -> Packed:
    return Packed(tuple([pack(rows) if rows else b"" for rows in by_level]))


def _ladder(length: int) -> bytes:
    damping = _K1 * (1 - _B + _B * length / _TYPICAL_LENGTH)
    counts = range(1, _MOST_REPEATS + 1)
    return bytes([0, *(1 + bisect(_SATURATION_STEPS, n / (n + damping)) for n in counts)])


# The length of a row's body gives it one of a few ladders, each with a level for every count.
# With the ladders laid end to end, a row's tally is its rung, and fits in a byte.
_LADDERS = sorted(set(map(_ladder, range(0, _LONGEST + 1, 5))))
_LEVEL = b"".join(_LADDERS).ljust(256, b"\0")
_ONE_MORE = [tally + (tally % _RUNGS < _MOST_REPEATS) for tally in range(256)]


@lru_cache(maxsize=2048)
def blank(length: int) -> int:
    """The tally of a row with a body of this length, before anything is counted."""
    return _LADDERS.index(_ladder(length - length % 5)) * _RUNGS


def counted(places: Places, blanks: bytes) -> Packed:
    """A posting, from where a term occurs and from each row's blank tally."""
    heads, bodies = places
    if len(heads) + len(bodies) < len(blanks) * _SPARSE:
        return listed(places, blanks)
    tallies, one_more = bytearray(blanks), _ONE_MORE
    for place in bodies:
        row = place // STRIDE
        tallies[row] = one_more[tallies[row]]
    levels = tallies.translate(_LEVEL)
    for place in heads:
        row = place // STRIDE
        levels[row] = (_WITH_NAME if place % STRIDE < TAIL else _WITH_LABEL)[levels[row]]
    return Packed(planes=bitset.planes_of(levels, 3))


def listed(places: Places, blanks: bytes) -> Packed:
    """The same as lists of rows, which for a rare term are quicker to make and far smaller."""
    heads, bodies = places
    if not (heads or bodies):
        return Packed()
    levels: dict[int, int] = {}
    last = tally = -1
    for place in bodies:
        row = place // STRIDE
        tally = _ONE_MORE[tally if row == last else blanks[row]]
        levels[last := row] = _LEVEL[tally]
    for place in heads:
        row = place // STRIDE
        levels[row] = (_WITH_NAME if place % STRIDE < TAIL else _WITH_LABEL)[levels.get(row, 0)]
    by_level: list[list[int]] = [[] for _ in range(LEVELS)]
    for row, level in levels.items():
        by_level[level - 1].append(row)
    return _as_lists(by_level)
