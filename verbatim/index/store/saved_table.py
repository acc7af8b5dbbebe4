"""A `Table` as blocks: a directory of its keys' hashes in ascending order, then an entry for each.

Most of the keys that a message looks up are absent, and the directory says so without a read.
"""

from __future__ import annotations

import zlib
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from verbatim.index.table import Table, pack, viewed
from verbatim.lazy import lazy, remembered

_END_OF_KEY = b"\xff"  # UTF-8 has no such byte.


class SavedTable(Mapping[str, bytes]):
    """Reads what `table_blocks` wrote."""

    def __init__(self, blocks: Sequence[bytes]) -> None:
        self.blocks = blocks

    def __len__(self) -> int:
        return len(self.blocks) - 1

    def __iter__(self) -> Iterator[str]:
        return (self._entry(at)[0].decode(errors="surrogatepass") for at in range(len(self)))

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self._find(key) is not None

    def __getitem__(self, key: str) -> bytes:
        if (value := self._find(key)) is None:
            raise KeyError(key)
        return value

    def get(self, key: str, default: Any = None) -> Any:
        """A mapping's own would raise and catch an error for each key that is absent."""
        return default if (value := self._find(key)) is None else value

    def _find(self, key: str) -> bytes | None:
        wanted = _encoded(key)
        hashes, wanted_hash = self._hashes, zlib.crc32(wanted)
        at = bisect_left(hashes, wanted_hash)
        while at < len(hashes) and hashes[at] == wanted_hash:
            found, value = self._entry(at)
            if found == wanted:
                return value
            at += 1
        return None

    @lazy
    def _hashes(self) -> Sequence[int]:
        return viewed(self.blocks[0])

    @remembered(192)
    def _entry(self, at: int) -> tuple[bytes, bytes]:
        key, _, value = self.blocks[1 + at].partition(_END_OF_KEY)
        return key, value


def table_blocks(table: Table) -> Iterator[bytes]:
    """One block more than the table has keys."""
    if isinstance(table, SavedTable):
        yield from table.blocks
        return
    keys, values = list(map(_encoded, table)), list(table.values())
    hashes = list(map(zlib.crc32, keys))
    order = sorted(range(len(keys)), key=hashes.__getitem__)
    yield pack(map(hashes.__getitem__, order))
    for at in order:
        yield keys[at] + _END_OF_KEY + values[at]


def compact(table: Table) -> Table:
    """The same blocks in memory. For many short entries, they take far less room than a dict."""
    return SavedTable(tuple(table_blocks(table)))


def _encoded(key: str) -> bytes:
    return key.encode(errors="surrogatepass")
