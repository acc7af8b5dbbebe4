"""Writing to a terminal: safe text, tables, warnings and progress."""

from __future__ import annotations

import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from verbatim.index.progress import Progress

# Control characters start escape sequences, and direction marks reorder what follows them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_SECONDS_BETWEEN_UPDATES = 0.1


def safe(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would obey."""
    return _UNSAFE.sub(" ", text)


def shortened(text: str, width: int) -> str:
    """`text`, cut to `width` characters if it is longer."""
    return text if len(text) <= width else text[: max(width - 3, 0)] + "..."


def warn(message: str) -> None:
    """Say one line on stderr."""
    print(f"verbatim: {safe(message)}", file=sys.stderr)


def table(rows: Sequence[Sequence[str]], *, labels: int = 1) -> str:
    """Rows in columns: the first `labels` of them flush left, and the figures flush right."""
    cells = [[safe(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column < labels else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    )


@contextmanager
def progress(task: str) -> Iterator[Callable[[str], None]]:
    """Show `task` on stderr while the block runs, if that is a terminal, and then erase it.

    The block is given a function to call with how far it has got.
    """
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    room = shutil.get_terminal_size().columns - 1
    drawn_at = 0.0

    def draw(line: str) -> None:
        print("\r" + shortened(safe(line), room).ljust(room), end="\r", file=sys.stderr, flush=True)

    def update(how_far: str) -> None:
        nonlocal drawn_at
        if time.monotonic() - drawn_at >= _SECONDS_BETWEEN_UPDATES:
            drawn_at = time.monotonic()
            draw(f"{task}: {how_far}")

    draw(f"{task}...")
    try:
        yield update
    finally:
        draw("")


@contextmanager
def stages(task: str) -> Iterator[Progress]:
    """`progress`, for the library's calls that report their stage."""
    with progress(task) as update:
        yield lambda stage, done, total: update(f"{stage} {done / (total or 1):.0%}")
