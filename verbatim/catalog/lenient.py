"""A row's values, whatever their types. Nothing here raises."""

from __future__ import annotations

import re
from collections.abc import Mapping

from verbatim.lazy import regex

_TOO_LARGE = 2.0**63
_ONE_AMOUNT = regex(r"[^\d-]*?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)\D*")
_ISO_TIME = (
    r"(?ai)(\d{4})-(\d\d?)-(\d\d?)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?)?"
    r" ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?"
)
_DAY = 86_400


def amount(value: object) -> float | None:
    """The one non-negative number in a value such as `12`, `"from 12.99"` or `"$1,200"`."""
    if value is None or value is True or value is False:
        return None
    if isinstance(value, (int, float)):
        return float(value) if 0 <= value < _TOO_LARGE else None
    match = _ONE_AMOUNT.fullmatch(value) if isinstance(value, str) else None
    return amount(float(match[1].replace(",", ""))) if match else None


def moment(value: object, *, is_end: bool = False) -> float | None:
    """Epoch seconds, from those or from ISO 8601, in UTC by default. A last day counts whole."""
    if not isinstance(value, str):
        return amount(value)
    if not (match := re.fullmatch(_ISO_TIME, value.strip())):
        return None
    from datetime import datetime, timezone  # Few catalogs have dates; every start imports this.

    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    try:
        seconds = datetime(year, month, day, hour, minute, second, tzinfo=timezone.utc).timestamp()
    except ValueError:
        return None
    offset = int(match[8] or 0) * 3600 + int(match[9] or 0) * 60
    return seconds + (offset if match[7] == "-" else -offset) + _DAY * (is_end and not match[4])


def identifier(value: object) -> str | None:
    """An id, a SKU or the like, which is text or a whole number."""
    return str(value).strip() or None if type(value) in (str, int) else None


def text(value: object, separator: str = ", ") -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else separator.join(texts(value))


def texts(value: object) -> tuple[str, ...]:
    if type(value) is list:
        for item in value:
            if type(item) is not str or not item:
                break
        else:
            return tuple(value)
    elif isinstance(value, Mapping):
        return tuple(f"{key}: {item}" for key, item in value.items())
    items = value if isinstance(value, (list, tuple)) else (value,)
    return tuple([str(item) for item in items if item is not None and item != ""])
