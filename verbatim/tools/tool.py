"""A tool's signature: held to in full, and published in the part that every model's API takes."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from reprlib import repr as brief_repr
from typing import NamedTuple

from verbatim.errors import VerbatimError
from verbatim.json_schema import OBJECT, Json, checked, record

# Limits that a model seldom meets are not worth their tokens, and the error names them.
_UNPUBLISHED = ("maxLength", "maxItems", "minimum", "additionalProperties", "title")


class Tool(NamedTuple):
    name: str
    description: str
    takes: Json
    gives: Json = OBJECT
    read_only: bool = True

    def definition(self) -> Json:
        hints = {"readOnlyHint": True} if self.read_only else {"destructiveHint": False}
        return {
            "name": self.name,
            "description": self.description,
            "inputSchema": _published(self.takes),
            "outputSchema": _published(self.gives),
            "annotations": {**hints, "openWorldHint": False},
        }

    def checked(self, given: object) -> Json:
        found: Json = checked({} if given is None else given, self.takes, "arguments")
        return found


def tool_named(name: object, tools: Iterable[Tool]) -> Tool:
    by_name = {tool.name: tool for tool in tools}
    if not isinstance(name, str) or name not in by_name:
        raise VerbatimError(f"unknown tool {brief_repr(name)}; there are {', '.join(by_name)}")
    return by_name[name]


def arguments(required: Json, optional: Json | None = None) -> Json:
    """A misspelt argument is refused, since ignoring it would give a wrong result."""
    return record(required, optional, closed=True)


def named(title: str, required: Json, optional: Json | None = None, *, closed: bool = True) -> Json:
    """A nested object. It is published under `$defs`: some adapters drop one written inline."""
    return {**record(required, optional, closed=closed), "title": title}


def _published(schema: Json) -> Json:
    shared: Json = {}

    def plain(part: Json) -> Json:
        kept = {key: copy(part[key]) for key in part if key not in _UNPUBLISHED}
        if "properties" in part:
            kept["properties"] = {name: plain(each) for name, each in part["properties"].items()}
        if "anyOf" in part:
            kept["anyOf"] = list(map(plain, part["anyOf"]))
        if "items" in part:
            kept["items"] = plain(part["items"])
        if "title" not in part:
            return kept
        shared[part["title"]] = kept
        return {"$ref": f"#/$defs/{part['title']}"}

    return plain(schema) | ({"$defs": shared} if shared else {})
