"""Checking a call. A bad one is a protocol error here, and not a result with `isError`."""

from __future__ import annotations

import re
import zlib

from verbatim.errors import VerbatimError
from verbatim.json_schema import Json
from verbatim.mcp.jsonrpc import INVALID_PARAMS, RpcError
from verbatim.mcp.transport import compact_json
from verbatim.mcp.ucp.definitions import VERSION
from verbatim.tools.tool import Tool

_DISCOVERY_FAILED = -32001
_HTTPS_URL = re.compile(r"https://[^\s/?#:][^\s]*", re.IGNORECASE)
_CURSOR = re.compile(r"([0-9a-f]{1,8})-[0-9a-f]{8}")


def checked(arguments: object, tool: Tool) -> Json:
    """The call's one argument that matters, once its caller has named a profile."""
    agent = _member(_member(arguments, "meta"), "ucp-agent")
    profile, version = _member(agent, "profile"), _member(agent, "version")
    if not isinstance(profile, str) or not _HTTPS_URL.fullmatch(profile):
        raise _undiscovered("invalid_profile_url", "meta.ucp-agent.profile must be an HTTPS URL")
    if version not in (None, VERSION):
        raise _undiscovered("version_unsupported", f"the one supported version is {VERSION}")
    try:
        request: Json = tool.checked(arguments)["catalog"]
    except VerbatimError as error:
        raise RpcError(INVALID_PARAMS, str(error)) from None
    return request


def cursor_at(offset: int, request: Json) -> str:
    """It holds no state, but names its search so that it can't be used for another."""
    filters = request.get("filters", {})
    bounds = [filters.get("price", {}).get(end) for end in ("min", "max")]
    search = compact_json([request.get("query", ""), filters.get("categories", []), bounds])
    return f"{offset:x}-{zlib.crc32(search.encode(errors='replace')):08x}"


def offset_of(request: Json) -> int:
    if not (cursor := request.get("pagination", {}).get("cursor")):
        return 0
    found = _CURSOR.fullmatch(cursor)
    if not found or cursor != cursor_at(int(found[1], 16), request):
        raise RpcError(INVALID_PARAMS, "the cursor is not one from this search")
    return int(found[1], 16)


def selection_of(request: Json) -> dict[str, str]:
    pairs = request.get("selected", ())
    if len({pair["name"].casefold() for pair in pairs}) < len(pairs):
        raise RpcError(INVALID_PARAMS, "selected may name each option only once")
    return {pair["name"]: pair["label"] for pair in pairs}


def _member(value: object, name: str) -> object:
    return value.get(name) if isinstance(value, dict) else None


def _undiscovered(code: str, cause: str) -> RpcError:
    return RpcError(_DISCOVERY_FAILED, cause, {"code": code, "content": cause})
