"""The protocol's methods, in both of its styles.

Revisions up to 2025-11-25 agree on a version once, in `initialize`. From 2026-07-28 there is no
handshake: each request names its version in `_meta`, and each result says that it is complete.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib import metadata
from reprlib import repr as brief_repr
from typing import Any

from verbatim.errors import VerbatimError
from verbatim.json_schema import Json
from verbatim.mcp import jsonrpc
from verbatim.mcp.jsonrpc import INTERNAL_ERROR, INVALID_PARAMS, METHOD_NOT_FOUND, RpcError
from verbatim.mcp.transport import compact_json
from verbatim.tools.tool import Tool, tool_named

HANDSHAKE_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
STATELESS_VERSIONS = ("2026-07-28",)

_VERSION_WITH_BATCHES = "2025-03-26"
_UNSUPPORTED_VERSION = -32022
_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
_SERVER_KEY = "io.modelcontextprotocol/serverInfo"
_CACHEABLE_METHODS = ("server/discover", "tools/list")
_CACHE_HINTS = {"ttlMs": 3_600_000, "cacheScope": "private"}


class Server:
    """Offers tools to one client. `report` is told of any failure that is the server's own.

    `call(name, arguments)` refuses with a `VerbatimError`, or an `RpcError` for a protocol error.
    """

    def __init__(
        self,
        tools: Sequence[Tool],
        call: Callable[[str, Any], Json],
        instructions: str,
        report: Callable[[Exception], None],
    ) -> None:
        self._tools = tools
        self._run = call
        self._offer: Json = {"capabilities": {"tools": {}}, "instructions": instructions}
        self._identity = {"name": "verbatim", "version": _installed_version()}
        self._report = report
        self._agreed_version: str | None = None
        self._methods: dict[str, Callable[[Json], Json]] = {
            "initialize": self._initialize,
            "ping": lambda _: {},
            "server/discover": lambda _: {"supportedVersions": STATELESS_VERSIONS, **self._offer},
            "tools/list": lambda _: {"tools": [tool.definition() for tool in self._tools]},
            "tools/call": self._call_tool,
        }

    def respond(self, message: object) -> Json | list[Json] | None:
        """The response to a message, if it is owed one. This never raises."""
        if message and isinstance(message, list) and self._agreed_version == _VERSION_WITH_BATCHES:
            responses = (jsonrpc.respond(each, self._call) for each in message)
            return [response for response in responses if response] or None
        return jsonrpc.respond(message, self._call)

    def _call(self, method: str, params: Json) -> Json:
        if method not in self._methods:
            raise RpcError(METHOD_NOT_FOUND, f"unknown method {brief_repr(method)}")
        meta = params["_meta"] if isinstance(params.get("_meta"), dict) else {}
        if not self._is_stateless(method, meta):
            return self._methods[method](params)
        _check_envelope(meta)
        return {
            **self._methods[method](params),
            **(_CACHE_HINTS if method in _CACHEABLE_METHODS else {}),
            "resultType": "complete",
            "_meta": {_SERVER_KEY: self._identity},
        }

    def _is_stateless(self, method: str, meta: Json) -> bool:
        if method == "initialize":
            return False
        if _VERSION_KEY in meta or method == "server/discover":
            return True
        return self._agreed_version is None and method != "ping"

    def _initialize(self, params: Json) -> Json:
        offered = params.get("protocolVersion")
        agreed = offered if offered in HANDSHAKE_VERSIONS else HANDSHAKE_VERSIONS[-1]
        self._agreed_version = agreed
        return {"protocolVersion": agreed, "serverInfo": self._identity, **self._offer}

    def _call_tool(self, params: Json) -> Json:
        try:
            name = tool_named(params.get("name"), self._tools).name
        except VerbatimError as error:
            raise RpcError(INVALID_PARAMS, str(error)) from None
        try:
            result = self._run(name, params.get("arguments"))
            return {"content": _text(compact_json(result)), "structuredContent": result}
        except RpcError:
            raise
        except VerbatimError as error:
            # A result and not a protocol error, so that the model reads it and can try again.
            return {"content": _text(str(error)), "isError": True}
        except Exception as fault:  # One call's bug must not end every other conversation.
            self._report(fault)
            raise RpcError(INTERNAL_ERROR, f"{name} failed with {type(fault).__name__}") from None


def _check_envelope(meta: Json) -> None:
    version = meta.get(_VERSION_KEY)
    if not isinstance(version, str) or not isinstance(meta.get(_CAPABILITIES_KEY), dict):
        raise RpcError(
            INVALID_PARAMS,
            f"send initialize first, or give {_VERSION_KEY} and {_CAPABILITIES_KEY} in _meta",
        )
    if version not in STATELESS_VERSIONS:
        versions = {"supported": STATELESS_VERSIONS, "requested": version}
        raise RpcError(_UNSUPPORTED_VERSION, "unsupported protocol version", versions)


def _text(text: str) -> list[Json]:
    return [{"type": "text", "text": text}]


def _installed_version() -> str:
    try:
        return metadata.version("verbatim")
    except metadata.PackageNotFoundError:
        return "unknown"
