"""Every reading of every stretch of a message, before one is chosen."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from verbatim.text.attributes import TYPE, WORD

CLAUSE_MARKS = frozenset(".,;:!?()\n-—–|")
EDGES = CLAUSE_START, CLAUSE_END, MESSAGE_START, MESSAGE_END = "^", "$", "^^", "$$"


class Span(NamedTuple):
    """Tokens `start` to `end`, what they are, and what has been noted about them."""

    start: int
    end: int
    tag: str
    notes: Mapping[str, Any] = MappingProxyType({})

    @classmethod
    def of_value(cls, start: int, end: int, attribute: str, value: str) -> Span:
        return cls(start, end, "VALUE", {"attribute": attribute, "value": value})

    @property
    def attribute(self) -> str:
        name: str = self.notes["attribute"] if self.tag == "VALUE" else WORD.name
        return name

    @property
    def is_type(self) -> bool:
        return self.tag == "VALUE" and self.notes["attribute"] == TYPE.name

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def positions(self) -> range:
        return range(self.start, self.end)


def apart(spans: Iterable[Span]) -> list[Span]:
    """Each span that overlaps none of those kept before it, in the order of the message."""
    taken: set[int] = set()
    kept = []
    for span in spans:
        if taken.isdisjoint(span.positions):
            taken.update(span.positions)
            kept.append(span)
    return sorted(kept, key=lambda span: span.start)


class Lattice:
    """A key is a tag in capitals, or a word itself. `marks` are the keys that each token has."""

    def __init__(self, words: Sequence[str], marks: Sequence[frozenset[str]]) -> None:
        self._words = words
        self._marks = marks
        self._starting = [*map(set, marks), set()]
        self._ending = [set(), *map(set, marks)]
        self._spans: list[list[Span]] = [[] for _ in self._starting]
        self.present: set[str] = set().union(*marks)
        inner = [at for at, word in enumerate(words) if word not in CLAUSE_MARKS] or [0]
        self._inner = range(inner[0], inner[-1] + 1)

    def add(self, span: Span) -> None:
        """Of two spans of one extent, the later is preferred."""
        start, end, tag, _ = span
        spans, place = self._spans[start], 0
        while place < len(spans) and spans[place].end > end:
            place += 1
        spans.insert(place, span)
        self._starting[start].add(tag)
        self._ending[end].add(tag)
        self.present.add(tag)

    def every(self, *tags: str) -> list[Span]:
        """The spans with any of these tags, in order, and the longest first."""
        sought = self.present.intersection(tags)
        return [s for spans in self._spans for s in spans if s.tag in sought] if sought else []

    def starts_of(self, keys: Collection[str]) -> list[int]:
        sought = self.present.intersection(keys)
        return [at for at, held in enumerate(self._starting) if not sought.isdisjoint(held)]

    def spans(self, keys: frozenset[str], at: int) -> list[Span]:
        """Those with any of the keys that start here, the longest first."""
        if keys.isdisjoint(self._starting[at]):
            return []
        found = [span for span in self._spans[at] if span.tag in keys]
        return found if keys.isdisjoint(self._marks[at]) else [*found, Span(at, at + 1, "")]

    def has(self, key: str, at: int) -> bool:
        return at >= 0 and key in self._starting[at]

    def begins(self, keys: Collection[str], at: int) -> bool:
        return at >= 0 and not self._starting[at].isdisjoint(keys)

    def ends(self, keys: Collection[str], at: int) -> bool:
        return not self._ending[at].isdisjoint(keys)

    def is_edge(self, edge: str, at: int) -> bool:
        """Marks before a message's first word, or after its last, don't count."""
        if edge == CLAUSE_START:
            return at == 0 or self._words[at - 1] in CLAUSE_MARKS
        if edge == CLAUSE_END:
            return at == len(self._words) or self._words[at] in CLAUSE_MARKS
        return at <= self._inner.start if edge == MESSAGE_START else at >= self._inner.stop
