"""The word lists from which listings and shoppers are generated."""

from __future__ import annotations

from configparser import ConfigParser
from functools import cache
from importlib.resources import files


@cache
def word_lists(package: str, name: str) -> ConfigParser:
    """The file `data/<name>.ini` of a package."""
    parser = ConfigParser(interpolation=None, delimiters=("=",))
    parser.read_string((files(package) / "data" / f"{name}.ini").read_text(encoding="utf-8"))
    return parser
