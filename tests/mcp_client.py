"""A client that calls a server's tools in this process, and holds results to their schemas."""

import json

from verbatim import Config
from verbatim.mcp.protocol import Server
from verbatim.mcp.tools import Shop
from verbatim.mcp.transport import compact_json
from verbatim.mcp.ucp.tools import Catalog

META = {"ucp-agent": {"profile": "https://agent.example/profile.json"}}
TYPES = {
    "string": (str,), "number": (int, float), "integer": (int,),
    "boolean": (bool,), "array": (list,), "object": (dict,),
}  # fmt: skip


class Refused(Exception):
    """A result with `isError`, or with a `code` a protocol error."""

    def __init__(self, message, code=None):
        super().__init__(message)
        self.code = code


class Client:
    def __init__(self, index, **settings):
        self.connect(Shop(lambda: index, Config(**settings)).tools())

    def connect(self, tools):
        self.definitions = {tool.definition["name"]: tool.definition for tool in tools}
        self.server = Server(tools, "", report=self._raise)
        self._ask("initialize")

    def __call__(self, tool, **arguments):
        return self.send(tool, arguments)

    def send(self, tool, arguments):
        result = self._ask("tools/call", name=tool, arguments=arguments)
        if result.get("isError"):
            raise Refused(result["content"][0]["text"])
        content = result["structuredContent"]
        assert json.loads(result["content"][0]["text"]) == content
        assert_fits(content, self.definitions[tool]["outputSchema"])
        return content

    def _ask(self, method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        response = json.loads(compact_json(self.server.respond(request)))
        if "error" in response:
            raise Refused(response["error"]["message"], response["error"]["code"])
        return response["result"]

    def _raise(self, fault):
        raise fault


class UcpClient(Client):
    def __init__(self, index, currency="USD", **settings):
        self.connect(Catalog(lambda: index, Config(**settings), currency).tools())

    def __call__(self, tool, **catalog):
        return self.send(tool, {"meta": META, "catalog": catalog})


def assert_fits(value, schema):
    names = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    assert any(type(value) in TYPES[name] for name in names), (value, schema)
    if isinstance(value, list):
        assert len(value) >= schema.get("minItems", 0)
        for item in value:
            assert_fits(item, schema["items"])
    elif isinstance(value, dict):
        assert set(schema.get("required", ())) <= set(value)
        for name, item in value.items():
            inner = schema.get("properties", {}).get(name, schema["additionalProperties"])
            assert inner, f"{name} is not in the schema"
            if inner is not True:
                assert_fits(item, inner)
