"""The `verbatim` command: thin adapters over the library, and the only code that prints.

Each command is the module of its name in this package, with two functions:
`add_arguments(parser)`, and `execute(arguments)`, which raises `VerbatimError` to fail.
"""

from __future__ import annotations

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from verbatim.cli.terminal import warn
from verbatim.errors import VerbatimError

COMMANDS = {
    "chat": "look for a product in a conversation at the terminal",
    "mcp": "serve a catalog to a language model, as MCP tools over stdio",
    "profile": "show or erase what is remembered of a shopper",
    "run": "play benchmark sessions against an agent, and print its score",
    "index": "save a catalog as an index that opens at once, or bring one up to date",
    "update": "apply a file of stock, price and product changes to a saved index",
    "inspect": "show what was understood of a catalog or a saved index",
}

_FAILED, _MISUSED = 1, 2
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # What a shell reports for SIGINT and SIGPIPE.


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    _prepare_streams()
    try:
        arguments = _parser(words[:1]).parse_args(words or ["--help"])
        arguments.execute(arguments)
        sys.stdout.flush()
    except VerbatimError as error:
        warn(str(error))
        return _FAILED
    except KeyboardInterrupt:
        warn("interrupted")
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout once more on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        warn(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return _FAILED
    return 0


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, Path(os.devnull).open(mode, errors="replace"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A catalog can hold any character; a terminal can't always show it.
        sys.stdout.reconfigure(errors="backslashreplace")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        warn(f"{message} (see {self.prog} --help)")
        self.exit(_MISUSED)


def _parser(chosen: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(prog="verbatim", description="Find the product a shopper means, in few turns.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in chosen:  # No command waits for another's imports.
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(execute=module.execute)
    return parser
