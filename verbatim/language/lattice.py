"""Every reading of every stretch of a message, before one is chosen."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from verbatim.text.attributes import WORD

CLAUSE_MARKS = frozenset(".,;:!?()\n-—–|")
CUES = (
    "LACKING", "SWAP", "VETO", "EXCEPT", "RESTART", "NEXT", "WAIVE", "WITHDRAW", "OTHERS", "CHEAPER",
    "DEARER", "LOOSEN", "CHANGE", "SHRUG", "ALSO", "REJECT", "ISNT", "DENY", "LIKEWISE", "BROWSE",
    "INSIST", "HEDGE", "WANT", "PAUSE", "HANDOFF", "GREETING", "THANKS", "FAREWELL", "REMARK",
)  # fmt: skip
"""The tags of words that shape a sentence. Of two that are as long, the earlier is read."""


class Span(NamedTuple):
    """Tokens `start` to `end`, what they are, and what has been noted about them."""

    start: int
    end: int
    tag: str
    notes: Mapping[str, Any] = MappingProxyType({})

    @property
    def attribute(self) -> str:
        name: str = self.notes["attribute"] if self.tag == "VALUE" else WORD.name
        return name


def merged(notes: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Later notes win, but tuples are joined, so that a range has both of its numbers."""
    whole: dict[str, Any] = {}
    for each in notes:
        for key, value in each.items():
            whole[key] = whole[key] + value if type(value) is tuple and key in whole else value
    return whole


class Lattice:
    """A key is a tag in capitals, or a word itself. `marks` are the tags that one token has."""

    def __init__(self, words: Sequence[str], marks: Sequence[frozenset[str]]) -> None:
        self.words = words
        self._keys = [*marks, frozenset[str]()]
        self._spans: list[list[Span]] = [[] for _ in self._keys]
        self._ending = [frozenset[str](), *marks]
        self._marks = marks
        self.present: set[str] = set().union(*marks)
        inner = [at for at, word in enumerate(words) if word not in CLAUSE_MARKS] or [0]
        self._edges = {"^^": inner[0], "$$": inner[-1] + 1}

    def add(self, span: Span) -> None:
        """Of two spans of one extent, the later is preferred."""
        start, end, tag, _ = span
        self._spans[start].insert(0, span)
        self._spans[start].sort(key=lambda each: -each.end)
        self._keys[start] |= {tag}
        self._ending[end] |= {tag}
        self.present.add(tag)

    def every(self, tags: Collection[str]) -> list[Span]:
        return [span for spans in self._spans for span in spans if span.tag in tags]

    def starts_of(self, keys: frozenset[str]) -> list[int]:
        return [at for at, held in enumerate(self._keys) if not keys.isdisjoint(held)]

    def spans(self, keys: frozenset[str], at: int) -> list[Span]:
        """Those with any of the keys that start here, the longest first."""
        if keys.isdisjoint(self._keys[at]):
            return []
        found = [span for span in self._spans[at] if span.tag in keys]
        return found if keys.isdisjoint(self._marks[at]) else [*found, Span(at, at + 1, "")]

    def first(self, tag: str, at: int) -> Span | None:
        return next((span for span in self._spans[at] if span.tag == tag), None)

    def has(self, key: str, at: int) -> bool:
        return 0 <= at < len(self.words) and key in self._keys[at]

    def ended(self, key: str, at: int) -> bool:
        return key in self._ending[at]

    def begins(self, keys: frozenset[str], at: int) -> bool:
        if "^" in keys:
            return at == 0 or self.words[at - 1] in CLAUSE_MARKS
        if "$" in keys:
            return at == len(self.words) or self.words[at] in CLAUSE_MARKS
        if "^^" in keys or "$$" in keys:
            return at <= self._edges["^^"] if "^^" in keys else at >= self._edges["$$"]
        return not keys.isdisjoint(self._keys[at])

    def ends(self, keys: frozenset[str], at: int) -> bool:
        return not keys.isdisjoint(self._ending[at])
