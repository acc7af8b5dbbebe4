"""The little of JSON Schema that the tools need: writing it, and holding arguments to it."""

from __future__ import annotations

from typing import Any

from verbatim.errors import VerbatimError
from verbatim.mcp.jsonrpc import Json

_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


def record(required: Json, optional: Json | None = None) -> Json:
    """The schema of an object that has these properties and no others."""
    return {
        "type": "object",
        "properties": {**required, **(optional or {})},
        **({"required": list(required)} if required else {}),
        "additionalProperties": False,
    }


def array(items: Json, most: int | None = None) -> Json:
    return {"type": "array", "items": items, **({"maxItems": most} if most else {})}


def described(schema: Json, description: str) -> Json:
    return {**schema, "description": description}


def checked(value: Any, schema: Json, place: str = "arguments") -> Any:
    """`value`, if it fits. Null properties are dropped: models send them for "not given"."""
    names = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    if not any(type(value) in _TYPES[name] for name in names):
        raise VerbatimError(f"{place} must be of type {' or '.join(names)}")
    for limit, kind, units in (("maxLength", str, "characters"), ("maxItems", list, "items")):
        if limit in schema and isinstance(value, kind) and len(value) > schema[limit]:
            raise VerbatimError(f"{place} may have {schema[limit]:,} {units} at most")
    if isinstance(value, list):
        return [checked(item, schema["items"], f"{place}[{at}]") for at, item in enumerate(value)]
    return _checked_object(value, schema, place) if isinstance(value, dict) else value


def _checked_object(value: Json, schema: Json, place: str) -> Json:
    properties = schema["properties"]
    given = {name: item for name, item in value.items() if item is not None}
    for name in given:
        if name not in properties:
            raise VerbatimError(f"{place} takes {', '.join(properties)}, not {name[:40]!r}")
    for name in schema.get("required", ()):
        if name not in given:
            raise VerbatimError(f"{place} needs {name!r}")
    return {name: checked(given[name], properties[name], f"{place}.{name}") for name in given}
