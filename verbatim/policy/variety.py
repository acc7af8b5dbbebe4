"""Filling a page without near-duplicates, by maximal marginal relevance."""

from __future__ import annotations

import math
from collections.abc import Sequence

from verbatim.index.store.snapshot import Snapshot
from verbatim.text.attributes import BRAND

_CONFIDENT = 0.15
_SAME_BRAND = 0.25
_CLEARLY_BETTER = 0.4


def varied(
    rows: Sequence[int], probabilities: Sequence[float], size: int, strength: float, index: Snapshot
) -> list[int]:
    """The positions of up to `size` rows, in their given order, which is best first.

    Each pick has the highest log probability less `strength` nats times its likeness to the
    nearest earlier pick. A row that is confident, or clearly better than the first one left off
    the page, keeps its place, and so does the leader.
    """
    merits = [math.log(p) for p in probabilities if p > 0]
    if len(merits) <= size:
        return list(range(len(merits)))
    safe = merits[size] + _CLEARLY_BETTER / 2
    picked = [
        at for at in range(size) if not at or merits[at] > safe or probabilities[at] >= _CONFIDENT
    ]
    likeness = {
        at: 0.0 for at in range(len(picked), len(merits)) if merits[at] >= safe - _CLEARLY_BETTER
    }
    traits = {
        at: (set(index.words.title(rows[at]).terms), index.facets.values(rows[at]).get(BRAND.name))
        for at in (*picked, *likeness)
    }
    compared = 0
    while len(picked) < size:
        for terms, brand in map(traits.__getitem__, picked[compared:]):
            for at, known in likeness.items():
                own, own_brand = traits[at]
                common = len(own & terms)
                alike = (1 - _SAME_BRAND) * (common / (len(own) + len(terms) - common or 1))
                if brand and brand == own_brand:
                    alike += _SAME_BRAND
                if alike > known:
                    likeness[at] = alike
        compared = len(picked)
        picked.append(max(likeness, key=lambda at: merits[at] - strength * likeness[at]))
        del likeness[picked[-1]]
    return sorted(picked)
