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
    """A build makes millions of objects and no cycles, so looking for cycles only slows it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


_LOCKS: weakref.WeakSet[Lock] = weakref.WeakSet()


def _renew_locks() -> None:
    for lock in _LOCKS:
        lock.held = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_locks)
