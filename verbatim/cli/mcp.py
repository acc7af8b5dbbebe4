"""`verbatim mcp`: serve a catalog to a language model, as tools on standard input and output."""

from __future__ import annotations

import argparse
import os
import re
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from verbatim import Config, Tools, VerbatimError
from verbatim.cli.model_options import add_model_options, model_settings
from verbatim.cli.options import SMALL_DEMO, add_catalog_options, open_index, positive
from verbatim.cli.storefront import add_storefront_options, storefront_config
from verbatim.cli.terminal import warn
from verbatim.index.store.saved import SavedIndex
from verbatim.json_schema import Json
from verbatim.mcp.jsonrpc import INTERNAL_ERROR, RpcError
from verbatim.mcp.protocol import Server
from verbatim.mcp.transport import serve
from verbatim.mcp.ucp import definitions as ucp_definitions
from verbatim.mcp.ucp.inventory import USUAL_CURRENCY
from verbatim.mcp.ucp.money import CURRENCY_CODE
from verbatim.mcp.ucp.tools import Catalog
from verbatim.tools import definitions

_DEMO_NOTICE = " This catalog is a generated demo: its products are not real."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--conversations",
        type=positive,
        default=256,
        metavar="N",
        help="how many to hold before the idlest expires (default: 256)",
    )
    keeping = parser.add_mutually_exclusive_group()
    keeping.add_argument(
        "--store",
        type=Path,
        metavar="FOLDER",
        help="where to keep conversations (default: ~/.local/state/verbatim)",
    )
    keeping.add_argument(
        "--no-store", action="store_true", help="keep conversations in memory only"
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
        help=f"with --ucp, that of prices which state none (default: {USUAL_CURRENCY})",
    )
    add_storefront_options(parser, page=5)
    add_catalog_options(parser)
    add_model_options(parser)


def execute(arguments: argparse.Namespace) -> None:
    if arguments.currency and not arguments.ucp:
        raise VerbatimError("--currency needs --ucp")
    if arguments.catalog and not arguments.catalog.exists():
        raise VerbatimError(f"{arguments.catalog}: there is no such file")
    config = replace(storefront_config(arguments), max_sessions=arguments.conversations)
    # A client gives the handshake ten seconds, and a large catalog takes longer. The thread is a
    # daemon, so that the server can exit while it is still reading. A call repeats a failed load.
    load = cache(partial(_load, arguments, config))
    loader = threading.Thread(target=_try, args=(load,), daemon=True)

    def call(name: str, given: Any) -> Json:
        loader.join()
        try:
            return load().call(name, given)
        except VerbatimError as error:
            if arguments.ucp and not isinstance(error, RpcError):  # It has no results that fail.
                raise RpcError(INTERNAL_ERROR, str(error)) from None
            raise

    offered = ucp_definitions if arguments.ucp else definitions
    instructions = offered.INSTRUCTIONS + ("" if arguments.catalog else _DEMO_NOTICE)
    server = Server(offered.TOOLS, call, instructions, report=traceback.print_exception)
    replies = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # What a model prints must not get into the protocol.
        loader.start()
        serve(server.respond, sys.stdin.buffer, replies)


def _try(load: Callable[[], object]) -> None:
    try:
        load()
    except Exception as error:  # The handshake is answered whatever becomes of the catalog.
        warn(str(error))


def _load(arguments: argparse.Namespace, config: Config) -> Tools | Catalog:
    index = open_index(arguments, SMALL_DEMO)
    if not isinstance(index.origin, SavedIndex):  # A saved one has its parts, and reads on demand.
        index.prepare()
    config = replace(config, **model_settings(arguments, index))
    if not arguments.ucp:
        sheet = arguments.sheet and f"{arguments.catalog.absolute()}\0{arguments.sheet}"
        return Tools(index, config, store=_store(arguments), catalog=sheet or "")
    catalog = Catalog(index, config, arguments.currency)
    if arguments.catalog and catalog.inventory.is_guessed:
        warn(f"prices that state no currency are taken to be in {USUAL_CURRENCY}; see --currency")
    return catalog


def _store(arguments: argparse.Namespace) -> Path | None:
    if arguments.no_store:
        return None
    # A host runs no shell to expand a tilde. Unlike `Path.expanduser`, this never raises.
    if arguments.store:
        return Path(os.path.expanduser(arguments.store))  # noqa: PTH111
    home = os.path.expanduser("~/.local/state")  # noqa: PTH111
    for base in (os.environ.get("XDG_STATE_HOME", ""), home):
        if Path(base).is_absolute():
            return Path(base, "verbatim")
    warn("there is no home folder, so conversations are kept in memory; see --store")
    return None


def _currency(text: str) -> str:
    if not re.fullmatch(CURRENCY_CODE, text.upper()):
        raise argparse.ArgumentTypeError(f"expected an ISO 4217 code such as EUR, not {text!r}")
    return text.upper()
