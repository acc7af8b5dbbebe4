"""Finding known phrases in a run of words, longest first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_MEANING = " "  # No word is a space.


class Phrases(Generic[T]):
    """A table from phrases (words joined by single spaces) to what they mean."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self.meanings = meanings
        self._tree: dict[str, Any] = {}
        for phrase, meaning in meanings.items():
            node = self._tree
            for word in phrase.split(" "):
                node = node.get(word) or node.setdefault(word, {})
            node[_MEANING] = meaning

    def at(self, words: Sequence[str], start: int) -> tuple[int, T] | None:
        """The end and the meaning of the longest phrase that begins at `start`."""
        node, found, end = self._tree.get(words[start]), None, start + 1
        while node:
            if _MEANING in node:
                found = end, node[_MEANING]
            node = node.get(words[end]) if end < len(words) else None
            end += 1
        return found

    def every(self, words: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """The start, end and meaning of each phrase, overlapping or not."""
        for start, node in enumerate(map(self._tree.get, words)):
            end = start + 1
            while node:
                if _MEANING in node:
                    yield start, end, node[_MEANING]
                node = node.get(words[end]) if end < len(words) else None
                end += 1

    def scan(self, words: Sequence[str], end: int = 0) -> Iterator[tuple[int, int, T]]:
        """The same from a position on, left to right and never overlapping."""
        for start, word in enumerate(words):
            if word in self._tree and start >= end and (found := self.at(words, start)):
                end = found[0]
                yield start, end, found[1]
