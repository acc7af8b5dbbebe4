"""Summing the evidence over all rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.wish import Wish
from verbatim.ranking.evidence import Evidence
from verbatim.ranking.prior import Prior
from verbatim.ranking.signals import Signal
from verbatim.ranking.weights import Weights

_LEAP = 24
"""A tally goes back this many turns now and then, or a long chat would overflow the stack."""


def turns(wishes: Sequence[Wish]) -> Iterator[list[Wish]]:
    return (list(group) for _, group in groupby(wishes, key=lambda wish: wish.turn))


class Tally(NamedTuple):
    planes: bitset.Planes
    """Each row's log prior plus log-likelihood, in steps."""
    evidence: Evidence


@remembered(32)
def tally(
    wishes: tuple[Wish, ...],
    weights: Weights,
    prior: Prior,
    without: frozenset[str],
    index: Snapshot,
) -> Tally:
    """The tally of the turn before, which is likely to be remembered, plus what is new."""
    if not (heard := list(turns(wishes))):
        return Tally(prior.planes, Evidence(without))
    new = heard[-1:] if len(heard) % _LEAP else heard[-_LEAP:]
    planes, earlier = tally(wishes[: -sum(map(len, new))], weights, prior, without, index)
    evidence = earlier.copy()
    for turn in new:
        planes = add_signals(planes, evidence.signals(turn, index), weights, index.size)
    return Tally(planes, evidence)


def add_signals(
    planes: bitset.Planes, signals: Iterable[Signal], weights: Mapping[str, float], size: int
) -> bitset.Planes:
    everything = bitset.everything(size)
    return bitset.total([planes, *(signal.planes(weights, everything) for signal in signals)])
