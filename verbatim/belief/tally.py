"""From the ledger to a posterior: sum the evidence over all rows, then filter."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from verbatim.belief import evidence
from verbatim.belief.prior import Prior, PriorSetting
from verbatim.belief.signals import Signal
from verbatim.belief.weights import OWN_WORDS, QUOTING
from verbatim.index import bitset
from verbatim.index.index import Index
from verbatim.language.ledger import Ledger
from verbatim.language.wish import Wish


def weights_for(ledger: Ledger) -> Mapping[str, float]:
    return QUOTING if ledger.quoting else OWN_WORDS


def turns(ledger: Ledger) -> Iterator[tuple[tuple[Wish, ...], tuple[Wish, ...]]]:
    """Each turn's wishes, with those that stand from before it."""
    start = 0
    for _, group in groupby(ledger.wishes, key=lambda wish: wish.turn):
        wishes = tuple(group)
        yield wishes, ledger.wishes[:start]
        start += len(wishes)


def tally(
    index: Index, ledger: Ledger, prior: PriorSetting, without: frozenset[str]
) -> bitset.Planes:
    """Each row's log prior plus log-likelihood, in steps. Earlier turns' sums are remembered."""
    weights = weights_for(ledger)
    start = Prior.of(index, prior, weights["popularity"])
    planes: bitset.Planes = start.planes
    chain: object = start
    for wishes, earlier in turns(ledger):

        def total(
            planes: bitset.Planes = planes,
            wishes: tuple[Wish, ...] = wishes,
            earlier: tuple[Wish, ...] = earlier,
        ) -> tuple[object, bitset.Planes]:
            signals = evidence.signals(wishes, earlier, index, without)
            return object(), add_signals(planes, list(signals), weights, len(index))

        chain, planes = index.tallies.get((chain, ledger.quoting, without, wishes), total)
    return planes


def add_signals(
    planes: bitset.Planes, signals: Sequence[Signal], weights: Mapping[str, float], size: int
) -> bitset.Planes:
    everything = bitset.everything(size)
    total: bitset.Planes = []
    for signal in signals:
        total = bitset.add(total, signal.planes(weights, everything))
    return bitset.add(planes, total)
