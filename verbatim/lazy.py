"""Work that is done on first use, and kept by the object that it belongs to.

`lazy` keeps one value, and `remembered` a result for each argument. A pure function
that belongs to no index or vocabulary takes a plain `lru_cache`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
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


def remembered(size: int | None) -> Callable[[F], F]:
    """The cache for all that depends only on a row or a word: an `lru_cache` for each owner.

    The owner is `self` for a method, and the last argument for a function. What is worked out from
    an index is thus freed with it, and crowds out no other's. The results must be pure, so that
    threads can share them. A `size` of None is for an owner that lasts only for one build,
    or has few words.
    """

    def decorate(function: F) -> F:
        if function.__code__.co_varnames[0] == "self":
            # After the first call, the owner's attribute is the cache itself, and a hit stays in C.
            keep = lru_cache(size)
            return cast(F, lazy(wraps(function)(lambda owner: keep(MethodType(function, owner)))))
        name = _name_of(function)

        @wraps(function)
        def recall(*arguments: Any) -> Any:
            kept = arguments[-1].__dict__
            cached = kept.get(name) or kept.setdefault(name, lru_cache(size)(function))
            return cached(*arguments)

        return cast(F, recall)

    return decorate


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


def forget_results(function: Callable[..., Any], owner: object) -> None:
    """Free what one `remembered` function has kept for an owner."""
    vars(owner).pop(_name_of(function), None)


def _name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def _lazy_names(instance: object) -> list[str]:
    return [name for name, member in vars(type(instance)).items() if isinstance(member, lazy)]
