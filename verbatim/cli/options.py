"""The options by which every command chooses and reads a catalog."""

from __future__ import annotations

import argparse
from pathlib import Path

from verbatim import Index
from verbatim.catalog.demo import demo_rows
from verbatim.catalog.report import Report
from verbatim.cli.terminal import progress, warn
from verbatim.errors import VerbatimError

SMALL_DEMO = 5000
"""Enough of the demo to talk to, and few enough rows to start at once."""


def add_catalog_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `open_index` reads."""
    group = parser.add_argument_group("catalog")
    group.add_argument(
        "--catalog",
        type=Path,
        metavar="FILE",
        help="a catalog in any supported format, or a saved index (default: the built-in demo)",
    )
    add_table_options(group)
    group.add_argument(
        "--detail",
        action="append",
        default=[],
        metavar="NAME",
        help="show this column to shoppers, though it would be withheld (repeatable)",
    )
    group.add_argument(
        "--skip-bad-rows", action="store_true", help="leave out broken rows instead of stopping"
    )
    group.add_argument(
        "--vocabulary",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="add your own words to the built-in vocabulary (repeatable)",
    )


def add_table_options(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--column",
        type=_column,
        action="append",
        default=[],
        metavar="FIELD=NAME",
        help="read FIELD from the column called NAME, or with - from none (repeatable)",
    )
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="the file's encoding if it is not UTF-8, such as cp1252 for a file from Excel",
    )
    parser.add_argument("--sheet", metavar="NAME", help="the sheet to read in an .xlsx workbook")


def reading_flags(arguments: argparse.Namespace) -> list[str]:
    """The flags given that say how to read a catalog's file."""
    names = ("column", "encoding", "sheet", "detail")
    return [f"--{name}" for name in names if getattr(arguments, name)]


def open_index(arguments: argparse.Namespace, demo_size: int = 50_000) -> Index:
    """The index of the chosen catalog."""
    if arguments.catalog is None:
        if flags := reading_flags(arguments):
            raise VerbatimError(f"{flags[0]} needs --catalog")
        with progress("generating the demo catalog"):
            return Index(demo_rows(demo_size), vocabulary=arguments.vocabulary)
    with progress(f"reading {arguments.catalog}"):
        index = Index.open(
            arguments.catalog,
            columns=dict(arguments.column) or None,
            encoding=arguments.encoding,
            sheet=arguments.sheet,
            details=arguments.detail,
            skip_bad_rows=arguments.skip_bad_rows,
            vocabulary=arguments.vocabulary,
        )
    if isinstance(report := index.origin, Report) and report.skipped:
        warn(f"bad rows skipped: {report.skipped:,}, the first being {report.problems[0]}")
    return index


def describe_catalog(arguments: argparse.Namespace, index: Index) -> str:
    """The chosen catalog in a few words, which never let the demo pass for real data."""
    if arguments.catalog is None:
        return f"the built-in demo, {len(index):,} generated products (not the official catalog)"
    return f"{arguments.catalog}, {len(index):,} products"


def positive(text: str) -> int:
    """An option's value that must be a count."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of 1 or more, not {text!r}")
    return int(text)


def _column(text: str) -> tuple[str, str]:
    field, _, name = text.partition("=")
    if not field or not name:
        raise argparse.ArgumentTypeError(f"expected FIELD=NAME, not {text!r}")
    return field, name
