"""Which rows point the same way? Cosine search over one encoder's vectors.

A row's *code* is its vector at a byte a dimension. A search has two steps. First each dimension
votes for the rows on the query's side of its mean, with more votes where the query is
stronger; a dimension is one bitset, so all rows are counted at once. Then only the rows with the
most votes get their cosines worked out. All sums are exact, so every version of Python gives
the same answer.
"""

from __future__ import annotations

import math
import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from verbatim.errors import VerbatimError
from verbatim.index import bitset
from verbatim.index.table import unpack
from verbatim.lazy import lazy

_SCALE = struct.Struct("<f")
_ZERO, _FULL = 128, 127
"""The byte that stands for 0, and how far from it a vector's largest component lies."""

_LANE_BYTES = 4
_LANE_MIDDLE = 1 << 8 * _LANE_BYTES - 1
_TOTAL_WEIGHT = _LANE_MIDDLE >> 8  # So that no sum of weighted bytes overflows its lane.

_SAMPLE_ROWS = 1024
_SHORTLIST_LEAST, _SHORTLIST_PER_RESULT = 500, 10
_TYPICAL_VOTES = 3
"""What a dimension of typical pull gets, before its votes are rounded down to a power of two."""


class ModelFault(VerbatimError):
    """A caller's model raised, or returned nonsense. A turn can be answered without it."""


class EncoderMismatch(VerbatimError):
    """The index holds the vectors of some other encoder than the one given."""


class Query(NamedTuple):
    """A unit vector, as whole-number `weights` of `step` each."""

    weights: list[int]
    step: float


class _Axis(NamedTuple):
    """One dimension: its mean, the rows above that, and how far they lie from the other rows."""

    mean: float
    above: int
    gap: float


class Vectors:
    """The codes of all rows, end to end, and the search over them."""

    def __init__(self, codes: bytes, dimensions: int) -> None:
        self.codes = codes
        self.dimensions = dimensions
        self._width = code_width(dimensions)
        self._size = len(codes) // self._width

    def code(self, row: int) -> bytes:
        return self.codes[row * self._width : (row + 1) * self._width]

    def query(self, vector: object) -> Query:
        """Check one vector from the encoder, and make it ready for searching."""
        direction = direction_of(vector)
        if len(direction) != self.dimensions:
            raise ModelFault(
                f"the encoder returned a vector of {len(direction)} numbers, not {self.dimensions}"
            )
        if not any(direction):
            raise ModelFault("the encoder returned a vector of zeros")
        stretch = _TOTAL_WEIGHT / math.fsum(map(abs, direction))
        weights = [round(value * stretch) for value in direction]
        return Query(weights, 1 / math.sqrt(sum(weight * weight for weight in weights)))

    def nearest(self, query: Query, count: int, among: int) -> list[tuple[int, float]]:
        """The `count` rows of `among` with the greatest cosines, or very nearly, best first."""
        rows = self._shortlist(query, max(_SHORTLIST_LEAST, count * _SHORTLIST_PER_RESULT), among)
        ranked = sorted(zip(self.cosines(query, rows), rows, strict=True), reverse=True)
        return [(row, cosine) for cosine, row in ranked[:count]]

    def cosines(self, query: Query, rows: Iterable[int]) -> list[float]:
        """Each row's cosine with the query; 0 for a row whose vector is all zeros."""
        codes = b"".join(map(self.code, rows))
        count = len(codes) // self._width
        # Each row has a lane in one big integer, so a dimension takes one multiplication.
        start = _LANE_MIDDLE - _ZERO * sum(query.weights)
        sums = int.from_bytes(start.to_bytes(_LANE_BYTES, "little") * count, "little")
        lanes = bytearray(_LANE_BYTES * count)
        for offset, weight in enumerate(query.weights, _SCALE.size):
            lanes[::_LANE_BYTES] = codes[offset :: self._width]
            sums += weight * int.from_bytes(lanes, "little")
        return [
            (total - _LANE_MIDDLE) * query.step * _SCALE.unpack_from(codes, at * self._width)[0]
            for at, total in enumerate(unpack(sums.to_bytes(len(lanes), "little")))
        ]

    def _shortlist(self, query: Query, length: int, among: int) -> list[int]:
        if among.bit_count() <= length:
            return list(bitset.highest_first(among))
        groups = bitset.descending(self._votes(query), among)
        rows = (row for _, group in groups for row in bitset.highest_first(group))
        return list(islice(rows, length))

    def _votes(self, query: Query) -> bitset.Planes:
        # What the query shares with the average row tells little about which row is nearest.
        pulls = [
            (weight * query.step - axis.mean) * axis.gap
            for weight, axis in zip(query.weights, self._axes, strict=True)
        ]
        typical = math.sqrt(math.fsum(pull * pull for pull in pulls) / len(pulls)) or 1.0
        everything = bitset.everything(self._size)
        ballots: dict[int, list[int]] = defaultdict(list)
        for pull, axis in zip(pulls, self._axes, strict=True):
            if votes := int(abs(pull) / typical * _TYPICAL_VOTES):
                rows = axis.above if pull > 0 else axis.above ^ everything
                ballots[votes.bit_length() - 1].append(rows)
        return bitset.count([ballots[power] for power in range(max(ballots, default=0) + 1)])

    @lazy
    def _axes(self) -> list[_Axis]:
        # Each code has a scale of its own, but rows must be compared on one.
        scales = [_SCALE.unpack_from(self.codes, row * self._width)[0] for row in range(self._size)]
        common = max(scales) or 1.0
        levels = bytearray()
        for row, scale in enumerate(scales):
            levels += self.code(row)[_SCALE.size :].translate(_shrunk(round(scale / common * 255)))
        return [_axis(levels[at :: self.dimensions], common) for at in range(self.dimensions)]


