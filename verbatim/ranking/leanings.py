"""Remembered tastes, as a prior too weak to outweigh anything said now."""

from __future__ import annotations

from collections.abc import Mapping

from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.ledger import Ledger
from verbatim.ranking.signals import Signal, Tier

_MOST_HEEDED = 4
_FAINTEST = 0.25  # Any less would round to no steps at all.


def signals(leanings: Mapping[str, float], ledger: Ledger, index: Snapshot) -> list[Signal]:
    """Together these are worth about the one small weight `leaning`.

    A leaning is `attribute=value` or a bare phrase. One whose attribute the shopper has spoken
    of in this conversation counts for nothing.
    """
    if not leanings:
        return []
    spoken_of = {wish.attribute for wish in ledger.wishes}
    heeded: list[tuple[int, float]] = []
    for leaning in sorted(leanings, key=lambda name: (-leanings[name], name)):
        attribute, is_typed, value = leaning.partition("=")
        if not is_typed:
            rows = index.words.all_of(index.vocabulary.spoken(leaning)).rows
        else:
            rows = 0 if attribute in spoken_of else index.facets.having(attribute, value)
        if rows and leanings[leaning] > 0 and len(heeded) < _MOST_HEEDED:
            heeded.append((rows, leanings[leaning]))
    total = max(sum(strength for _, strength in heeded), 1.0)
    return [
        Signal([Tier(rows, "leaning", max(strength / total, _FAINTEST))])
        for rows, strength in heeded
    ]
