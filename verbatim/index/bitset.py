"""Sets of rows, and numbers per row, as big integers.

A set of rows is an `int` whose bit `r` stands for row `r`, so one `&` intersects two sets at C
speed. A number per row is a list of such sets, its *planes*: plane `p` holds the rows whose
number has bit `p`. Adding two of these is schoolbook binary addition, all rows at once.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import compress, zip_longest
from itertools import count as counting
from operator import and_, or_

Planes = Sequence[int]

_MANY = 80  # With more than one row in this many, a byte for every row is the quicker way.
_FEW = 12  # Up to so many rows, shifting is.
_BITS = tuple(1 << bit for bit in range(8))


def everything(size: int) -> int:
    return (1 << size) - 1


def from_rows(rows: Collection[int], size: int) -> int:
    if len(rows) <= _FEW:
        return union([1 << row for row in rows])
    if len(rows) * _MANY > size:
        flags = bytearray(size)
        for row in rows:
            flags[row] = 1
        return planes_of(flags, 1)[0]
    buffer = bytearray((size + 7) // 8)
    for row in rows:
        buffer[row >> 3] |= _BITS[row & 7]
    return int.from_bytes(buffer, "little")


def members(rows: int) -> list[int]:
    """The rows of a set, counting up."""
    if rows.bit_count() * _MANY < rows.bit_length():
        return list(highest_first(rows))[::-1]
    return list(compress(counting(), f"{rows:b}"[::-1].encode().replace(b"0", b"\0")))


def holds(rows: int, asked: Sequence[int]) -> list[int]:
    """1 for each of the `asked` that is in a set, and 0 for the others."""
    if not (rows and asked):
        return [0] * len(asked)
    flags = to_bytes(rows, max(rows.bit_length(), max(asked) + 1))
    return [flags[row >> 3] >> (row & 7) & 1 for row in asked]


def union(sets: Iterable[int]) -> int:
    found = filter(None, sets)
    return reduce(or_, found, next(found, 0))  # Even `0 | rows` would copy the rows.


def joined(parts: Sequence[tuple[int, int]], alive: int) -> int:
    """The living rows of several segments' sets, each of which comes after its offset."""
    return union([rows << offset if offset else rows for offset, rows in parts]) & alive


def to_bytes(rows: int, size: int) -> bytes:
    return rows.to_bytes((size + 7) // 8, "little")


def without(rows: int, others: int) -> int:
    # Quicker than `rows & ~others`, which makes a negative number.
    return rows ^ (rows & others)


def highest_first(rows: int) -> Iterator[int]:
    """The rows of a set, counting down."""
    while rows:
        row = rows.bit_length() - 1
        yield row
        rows ^= 1 << row


def planes_of(values: bytes | bytearray, bits: int = 8) -> list[int]:
    """The planes of one small number per row."""
    # Every eighth row's byte is in one lane, and each lane gives one bit of a plane's every byte.
    lanes = [int.from_bytes(values[lane::8], "little") << lane for lane in range(8)]
    masks = _masks((len(values) + 7) // 8, bits)
    return [union(map(and_, lanes, masks[bit:])) >> bit for bit in range(bits)]


@lru_cache(maxsize=8)
def _masks(width: int, bits: int) -> list[int]:
    """One bit of each byte, shifted by each amount. A shift takes as long as five intersections."""
    ones = int.from_bytes(b"\1" * width, "little")
    return [ones << shift for shift in range(bits + 7)]


def total(numbers: Iterable[Planes]) -> list[int]:
    """Each row's sum."""
    return count([list(filter(None, column)) for column in zip_longest(*numbers)])


def count(ballots: Sequence[Sequence[int]]) -> list[int]:
    """Each row's votes as planes, where a set of rows in `ballots[p]` is worth `2 ** p`.

    Adding three sets of one worth leaves one of that worth and a carry, so no carry ripples.
    """
    planes: list[int] = []
    carries: list[int] = []
    while carries or len(planes) < len(ballots):
        sets = [*carries, *ballots[len(planes)]] if len(planes) < len(ballots) else carries
        plane, carries = sets.pop() if len(sets) % 2 else 0, []
        for first, second in zip(sets[::2], sets[1::2], strict=True):
            either = first ^ second
            if carry := first & second | either & plane:
                carries.append(carry)
            plane ^= either
        planes.append(plane)
    return planes


def descending(planes: Planes, among: int) -> Iterator[tuple[int, int]]:
    """Each number that the rows of `among` have, greatest first, with the rows that have it."""
    pending = [(len(planes), 0, among)] if among else []
    while pending:
        bit, value, rows = pending.pop()
        while bit:
            bit -= 1
            if high := rows & planes[bit]:
                if high != rows:
                    pending.append((bit, value, rows ^ high))
                value, rows = value | 1 << bit, high
        yield value, rows
