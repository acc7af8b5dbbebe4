"""Finding known phrases in a run of words, longest first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_Node = dict[str, Any]
_MEANING = " "  # No word is a space.


class Phrases(Generic[T]):
    """A table from phrases (words joined by single spaces) to what they mean."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self.meanings = meanings
        self._tree: _Node = {}
        for phrase, meaning in meanings.items():
            node = self._tree
            for word in phrase.split(" "):
                node = node.get(word) or node.setdefault(word, {})
            node[_MEANING] = meaning

    def at(self, words: Sequence[str], start: int) -> tuple[int, T] | None:
        """The end and the meaning of the longest phrase that begins at `start`."""
        end, node = self._longest(words, start, self._tree)
        return (end, node[_MEANING]) if _MEANING in node else None

    def every(self, words: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """The start, end and meaning of each phrase, overlapping or not."""
        for start, node in enumerate(map(self._tree.get, words)):
            end = start + 1
            while node:
                if _MEANING in node:
                    yield start, end, node[_MEANING]
                node = node.get(words[end]) if end < len(words) else None
                end += 1

    def scan(self, words: Sequence[str], reached: int = 0) -> list[tuple[int, int, T]]:
        """The longest ones from a position on, left to right and never overlapping."""
        found, tree, count = [], self._tree, len(words)
        for start, word in enumerate(words):
            if word in tree and start >= reached:
                node, end = tree[word], start + 1
                if end < count and words[end] in node:
                    end, node = self._longest(words, end, node)
                if _MEANING in node:
                    found.append((start, reached := end, node[_MEANING]))
        return found

    def _longest(self, words: Sequence[str], end: int, node: _Node) -> tuple[int, _Node]:
        """The farthest that a phrase can go on to from a node, or else that node."""
        best = end, node
        while end < len(words) and words[end] in node:
            node, end = node[words[end]], end + 1
            if _MEANING in node:
                best = end, node
        return best
