"""Output files: checked before the work begins, and written whole or not at all."""

from __future__ import annotations

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from verbatim.errors import VerbatimError


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Fail now if an output can't be written, or would replace another file of this command."""
    taken = {os.path.realpath(path) for path in inputs if path}
    for path in filter(None, outputs):
        with _writing(path):
            if _is_stream(path):
                continue
            if path.is_dir():
                raise VerbatimError(f"cannot write {path}: it is a folder")
            if os.path.realpath(path) in taken:
                raise VerbatimError(f"cannot write {path}: this command already uses that file")
            taken.add(os.path.realpath(path))
            with _draft_beside(path) as draft:
                draft.touch()


def write_output(path: Path, text: str) -> None:
    """Replace `path` with `text` in one step."""
    content = text.encode(errors="backslashreplace")
    with _writing(path):
        if _is_stream(path):
            path.write_bytes(content)
            return
        with _draft_beside(path) as draft:
            draft.write_bytes(content)
            draft.replace(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    # A pipe or a device such as /dev/null must be written to, never replaced.
    return path.is_fifo() or path.is_char_device()


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    draft = Path(os.path.realpath(path)).with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise VerbatimError(f"cannot write {path}: {error.strerror}") from None
