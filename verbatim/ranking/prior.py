"""How likely each row is before the shopper has said anything."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy, remembered
from verbatim.ranking.signals import STEP

PriorSetting = str | Mapping[str, float]

# Shoppers buy in proportion to ratings, but the long tail must be found too. This power
# gives the best expected score on both kinds of target at once.
POPULARITY_POWER = 0.7
_UNRATED = 0.5
_UNLISTED_SHARE = 0.1


class Prior:
    """A positive weight for each row."""

    def __init__(self, index: Snapshot, setting: PriorSetting, power: float) -> None:
        self._setting = setting
        # What a row's weight depends on. Many rows share a rating count.
        self._keys: Sequence[Any] = index.rating_counts if isinstance(setting, str) else index.ids
        self._is_compact = index.is_compact
        self._power = power

    @property
    def follows_row_order(self) -> bool:
        """Whether a higher row never has a lower weight."""
        return self._is_compact and isinstance(self._setting, str)

    @lazy
    def weights(self) -> Sequence[float]:
        return list(map(self._by_key().__getitem__, self._keys))

    @lazy
    def planes(self) -> list[int]:
        """The logarithms of the weights in steps, as far down as a byte reaches."""
        weights = self._by_key()
        least = max(min(weights.values()), max(weights.values()) * math.exp(-255 * STEP))
        steps = {key: max(round(math.log(w / least) / STEP), 0) for key, w in weights.items()}
        values = bytes(map(steps.__getitem__, self._keys))
        return bitset.planes_of(values, max(steps.values()).bit_length())

    def _by_key(self) -> dict[Any, float]:
        setting = self._setting
        if isinstance(setting, str):
            power = self._power if setting == "popularity" else 0.0
            return {count: (count or _UNRATED) ** power for count in set(self._keys)}
        positive = [weight for weight in setting.values() if weight > 0]
        most = max(positive, default=1.0)
        least = max(min(positive, default=1.0) / most * _UNLISTED_SHARE, 1e-100)
        return {id_: max(setting.get(id_, 0.0) / most, least) for id_ in self._keys}


@remembered(8)
def prior_of(setting: PriorSetting, power: float, index: Snapshot) -> Prior:
    return Prior(index, setting, power)
