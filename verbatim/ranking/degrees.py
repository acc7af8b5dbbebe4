"""A quality that a measure settles: a "light" laptop is one that weighs less than most."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import islice, zip_longest

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.wish import Wish
from verbatim.ranking.signals import Signal, Tier
from verbatim.text.attributes import BUILT_IN, FEATURE, WORD

_SAMPLE = 200
_LEADING_SHARES = (0.1, 0.25, 0.5)
_SELDOM_TITLED = 0.1


def signals(wishes: Sequence[Wish], rows: int, index: Snapshot) -> dict[Wish, Signal]:
    """By adjective, where most `rows` give its measure, and titles don't use it as a name."""
    found = {}
    for wish, following in zip_longest(wishes, wishes[1:]):
        adjective = index.vocabulary.adjectives.get(wish.said or wish.value)
        if not (adjective and wish.wanted and wish.about in (WORD, FEATURE)):
            continue
        schema, count = index.schema, rows.bit_count()
        named = schema.names.meanings.get(" ".join(following.terms)) if following else None
        attribute = schema.measure(named or adjective.measure, rows)
        if not attribute or attribute.name in BUILT_IN:
            continue
        column = schema.column(attribute.name, attribute.dimension)
        is_a_name = (index.words.titled(wish.terms) & rows).bit_count() > count * _SELDOM_TITLED
        if (column.known & rows).bit_count() * 2 > count and not is_a_name:
            sample = islice(bitset.highest_first(column.known & rows), _SAMPLE)
            values = sorted((column.value(row) or 0.0 for row in sample), reverse=adjective.upward)
            edges = (values[int(len(values) * share)] for share in _LEADING_SHARES)
            spans = ((edge, math.inf) if adjective.upward else (0.0, edge) for edge in edges)
            tiers = [Tier(column.between(*s), "degree", 3 - at) for at, s in enumerate(spans)]
            found[wish] = Signal(tiers)
    return found
