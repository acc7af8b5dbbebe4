"""From a file, packed or not, to a stream of UTF-8."""

from __future__ import annotations

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from verbatim.catalog import limits
from verbatim.catalog.report import Log

NOT_TEXT = "the row has bytes that don't fit the file's encoding; save the file as UTF-8"

_BLOCK_BYTES = 1 << 18
_OTHER_FORMATS = (
    (rb"PK\x03\x04", "a zip archive or an Excel workbook"),
    (rb"\xd0\xcf\x11\xe0", "an Excel workbook"),
    (rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x1f\x8b", "packed in a way other than plain gzip"),
    (rb"%PDF-|PAR1|[^\0]{0,200}\0", "not text"),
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
    return bool(re.match(r"\s*<[?!A-Za-z]", head.decode(json.detect_encoding(head), "ignore")))


def text_stream(blocks: Iterator[bytes], log: Log) -> tuple[bytes, IO[bytes]]:
    """The text's start, and all of it, as UTF-8. Undecodable bytes stay, to cost only their row."""
    head, blocks = peek(_as_utf8(blocks, log))
    for signature, name in _OTHER_FORMATS:
        if re.match(signature, head):
            raise log.error(f"the file is {name}; give the catalog as CSV, TSV, JSON or XML")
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
        excess = max(0, excess + len(block) - (packed.count - counted) * limits.GZIP_RATIO)
        counted = packed.count
        if len(held) * _BLOCK_BYTES > limits.GZIP_GRACE_BYTES:
            raise log.error(limits.GZIP_BOMB)
        if not excess:
            yield from held
            held.clear()
    yield from held


def _as_utf8(blocks: Iterator[bytes], log: Log) -> Iterator[bytes]:
    head, blocks = peek(blocks)
    encoding = json.detect_encoding(head).upper()
    if encoding == "UTF-8":
        # Excel saves CSV as Windows-1252. ASCII reads the same, so the first other block decides.
        while (block := next(blocks, b"")) and block.isascii():
            yield block
        encoding, blocks = _likelier_encoding(block), chain([block], blocks)
    elif encoding == "UTF-8-SIG":
        encoding, blocks = "UTF-8", chain([next(blocks).removeprefix(codecs.BOM_UTF8)], blocks)
    log.note(f"encoding: {encoding}")
    if encoding == "UTF-8":
        yield from blocks
        return
    try:
        for text in codecs.iterdecode(blocks, encoding, "surrogateescape"):
            yield text.encode(errors="surrogateescape")
    except UnicodeError:
        raise log.error(f"the file is not valid {encoding}; save it as UTF-8") from None


def _likelier_encoding(block: bytes) -> str:
    # Windows-1252 text hardly ever forms a UTF-8 sequence, while UTF-8 may have a damaged one.
    is_last = len(block) < _BLOCK_BYTES  # Any other block may end inside a character.
    text, size = codecs.utf_8_decode(block, "ignore", is_last)
    stray_bytes = size - len(text.encode())
    sequences = len(text) - len(text.encode("ascii", "ignore"))
    return "UTF-8" if sequences * 4 >= stray_bytes else "Windows-1252"
