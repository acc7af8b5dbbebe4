"""A stretch of a message, and the value that it names."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from verbatim.text.attributes import WORD


class Entity(NamedTuple):
    """With no attribute, it is just some words."""

    start: int
    end: int
    attribute: str = WORD.name
    value: str = ""

    @property
    def positions(self) -> range:
        return range(self.start, self.end)


def longest(entities: Iterable[Entity]) -> list[Entity]:
    """Those that no longer one overlaps, in the order said. Of equals, the first given is kept."""
    taken: set[int] = set()
    kept = []
    for entity in sorted(entities, key=lambda each: each.start - each.end):
        if taken.isdisjoint(entity.positions):
            taken.update(entity.positions)
            kept.append(entity)
    return sorted(kept)
