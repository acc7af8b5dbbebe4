"""Loops over a whole catalog's words or values, which are too many to visit in Python.

A build takes its rows a batch at a time, and each stage goes over the whole batch. That keeps the
stage's code and tables in the processor's cache.
"""

from __future__ import annotations

from array import array
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, repeat
from typing import Generic, TypeVar

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

FEW, MANY = 20, 2000
"""Batch sizes: for a stage that mostly reads the rows, and for one that mostly reads its tables."""

exhaust = deque[object](maxlen=0).extend


class Holders(defaultdict[K, "array[int]"], Generic[K]):
    """The numbers, such as rows, that have been filed under each key."""

    def __init__(self, kind: str = "I") -> None:
        super().__init__(partial(array, kind))

    def file(self, keys: Iterable[K], numbers: Iterable[int]) -> None:
        """One number under each key."""
        exhaust(map(array.append, map(self.__getitem__, keys), numbers))

    def file_each(self, keys: Sequence[Sequence[K]], numbers: Iterable[int]) -> None:
        """Each number under all of its keys."""
        self.file(chain.from_iterable(keys), for_each(keys, numbers))


def for_each(lists: Iterable[Sequence[object]], owners: Iterable[T]) -> Iterator[T]:
    """Each owner, once for every item of its list."""
    return chain.from_iterable(map(repeat, owners, map(len, lists)))


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, size)), [])
