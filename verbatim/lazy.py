"""Work that is done on first use, and kept by the object that it belongs to.

`lazy` keeps one value, and `remembered` or `tabled` a result for each argument. A pure function
that belongs to no index or vocabulary takes a plain `lru_cache`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from types import MethodType
from typing import Any, AnyStr, Generic, TypeVar, cast

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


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


class _Results(dict[Any, Any]):
    def __init__(self, compute: Callable[[Any], Any], size: int | None) -> None:
        self._compute, self._size = compute, size

    def __missing__(self, key: object) -> Any:
        if self._size and len(self) >= self._size:
            self.clear()
        value = self[key] = self._compute(key)
        return value


def tabled(size: int | None) -> Callable[[F], F]:
    """`remembered` for a method that is asked about word after word, and is soon worked out again.

    A hit is a bare look-up in a dict, which is emptied when it is full. A `size` of None is for
    an owner that lasts only for one build, or has few words.
    """

    def decorate(method: F) -> F:
        def table(owner: object) -> Callable[[Any], Any]:
            return _Results(MethodType(method, owner), size).__getitem__

        return cast(F, lazy(wraps(method)(table)))

    return decorate


def remembered(size: int) -> Callable[[F], F]:
    """The cache for all that depends only on a row or a word: an `lru_cache` for each owner.

    The owner is `self` for a method, and the last argument for a function. What is worked out from
    an index is thus freed with it, and crowds out no other's. The results must be pure, so that
    threads can share them.
    """

    def decorate(function: F) -> F:
        if function.__code__.co_varnames[0] == "self":
            # After the first call, the owner's attribute is the cache itself, and a hit stays in C.
            keep = lru_cache(size)
            return cast(F, lazy(wraps(function)(lambda owner: keep(MethodType(function, owner)))))
        name = f"{function.__module__}.{function.__qualname__}"

        @wraps(function)
        def recall(*arguments: Any) -> Any:
            kept = arguments[-1].__dict__
            cached = kept.get(name) or kept.setdefault(name, lru_cache(size)(function))
            return cached(*arguments)

        return cast(F, recall)

    return decorate


class Memo:
    """The same for results whose keys are not the arguments that compute them, such as a turn's.

    Results live in two generations of `size`, and the older is dropped when the newer fills. That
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


class _Regex:
    def __init__(self, *arguments: Any) -> None:
        self._arguments = arguments

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(re.compile(*self._arguments), name))


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """`re.compile` on first use. Most of the patterns that a start imports are never used."""
    return cast("re.Pattern[AnyStr]", _Regex(pattern, flags))


def compute_all(instance: object) -> None:
    """Compute every lazy attribute of `instance` now."""
    for name in _lazy_names(instance):
        getattr(instance, name)


def forget(*instances: object) -> None:
    """Free what they have kept now. A method's cache is a cycle, which is slow to collect."""
    for instance in instances:
        for name in _lazy_names(instance):
            vars(instance).pop(name, None)


def _lazy_names(instance: object) -> list[str]:
    return [name for name, member in vars(type(instance)).items() if isinstance(member, lazy)]
