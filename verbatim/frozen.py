"""A mapping that can't change, and so can be part of a setting or of a cache's key."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


class FrozenMap(Mapping[str, T]):
    """A copy of the given values. Unlike a `MappingProxyType`, it can be hashed and pickled."""

    def __init__(self, values: Mapping[str, T]) -> None:
        self._values = dict(values)

    def __getitem__(self, key: str) -> T:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == (other._values if isinstance(other, FrozenMap) else other)

    def __hash__(self) -> int:
        return len(self._values)
