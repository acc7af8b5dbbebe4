"""Telling the caller how far a long job has got."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int | None], object]
"""Called with a stage's name, the steps done, and the steps in all if that is known."""

_STEPS_BETWEEN_REPORTS = 256


def reported(
    steps: Iterable[T], progress: Progress | None, stage: str, total: int | None = None
) -> Iterator[T]:
    """The same steps, with a report before the first, now and then, and after the last."""
    if progress is None:
        yield from steps
        return
    done = 0
    for step in steps:
        if done % _STEPS_BETWEEN_REPORTS == 0:
            progress(stage, done, total)
        yield step
        done += 1
    progress(stage, done, done)
