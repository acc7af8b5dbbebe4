"""`verbatim profile`: show or erase what is remembered of a shopper."""

from __future__ import annotations

import argparse
import time
from pathlib import Path

from verbatim import ProfileStore, VerbatimError
from verbatim.cli.terminal import safe, table
from verbatim.profiles import Taste

_DAY = 24 * 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a profile store")
    parser.add_argument("shopper", metavar="SHOPPER", help="the shopper's name")
    parser.add_argument("--delete", action="store_true", help="erase the shopper from the file")


def execute(arguments: argparse.Namespace) -> None:
    if not arguments.file.exists():  # Opening it would create it.
        raise VerbatimError(f"{arguments.file}: there is no such file")
    store, shopper = ProfileStore(arguments.file), arguments.shopper
    if arguments.delete and store.forget(shopper):
        print(safe(f"Erased {shopper}."))
    elif tastes := store.tastes(shopper):
        rows = [(t.attribute, t.value, _strength(t), _days_since(t.said_at)) for t in tastes]
        print(table([("attribute", "value", "strength", "days ago"), *rows], labels=2))
    else:
        print(safe(f"Nothing is remembered of {shopper}."))


def _strength(taste: Taste) -> str:
    return "never" if taste.is_exclusion else f"{taste.strength:.2f}"


def _days_since(moment: float) -> str:
    return f"{max(time.time() - moment, 0) // _DAY:.0f}"
