"""Finding known phrases in a run of words, longest first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Phrases(Generic[T]):
    """A table from phrases (words joined by single spaces) to what they mean."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self.meanings = meanings
        # Each phrase and each start of one, and whether a longer phrase goes on from it. A tree
        # would be thousands of dicts to make, and for the garbage collector to visit.
        self._goes_on = dict.fromkeys(meanings, False)
        for phrase in meanings:
            while " " in phrase:
                phrase = phrase.rpartition(" ")[0]
                self._goes_on[phrase] = True

    def at(self, words: Sequence[str], start: int) -> tuple[int, T] | None:
        """The end and the meaning of the longest phrase that begins at `start`."""
        if start >= len(words):
            return None
        found, phrase, end = None, words[start], start + 1
        while (goes_on := self._goes_on.get(phrase)) is not None:
            if phrase in self.meanings:
                found = end, self.meanings[phrase]
            if not goes_on or end == len(words):
                break
            phrase, end = f"{phrase} {words[end]}", end + 1
        return found

    def every(self, words: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """The start, end and meaning of each phrase, overlapping or not."""
        for start, phrase in enumerate(words):
            end = start + 1
            while phrase in self._goes_on:
                if phrase in self.meanings:
                    yield start, end, self.meanings[phrase]
                if end == len(words):
                    break
                phrase, end = f"{phrase} {words[end]}", end + 1

    def scan(self, words: Sequence[str], reached: int = 0) -> list[tuple[int, int, T]]:
        """The longest ones from a position on, left to right and never overlapping."""
        found, goes_on, meanings, last = [], self._goes_on, self.meanings, len(words) - 1
        for start, word in enumerate(words):
            if word in goes_on and start >= reached:
                if goes_on[word] and start < last and f"{word} {words[start + 1]}" in goes_on:
                    if longest := self.at(words, start):
                        found.append((start, reached := longest[0], longest[1]))
                elif word in meanings:
                    found.append((start, start + 1, meanings[word]))
        return found
