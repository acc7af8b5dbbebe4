"""Which listings have to be read for a claim."""

from __future__ import annotations

from typing import NamedTuple

from verbatim.claims.claim import Claim
from verbatim.claims.names import Names
from verbatim.index.store.snapshot import Snapshot


class Candidates(NamedTuple):
    affirming: int
    doubtful: int
    in_options: int


def candidates(names: Names, claim: Claim, index: Snapshot) -> Candidates:
    return Candidates(0, index.alive, index.offers.varied)
