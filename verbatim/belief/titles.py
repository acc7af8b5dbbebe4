"""How well a title reads as an answer to the wishes, beyond holding their words.

This needs each row's own title, so it is worked out for the likeliest rows only.
"""

from __future__ import annotations

import math
from collections.abc import Container, Mapping, Sequence
from itertools import repeat
from operator import add, mul

from verbatim.belief.lexical import alternatives, rarity
from verbatim.index import bitset
from verbatim.index.snapshot import Snapshot
from verbatim.index.words import TitleWords
from verbatim.language.wish import Wish
from verbatim.text.attributes import QUOTE

_PADDING = 2  # So that a one-word title isn't accounted for too cheaply.
_RECENT_WISHES = 60
_LETTERS = 3
_MANY_WORDS = 24
_EARLY_PLACES = 3


def measures(
    rows: Sequence[int], wishes: Sequence[Wish], index: Snapshot, weighed: Container[str]
) -> dict[str, list[float]]:
    """For each row, some numbers by the name of their weight, if that is among the `weighed`."""
    titles = list(map(index.words.title, rows))
    wanted = [w for w in wishes[-_RECENT_WISHES:] if w.wanted and w.terms and w.about is not QUOTE]
    said = {term for wish in wanted for term in wish.terms} - index.vocabulary.idle_terms
    wished = said.union(*[terms for wish in wanted for _, terms in alternatives(wish, index)])
    # Of two products that match equally well, the one whose title says little else is the likelier.
    found = {"title": [len(wished.intersection(t)) / (len(t) + _PADDING) for _, t in titles]}
    # A few words leave much unsaid, and so more to the look of a title. Many words don't.
    terseness = 1 - len(said) / _MANY_WORDS
    if "likeness" in weighed and 0 < terseness < 1:
        words = dict.fromkeys(word for w in wanted for word in (w.said or w.value).split())
        found["likeness"] = _likeness(titles, " ".join(words), terseness)
        found["early"] = _earliness(titles, said, terseness)
        found["cover"] = _cover(rows, sorted(said), index, terseness)
    return found


def nats(
    rows: Sequence[int], wishes: Sequence[Wish], index: Snapshot, weights: Mapping[str, float]
) -> list[float]:
    total = [0.0] * len(rows)
    for name, column in measures(rows, wishes, index, weights).items():
        total = list(map(add, total, map(mul, column, repeat(weights[name]))))
    return total


def _cover(rows: Sequence[int], said: Sequence[str], index: Snapshot, scale: float) -> list[float]:
    """The share of the words' rarity that a listing holds, wherever it does."""
    postings = [posting for posting in map(index.words.posting, said) if posting.rows]
    sizes = [rarity(posting.size(), index) for posting in postings]
    found = [0.0] * len(rows)
    for posting, size in zip(postings, sizes, strict=True):
        share = scale * size / sum(sizes)
        found = list(map(add, found, map(mul, bitset.holds(posting.rows, rows), repeat(share))))
    return found


def _likeness(titles: Sequence[TitleWords], said: str, scale: float) -> list[float]:
    """The cosine of the runs of letters in the words and in a title. It tells order and form."""
    said = f" {said} "
    runs = {said[at : at + _LETTERS] for at in range(len(said) - _LETTERS + 1)}
    scale /= math.sqrt(len(runs) or 1)
    return [sum(map(text.__contains__, runs)) * scale / len(text) ** 0.5 for text, _ in titles]


def _earliness(titles: Sequence[TitleWords], said: set[str], scale: float) -> list[float]:
    """How near a title's start the words stand. Sellers put first what a thing is."""
    scale *= _EARLY_PLACES / len(said)
    return [
        math.fsum([scale / (_EARLY_PLACES + terms.index(t)) for t in said.intersection(terms)])
        for _, terms in titles
    ]
