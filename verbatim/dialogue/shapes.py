"""A shorthand for the JSON Schema of a saved state.

str  (int, float)       a value of that type, or of one of those. No number may be negative
[shape]  [shape, most]  a list of such items
{str: shape}            an object with any keys
{"key": shape}          an object with these. One that ends in `?` may be absent or null
"""

from __future__ import annotations

from typing import Any

from verbatim.json_schema import FLAG, TEXT, Json, array, mapping, one_of, record

NUMBER = (int, float)
NONE = type(None)

_BOUNDS = {"minimum": 0, "maximum": 2**63 - 1}
_SCALARS: dict[type, Json] = {
    str: TEXT,
    bool: FLAG,
    int: {"type": "integer", **_BOUNDS},
    float: {"type": "number", **_BOUNDS},
    NONE: {"type": "null"},
}


def schema_of(shape: Any) -> Json:
    if isinstance(shape, list):
        return array(schema_of(shape[0]), *shape[1:])
    if isinstance(shape, tuple):
        return one_of(*(_SCALARS[kind] for kind in shape if kind is not int or float not in shape))
    if not isinstance(shape, dict):
        return _SCALARS[shape]
    if str in shape:
        return mapping(schema_of(shape[str]))
    required = {name: schema_of(inner) for name, inner in shape.items() if name[-1] != "?"}
    optional = {name[:-1]: schema_of(inner) for name, inner in shape.items() if name[-1] == "?"}
    return record(required, optional)
