"""A linear model over named features, with every label's score summed in one addition.

A feature's weights stand side by side in one big integer, 32 bits to a label, so `sum` adds them
all at C speed. The file has the labels on its first line, and then a line for each feature: its
name, a tab, and each weight that is not zero, after its label's letter and in units of 1/`SCALE`.
So "a12c-3" gives the first label 12, and the third -3. The features are in order of their names.
"""

from __future__ import annotations

import math
import re
import struct
from collections.abc import Iterable, Sequence
from pathlib import Path

from verbatim.lazy import remembered
from verbatim.text.lines import SortedLines

SCALE = 16
WIDTH = 32
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

_WEIGHT = re.compile(rb"[a-zA-Z]-?[0-9]+")
_NAME = re.compile(r"\n([^\t]*)")
_PAGE = 1024
_VAIN_SEARCHES_A_PAGE = 4


class Packing:
    """Several signed numbers as one integer."""

    def __init__(self, count: int) -> None:
        self._format = struct.Struct(f"<{count}i")
        self._signs = sum(1 << (WIDTH * (at + 1) - 1) for at in range(count))

    def unpack(self, packed: int) -> tuple[int, ...]:
        unsigned = (packed + self._signs) ^ self._signs
        return self._format.unpack(unsigned.to_bytes(self._format.size, "little"))


class _Packed(dict[str, int]):
    """The weights of each feature that has been met. Most never are, so they stay in the text.

    A sieve of the features' hashes spares nearly all the searches that would find nothing. It is
    made a page at a time while such searches go on, so that no one message waits for it.
    """

    def __init__(self, data: bytes) -> None:
        self._lines = SortedLines(data, _PAGE)
        self._sieve, self._draft = bytearray([True]), bytearray(len(data) // 2)
        self._vain_searches = 0

    def __missing__(self, feature: str) -> int:
        sieve = self._sieve
        if not (sieve[hash(feature) % len(sieve)] and (weights := self._search(feature))):
            return 0
        packed = self[feature] = sum(map(self._shifted, weights))
        return packed

    def _search(self, feature: str) -> list[bytes]:
        data = self._lines.data
        if (at := self._lines.find(f"{feature}\t")) >= 0:
            return _WEIGHT.findall(data, data.index(b"\t", at), data.index(b"\n", at + 1))
        if self._sieve is not self._draft:
            self._extend_sieve()
        return []

    def _extend_sieve(self) -> None:
        """The count moves on only after the work, so threads that race skip no page."""
        searches, draft, pages = self._vain_searches, self._draft, self._lines.pages
        page, wait = divmod(searches, _VAIN_SEARCHES_A_PAGE)
        if page + 1 >= len(pages):
            self._sieve = draft
        elif not wait:
            for name in _NAME.findall(self._lines.data[pages[page] : pages[page + 1]].decode()):
                draft[hash(name) % len(draft)] = True
        self._vain_searches = searches + 1

    @remembered(None)
    def _shifted(self, weight: bytes) -> int:
        return int(weight[1:]) << WIDTH * LETTERS.index(chr(weight[0]))


class Linear:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        self.labels = data[: data.index(b"\n")].decode().split()
        self._unpack = Packing(len(self.labels)).unpack
        self._packed = _Packed(data).__getitem__

    def __contains__(self, feature: str) -> bool:
        return self._packed(feature) != 0

    def scores(self, features: Iterable[str]) -> tuple[int, ...]:
        """Each label's, in units of 1/`SCALE`."""
        return self._unpack(sum(map(self._packed, features)))


def softmax(scores: Sequence[int], scale: float) -> list[float]:
    best = max(scores)
    odds = [math.exp((score - best) / scale) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def logistic(logit: float) -> float:
    return 1 / (1 + math.exp(min(-logit, 50)))
