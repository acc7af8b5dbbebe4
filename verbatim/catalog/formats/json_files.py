"""The records of JSON Lines, and of JSON documents however they hold their products."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO, Any

from verbatim.catalog import limits
from verbatim.catalog.formats.records import Record, is_too_deep, json_fault, parse, serialise
from verbatim.catalog.formats.source import NOT_UTF8
from verbatim.catalog.names import field_of
from verbatim.catalog.report import BadRow, Log

_WRAPPER_KEYS = (
    "products", "items", "data", "results", "records", "rows", "listings", "catalog",
    "catalogue", "entries", "resources", "edges", "nodes", "hits", "docs",
)  # fmt: skip
# Comments are no part of JSON, but the error for one should say so, and not speak of tables.
_JSON_START = re.compile(rb'\s*(?:(?:#|//|```)[^\n]*\n\s*)*(?:\{|\[\s*(?:[\[\]{"\d]|\Z))')
# In one document, an object on a line of its own is followed by a comma or a closing bracket.
_OBJECT_LINE = re.compile(rb"^[ \t]*(\{.*\})[ \t\r]*$(?!\s*[,\]}])", re.MULTILINE)
_LINES_TO_TELL_THE_FORMAT = 100
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_STRING_OR_TRAILING_COMMA = r'("[^"\\]*(?:\\.[^"\\]*)*"?)|,(?=\s*[\]}])'


def is_json(head: bytes) -> bool:
    return bool(_JSON_START.match(head))


def json_records(head: bytes, stream: IO[bytes], log: Log) -> Iterator[Record]:
    """The file's objects. `head` is the start of `stream`."""
    return _lines(stream, log) if _is_json_lines(head) else _document(stream, log)


def _lines(stream: IO[bytes], log: Log) -> Iterator[Record]:
    log.report.format = "JSON Lines"
    longest = limits.ROW_BYTES + len("\n")
    for line, padded in enumerate(iter(partial(stream.readline, longest + 1), b""), 1):
        if len(padded) > longest:
            raise log.error(limits.ROW_TOO_LARGE, line)
        if text := padded.strip():
            try:
                yield line, parse(text), text
            except UnicodeDecodeError:
                raise log.error(NOT_UTF8, line) from None
            except BadRow as cause:
                log.reject(cause, line)


def _document(stream: IO[bytes], log: Log) -> Iterator[Record]:
    log.report.format = "JSON"
    try:
        text = stream.read().decode()
    except UnicodeDecodeError as error:
        raise log.error(NOT_UTF8, error.object.count(b"\n", 0, error.start) + 1) from None
    try:
        try:
            values = list(_values(text))
        except json.JSONDecodeError:  # Lists kept by hand often end in a comma.
            values = list(_values(re.sub(_STRING_OR_TRAILING_COMMA, r"\1", text)))
    except (ValueError, RecursionError) as error:
        raise log.error(json_fault(error), getattr(error, "lineno", None)) from None
    log.unit = "product"
    products = (product for value in values for product in _products(value, log))
    for place, product in enumerate(products, 1):
        try:
            if not isinstance(product, dict):
                raise BadRow("the row is not a JSON object")
            if is_too_deep(product):
                raise BadRow(limits.TOO_DEEP)
            yield place, product, serialise(product)
        except BadRow as cause:
            log.reject(cause, place)


def _values(text: str) -> Iterator[Any]:
    """A file may hold several documents, such as the pages of an API."""
    decoder, end = json.JSONDecoder(), 0
    while start := _NOT_SPACE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield value


def _products(value: Any, log: Log) -> list[Any]:
    if not (isinstance(value, dict) and _is_wrapper(value)):
        return value if isinstance(value, list) else [value]
    lists = list(islice(_wrapped_lists(value, log, depth=1), 2))
    if not lists:
        raise log.error('no list of products, such as "products": [...]')
    (key, products), *others = lists
    if others:
        raise log.error(f"both {key!r} and {others[0][0]!r} could be the products; keep one list")
    log.note(f"the products are the list under {key!r}")
    return products


def _wrapped_lists(value: dict[str, Any], log: Log, depth: int) -> Iterator[tuple[str, list[Any]]]:
    if depth > limits.NESTING:
        raise log.error(limits.TOO_DEEP)
    for key, item in value.items():
        if key.lower() in _WRAPPER_KEYS:
            if isinstance(item, dict):
                yield from _wrapped_lists(item, log, depth + 1)
            elif isinstance(item, list):
                yield key, item


def _is_json_lines(head: bytes) -> bool:
    if head.lstrip().startswith(b"["):
        return False
    for match in islice(_OBJECT_LINE.finditer(head), _LINES_TO_TELL_THE_FORMAT):
        if head[: match.start()].rstrip().endswith((b",", b"[", b":")):
            continue  # Part of a document, of which the head happens to end here.
        try:
            return not _is_wrapper(parse(match[1]))
        except (BadRow, UnicodeDecodeError):
            continue
    return False


def _is_wrapper(value: dict[str, Any]) -> bool:
    """Does this object hold the products, as against being one?"""
    keys = {key.lower() for key, item in value.items() if isinstance(item, (list, dict))}
    if "parent_asin" in value or keys.isdisjoint(_WRAPPER_KEYS):
        return False
    return "products" in keys or all(field_of(key) != "id" for key in value)
