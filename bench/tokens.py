"""What the MCP server costs a model, in tokens.

    pip install "tokenizers>=1,<2"
    python -m bench.tokens ../shared/exports/shopify-fashion.csv "a black dress"

It counts the compact JSON of the tool lists, and the text block of each result. `--checkout` runs
the server of another checkout, for a comparison.
"""

import argparse
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tokenizers import Tokenizer

TOKENIZERS = ["openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"]
META = {"ucp-agent": {"profile": "https://agent.example/profile.json"}}


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@contextmanager
def server(checkout, *options):
    """Gives a function that sends a request and returns its result."""
    command, pipe = [sys.executable, "-m", "verbatim", "mcp", *options], subprocess.PIPE
    with TemporaryDirectory() as state:
        settings = {"cwd": checkout, "env": {**os.environ, "XDG_STATE_HOME": state}}
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, **settings) as process:

            def ask(method, **params):
                request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
                process.stdin.write(compact(request).encode() + b"\n")
                process.stdin.flush()
                return json.loads(process.stdout.readline())["result"]

            ask("initialize")
            yield ask


def texts(checkout, catalog, query):
    def text(ask, tool, **arguments):
        return ask("tools/call", name=tool, arguments=arguments)["content"][0]["text"]

    with server(checkout, "--catalog", catalog) as ask:
        yield "tool list", compact(listed := ask("tools/list"))
        yield "page", (page := text(ask, "say", message=query))
        conversation = json.loads(page)["conversation"]
        yield '"thanks"', text(ask, "say", message="thanks", conversation=conversation)
        if any(tool["name"] == "search" for tool in listed["tools"]):
            yield "search", text(ask, "search", query=query)
    with server(checkout, "--catalog", catalog, "--ucp", "--currency", "USD") as ask:
        yield "UCP tool list", compact(ask("tools/list"))
        yield "UCP search", text(ask, "search_catalog", meta=META, catalog={"query": query})


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("catalog", type=Path)
    parser.add_argument("query")
    parser.add_argument("--checkout", type=Path, default=Path(__file__).resolve().parents[1])
    parser.add_argument("--tokenizer", action="append", help="a name on the Hugging Face hub")
    arguments = parser.parse_args()
    names = arguments.tokenizer or TOKENIZERS
    tokenizers = [Tokenizer.from_pretrained(name).compile() for name in names]
    print("", "characters", *names, sep="\t")
    for name, text in texts(arguments.checkout, arguments.catalog.resolve(), arguments.query):
        counts = (len(each.encode(text, add_special_tokens=False).ids) for each in tokenizers)
        print(name, len(text), *counts, sep="\t")


if __name__ == "__main__":
    main()
