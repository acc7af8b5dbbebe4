"""From a posterior to probabilities that are right about as often as they say.

`bench/fit.py` sets the hedges on shoppers kept for that. A hedge never changes the order of rows.
"""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import NamedTuple

from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.ledger import Ledger
from verbatim.ranking import titles
from verbatim.ranking.kinds import holding
from verbatim.ranking.lexical import idf
from verbatim.ranking.posterior import Posterior
from verbatim.text.attributes import IDENTIFIER, QUOTE

_OVERLAP, _FEWEST_TO_OVERLAP = 0.8, 3


class Fit(NamedTuple):
    """How well the wishes describe a row."""

    held: float
    """The IDF of the wishes that it holds. One that no other row holds counts 1."""
    title: float
    """The share of its title that was asked for."""

    @classmethod
    def of(cls, row: int, ledger: Ledger, index: Snapshot) -> Fit | None:
        """None if no words are there to mislead: there are none, or they give its code."""
        worded = [w for w in ledger.wishes if w.wanted and w.about is not QUOTE]
        worded = [wish for wish in worded if wish.terms or wish.about is IDENTIFIER]
        held = {wish: rows for wish in worded if (rows := holding(wish, index)) >> row & 1}
        if not worded or any(wish.about is IDENTIFIER for wish in held):
            return None
        total = math.fsum(idf(rows.bit_count(), index) for rows in held.values())
        [title] = titles.measures([row], ledger.wishes, index, ())["title"]
        return cls(total / idf(1, index), title)


class Hedge(NamedTuple):
    power: float = 1.0
    """Wishes overlap in what they tell, so their product is too sure. It is raised to this."""
    tail: float = 1.0
    """The factor on the odds of the rows that are not weighed one by one."""
    tail_power: float = 1.0
    """The same overlap makes those odds too extreme, so they are first raised to this."""
    doubt: float = 0.0
    """The most chance that the evidence misleads, which is spread over the other leaders."""
    presence: tuple[float, ...] = ()
    """The log odds that the product meant is among the rows at all: a constant, and a weight for
    each part of the leader's `Fit`. Without them, it is taken to be."""

    def of(self, posterior: Posterior, ledger: Ledger, index: Snapshot) -> Posterior:
        if not posterior.rows or self == NO_HEDGE:
            return posterior
        fit = Fit.of(posterior.rows[0], ledger, index) if self.presence else None
        return self.given(posterior, fit)

    def given(self, posterior: Posterior, fit: Fit | None) -> Posterior:
        chance = 1.0
        if fit and self.presence:
            constant, held, title = self.presence
            chance /= 1 + math.exp(-constant - held * fit.held - title * fit.title)
        return posterior.hedged(self.doubt, self.power).scaled(self.tail, self.tail_power, chance)


def to_choose_by(posterior: Posterior, ledger: Ledger, misleading: float) -> Posterior:
    """What a policy acts on, so that refitting a hedge changes no list and no question."""
    power = _OVERLAP if len(ledger.wishes) >= _FEWEST_TO_OVERLAP else 1.0
    return posterior.hedged(misleading, power) if posterior.rows else posterior


NO_HEDGE = Hedge()
FILE = Path(__file__).with_name("data") / "hedges.json"
HEDGES = {name: Hedge(**each) for name, each in json.loads(FILE.read_text("utf-8")).items()}
"""For a `contest` in the customer's own words, and for a `page`, which leaves products out."""
