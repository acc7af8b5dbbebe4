"""`verbatim mcp`: serve a catalog to a language model, as tools on standard input and output."""

from __future__ import annotations

import argparse
import re
import sys
import threading
import traceback
from concurrent.futures import Future
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from typing import Any

from verbatim import Index, Product, VerbatimError
from verbatim.cli.model_options import add_model_options, model_settings
from verbatim.cli.options import SMALL_DEMO, add_catalog_options, open_index, positive
from verbatim.cli.storefront import add_storefront_options, storefront_config
from verbatim.cli.terminal import warn
from verbatim.mcp import definitions
from verbatim.mcp.protocol import Server
from verbatim.mcp.tools import Shop
from verbatim.mcp.transport import serve
from verbatim.mcp.ucp import definitions as ucp_definitions
from verbatim.mcp.ucp.money import CURRENCY_CODE
from verbatim.mcp.ucp.tools import Catalog

_DEMO_NOTICE = " This catalog is a generated demo: its products are not real."
_USUAL_CURRENCY = "USD"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--conversations",
        type=positive,
        default=256,
        metavar="N",
        help="how many to hold before the idlest expires (default: 256)",
    )
    parser.add_argument(
        "--ucp",
        action="store_true",
        help="offer the Universal Commerce Protocol's catalog tools in place of the usual ones",
    )
    parser.add_argument(
        "--currency",
        type=_currency,
        metavar="CODE",
        help=f"with --ucp, that of prices which state none (default: {_USUAL_CURRENCY})",
    )
    add_storefront_options(parser, page=5)
    add_catalog_options(parser)
    add_model_options(parser)


def execute(arguments: argparse.Namespace) -> None:
    if arguments.currency and not arguments.ucp:
        raise VerbatimError("--currency needs --ucp")
    if arguments.catalog and not arguments.catalog.exists():
        raise VerbatimError(f"{arguments.catalog}: there is no such file")
    # A client gives the handshake ten seconds, and a large catalog takes longer. The thread is a
    # daemon, unlike an executor's, so that the server can exit while it is still reading.
    loaded: Future[_Loaded] = Future()
    loader = threading.Thread(target=_load, args=(arguments, loaded), daemon=True)
    server = _server(arguments, loaded)
    replies = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # What a model prints must not get into the protocol.
        loader.start()
        serve(server.respond, sys.stdin.buffer, replies)


@dataclass(frozen=True)
class _Loaded:
    index: Index
    models: dict[str, Any]


def _server(arguments: argparse.Namespace, loaded: Future[_Loaded]) -> Server:
    config = replace(storefront_config(arguments), max_sessions=arguments.conversations)
    index, models = (lambda: loaded.result().index), (lambda: loaded.result().models)
    if arguments.ucp:
        tools = Catalog(index, config, arguments.currency or _USUAL_CURRENCY, models).tools()
        instructions = ucp_definitions.INSTRUCTIONS
    else:
        tools, instructions = Shop(index, config, models).tools(), definitions.INSTRUCTIONS
    notice = "" if arguments.catalog else _DEMO_NOTICE
    return Server(tools, instructions + notice, report=traceback.print_exception)


def _load(arguments: argparse.Namespace, loaded: Future[_Loaded]) -> None:
    try:
        index = open_index(arguments, SMALL_DEMO)
        index.prepare()
        if arguments.ucp and arguments.catalog and not arguments.currency:
            _warn_of_assumed_currency(index)
        loaded.set_result(_Loaded(index, model_settings(arguments, index)))
    except Exception as error:  # Every tool call waits for this outcome, whatever it is.
        warn(str(error))
        loaded.set_exception(error)


def _warn_of_assumed_currency(index: Index) -> None:
    products = map(Product.from_row, index.rows())
    if any(each.price is not None and not each.currency for each in products):
        warn(f"prices that state no currency are taken to be in {_USUAL_CURRENCY}; see --currency")


def _currency(text: str) -> str:
    if not re.fullmatch(CURRENCY_CODE, text.upper()):
        raise argparse.ArgumentTypeError(f"expected an ISO 4217 code such as EUR, not {text!r}")
    return text.upper()
