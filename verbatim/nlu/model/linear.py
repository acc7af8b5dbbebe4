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
from bisect import bisect
from collections.abc import Iterable, Sequence
from pathlib import Path

from verbatim.lazy import remembered

SCALE = 16
WIDTH = 32
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

_WEIGHT = re.compile(r"[a-zA-Z]-?[0-9]+")
_PAGE = 1024
_MOST_VAIN_SEARCHES = 2000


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

    After a few messages it pays to make a sieve of the features' hashes, which spares nearly all
    the searches that would find nothing.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._pages = [text.index("\n", at) for at in range(0, text.rindex("\n", 0, -1), _PAGE)]
        self._first_names = [text[at + 1 : text.index("\t", at)] for at in self._pages]
        self._sieve = bytearray([True])
        self._vain_searches = 0

    def __missing__(self, feature: str) -> int:
        sieve = self._sieve
        if not (sieve[hash(feature) % len(sieve)] and (weights := self._search(feature))):
            return 0
        packed = self[feature] = sum(map(self._shifted, weights))
        return packed

    def _search(self, feature: str) -> list[str]:
        text, line = self._text, f"\n{feature}\t"
        start = self._pages[bisect(self._first_names, feature, 1) - 1]
        if (at := text.find(line, start, start + 2 * _PAGE + len(line))) >= 0:
            return _WEIGHT.findall(text, at + len(line), text.index("\n", at + 1))
        self._vain_searches += 1
        if self._vain_searches == _MOST_VAIN_SEARCHES:
            sieve = bytearray(len(text) // 2)
            for name in re.findall(r"\n([^\t]*)\t", text):
                sieve[hash(name) % len(sieve)] = True
            self._sieve = sieve
        return []

    @remembered(None)
    def _shifted(self, weight: str) -> int:
        return int(weight[1:]) << WIDTH * LETTERS.index(weight[0])


class Linear:
    def __init__(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        self.labels = text[: text.index("\n")].split()
        self._unpack = Packing(len(self.labels)).unpack
        self._packed = _Packed(text).__getitem__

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
