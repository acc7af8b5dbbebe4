"""JSON-RPC 2.0: telling a request from other messages, and wrapping its answer."""

from __future__ import annotations

from collections.abc import Callable

from verbatim.errors import VerbatimError
from verbatim.json_schema import Json

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603


class RpcError(VerbatimError):
    """A failure that is sent to the client as an error response."""

    def __init__(self, code: int, message: str, data: Json | None = None) -> None:
        super().__init__(message)
        self._error: Json = {"code": code, "message": message, **({"data": data} if data else {})}

    def response(self, request_id: str | int | None = None) -> Json:
        """Plain JSON-RPC gives a null id if the request's is unknown. MCP allows no null there."""
        named = {} if request_id is None else {"id": request_id}
        return {"jsonrpc": "2.0", **named, "error": self._error}


def respond(message: object, call: Callable[[str, Json], Json]) -> Json | None:
    """The response to a message, if it is owed one. `call(method, params)` gives the result."""
    if not isinstance(message, dict):
        return RpcError(INVALID_REQUEST, "a request must be an object").response()
    if _is_notification(message) or _is_response(message):
        return None
    request_id, method, params = message.get("id"), message.get("method"), message.get("params")
    if type(request_id) not in (str, int):
        return RpcError(INVALID_REQUEST, "a request's id must be text or an integer").response()
    try:
        if message.get("jsonrpc") != "2.0" or not isinstance(method, str):
            raise RpcError(INVALID_REQUEST, 'a request needs "jsonrpc": "2.0" and a method')
        if not isinstance(params, dict | None):
            raise RpcError(INVALID_PARAMS, "params must be an object")
        return {"jsonrpc": "2.0", "id": request_id, "result": call(method, params or {})}
    except RpcError as error:
        return error.response(request_id)


def _is_notification(message: Json) -> bool:
    return "id" not in message and isinstance(message.get("method"), str)


def _is_response(message: Json) -> bool:
    return "method" not in message and ("result" in message or "error" in message)
