"""Filling a page without near-duplicates, by maximal marginal relevance."""

from __future__ import annotations

import math
from collections.abc import Sequence

from verbatim.catalog.product import Product
from verbatim.text.tokens import words

_CONFIDENT = 0.15
_SAME_BRAND = 0.25


def varied(
    products: Sequence[Product], probabilities: Sequence[float], size: int, strength: float
) -> list[int]:
    """The positions of up to `size` products, in their given order, which is best first.

    Each pick has the highest log probability less `strength` nats times its likeness to the
    nearest earlier pick. The leader, and any other confident pick, keeps its place.
    """
    titles = [frozenset(words(product.title)) for product in products]
    merits = {at: math.log(p) for at, p in enumerate(probabilities) if p > 0}
    likeness = dict.fromkeys(merits, 0.0)
    picked: list[int] = []
    while merits and len(picked) < size:
        pick = next(iter(merits))
        if picked and probabilities[pick] < _CONFIDENT:
            pick = max(merits, key=lambda at: merits[at] - strength * likeness[at])
        picked.append(pick)
        del merits[pick]
        for at in merits:
            shared = len(titles[at] & titles[pick]) / (len(titles[at] | titles[pick]) or 1)
            same_brand = bool(products[at].brand) and products[at].brand == products[pick].brand
            alike = (1 - _SAME_BRAND) * shared + _SAME_BRAND * same_brand
            likeness[at] = max(likeness[at], alike)
    return sorted(picked)
