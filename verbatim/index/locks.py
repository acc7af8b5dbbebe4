"""Living with the interpreter: a lock that a fork can't leave held, and a pause in collecting."""

from __future__ import annotations

import gc
import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager


class Lock:
    """A re-entrant lock. A forked child has no thread to release it, so there it starts afresh."""

    def __init__(self) -> None:
        self.held = threading.RLock()
        _LOCKS.add(self)


@contextmanager
def uncollected() -> Iterator[None]:
    """A build makes millions of objects and no cycles, so looking for cycles only slows it.

    It would take a sixth longer. The pause is a threshold of 0, which leaves `gc.disable` to the
    host, and shows whether the host has set another threshold meanwhile.
    """
    if not (threshold := gc.get_threshold()[0]):
        yield
        return
    _PAUSED_THRESHOLDS.append(threshold)
    try:
        gc.set_threshold(0)
        yield
    finally:
        _resume_collecting(threshold)
        _PAUSED_THRESHOLDS.remove(threshold)


@contextmanager
def importing() -> Iterator[None]:
    """The same for an import. What it makes is there to stay, so goes to the oldest generation."""
    with uncollected():
        yield
        if not gc.get_freeze_count():  # What the host has frozen must stay so.
            gc.freeze()
            gc.unfreeze()


def _resume_collecting(threshold: int) -> None:
    if not gc.get_threshold()[0]:
        gc.set_threshold(threshold)


_PAUSED_THRESHOLDS: list[int] = []
_LOCKS: weakref.WeakSet[Lock] = weakref.WeakSet()


def _after_fork() -> None:
    for lock in _LOCKS:
        lock.held = threading.RLock()
    for threshold in _PAUSED_THRESHOLDS:
        _resume_collecting(threshold)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
