"""The likelihood that an encoder gives: how close each row's vector is to the wishes'."""

from __future__ import annotations

import math
from collections.abc import Sequence

from verbatim.index import bitset
from verbatim.index.vectors.cosine import Query, Vectors
from verbatim.ranking.posterior import Posterior
from verbatim.ranking.signals import STEP

# Words and meaning partly tell the same story, so beside an encoder the words count for less.
_WORDS_KEPT = 0.7
_NEAREST = 30
_SAMPLE = 64
_LEAST_SPREAD = 0.02


def mean_and_spread(values: Sequence[float]) -> tuple[float, float]:
    mean = math.fsum(values) / len(values)
    return mean, math.sqrt(math.fsum((value - mean) ** 2 for value in values) / len(values))


class Meaning:
    def __init__(self, vectors: Vectors, query: Query, size: int) -> None:
        self._vectors = vectors
        self._query = query
        self._size = size
        sample = vectors.cosines(query, range(0, size, size // _SAMPLE or 1))
        self._typical, spread = mean_and_spread(sample)
        self._spread = max(spread, _LEAST_SPREAD)

    def similar(self, among: int) -> int:
        """The nearest rows of `among`, if they are any nearer than a typical row."""
        nearest = self._vectors.nearest(self._query, _NEAREST, among)
        close = [row for row, cosine in nearest if cosine > self._typical + _LEAST_SPREAD]
        return bitset.from_rows(close, self._size)

    def fused(
        self, lexical: Posterior, planes: bitset.Planes, among: int, weight: float
    ) -> Posterior:
        """The posterior once the likeliest rows, and the nearest, have been paid for closeness.

        `weight` is in nats for each standard deviation of cosine, which puts every encoder on one
        scale. The other rows are taken to be as far off as the farthest of those.
        """
        cosines = self.cosines(lexical, among)
        nats = weight / self._spread
        step, least = STEP * _WORDS_KEPT, min(cosines.values())
        earned = bytearray(self._size)
        for row, cosine in cosines.items():
            earned[row] = min(round((cosine - least) * nats / step), 255)
        total = bitset.total([planes, bitset.planes_of(earned)])
        return Posterior.from_planes(total, among, len(lexical.rows), step)

    def cosines(self, lexical: Posterior, among: int) -> dict[int, float]:
        """The cosines of the likeliest rows and of the nearest."""
        cosines = dict(self._vectors.nearest(self._query, _NEAREST, among))
        cosines.update(
            zip(lexical.rows, self._vectors.cosines(self._query, lexical.rows), strict=True)
        )
        return cosines
