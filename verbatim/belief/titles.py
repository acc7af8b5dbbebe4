"""How well a title reads as an answer to the wishes, beyond holding their words.

This needs each row's own title, so it is worked out for the likeliest rows only.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, repeat
from operator import add, mul

from verbatim.belief.lexical import alternatives
from verbatim.index.snapshot import Snapshot
from verbatim.index.words import TitleWords
from verbatim.language.wish import Wish
from verbatim.text.attributes import QUOTE

_PADDING = 2  # So that a one-word title isn't accounted for too cheaply.
_RECENT_WISHES = 60
_LEADERS = 10
_LETTERS = 4
_MANY_WORDS = 12


def measures(
    rows: Sequence[int], wishes: Sequence[Wish], index: Snapshot
) -> dict[str, list[float]]:
    """For each row, best first, some numbers by the name of their weight."""
    titles = list(map(index.words.title, rows))
    wanted = [w for w in wishes[-_RECENT_WISHES:] if w.wanted and w.terms and w.about is not QUOTE]
    said = {term for wish in wanted for term in wish.terms}
    wished = said.union(*[terms for wish in wanted for _, terms in alternatives(wish, index)])
    # Of two products that match equally well, the one whose title says little else is the likelier.
    found = {"title": [len(wished & terms) / (len(terms) + _PADDING) for _, terms in titles]}
    # A few words leave much unsaid, and so more to the look of a title. Many words don't.
    if (terseness := 1 - len(said) / _MANY_WORDS) > 0:
        found |= {
            "likeness": _likeness(titles, " ".join(wish.said for wish in wanted), terseness),
            "company": _company(titles, wished, terseness),
            "brevity": [-math.log(len(terms) + _PADDING) * terseness for _, terms in titles],
        }
    return found


def nats(
    rows: Sequence[int], wishes: Sequence[Wish], index: Snapshot, weights: Mapping[str, float]
) -> list[float]:
    total = [0.0] * len(rows)
    for name, column in measures(rows, wishes, index).items():
        total = list(map(add, total, map(mul, column, repeat(weights[name]))))
    return total


def _likeness(titles: Sequence[TitleWords], said: str, scale: float) -> list[float]:
    """The share of the words' runs of letters that a title has, which tells their order and form."""
    said = f" {said} "
    runs = {said[at : at + _LETTERS] for at in range(len(said) - _LETTERS + 1)}
    return [sum(map(text.__contains__, runs)) * scale / (len(runs) or 1) for text, _ in titles]


def _company(titles: Sequence[TitleWords], wished: set[str], scale: float) -> list[float]:
    """How much a title has in common with the leading ones, besides what was asked for."""
    others = [terms - wished for _, terms in titles]
    counts = Counter(chain.from_iterable(others[:_LEADERS]))
    shared = [
        sum(map(counts.get, terms, repeat(0))) - len(terms) * (at < _LEADERS)
        for at, terms in enumerate(others)
    ]
    sizes = (math.sqrt(len(terms) + _PADDING) for _, terms in titles)
    return [count * scale / _LEADERS / size for count, size in zip(shared, sizes, strict=True)]
