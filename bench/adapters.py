"""Shop through LangChain's and LlamaIndex's agents and MCP adapters, with a scripted model.

    pip install langchain langchain-mcp-adapters llama-index-core llama-index-tools-mcp
    python -m bench.adapters

Both adapters start a new server for every call, so this passes only if conversations outlive it.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_mcp_adapters.client import MultiServerMCPClient
from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.base.llms.types import ChatMessage, ToolCallBlock
from llama_index.core.llms.mock import MockFunctionCallingLLM
from llama_index.tools.mcp import BasicMCPClient, McpToolSpec

CATALOG = Path(__file__).resolve().parents[1] / "tests/data/small-shop.jsonl"
REQUEST = "Two pairs of boots, please."


def script():
    """Yields each call that the model makes, and is sent its result."""
    filters = {"budget": {"max": 100}, "color": ["red", "black"]}
    found = yield "search", {"query": "boots", "filters": filters, "sort": "price"}
    assert found["matches"] and all(match["price"] <= 100 for match in found["matches"]), found
    page = yield "say", {"message": "boots"}
    same = {"conversation": page["conversation"]}
    page = yield "update_wishes", {**same, "want": [{"attribute": "budget", "value": 100}]}
    assert [wish["attribute"] for wish in page["wishes"]] == ["category", "budget"], page
    best = next(match for match in page["matches"] if "price" in match)
    yield "choose", {**same, "id": best["id"], "quantity": 2}
    basket = yield "get_basket", same
    assert basket["basket_total"][0]["amount"] == 2 * best["price"], basket


class Model:
    def __init__(self):
        self._script = script()
        self.calls, self.is_done = 0, False

    def next_call(self, result):
        """A name, arguments and an id, given the last result's text. None once it is done."""
        try:
            name, arguments = self._script.send(result and json.loads(result))
        except StopIteration:
            self.is_done = True
            return None
        self.calls += 1
        return name, arguments, f"call-{self.calls}"


async def with_langchain(model, command):
    class Scripted(BaseChatModel):
        _llm_type = "scripted"

        def bind_tools(self, tools, **_):
            return self

        def _generate(self, messages, *_, **__):
            last = messages[-1]
            call = model.next_call(last.text if isinstance(last, ToolMessage) else None)
            calls = [dict(zip(("name", "args", "id"), call, strict=True))] if call else []
            return ChatResult(generations=[ChatGeneration(message=AIMessage("", tool_calls=calls))])

    server = {"transport": "stdio", "command": sys.executable, "args": command}
    tools = await MultiServerMCPClient({"shop": server}).get_tools()
    await create_agent(Scripted(), tools).ainvoke({"messages": [("user", REQUEST)]})
    return {tool.name: convert_to_openai_tool(tool) for tool in tools}


async def with_llamaindex(model, command):
    class Client(BasicMCPClient):
        """The agent gives its model a result as Python text, so the JSON is taken from here."""

        last = None

        async def call_tool(self, *arguments, **options):
            result = await super().call_tool(*arguments, **options)
            Client.last = result.content[0].text
            return result

    def respond(_, **__):
        call = model.next_call(Client.last)
        names = ("tool_name", "tool_kwargs", "tool_call_id")
        blocks = [ToolCallBlock(**dict(zip(names, call, strict=True)))] if call else []
        return ChatMessage(role="assistant", blocks=blocks) if call else ChatMessage("Done.")

    tools = await McpToolSpec(Client(sys.executable, args=command)).to_tool_list_async()
    llm = MockFunctionCallingLLM(response_generator=respond)
    await FunctionAgent(tools=tools, llm=llm, streaming=False).run(REQUEST)
    return {tool.metadata.name: tool.metadata.to_openai_tool() for tool in tools}


def main():
    for framework in (with_langchain, with_llamaindex):
        with TemporaryDirectory() as store:
            command = ["-m", "verbatim", "mcp", "--catalog", str(CATALOG), "--store", store]
            offered = asyncio.run(framework(model := Model(), command))
        assert model.is_done, "the agent stopped early"
        assert '"instead"' in json.dumps(offered["update_wishes"]), "nested fields were dropped"
        print(f"{framework.__name__}: {len(offered)} tools, {model.calls} calls ok")


if __name__ == "__main__":
    main()
