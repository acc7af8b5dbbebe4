"""Attributes that are computed on first use."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    """`functools.cached_property` without its lock.

    Before Python 3.12 that lock is shared by all instances, and a fork can leave it held for
    good. Here two threads may both compute a value, and they then agree on the first.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value: T = vars(instance).setdefault(self._compute.__name__, self._compute(instance))
        return value


def compute_all(instance: object) -> None:
    """Compute every lazy attribute of `instance` now."""
    for name, member in vars(type(instance)).items():
        if isinstance(member, lazy):
            getattr(instance, name)