def direction_of(vector: Any) -> list[float]:
    """An encoder's vector as floats, scaled so that the largest is 1 in size unless all are 0."""
    values = vector.tolist() if hasattr(vector, "tolist") else vector
    try:
        if isinstance(values, (str, bytes)) or not isinstance(values, Sequence) or not values:
            raise TypeError
        finite = all(map(math.isfinite, values))
    except (TypeError, ValueError, OverflowError):
        raise ModelFault("the encoder returned a vector that is not a list of numbers") from None
    if not finite:
        raise ModelFault("the encoder returned NaN or infinity")
    numbers = list(map(float, values))
    largest = max(map(abs, numbers)) or 1.0
    return [number / largest for number in numbers]


def code_of(direction: Sequence[float]) -> bytes:
    """The scale that gives the bytes unit length, then a byte for each dimension."""
    levels = [round(value * _FULL) for value in direction]
    length = math.hypot(*levels)
    return _SCALE.pack(1 / length if length else 0) + bytes([_ZERO + level for level in levels])


def code_width(dimensions: int) -> int:
    return _SCALE.size + dimensions


@cache
def _shrunk(parts: int) -> bytes:
    """A table that takes each byte of a code to `parts` 255ths of its distance from zero."""
    return bytes(_ZERO + round((byte - _ZERO) * parts / 255) for byte in range(256))


def _axis(column: bytearray, scale: float) -> _Axis:
    sample = column[:: len(column) // _SAMPLE_ROWS or 1]
    mean = sum(sample) / len(sample)
    # In a sparse dimension, the few rows that differ may all be outside the sample.
    high = [byte for byte in sample if byte > mean] or [max(column)]
    low = [byte for byte in sample if byte <= mean]
    [above] = bitset.planes_of(column.translate(bytes(int(mean) + 1).ljust(256, b"\1")), 1)
    return _Axis((mean - _ZERO) * scale, above, sum(high) / len(high) - sum(low) / len(low))
