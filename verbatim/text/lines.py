"""A long sorted list that is searched where it lies, as one text."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator


class SortedLines:
    """Far quicker to load than a dict or a set, and nothing for the garbage collector to visit.

    Each line of the UTF-8 `data` stands between two newlines. `page` is how many bytes one search
    may have to go through.
    """

    def __init__(self, data: bytes, page: int) -> None:
        self.data = data
        last = data.rindex(b"\n")
        starts = [data.index(b"\n", at) for at in range(0, last, page)]
        self._firsts = [data[at + 1 : data.find(b"\n", at + 1)] for at in starts if at < last]
        self.pages = (*starts[: len(self._firsts)], last) if self._firsts else (last, last)
        """The newline at which each page starts, and then the last."""

    def find(self, start: str) -> int:
        """The newline before the first line that starts this way, or -1."""
        sought, pages = start.encode("utf-8", "surrogatepass"), self.pages
        page = bisect_left(self._firsts, sought, 1)
        return self.data.find(b"\n" + sought, pages[page - 1], pages[page] + 1 + len(sought))

    def starting(self, start: str) -> Iterator[str]:
        at, data = self.find(start), self.data
        while 0 <= at < self.pages[-1]:
            line = data[at + 1 : (at := data.index(b"\n", at + 1))].decode()
            if not line.startswith(start):
                return
            yield line


def sorted_lines(lines: Iterable[str]) -> bytes:
    return "\n".join(["", *sorted(lines), ""]).encode()
