"""Models named on the command line, as `module:callable`."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from verbatim.errors import VerbatimError
from verbatim.evaluation.foreign import importable
from verbatim.evaluation.loop import FOREIGN_FAILURES, describe


def load_callable(name: str) -> Callable[..., Any]:
    """What a name such as `models:minilm.encode` stands for. The module may be in this folder."""
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise VerbatimError(f"expected module:callable, not {name!r}")
    try:
        with importable(Path.cwd()):
            found: object = pkgutil.resolve_name(name)
    except FOREIGN_FAILURES as error:
        raise VerbatimError(f"cannot load {name}: {describe(error)}") from error
    if not callable(found):
        raise VerbatimError(f"{name} is not callable")
    return partial(_without_exit, found)


def _without_exit(model: Callable[..., Any], *arguments: object) -> Any:
    """A model's `sys.exit` is a failure like any other, and must not end a server."""
    try:
        return model(*arguments)
    except SystemExit as error:
        raise RuntimeError(f"it called sys.exit({error.code!r})") from error
