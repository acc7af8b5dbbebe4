"""A lock that a fork can't leave held."""

from __future__ import annotations

import os
import threading
import weakref


class Lock:
    """A re-entrant lock. A forked child has no thread to release it, so there it starts afresh."""

    def __init__(self) -> None:
        self.held = threading.RLock()
        _LOCKS.add(self)


_LOCKS: weakref.WeakSet[Lock] = weakref.WeakSet()


def _renew_locks() -> None:
    for lock in _LOCKS:
        lock.held = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_locks)
