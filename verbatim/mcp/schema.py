"""The little of JSON Schema that the tools need: writing it, and holding arguments to it."""

from __future__ import annotations

import re
from typing import Any

from verbatim.errors import VerbatimError
from verbatim.mcp.jsonrpc import Json

_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "number": (int, float),
    "integer": (int,),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}

TEXT: Json = {"type": "string"}
NUMBER: Json = {"type": "number"}
FLAG: Json = {"type": "boolean"}
COUNT: Json = {"type": "integer", "minimum": 0}


def record(required: Json, optional: Json | None = None, *, closed: bool = True) -> Json:
    """The schema of an object that has these properties and, if it is `closed`, no others."""
    return {
        "type": "object",
        "properties": {**required, **(optional or {})},
        **({"required": list(required)} if required else {}),
        "additionalProperties": not closed,
    }


def array(items: Json, most: int | None = None) -> Json:
    return {"type": "array", "items": items, **({"maxItems": most} if most else {})}


def mapping(values: Json) -> Json:
    """Only for results."""
    return {"type": "object", "additionalProperties": values}


def described(schema: Json, description: str) -> Json:
    return {**schema, "description": description}


def checked(value: Any, schema: Json, place: str = "arguments") -> Any:
    """`value`, if it fits. Null properties are dropped: models send them for "not given"."""
    names = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    if "integer" in names and isinstance(value, float) and value.is_integer():
        value = int(value)
    if not any(type(value) in _TYPES[name] for name in names):
        raise VerbatimError(f"{place} must be of type {' or '.join(names)}")
    if fault := _broken_limit(value, schema):
        raise VerbatimError(f"{place} {fault}")
    if isinstance(value, list):
        return [checked(item, schema["items"], f"{place}[{at}]") for at, item in enumerate(value)]
    return _checked_object(value, schema, place) if isinstance(value, dict) else value


def _broken_limit(value: Any, schema: Json) -> str | None:
    for limit, kind, units in (("maxLength", str, "characters"), ("maxItems", list, "items")):
        if limit in schema and isinstance(value, kind) and len(value) > schema[limit]:
            return f"may have {schema[limit]:,} {units} at most"
    if "minItems" in schema and len(value) < schema["minItems"]:
        return f"needs {schema['minItems']} or more items"
    if "minimum" in schema and value < schema["minimum"]:
        return f"must be {schema['minimum']} or more"
    if "maximum" in schema and value > schema["maximum"]:
        return f"must be {schema['maximum']:,} or less"
    if "pattern" in schema and not re.fullmatch(schema["pattern"], value):
        return f"must match {schema['pattern']}"
    return None


def _checked_object(value: Json, schema: Json, place: str) -> Json:
    properties = schema["properties"]
    given = {name: item for name, item in value.items() if item is not None}
    for name in given:
        if name not in properties and not schema["additionalProperties"]:
            known = ", ".join(properties) or "nothing"
            raise VerbatimError(f"{place} takes {known}, not {name[:40]!r}")
    for name in schema.get("required", ()):
        if name not in given:
            raise VerbatimError(f"{place} needs {name!r}")
    return {
        name: checked(item, properties[name], f"{place}.{name}") if name in properties else item
        for name, item in given.items()
    }
