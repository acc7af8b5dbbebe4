"""The options of the commands that serve shoppers, and the `Config` that they make."""

from __future__ import annotations

import argparse
from pathlib import Path

from verbatim import Config, Objective, VerbatimError
from verbatim.catalog import limits
from verbatim.cli.inputs import json_object
from verbatim.cli.options import positive
from verbatim.text.templates import LINK_FIELDS, check_template, check_wording


def add_storefront_options(parser: argparse.ArgumentParser, page: int) -> None:
    """Add the options that `storefront_config` reads."""
    add = parser.add_argument_group("storefront").add_argument
    add(
        "--page",
        type=positive,
        default=page,
        metavar="N",
        help=f"products to a page (default: {page})",
    )
    add(
        "--link",
        metavar="TEMPLATE",
        help="the link of a product that has none, with {id}, {handle}, {variant} or {sku} in it",
    )
    add("--wording", type=Path, metavar="FILE", help="your own sentences, as a JSON object")
    add("--show-sold-out", action="store_true", help="show products that can't be bought too")


def storefront_config(arguments: argparse.Namespace) -> Config:
    """It needs no catalog, so a slip in these options is found before one is read."""
    if arguments.link is not None:
        check_template(arguments.link, LINK_FIELDS, "--link")
    return Config(
        objective=Objective(turn_limit=None, list_limit=min(arguments.page, limits.ROWS)),
        link=arguments.link,
        wording=arguments.wording and _wording(arguments.wording),
        show_sold_out=arguments.show_sold_out,
    )


def _wording(path: Path) -> dict[str, str]:
    wording = json_object(path)
    try:
        check_wording(wording)
    except VerbatimError as error:
        raise VerbatimError(f"{path}: {error}") from None
    return wording
