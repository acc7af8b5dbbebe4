"""Checking that plain JSON has the shape that it should, with an error that names the place.

A shape is a type or a tuple of types; a list of the shape of its items and perhaps their limit; or
a dict, which
gives an object's keys, or under the key `str` the shape of all its values. A key that ends in `?`
may be absent or null.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from verbatim.errors import VerbatimError

NUMBER = (int, float)
NONE = type(None)

_MOST_ITEMS = 1_000_000
_TOO_LARGE = 2.0**63


def check(value: Any, shape: Any, place: str) -> None:
    kinds = dict if isinstance(shape, dict) else (list, tuple) if isinstance(shape, list) else shape
    kinds = kinds if isinstance(kinds, tuple) else (kinds,)
    if type(value) not in kinds and not (dict in kinds and isinstance(value, Mapping)):
        expected = " or ".join(kind.__name__ for kind in kinds if kind is not tuple)
        raise VerbatimError(f"{place} must be {expected}, not {type(value).__name__}")
    if type(value) in NUMBER and not 0 <= value < _TOO_LARGE:
        raise VerbatimError(f"{place} must be 0 or more and finite")
    if isinstance(shape, (list, dict)):
        most = shape[1] if isinstance(shape, list) and len(shape) > 1 else _MOST_ITEMS
        if len(value) > most:
            raise VerbatimError(f"{place} has {len(value):,} items; the limit is {most:,}")
    if isinstance(shape, list):
        for at, item in enumerate(value):
            check(item, shape[0], f"{place}[{at}]")
    elif isinstance(shape, dict) and str in shape:
        for key, item in value.items():
            check(key, str, f"a key of {place}")
            check(item, shape[str], f"{place}.{key}")
    elif isinstance(shape, dict):
        for name, inner in shape.items():
            key = name.removesuffix("?")
            if key not in value and key == name:
                raise VerbatimError(f"{place} has no {key!r}")
            if key == name or value.get(key) is not None:
                check(value[key], inner, f"{place}.{key}")
