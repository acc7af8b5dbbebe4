"""Summing the evidence over all rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.wish import Wish
from verbatim.ranking.evidence import Evidence
from verbatim.ranking.prior import Prior
from verbatim.ranking.signals import Signal
from verbatim.ranking.weights import Weights


def turns(wishes: Sequence[Wish]) -> Iterator[list[Wish]]:
    return (list(group) for _, group in groupby(wishes, key=lambda wish: wish.turn))


def tally(
    index: Snapshot,
    wishes: tuple[Wish, ...],
    weights: Weights,
    prior: Prior,
    without: frozenset[str],
) -> bitset.Planes:
    """Each row's log prior plus log-likelihood, in steps. The turn before's sum is remembered."""
    setting = prior, weights, without

    def extend(
        done: int, planes: bitset.Planes, evidence: Evidence
    ) -> tuple[bitset.Planes, Evidence]:
        for turn in turns(wishes[done:]):
            planes = add_signals(planes, evidence.signals(turn, index), weights, index.size)
        return planes, evidence

    def compute() -> tuple[bitset.Planes, Evidence]:
        done = next((at for at, wish in enumerate(wishes) if wish.turn == wishes[-1].turn), 0)
        if earlier := index.tallies.find((setting, wishes[:done])):
            return extend(done, earlier[0], earlier[1].copy())
        return extend(0, prior.planes, Evidence(without))

    return index.tallies.get((setting, wishes), compute)[0]


def add_signals(
    planes: bitset.Planes, signals: Iterable[Signal], weights: Mapping[str, float], size: int
) -> bitset.Planes:
    everything = bitset.everything(size)
    return bitset.total([planes, *(signal.planes(weights, everything) for signal in signals)])
