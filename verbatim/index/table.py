"""The form that every derived part of the index takes: a table of bytes by key.

A built index holds dicts and a saved one reads from its file, and the same code runs on both.
"""

from __future__ import annotations

import json
import sys
from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from verbatim.index import bitset

Table = Mapping[str, bytes]

_LIST, _BITSET = b"l", b"b"
_DENSE = 50  # From one row in this many, a bitset is far quicker to read and not much larger.


def pack(numbers: Iterable[float], kind: str = "I") -> bytes:
    """Numbers as little-endian bytes; `kind` is an `array` type code."""
    return as_bytes(array(kind, numbers))


def as_bytes(numbers: array[Any]) -> bytes:
    """The same for an array that is needed no more."""
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()


def unpack(data: bytes, kind: str = "I") -> array[Any]:
    numbers: array[Any] = array(kind, data)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def viewed(data: bytes) -> Sequence[int]:
    """The same without a copy, for a long array that is kept and of which little is read."""
    return memoryview(data).cast("I") if sys.byteorder == "little" else unpack(data)


def pack_set(rows: Collection[int]) -> bytes:
    """A list of a few rows, or a bitset of many. A first byte says which."""
    if len(rows) * _DENSE <= (size := max(rows, default=0) + 1):
        return _LIST + pack(rows)
    return _BITSET + bitset.to_bytes(bitset.from_rows(rows, size), size)


def unpack_set(data: bytes, size: int) -> int:
    if data.startswith(_BITSET):
        return int.from_bytes(data[1:], "little")
    return bitset.from_rows(unpack(data[1:]), size)


def pack_planes(planes: bitset.Planes, size: int) -> bytes:
    return b"".join([bitset.to_bytes(plane, size) for plane in planes])


def unpack_planes(data: bytes, size: int) -> list[int]:
    width = (size + 7) // 8
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]


def pack_texts(texts: Iterable[str]) -> bytes:
    return json.dumps(list(texts), separators=(",", ":")).encode()


def unpack_texts(data: bytes) -> list[str]:
    texts: list[str] = json.loads(data)
    return texts
