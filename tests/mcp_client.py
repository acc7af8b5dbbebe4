"""A client that calls a server's tools in this process, and holds results to their schemas."""

import json

from verbatim import Config, Tools
from verbatim.json_schema import checked
from verbatim.mcp.protocol import Server
from verbatim.mcp.transport import compact_json
from verbatim.mcp.ucp import definitions as ucp_definitions
from verbatim.mcp.ucp.tools import Catalog
from verbatim.tools import definitions

META = {"ucp-agent": {"profile": "https://agent.example/profile.json"}}


class Refused(Exception):
    """A result with `isError`, or with a `code` a protocol error."""

    def __init__(self, message, code=None):
        super().__init__(message)
        self.code = code


class Client:
    def __init__(self, index, **settings):
        self.connect(definitions.TOOLS, Tools(index, Config(**settings)).call)

    def connect(self, tools, call):
        self.definitions = {tool.name: tool.definition() for tool in tools}
        self.tools = {tool.name: tool for tool in tools}
        self.server = Server(tools, call, "", report=self._raise)
        self._ask("initialize")

    def __call__(self, tool, **arguments):
        return self.send(tool, arguments)

    def send(self, tool, arguments):
        result = self._ask("tools/call", name=tool, arguments=arguments)
        if result.get("isError"):
            raise Refused(result["content"][0]["text"])
        content = result["structuredContent"]
        assert json.loads(result["content"][0]["text"]) == content
        checked(content, self.tools[tool].gives, tool)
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
    def __init__(self, index, currency=None, **settings):
        self.connect(ucp_definitions.TOOLS, Catalog(index, Config(**settings), currency).call)

    def __call__(self, tool, **catalog):
        return self.send(tool, {"meta": META, "catalog": catalog})
