"""A linear model over named features, with every label's score summed in one addition.

A feature's weights stand side by side in one big integer, 32 bits to a label, so `sum` adds them
all at C speed. The file has the labels on its first line, and then a line for each feature: its
name, a tab, and each weight that is not zero, after its label's letter and in units of 1/`SCALE`.
So "a12c-3" gives the first label 12, and the third -3.
"""

from __future__ import annotations

import math
import re
import string
import struct
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from verbatim.lazy import remembered

SCALE = 16
WIDTH = 32
LETTERS = string.ascii_letters

_WEIGHT = re.compile(r"[a-zA-Z]-?[0-9]+")


class Packing:
    """Several signed numbers as one integer."""

    def __init__(self, count: int) -> None:
        self._format = struct.Struct(f"<{count}i")
        self._signs = sum(1 << (WIDTH * (at + 1) - 1) for at in range(count))

    def unpack(self, packed: int) -> tuple[int, ...]:
        unsigned = (packed + self._signs) ^ self._signs
        return self._format.unpack(unsigned.to_bytes(self._format.size, "little"))


class _Packed(dict[str, int]):
    """The weights of each feature that has been met. Most never are, so they stay as text."""

    def __init__(self, weights: Mapping[str, str]) -> None:
        self._weights = weights

    def __missing__(self, feature: str) -> int:
        if (weights := self._weights.get(feature)) is None:
            return 0
        packed = self[feature] = sum(map(self._shifted, _WEIGHT.findall(weights)))
        return packed

    @remembered(None)
    def _shifted(self, weight: str) -> int:
        return int(weight[1:]) << WIDTH * LETTERS.index(weight[0])


class Linear:
    def __init__(self, path: Path) -> None:
        header, *cells = path.read_text(encoding="utf-8").replace("\t", "\n").split("\n")
        self.labels = header.split()
        self.weights = dict(zip(cells[::2], cells[1::2], strict=False))
        self._unpack = Packing(len(self.labels)).unpack
        self._packed = _Packed(self.weights).__getitem__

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
