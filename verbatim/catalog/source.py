"""From a file, however it is packed and encoded, to blocks and lines of UTF-8."""

from __future__ import annotations

import codecs
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from verbatim.catalog import limits
from verbatim.catalog.report import Log

NOT_TEXT = "the row has bytes that don't fit the file's encoding; save the file as UTF-8"

_BLOCK_BYTES = 1 << 18
_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_WINDOW = 16 + zlib.MAX_WBITS
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "UTF-8"),
    (codecs.BOM_UTF32_LE, "UTF-32LE"),  # Before UTF-16LE, whose mark starts this one.
    (codecs.BOM_UTF32_BE, "UTF-32BE"),
    (codecs.BOM_UTF16_LE, "UTF-16LE"),
    (codecs.BOM_UTF16_BE, "UTF-16BE"),
)
_OTHER_FORMATS = (
    (rb"PK\x03\x04", "a zip archive or an Excel workbook"),
    (rb"\xd0\xcf\x11\xe0", "an Excel workbook"),
    (rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x1f\x8b", "packed in a way other than plain gzip"),
    (rb"\s*<[?!A-Za-z]", "XML or HTML"),
    (rb"%PDF-|PAR1|[^\0]{0,200}\0", "not text"),
)


def text_blocks(path: Path, log: Log) -> Iterator[bytes]:
    """The file's text as UTF-8. Undecodable bytes stay, so that only their row is lost."""
    head, blocks = peek(_file_blocks(path, log))
    if head.startswith(_GZIP_MAGIC):
        log.note("compressed with gzip")
        blocks = _unless_bomb(_unpacked(blocks, log), log)
    head, blocks = peek(_as_utf8(blocks, log))
    for signature, name in _OTHER_FORMATS:
        if re.match(signature, head):
            raise log.error(f"the file is {name}; give the catalog as CSV, TSV or JSON")
    return blocks


def peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to tell its kind by, and all the blocks again."""
    head = b""
    while len(head) < _BLOCK_BYTES and (block := next(blocks, None)) is not None:
        head += block
    return head, chain([head], blocks)


def numbered_lines(blocks: Iterable[bytes], log: Log) -> Iterator[tuple[int, bytes]]:
    """Split at line feeds only: product text holds U+2028 and its like."""
    number, unfinished = 1, b""
    for block in blocks:
        lines = block.split(b"\n")
        lines[0] = unfinished + lines[0]
        if len(lines[0]) > limits.ROW_BYTES:  # The other lines are shorter than a block.
            raise log.error(limits.ROW_TOO_LARGE, number)
        unfinished = lines.pop()
        yield from enumerate(lines, number)
        number += len(lines)
    if unfinished:
        yield number, unfinished


def with_line_feeds(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Turn Windows and classic Mac line endings into line feeds."""
    after_return = False
    for block in filter(None, blocks):
        rest = block.removeprefix(b"\n") if after_return else block
        after_return = block.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _file_blocks(path: Path, log: Log) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            while block := file.read(_BLOCK_BYTES):
                yield block
    except (OSError, ValueError) as error:
        raise log.error(f"can't read the file: {getattr(error, 'strerror', error)}") from None


def _unpacked(blocks: Iterable[bytes], log: Log) -> Iterator[tuple[bytes, int]]:
    """Each unpacked block, and how many packed bytes it took."""
    member = zlib.decompressobj(_GZIP_WINDOW)
    for packed in blocks:
        # A file may be several gzip members in a row, with zeros for padding.
        while packed := packed.lstrip(b"\0") if member.eof else packed:
            if member.eof:
                member = zlib.decompressobj(_GZIP_WINDOW)
            try:
                block = member.decompress(packed, _BLOCK_BYTES)
            except zlib.error:
                raise log.error("the gzip data is damaged") from None
            rest = member.unused_data if member.eof else member.unconsumed_tail
            yield block, len(packed) - len(rest)
            packed = rest
    if not member.eof:
        raise log.error("the gzip data is cut short")


def _unless_bomb(blocks: Iterable[tuple[bytes, int]], log: Log) -> Iterator[bytes]:
    # Suspect blocks are held back, so that a bomb is refused before any time goes on its rows.
    held: list[bytes] = []
    excess = 0
    for block, packed_size in blocks:
        held.append(block)
        excess = max(0, excess + len(block) - packed_size * limits.GZIP_RATIO)
        held_size = sum(map(len, held))
        if held_size > limits.GZIP_GRACE_BYTES:
            raise log.error(
                f"the gzip data unpacks to more than the limit of {limits.GZIP_RATIO} times "
                "its size; if it really is a catalog, unpack it first"
            )
        if not excess:
            yield from held
            held.clear()
    yield from held


def _as_utf8(blocks: Iterator[bytes], log: Log) -> Iterator[bytes]:
    head, blocks = peek(blocks)
    mark, encoding = _evident_encoding(head)
    blocks = chain([next(blocks).removeprefix(mark)], blocks)
    while not encoding:
        # ASCII reads the same either way, so the first block with anything else decides.
        block = next(blocks, None)
        if block is None:
            encoding = "UTF-8"
        elif block.isascii():
            yield block
        else:
            ahead = next(blocks, b"")  # The block may end inside a character.
            encoding = _likelier_encoding(block + ahead)
            blocks = chain([block, ahead], blocks)
    log.note(f"encoding: {encoding}")
    if encoding == "UTF-8":
        yield from blocks
        return
    try:
        for text in codecs.iterdecode(blocks, encoding, "surrogateescape"):
            yield text.encode(errors="surrogateescape")
    except UnicodeError:
        raise log.error(f"the file is not valid {encoding}; save it as UTF-8") from None


def _evident_encoding(head: bytes) -> tuple[bytes, str | None]:
    """The byte-order mark, if any, and the encoding, if the start gives it away."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return mark, encoding
    if re.match(rb"(?:[^\0]\0){4}", head):
        return b"", "UTF-16LE"
    return b"", "UTF-16BE" if re.match(rb"(?:\0[^\0]){4}", head) else None


def _likelier_encoding(sample: bytes) -> str:
    # Windows-1252 text hardly ever forms a UTF-8 sequence, while UTF-8 may have a damaged one.
    text = sample.decode(errors="ignore")
    stray_bytes = len(sample) - len(text.encode())
    sequences = len(text) - len(text.encode("ascii", "ignore"))
    return "UTF-8" if sequences * 4 >= stray_bytes else "Windows-1252"
