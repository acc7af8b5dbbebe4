"""Results for whole conversations, whose keys are not the arguments that compute them."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """Remembers at most twice `size` recent results of pure functions.

    Results live in two generations, and the older is dropped whole when the newer fills. That
    needs no lock, so it is safe across a fork too: a race only computes something twice.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._newer: dict[Hashable, Any] = {}
        self._older: dict[Hashable, Any] = {}

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        value: T | None = self._newer.get(key)
        if value is None:
            value = self._older.get(key)
            if value is None:
                value = compute()
            if len(self._newer) >= self._size:
                self._older, self._newer = self._newer, {}
            self._newer[key] = value
        return value

    def find(self, key: Hashable) -> Any:
        """The result if it is remembered, or else None."""
        return self._newer.get(key) or self._older.get(key)

    def clear(self) -> None:
        self._older, self._newer = {}, {}
