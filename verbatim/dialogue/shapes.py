"""Checking that plain JSON has the shape that it should, with an error that names the place.

str  (int, float)       a value of that type, or of one of those. No number may be negative
[shape]  [shape, most]  a list of such items
{str: shape}            an object with any keys
{"key": shape}          an object with these. One that ends in `?` may be absent or null
"""

from __future__ import annotations

from collections.abc import Mapping, Sized
from typing import Any

from verbatim.errors import VerbatimError

NUMBER = (int, float)
NONE = type(None)

_MOST_ITEMS = 1_000_000
_TOO_LARGE = 2.0**63


def check(value: Any, shape: Any, place: str) -> None:
    if isinstance(shape, list):
        _check_list(value, place, *shape)
    elif isinstance(shape, dict):
        _check_object(value, place, shape)
    else:
        kinds = shape if isinstance(shape, tuple) else (shape,)
        if type(value) not in kinds:
            raise _wrong_type(value, place, *kinds)
        if type(value) in NUMBER and not 0 <= value < _TOO_LARGE:
            raise VerbatimError(f"{place} must be 0 or more and finite")


def _check_list(value: Any, place: str, shape: Any, most: int = _MOST_ITEMS) -> None:
    if not isinstance(value, (list, tuple)):
        raise _wrong_type(value, place, list)
    _check_size(value, place, most)
    for at, item in enumerate(value):
        check(item, shape, f"{place}[{at}]")


def _check_object(value: Any, place: str, shape: dict[Any, Any]) -> None:
    if not isinstance(value, Mapping):
        raise _wrong_type(value, place, dict)
    if str in shape:
        _check_size(value, place, _MOST_ITEMS)
        for key, item in value.items():
            check(key, str, f"a key of {place}")
            check(item, shape[str], f"{place}.{key}")
        return
    for name, inner in shape.items():
        key, is_required = name.removesuffix("?"), not name.endswith("?")
        if is_required and key not in value:
            raise VerbatimError(f"{place} has no {key!r}")
        if is_required or value.get(key) is not None:
            check(value[key], inner, f"{place}.{key}")


def _check_size(items: Sized, place: str, most: int) -> None:
    if len(items) > most:
        raise VerbatimError(f"{place} has {len(items):,} items; the limit is {most:,}")


def _wrong_type(value: object, place: str, *kinds: type) -> VerbatimError:
    expected = " or ".join(kind.__name__ for kind in kinds)
    return VerbatimError(f"{place} must be {expected}, not {type(value).__name__}")
