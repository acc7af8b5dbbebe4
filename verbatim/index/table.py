"""The form that every derived part of the index takes: a table of bytes by key.

A built index holds dicts and a saved one reads from its file, and the same code runs on both.
"""

from __future__ import annotations

import json
import sys
from array import array
from collections.abc import Iterable, Mapping
from typing import Any

Table = Mapping[str, bytes]


def pack(numbers: Iterable[float], kind: str = "I") -> bytes:
    """Numbers as little-endian bytes; `kind` is an `array` type code."""
    packed: array[Any] = array(kind, numbers)
    if sys.byteorder == "big":
        packed.byteswap()
    return packed.tobytes()


def unpack(data: bytes, kind: str = "I") -> array[Any]:
    numbers: array[Any] = array(kind, data)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def pack_texts(texts: Iterable[str]) -> bytes:
    return json.dumps(list(texts), separators=(",", ":")).encode()


def unpack_texts(data: bytes) -> list[str]:
    texts: list[str] = json.loads(data)
    return texts
