"""The little of JSON Schema that tools and saved states need: writing it, and checking a value."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import Any

from verbatim.errors import VerbatimError

Json = dict[str, Any]

ANY: Json = {}
TEXT: Json = {"type": "string"}
NUMBER: Json = {"type": "number"}
OBJECT: Json = {"type": "object"}
FLAG: Json = {"type": "boolean"}
COUNT: Json = {"type": "integer", "minimum": 0}

_TYPES: dict[str, Any] = {
    "string": str,
    "number": (int, float),
    "integer": int,
    "boolean": bool,
    "array": (list, tuple),
    "object": Mapping,
    "null": type(None),
}
_MOST_ITEMS = 1_000_000


def record(required: Json, optional: Json | None = None, *, closed: bool = False) -> Json:
    """An object that has these properties and, if it is `closed`, no others."""
    return {
        "type": "object",
        "properties": {**required, **(optional or {})},
        **({"required": list(required)} if required else {}),
        **({"additionalProperties": False} if closed else {}),
    }


def mapping(values: Json) -> Json:
    """An object with any keys."""
    return {"type": "object", "additionalProperties": values}


def array(items: Json, most: int | None = None) -> Json:
    return {"type": "array", "items": items, **({"maxItems": most} if most else {})}


def one_of(*schemas: Json) -> Json:
    """Each must be of another type."""
    return {"anyOf": list(schemas)}


def described(schema: Json, description: str) -> Json:
    return {**schema, "description": description}


def checked(value: Any, schema: Json, place: str) -> Any:
    """`value`, if it fits, or an error that names the place. A null option counts as not given."""
    if not schema:
        return value
    options = schema.get("anyOf") or [schema]
    for option in options:
        if option["type"] == "integer" and isinstance(value, float) and value.is_integer():
            value = int(value)
        if _is_of_type(value, option["type"]):
            return _checked_content(value, option, place)
    names = " or ".join(option["type"] for option in options)
    raise VerbatimError(f"{place} must be of type {names}, not {type(value).__name__}")


def _is_of_type(value: object, name: str) -> bool:
    return name == "boolean" if isinstance(value, bool) else isinstance(value, _TYPES[name])


def _checked_content(value: Any, schema: Json, place: str) -> Any:
    if fault := _broken_limit(value, schema):
        raise VerbatimError(f"{place} {fault}")
    if schema["type"] == "array":
        return [checked(item, schema["items"], f"{place}[{at}]") for at, item in enumerate(value)]
    return _checked_object(value, schema, place) if schema["type"] == "object" else value


def _broken_limit(value: Any, schema: Json) -> str | None:
    if schema["type"] == "string":
        if len(value) > schema.get("maxLength", math.inf):
            return f"may have {schema['maxLength']:,} characters at most"
        if "pattern" in schema and not re.fullmatch(schema["pattern"], value):
            return f"must match {schema['pattern']}"
    elif schema["type"] in ("array", "object"):
        if len(value) > (most := schema.get("maxItems", _MOST_ITEMS)):
            return f"may have {most:,} items at most"
        if len(value) < schema.get("minItems", 0):
            return f"needs {schema['minItems']} or more items"
    elif schema["type"] in ("number", "integer"):
        if not -math.inf < value < math.inf:
            return "must be finite"
        if value < schema.get("minimum", -math.inf):
            return f"must be {schema['minimum']} or more"
        if value > schema.get("maximum", math.inf):
            return f"must be {schema['maximum']:,} or less"
    return None


def _checked_object(value: Mapping[Any, Any], schema: Json, place: str) -> Json:
    properties, required = schema.get("properties", {}), schema.get("required", ())
    others, given = schema.get("additionalProperties", ANY), {}
    for name, item in value.items():
        if not isinstance(name, str):
            raise VerbatimError(f"{place} has a key that is not text")
        if item is None and "properties" in schema and name not in required:
            continue
        if (inner := properties.get(name, others)) is False:
            known = ", ".join(properties) or "nothing"
            raise VerbatimError(f"{place} takes {known}, not {name[:40]!r}")
        given[name] = checked(item, inner, f"{place}.{name}")
    for name in required:
        if name not in given:
            raise VerbatimError(f"{place} needs {name!r}")
    return given
