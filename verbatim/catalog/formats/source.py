"""From a file, packed or not, to a stream of UTF-8."""

from __future__ import annotations

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from verbatim.catalog import limits
from verbatim.catalog.report import Log, quoted

_NAME_THE_ENCODING = "name its encoding with --encoding, such as cp1252 for a file from Excel"
NOT_UTF8 = f"the file is not UTF-8; {_NAME_THE_ENCODING}"

_BLOCK_BYTES = 1 << 18
_MARKS = (
    ((codecs.BOM_UTF8,), "utf-8-sig"),
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_OTHER_FORMATS = (
    (rb"PK\x03\x04", "a zip archive or an Excel workbook"),
    (rb"\xd0\xcf\x11\xe0", "an Excel workbook in the old .xls format, or one with a password"),
    (rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x1f\x8b", "packed in a way other than plain gzip"),
    (rb"%PDF-|PAR1|SQLite format 3\0", "not text"),
)


def file_blocks(path: Path, log: Log) -> Iterator[bytes]:
    """The file's bytes, unpacked."""
    head, blocks = peek(_stored_blocks(path, log))
    return _unpacked(blocks, log) if head.startswith(b"\x1f\x8b") else blocks


def peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to tell its kind by, and all the blocks again."""
    head = next(blocks, b"")
    return head, chain([head], blocks)


def is_xml(head: bytes) -> bool:
    return bool(re.match(rb"\s*<[?!A-Za-z]", head))


def is_zip(head: bytes) -> bool:
    return head.startswith(b"PK\x03\x04")


def stated_encoding(head: bytes, encoding: str | None) -> str | None:
    """The encoding that a byte-order mark states, or else the caller."""
    return next((name for marks, name in _MARKS if head.startswith(marks)), encoding)


def text_stream(
    blocks: Iterator[bytes], log: Log, encoding: str | None = None
) -> tuple[bytes, IO[bytes]]:
    """The text's start, and all of it, as UTF-8. If no encoding is stated, the reader checks it."""
    head, blocks = peek(blocks)
    for signature, name in _OTHER_FORMATS:
        if re.match(signature, head):
            raise log.error(f"the file is {name}; save it as CSV")
    if encoding := stated_encoding(head, encoding):
        log.note(f"encoding: {encoding}")
        head, blocks = peek(_transcoded(blocks, encoding, log))
    if head[:200].count(0) > 1:
        raise log.error("the file is not text, or is UTF-16 and needs --encoding utf-16-le")
    return head, io.BufferedReader(_Stream(blocks), _BLOCK_BYTES)


class _Stream(io.RawIOBase):
    """Blocks as a file that counts what is read from it, which a pipe would not."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._unread = memoryview(b"")
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        unread = self._unread or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(unread))
        buffer[:size], self._unread = unread[:size], unread[size:]
        self.count += size
        return size


def _stored_blocks(path: Path, log: Log) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            yield from iter(partial(file.read, _BLOCK_BYTES), b"")
    except (OSError, ValueError) as error:
        raise log.error(f"can't read the file: {getattr(error, 'strerror', error)}") from None


def _unpacked(blocks: Iterator[bytes], log: Log) -> Iterator[bytes]:
    log.note("compressed with gzip")
    packed = _Stream(blocks)
    try:
        with gzip.open(io.BufferedReader(packed)) as file:
            yield from _unless_bomb(iter(partial(file.read, _BLOCK_BYTES), b""), packed, log)
    except EOFError:
        raise log.error("the gzip data is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise log.error("the gzip data is damaged") from None


def _unless_bomb(blocks: Iterator[bytes], packed: _Stream, log: Log) -> Iterator[bytes]:
    # Suspect blocks are held back, so that a bomb is refused before any time goes on its rows.
    held: list[bytes] = []
    excess = counted = 0
    for block in blocks:
        held.append(block)
        counted = counted or packed.count  # `gzip` reads ahead, so its first read proves nothing.
        excess = max(0, excess + len(block) - (packed.count - counted) * limits.PACKING_RATIO)
        counted = packed.count
        if len(held) * _BLOCK_BYTES > limits.PACKING_GRACE_BYTES:
            raise log.error(limits.UNPACKS_TOO_FAR)
        if not excess:
            yield from held
            held.clear()
    yield from held


def _transcoded(blocks: Iterator[bytes], encoding: str, log: Log) -> Iterator[bytes]:
    try:
        file = io.TextIOWrapper(io.BufferedReader(_Stream(blocks)), encoding, newline="")
    except (LookupError, ValueError):
        raise log.error(f"no text encoding is called {quoted(encoding)}") from None
    try:
        yield from map(str.encode, iter(partial(file.read, _BLOCK_BYTES), ""))
    except UnicodeError:
        raise log.error(f"the file is not valid {encoding}; {_NAME_THE_ENCODING}") from None
