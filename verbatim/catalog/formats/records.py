"""A record is one object or table row, as the file has it. Here too is the JSON that is kept."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

from verbatim.catalog import limits
from verbatim.catalog.report import BadRow, Log

Record = tuple[int, dict[str, Any], bytes]
"""Its place in the file, its values by column, and its JSON if the file has it in that form."""


def parse(text: bytes) -> dict[str, Any]:
    """The object that this JSON stands for."""
    decoded = text.decode()
    try:
        value, end = _decode(decoded)
        if end < len(decoded):
            raise json.JSONDecodeError("Extra data", decoded, end)
    except (ValueError, RecursionError) as error:
        raise BadRow(json_fault(error)) from None
    if not isinstance(value, dict):
        raise BadRow("the row is not a JSON object")
    # Counting brackets is far quicker than walking the value, and clears nearly every row.
    # Dropping them is in turn quicker than `count`.
    brackets = len(text) - len(text.replace(b"[", b"").replace(b"{", b""))
    if brackets > limits.NESTING and is_too_deep(value):
        raise BadRow(limits.TOO_DEEP)
    return value


def serialise(row: Mapping[str, Any]) -> bytes:
    """The row as UTF-8 JSON."""
    try:
        # Half a surrogate pair has no UTF-8 form, but its backslash escape is valid JSON.
        text = _encode(row).encode(errors="backslashreplace")
    except RecursionError:
        raise BadRow(limits.TOO_DEEP) from None
    except (TypeError, ValueError) as error:
        raise BadRow(f"the row has a value that is not JSON: {error}") from None
    if len(text) > limits.ROW_BYTES:
        raise BadRow(limits.ROW_TOO_LARGE)
    return text


def stored(line: int, row: dict[str, Any], log: Log) -> Iterator[Record]:
    """The row with its JSON, unless it has to be rejected."""
    try:
        yield line, row, serialise(row)
    except BadRow as cause:
        log.reject(cause, line)


def json_fault(error: ValueError | RecursionError) -> str:
    """Why the JSON decoder gave up, in a user's terms."""
    if isinstance(error, RecursionError):
        return limits.TOO_DEEP
    if isinstance(error, json.JSONDecodeError):
        if error.pos == len(error.doc):
            return "not valid JSON: the text is cut short"
        return f"not valid JSON: {error.msg.removesuffix(' at').removesuffix(' starting')}"
    return "a number has too many digits"


def is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(limits.NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, (dict, list))
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
        if not level:
            break
    return any(isinstance(item, (dict, list)) for item in level)


def _refuse_constant(name: str) -> NoReturn:
    raise BadRow(f"{name} is not JSON; write null for a missing value")


def _as_dict(value: object) -> dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it is of type {type(value).__name__}")


_decode = json.JSONDecoder(parse_constant=_refuse_constant).raw_decode
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_as_dict).encode
