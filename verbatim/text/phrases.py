"""Finding known phrases in a run of words, longest first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Phrases(Generic[T]):
    """A table from phrases (words joined by single spaces) to what they mean."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self.meanings = meanings
        self._longest: dict[str, int] = {}
        for phrase in meanings:
            first, *rest = phrase.split(" ")
            self._longest[first] = max(self._longest.get(first, 0), len(rest) + 1)

    def at(self, words: Sequence[str], start: int) -> tuple[int, T] | None:
        """The end and the meaning of the longest phrase that begins at `start`."""
        for end in range(min(start + self._longest.get(words[start], 0), len(words)), start, -1):
            meaning = self.meanings.get(" ".join(words[start:end]))
            if meaning is not None:
                return end, meaning
        return None

    def scan(self, words: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """The start, end and meaning of each phrase, left to right and never overlapping."""
        end = 0
        for start, word in enumerate(words):
            if word in self._longest and start >= end and (found := self.at(words, start)):
                end = found[0]
                yield start, end, found[1]
