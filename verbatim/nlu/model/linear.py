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
import sys
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from verbatim.lazy import remembered

SCALE = 16
WIDTH = 32
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

_WEIGHT = re.compile(r"[a-zA-Z]-?[0-9]+")
_PAGE = 1024
_MOST_SEARCHES = 3000


class Packing:
    """Several signed numbers as one integer."""

    def __init__(self, count: int) -> None:
        self._format = struct.Struct(f"<{count}i")
        self._signs = sum(1 << (WIDTH * (at + 1) - 1) for at in range(count))

    def unpack(self, packed: int) -> tuple[int, ...]:
        unsigned = (packed + self._signs) ^ self._signs
        return self._format.unpack(unsigned.to_bytes(self._format.size, "little"))


class Linear:
    """A first message is read by searching the file's text. After a few, it pays to index that."""

    def __init__(self, path: Path) -> None:
        self._text = text = path.read_text(encoding="utf-8")
        self.labels = text[: text.index("\n")].split()
        self._unpack = Packing(len(self.labels)).unpack
        self._pages = [text.index("\n", at) for at in range(0, text.rindex("\n", 0, -1), _PAGE)]
        self._first_names = [text[at + 1 : text.index("\t", at)] for at in self._pages]
        self._weights_of: Callable[[str], str | None] = self._search
        self._searches = 0

    def __contains__(self, feature: str) -> bool:
        return self._weights_of(feature) is not None

    def scores(self, features: Iterable[str]) -> tuple[int, ...]:
        """Each label's, in units of 1/`SCALE`."""
        return self._unpack(sum(map(self._packed, filter(None, map(self._weights_of, features)))))

    def _search(self, feature: str) -> str | None:
        text, line = self._text, f"\n{feature}\t"
        self._searches += 1
        if self._searches == _MOST_SEARCHES:
            cells = iter(text.replace("\t", "\n").split("\n")[1:])
            self._weights_of = dict(zip(cells, map(sys.intern, cells), strict=False)).get
        start = self._pages[bisect(self._first_names, feature, 1) - 1]
        at = text.find(line, start, start + 2 * _PAGE + len(line))
        return None if at < 0 else text[at + len(line) : text.index("\n", at + 1)]

    @remembered(None)
    def _packed(self, weights: str) -> int:
        return sum(map(self._shifted, _WEIGHT.findall(weights)))

    @remembered(None)
    def _shifted(self, weight: str) -> int:
        return int(weight[1:]) << WIDTH * LETTERS.index(weight[0])


def softmax(scores: Sequence[int], scale: float) -> list[float]:
    best = max(scores)
    odds = [math.exp((score - best) / scale) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def logistic(logit: float) -> float:
    return 1 / (1 + math.exp(min(-logit, 50)))
