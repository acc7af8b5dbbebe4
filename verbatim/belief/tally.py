"""From the ledger to a posterior: sum the evidence over all rows, then filter."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from verbatim.belief import evidence
from verbatim.belief.prior import Prior, PriorSetting
from verbatim.belief.signals import Signal
from verbatim.belief.weights import WEIGHTS
from verbatim.index import bitset
from verbatim.index.index import Index
from verbatim.language.ledger import Ledger
from verbatim.language.wish import Wish


def turns(ledger: Ledger) -> Iterator[tuple[tuple[Wish, ...], tuple[Wish, ...]]]:
    """Each turn's wishes, with those that stand from before it."""
    start = 0
    for _, group in groupby(ledger.wishes, key=lambda wish: wish.turn):
        wishes = tuple(group)
        yield wishes, ledger.wishes[:start]
        start += len(wishes)


def tally(
    index: Index, ledger: Ledger, voice: str, prior: PriorSetting, without: frozenset[str]
) -> bitset.Planes:
    """Each row's log prior plus log-likelihood, in steps. Earlier turns' sums are remembered."""
    weights = WEIGHTS[voice]

    def extend(
        planes: bitset.Planes, wishes: Sequence[Wish], earlier: Sequence[Wish]
    ) -> tuple[object, bitset.Planes]:
        signals = evidence.signals(wishes, earlier, index, without)
        return object(), add_signals(planes, signals, weights, len(index))

    # Each sum comes with a token that stands for all that went into it.
    start = Prior.of(index, prior, weights["popularity"])
    token: object = start
    planes: bitset.Planes = start.planes
    for wishes, earlier in turns(ledger):
        key = (token, voice, without, wishes)
        token, planes = index.tallies.get(key, partial(extend, planes, wishes, earlier))
    return planes


def add_signals(
    planes: bitset.Planes, signals: Iterable[Signal], weights: Mapping[str, float], size: int
) -> bitset.Planes:
    everything = bitset.everything(size)
    return bitset.total([planes, *(signal.planes(weights, everything) for signal in signals)])
