"""The container of a saved index: numbered blocks of bytes in an SQLite file that never changes.

SQLite alone would not notice most damage. So a reader only asks for blocks that must exist, and
each has a checksum over its bytes, its place and the manifest of the file that it belongs to.
Checksums guard against accidents, not forgery.

Format 1 has `application_id` 0x5642544D ("VBTM"), `user_version` 1, and four tables, all alike:

    CREATE TABLE rows (number INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, data BLOB NOT NULL);

Each numbers its blocks from 0. A `checksum` is the CRC-32 of these, joined: the manifest's `data`
(left out for the manifest itself), the table's name, a space, the block's number in decimal, a
space, and the block's `data`. `saved.py` says what the blocks hold.
"""

from __future__ import annotations

import os
import sqlite3
import struct
import weakref
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple

from verbatim.errors import VerbatimError
from verbatim.index.locks import Lock

FORMAT = 1
MANIFEST, ROWS, VECTORS, DERIVED = "manifest", "rows", "vectors", "derived"

_SQLITE_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID = b"VBTM"
_HEADER = struct.Struct(">16sH10xI36x4s")
_PAGE_BYTES = 8192
_BLOCKS_PER_WRITE = 256

# A forked child must go on with its parent's connection, since the path may name a newer file by
# then. That is safe for an immutable file, provided that no thread is inside SQLite at the fork.
_SQLITE = Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _SQLITE.held.acquire(), after_in_parent=lambda: _SQLITE.held.release()
    )


class DamagedIndex(VerbatimError):
    """A saved index is not as it was written."""


class Block(NamedTuple):
    section: str
    number: int
    data: bytes


class _Header(NamedTuple):
    magic: bytes
    page_bytes: int
    pages: int
    application: bytes
    file_bytes: int


class _Connection(sqlite3.Connection):
    def __del__(self) -> None:
        # An index that nobody closed lets its file go when it goes itself.
        with suppress(sqlite3.Error):
            self.close()


class BlockFile:
    """An open file. It reads on, from any thread, when another file takes its path."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.users: weakref.WeakSet[object] = weakref.WeakSet()
        """The indexes that read from it."""
        header = _header(path)
        if header is None or header.application != _APPLICATION_ID:
            if header and header.file_bytes < _HEADER.size:
                raise self.damaged("it is cut short")
            raise VerbatimError(f"{path}: the file is an SQLite database, but not a saved index")
        if header.file_bytes < header.pages * header.page_bytes:
            raise self.damaged("it is cut short")
        self._connection = self._connect()
        [(version,)] = self._query("PRAGMA user_version")
        if version != FORMAT:
            raise VerbatimError(
                f"{path}: the index has format {version}, but this version of verbatim reads "
                f"format {FORMAT}; upgrade verbatim"
            )
        self._seed = 0
        self.manifest = self.read(MANIFEST, 0)
        self._seed = zlib.crc32(self.manifest)

    def read(self, section: str, number: int) -> bytes:
        match self._query(f"SELECT checksum, data FROM {section} WHERE number = ?", number):
            case [(int(checksum), bytes(data))]:
                if checksum == _checksum(section, number, data, self._seed):
                    return data
        raise self.damaged(f"block {number} of its {section} is missing or changed")

    def release(self, user: object) -> None:
        """Close the file, unless some other index still reads from it."""
        with _SQLITE.held:
            self.users.discard(user)
            if not self.users:
                self._connection.close()

    def damaged(self, cause: object) -> DamagedIndex:
        return DamagedIndex(
            f"{self.path}: the saved index is damaged ({cause}); index the catalog again"
        )

    def _connect(self) -> sqlite3.Connection:
        address = read_only_address(self.path.absolute())
        try:
            with _SQLITE.held:
                return _Connection(address, uri=True, check_same_thread=False)
        except sqlite3.Error as error:
            raise VerbatimError(f"{self.path}: can't read the file: {error}") from None

    def _query(self, statement: str, *values: int) -> list[tuple[object, ...]]:
        try:
            with _SQLITE.held:
                return self._connection.execute(statement, values).fetchall()
        # Damage can garble SQLite's own message too, or make a block seem enormous.
        except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
            raise self.damaged("SQLite can't read it") from error


def read_only_address(path: PurePath) -> str:
    """The URI under which SQLite reads a file without locking or changing it.

    SQLite refuses a URI with a host, so a network share's host goes in the path.
    """
    place = path.as_uri().removeprefix("file:")
    return f"file:{'' if place.startswith('///') else '//'}{place}?mode=ro&immutable=1"


def is_database(path: Path) -> bool:
    """Whether this is a file for `BlockFile` to open or refuse, and so no catalog."""
    header = _header(path)
    return header is not None and (
        header.magic == _SQLITE_MAGIC or header.application == _APPLICATION_ID
    )


def is_saved_index(path: Path) -> bool:
    """Whether the file says that it is one. It may yet be damaged, or of a newer format."""
    header = _header(path)
    return header is not None and header.application == _APPLICATION_ID


def write_blocks(draft: Path, manifest: bytes, blocks: Iterable[Block]) -> None:
    """Fill an empty file. Any failure is an `OSError`."""
    try:
        with _SQLITE.held:
            connection = _create(draft)
        with closing(connection):
            _insert(connection, [Block(MANIFEST, 0, manifest)], 0)
            _insert(connection, blocks, zlib.crc32(manifest))
            with _SQLITE.held:
                connection.commit()
    except sqlite3.Error as error:
        raise OSError(None, str(error)) from None


def _header(path: Path) -> _Header | None:
    try:
        if not path.is_file():  # What is read from a pipe is gone.
            return None
        with path.open("rb") as file:
            fields = _HEADER.unpack(file.read(_HEADER.size).ljust(_HEADER.size, b"\0"))
            return _Header._make((*fields, os.fstat(file.fileno()).st_size))
    except OSError:
        return None


def _checksum(section: str, number: int, data: bytes, seed: int) -> int:
    return zlib.crc32(data, zlib.crc32(f"{section} {number} ".encode(), seed))


def _create(draft: Path) -> sqlite3.Connection:
    columns = "number INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, data BLOB NOT NULL"
    tables = (f"CREATE TABLE {name} ({columns});" for name in (MANIFEST, ROWS, VECTORS, DERIVED))
    connection = _Connection(draft)
    # A draft needs no journal: if anything goes wrong, it is thrown away.
    connection.executescript(f"""
        PRAGMA page_size = {_PAGE_BYTES};
        PRAGMA journal_mode = OFF;
        PRAGMA synchronous = OFF;
        PRAGMA application_id = {int.from_bytes(_APPLICATION_ID, "big")};
        PRAGMA user_version = {FORMAT};
        {"".join(tables)}
    """)
    return connection


def _insert(connection: sqlite3.Connection, blocks: Iterable[Block], seed: int) -> None:
    remaining = iter(blocks)
    while batch := list(islice(remaining, _BLOCKS_PER_WRITE)):
        with _SQLITE.held:
            for section, number, data in batch:
                values = number, _checksum(section, number, data, seed), data
                connection.execute(f"INSERT INTO {section} VALUES (?, ?, ?)", values)
