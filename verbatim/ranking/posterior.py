"""A probability for every row: the likeliest one by one, and the rest in bands."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.ranking.signals import STEP

_FINE_BITS = 3
_NEGLIGIBLE = 0.005
_FLATTENING = 0.25
_DEEPEST = -600.0


class Band(NamedTuple):
    """Rows that share one probability."""

    rows: int
    size: int
    probability: float


class Posterior(NamedTuple):
    """`rows` are the likeliest, best first. With `bands`, their probabilities sum to 1."""

    rows: Sequence[int]
    probabilities: Sequence[float]
    bands: Sequence[Band] = ()

    @classmethod
    def of(cls, rows: Sequence[int], weights: Sequence[float], bands: Sequence[Band]) -> Posterior:
        """Normalise weights."""
        total = math.fsum(weights) + math.fsum(band.size * band.probability for band in bands)
        bands = [Band(members, size, weight / total) for members, size, weight in bands]
        return cls(rows, [weight / total for weight in weights], bands)

    @classmethod
    def from_planes(
        cls, planes: bitset.Planes, among: int, head: int, step: float = STEP
    ) -> Posterior:
        """The softmax of scores in steps. Beyond the `head` best, scores are taken to 8 steps."""
        band = step * (1 << _FINE_BITS)
        rows: list[int] = []
        weights: list[float] = []
        bands: list[Band] = []
        left, total, top = among.bit_count(), 0.0, None
        for level, members in bitset.descending(planes[_FINE_BITS:], among):
            top = level if top is None else top
            floor = math.exp(max((level - top) * band, _DEEPEST))
            if len(rows) >= head and left * floor < total * _NEGLIGIBLE:
                members = among
            among ^= members
            weight = floor * math.exp((band - step) / 2)
            if len(rows) < head:
                for steps, equals in bitset.descending(planes[:_FINE_BITS], members):
                    best = list(islice(bitset.highest_first(equals), head - len(rows)))
                    exact = floor * math.exp(steps * step)
                    rows += best
                    weights += [exact] * len(best)
                    left, total = left - len(best), total + exact * len(best)
                    if len(rows) == head:
                        members ^= equals >> best[-1] << best[-1]
                        weight = min(weight, exact)
                        break
                    members ^= equals
            if members:
                size = members.bit_count()
                bands.append(Band(members, size, weight))
                left, total = left - size, total + size * weight
            if not left:
                break
        return cls.of(rows, weights, bands)

    def reweighted(self, nats: Sequence[float]) -> Posterior:
        """Add evidence about the first few rows, which share out the probability they had."""
        count, most = len(nats), max(nats)
        before = self.probabilities[:count]
        after = [p * math.exp(max(n - most, -50.0)) for p, n in zip(before, nats, strict=True)]
        scale = math.fsum(before) / math.fsum(after)
        weights = [*[weight * scale for weight in after], *self.probabilities[count:]]
        order = sorted(range(len(weights)), key=weights.__getitem__, reverse=True)
        return Posterior([self.rows[at] for at in order], [weights[at] for at in order], self.bands)

    def hedged(self, share: float, power: float = 1.0) -> Posterior:
        """Allow up to this much chance that the evidence misleads, and spread it more evenly.

        The odds are first raised to a `power`. The surer the leader is then, the more is spread.
        The order of the rows stays as it is.
        """
        tempered = _flattened(self.probabilities, power)
        share *= tempered[0]
        pairs = zip(tempered, _flattened(tempered, _FLATTENING), strict=True)
        mixed = [(1 - share) * sharp + share * flat for sharp, flat in pairs]
        return Posterior(self.rows, mixed, self.bands)

    def scaled(self, tail: float, power: float, total: float) -> Posterior:
        """With the bands' odds raised to a `power` and multiplied by `tail`, summing to `total`."""
        head = math.fsum(self.probabilities)
        if rest := math.fsum([size * p for _, size, p in self.bands]):
            tail *= (rest / head) ** (power - 1)
        scale = total / (head + tail * rest)
        bands = [Band(rows, size, p * tail * scale) for rows, size, p in self.bands]
        return Posterior(self.rows, [p * scale for p in self.probabilities], bands)

    def within(self, rows: int) -> Posterior:
        """Given that it is one of these rows. Some of the likeliest must be among them."""
        pairs = zip(self.rows, self.probabilities, bitset.holds(rows, self.rows), strict=True)
        kept = {row: probability for row, probability, is_kept in pairs if is_kept}
        bands = [Band(own, own.bit_count(), p) for all_, _, p in self.bands if (own := all_ & rows)]
        return Posterior.of(list(kept), list(kept.values()), bands)

    def probability(self, row: int) -> float:
        if row in self.rows:
            return self.probabilities[self.rows.index(row)]
        return next((band.probability for band in self.bands if band.rows >> row & 1), 0.0)

    def items(self) -> Iterator[tuple[int, float]]:
        """Every row that has any probability, with that probability."""
        yield from zip(self.rows, self.probabilities, strict=True)
        for band in self.bands:
            yield from ((row, band.probability) for row in bitset.members(band.rows)[::-1])

    @property
    def entropy(self) -> float:
        """In bits."""
        each = [p * math.log2(p) for p in self.probabilities if p]
        return -math.fsum(each + [size * p * math.log2(p) for _, size, p in self.bands if p])


def _flattened(probabilities: Sequence[float], power: float) -> list[float]:
    """Each to a power, with the same sum as before."""
    powers = [p**power for p in probabilities]
    scale = math.fsum(probabilities) / math.fsum(powers)
    return [each * scale for each in powers]
