"""Values that are computed on first use, and then kept by the object that they belong to."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from types import MethodType
from typing import Any, Generic, TypeVar, cast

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
    threads can share them. A `size` of None is for an owner that lasts only for one build.
    """

    def decorate(function: F) -> F:
        if function.__code__.co_varnames[0] == "self":
            # After the first call, the owner's attribute is the cache itself, and a hit stays in C.
            bind = wraps(function)(lambda owner: lru_cache(size)(MethodType(function, owner)))
            return cast(F, lazy(bind))
        name = f"{function.__module__}.{function.__qualname__}"

        @wraps(function)
        def recall(*arguments: Any) -> Any:
            kept = arguments[-1].__dict__
            cached = kept.get(name) or kept.setdefault(name, lru_cache(size)(function))
            return cached(*arguments)

        return cast(F, recall)

    return decorate


def compute_all(instance: object) -> None:
    """Compute every lazy attribute of `instance` now."""
    for name, member in vars(type(instance)).items():
        if isinstance(member, lazy):
            getattr(instance, name)
