"""Stream the records of JSON Lines, and of JSON documents however they are laid out."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any

from verbatim.catalog import limits
from verbatim.catalog.names import field_of
from verbatim.catalog.records import Record, json_fault, parse
from verbatim.catalog.report import BadRow, Log
from verbatim.catalog.source import numbered_lines

_WRAPPER_KEYS = (
    "products", "items", "data", "results", "records", "rows", "listings", "catalog",
    "catalogue", "entries", "resources", "edges", "nodes", "hits", "docs",
)  # fmt: skip
# Comments are no part of JSON, but the error for one should say so, and not speak of tables.
_JSON_START = re.compile(rb'\s*(?:(?:#|//|```)[^\n]*\n\s*)*(?:\{|\[\s*(?:[\[\]{"\d]|\Z))')
# In one document, an object on a line of its own is followed by a comma or a closing bracket.
_OBJECT_LINE = re.compile(rb"^[ \t]*(\{.*\})[ \t\r]*$(?!\s*[,\]}])", re.MULTILINE)
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_LONGEST_TOKEN = len("-Infinity")
_decode = json.JSONDecoder().raw_decode


def is_json(head: bytes) -> bool:
    return bool(_JSON_START.match(head))


def json_records(head: bytes, blocks: Iterator[bytes], log: Log) -> Iterator[Record]:
    """The file's objects. `head` is the start of `blocks`."""
    if _is_json_lines(head):
        log.report.format = "JSON Lines"
        texts = numbered_lines(blocks, log)
    else:
        log.report.format = "JSON"
        texts = _Document(blocks, log).product_texts()
    for line, padded in texts:
        if text := padded.strip():
            try:
                yield line, parse(text), text
            except BadRow as cause:
                log.reject(cause, line)


def _is_json_lines(head: bytes) -> bool:
    if head.lstrip().startswith(b"["):
        return False
    for match in _OBJECT_LINE.finditer(head):
        if head[: match.start()].rstrip().endswith((b",", b"[", b":")):
            continue  # Part of a document, of which the head happens to end here.
        try:
            return not _is_wrapper(parse(match[1]))
        except BadRow:
            continue
    return False


def _is_wrapper(value: dict[str, Any]) -> bool:
    """Does this object hold the products, as against being one?"""
    keys = {key.lower() for key, item in value.items() if isinstance(item, (list, dict))}
    if "parent_asin" in value or keys.isdisjoint(_WRAPPER_KEYS):
        return False
    return "products" in keys or all(field_of(key) != "id" for key in value)


class _Document:
    """A cursor that keeps one row's worth of text ahead of it, and never the whole file."""

    def __init__(self, blocks: Iterator[bytes], log: Log) -> None:
        self._unread = codecs.iterdecode(blocks, "utf-8", "surrogateescape")
        self._log = log
        self._text = ""
        self._position = 0
        self._line = 1

    def product_texts(self) -> Iterator[tuple[int, bytes]]:
        """The first line and the JSON of each product."""
        while opening := self._peek():
            if opening == "[":
                yield from self._array()
            elif self._is_at_product():
                yield self._take_value()
            else:
                yield from self._wrapper()

    def _is_at_product(self) -> bool:
        if self._peek() != "{":
            return True  # It will be reported as the bad row that it is.
        try:
            return not _is_wrapper(_decode(self._text, self._position)[0])
        except (ValueError, RecursionError):
            return False  # Larger than a row, or broken at a place that walking it will find.

    def _array(self) -> Iterator[tuple[int, bytes]]:
        for _ in self._members("[", "]"):
            yield self._take_value()

    def _wrapper(self) -> Iterator[tuple[int, bytes]]:
        line, lists = self._line, list[str]()
        yield from self._wrapped_lists(lists, depth=1)
        if not lists:
            raise self._log.error('no list of products, such as "products": [...]', line)
        self._log.note(f"the products are the list under {lists[0]!r}")

    def _wrapped_lists(self, found: list[str], depth: int) -> Iterator[tuple[int, bytes]]:
        if depth > limits.NESTING:
            raise self._log.error(limits.TOO_DEEP, self._line)
        for _ in self._members("{", "}"):
            key = self._take_value()[1].decode(errors="replace").strip('"')
            self._expect(":")
            opening = self._peek() if key.lower() in _WRAPPER_KEYS else ""
            if opening == "{":
                yield from self._wrapped_lists(found, depth + 1)
            elif opening == "[":
                if found:
                    cause = f"both {found[0]!r} and {key!r} could be the products; keep one list"
                    raise self._log.error(cause, self._line)
                found.append(key)
                yield from self._array()
            else:
                self._take_value()

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        """Stop before each member of an array or object, for the caller to take it."""
        self._expect(opening)
        while self._peek() != closing:
            yield
            if self._peek() != closing:
                self._expect(",")
        self._expect(closing)

    def _take_value(self) -> tuple[int, bytes]:
        self._peek()
        line, start = self._line, self._position
        try:
            _, end = _decode(self._text, start)
        except json.JSONDecodeError as error:
            ran_out = "Unterminated" in error.msg or len(self._text) - error.pos < _LONGEST_TOKEN
            if ran_out and len(self._text) - start > limits.ROW_BYTES:
                raise self._log.error(limits.ROW_TOO_LARGE, line) from None
            self._advance(error.pos)
            raise self._log.error(json_fault(error), self._line) from None
        except (ValueError, RecursionError) as error:
            raise self._log.error(json_fault(error), line) from None
        text = self._text[start:end].encode(errors="surrogateescape")
        if len(text) > limits.ROW_BYTES:
            raise self._log.error(limits.ROW_TOO_LARGE, line)
        self._advance(end)
        return line, text

    def _expect(self, mark: str) -> None:
        if (found := self._peek()) != mark:
            cause = f"expected {mark!r} but found {found!r}" if found else "the file is cut short"
            raise self._log.error(f"not valid JSON: {cause}", self._line)
        self._position += 1

    def _peek(self) -> str:
        """Skip whitespace and give the next character, or nothing at the end of the file."""
        while True:
            match = _NOT_SPACE.search(self._text, self._position)
            self._advance(match.start() if match else len(self._text))
            if not self._refill() or match:
                return match[0] if match else ""

    def _advance(self, position: int) -> None:
        self._line += self._text.count("\n", self._position, position)
        self._position = position

    def _refill(self) -> bool:
        ahead, added = len(self._text) - self._position, list[str]()
        if ahead <= limits.ROW_BYTES:
            while ahead < 2 * limits.ROW_BYTES and (block := next(self._unread, "")):
                added.append(block)
                ahead += len(block)
        if added:
            self._text, self._position = "".join([self._text[self._position :], *added]), 0
        return bool(added)
