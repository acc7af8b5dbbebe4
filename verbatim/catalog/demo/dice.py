"""Seeded draws that come out the same on every version of Python."""

from __future__ import annotations

import random
from bisect import bisect
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `Random.random` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self.fraction = random.Random(seed).random

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def pick_early(self, options: Sequence[T]) -> T:
        """One option, the first few being much the likeliest."""
        return options[int(self.fraction() * self.fraction() * len(options))]

    def pick_weighted(self, options: Sequence[T], running_totals: Sequence[float]) -> T:
        return options[bisect(running_totals, self.fraction() * running_totals[-1])]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """Up to `count` options, none twice."""
        left = list(options)
        return [left.pop(int(self.fraction() * len(left))) for _ in range(min(count, len(left)))]


class Quantiles:
    """A distribution drawn as straight lines between known quantiles.

    Plain arithmetic gives the same result everywhere, which `exp` and `log` need not.
    """

    def __init__(self, value_by_share: dict[float, float]) -> None:
        self._shares = tuple(value_by_share)
        self._values = tuple(value_by_share.values())

    def at(self, share: float) -> float:
        """The value that `share` of the population lies below, for 0 <= share < 1."""
        shares, values = self._shares, self._values
        high = bisect(shares, share)
        low = high - 1
        progress = (share - shares[low]) / (shares[high] - shares[low])
        return values[low] + progress * (values[high] - values[low])
