"""Output files: checked before the work begins, and written whole or not at all."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from verbatim.errors import VerbatimError
from verbatim.index.store.replacing import draft_beside, is_same_file, replacing, writing


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Fail now if an output can't be written, or would replace another file of this command."""
    taken = list(filter(None, inputs))
    for path in filter(None, outputs):
        if not _is_stream(path):
            with draft_beside(path):
                if any(is_same_file(path, other) for other in taken):
                    raise VerbatimError(f"cannot write {path}: this command already uses that file")
            taken.append(path)


def write_output(path: Path, text: str) -> None:
    """Replace `path` with `text` in one step."""
    with writing(path) if _is_stream(path) else replacing(path) as draft:
        (draft or path).write_bytes(text.encode(errors="backslashreplace"))


def _is_stream(path: Path) -> bool:
    # A pipe or a device such as /dev/null must be written to, never replaced.
    with writing(path):
        return path.is_fifo() or path.is_char_device()
