"""The form that every derived part of the index takes: a table of bytes by key.

A built index holds dicts and a saved one reads from its file, and the same code runs on both.
"""

from __future__ import annotations

import json
import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

Table = Mapping[str, bytes]
T = TypeVar("T")

HEAVY = 24
"""How many steps of work make an entry worth finishing before it is asked for."""


class Deferred(Mapping[str, bytes], Generic[T]):
    """A table whose entries are finished when first read, since most never are.

    The `heavy` ones are finished at once, because a few of them would slow a turn.
    """

    def __init__(
        self, entries: dict[str, Any], finish: Callable[[T], bytes], heavy: Iterable[str] = ()
    ) -> None:
        self._entries = entries
        self._finish = finish
        self.finish(heavy)

    def __getitem__(self, key: str) -> bytes:
        entry = self._entries[key]
        if type(entry) is bytes:
            return entry
        finished = self._entries[key] = self._finish(entry)
        return finished

    def finish(self, keys: Iterable[str]) -> None:
        for key in keys:
            self[key]

    def get(self, key: str, default: Any = None) -> Any:
        entry = self._entries.get(key)
        return default if entry is None else entry if type(entry) is bytes else self[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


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
