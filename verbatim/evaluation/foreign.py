"""Load someone else's agent, and give it a catalog in the only form it can be trusted to read."""

from __future__ import annotations

import importlib
import json
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from verbatim.catalog.product import Row
from verbatim.errors import VerbatimError
from verbatim.evaluation.customers import Products
from verbatim.evaluation.loop import FOREIGN_FAILURES, Contestant, describe

_LONGEST_FIRST_LINE = 1 << 20


def agent_class(name: str) -> Callable[[str], Contestant]:
    """The class that `module:Class` names."""
    module_name, _, class_name = name.partition(":")
    try:
        found: Callable[[str], Contestant] = getattr(
            importlib.import_module(module_name), class_name
        )
    except FOREIGN_FAILURES as error:
        raise VerbatimError(f"cannot load the agent {name}: {describe(error)}") from error
    return found


def start_agent(make: Callable[[str], Contestant], catalog: Path, name: str) -> Contestant:
    """Construct an agent as the benchmark does, and check that it can play."""
    try:
        agent = make(str(catalog))
    except FOREIGN_FAILURES as error:
        raise VerbatimError(f"the agent {name} failed to start: {describe(error)}") from error
    for method in ("reset", "respond"):
        if not callable(getattr(agent, method, None)):
            raise VerbatimError(f"the agent {name} has no {method} method")
    return agent


@contextmanager
def importable(folder: Path) -> Iterator[None]:
    """Let `folder`'s modules be imported, ahead of installed ones."""
    entry = str(folder.resolve())
    sys.path.insert(0, entry)
    try:
        yield
    finally:
        if entry in sys.path:
            sys.path.remove(entry)


def is_official(path: Path, index: Products) -> bool:
    """Whether the file behind `index` is plain JSON Lines in the official schema."""
    if not path.is_file():  # A pipe can't be read a second time.
        return False
    with path.open("rb") as file:
        first_line = file.readline(_LONGEST_FIRST_LINE)
    try:
        row = json.loads(first_line.decode())
        id = str(row["parent_asin"])
    except (ValueError, TypeError, KeyError):
        return False
    return id in index and index.row(id) == row


@contextmanager
def temporary_catalog(rows: Iterable[Row]) -> Iterator[Path]:
    """A plain JSON Lines file of `rows` that lasts as long as the block."""
    with tempfile.TemporaryDirectory(prefix="verbatim-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "catalog.jsonl")
        with path.open("w", encoding="ascii", newline="\n") as file:
            file.writelines(json.dumps(dict(row)) + "\n" for row in rows)
        yield path
