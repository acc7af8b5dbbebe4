"""`verbatim mcp`: serve a catalog to a language model, as tools on standard input and output."""

from __future__ import annotations

import argparse
import sys
import threading
import traceback
from concurrent.futures import Future
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from verbatim import Config, Index, Objective, VerbatimError
from verbatim.cli.model_options import add_model_options, model_settings
from verbatim.cli.options import SMALL_DEMO, add_catalog_options, open_index, positive
from verbatim.cli.terminal import warn
from verbatim.mcp.definitions import INSTRUCTIONS
from verbatim.mcp.protocol import Server
from verbatim.mcp.tools import Shop
from verbatim.mcp.transport import serve

_DEMO_NOTICE = " This catalog is a generated demo: its products are not real."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--page", type=positive, default=5, metavar="N", help="products to a page (default: 5)"
    )
    parser.add_argument(
        "--conversations",
        type=positive,
        default=256,
        metavar="N",
        help="how many to hold before the idlest expires (default: 256)",
    )
    add_catalog_options(parser)
    add_model_options(parser)


def execute(arguments: argparse.Namespace) -> None:
    if arguments.catalog and not arguments.catalog.exists():
        raise VerbatimError(f"{arguments.catalog}: there is no such file")
    # A client gives the handshake ten seconds, and a large catalog takes longer. The thread is a
    # daemon, unlike an executor's, so that the server can exit while it is still reading.
    loaded: Future[_Loaded] = Future()
    loader = threading.Thread(target=_load, args=(arguments, loaded), daemon=True)

    objective = Objective(turn_limit=None, list_limit=arguments.page)
    config = Config(objective=objective, max_sessions=arguments.conversations)
    shop = Shop(lambda: loaded.result().index, config, lambda: loaded.result().models)
    instructions = INSTRUCTIONS if arguments.catalog else INSTRUCTIONS + _DEMO_NOTICE
    server = Server(shop.tools(), instructions, report=traceback.print_exception)
    replies = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # What a model prints must not get into the protocol.
        loader.start()
        serve(server.respond, sys.stdin.buffer, replies)


@dataclass(frozen=True)
class _Loaded:
    index: Index
    models: dict[str, Any]


def _load(arguments: argparse.Namespace, loaded: Future[_Loaded]) -> None:
    try:
        index = open_index(arguments, SMALL_DEMO)
        index.warm()
        loaded.set_result(_Loaded(index, model_settings(arguments, index)))
    except Exception as error:  # Every tool call waits for this outcome, whatever it is.
        warn(str(error))
        loaded.set_exception(error)
