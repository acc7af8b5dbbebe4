"""The stdio transport: one JSON value to a line, in UTF-8."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import BinaryIO, NoReturn

from verbatim.mcp.jsonrpc import INVALID_REQUEST, PARSE_ERROR, RpcError

MAX_LINE_BYTES = 1 << 20


def serve(respond: Callable[[object], object | None], source: BinaryIO, sink: BinaryIO) -> None:
    """Answer each line of `source` until it ends."""
    while line := source.readline(MAX_LINE_BYTES + 1):
        try:
            if len(line.removesuffix(b"\n")) > MAX_LINE_BYTES:
                _skip_rest_of_line(source)
                raise RpcError(INVALID_REQUEST, f"a line may have {MAX_LINE_BYTES:,} bytes at most")
            response = None if line.isspace() else respond(_parse(line))
        except RpcError as error:
            response = error.response()
        if response is not None:
            # A catalog can hold lone surrogates, and clients fail on them even when escaped.
            sink.write(compact_json(response).encode(errors="replace") + b"\n")
            sink.flush()


def compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def _parse(line: bytes) -> object:
    try:
        return json.loads(line.decode("utf-8-sig"), parse_constant=_refuse_constant)
    except (ValueError, RecursionError) as error:
        raise RpcError(PARSE_ERROR, f"the line is not JSON: {error}") from None


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _skip_rest_of_line(source: BinaryIO) -> None:
    while (part := source.readline(MAX_LINE_BYTES)) and not part.endswith(b"\n"):
        pass
