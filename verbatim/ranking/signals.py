"""Evidence as sets of rows, each with the log-likelihood ratio that it earns them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

STEP = 1 / 8
"""Log-likelihoods are rounded to multiples of this many nats."""

Factors = Sequence[tuple[str, float]]
"""Fitted weights by name, each with the power that it is raised to."""


class Tier(NamedTuple):
    """A way of matching, which is worth `size` times the fitted weight that it names."""

    rows: int
    weight: str
    size: float = 1.0


class Signal(NamedTuple):
    """One piece of evidence. A row earns the best of its tiers, times all of the factors."""

    tiers: Sequence[Tier]
    factors: Factors = ()
    scale: float = 1.0
    """Negative for evidence against the rows."""

    def worths(self, weights: Mapping[str, float]) -> list[float]:
        """How many nats each tier is worth."""
        shared = abs(self.scale)
        for name, power in self.factors:
            shared *= weights[name] ** power
        return [shared * weights[name] * size for _, name, size in self.tiers]

    def planes(self, weights: Mapping[str, float], everything: int) -> list[int]:
        """Each row's earnings in steps. A penalty is paid as a reward to all the other rows."""
        steps = [round(worth / STEP) for worth in self.worths(weights)]
        order = sorted(range(len(steps)), key=steps.__getitem__, reverse=True)
        ladder: list[tuple[int, int]] = []
        for at in order:
            rows = self.tiers[at].rows
            # A rare term's levels are often the very same set, and only the best of those counts.
            if steps[at] and rows and not (ladder and ladder[-1][1] is rows):
                ladder.append((steps[at], rows))
        if not ladder:
            return []
        top = ladder[0][0]
        if self.scale < 0:
            ladder = [(top - step, rows) for step, rows in (*ladder, (0, everything))]
        # The rows in a tier or a better one form nested sets, so a plane flips for exactly
        # those rows wherever its bit differs between one rung and the next.
        planes = [0] * top.bit_length()
        reached = 0
        for (step, rows), (below, _) in zip(ladder, [*ladder[1:], (0, 0)], strict=True):
            reached = reached | rows if reached else rows
            for bit in _bits(step ^ below):
                planes[bit] = planes[bit] ^ reached if planes[bit] else reached
        return planes


@lru_cache(maxsize=1024)
def _bits(number: int) -> list[int]:
    return [bit for bit in range(number.bit_length()) if number >> bit & 1]
