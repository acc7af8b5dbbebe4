"""From a posterior to probabilities that are right about as often as they say.

`bench/fit.py` sets the hedges on the tuning shoppers. A hedge never changes the order of rows.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

from verbatim.nlu.ledger import Ledger
from verbatim.ranking.posterior import Posterior


class Hedge(NamedTuple):
    share: float
    """The greatest chance that the evidence misleads."""
    power: float
    """Wishes overlap in what they tell, so their product is too sure. It is raised to this."""
    fewest_wishes: int = 0
    """With fewer, it is left as it is."""

    def of(self, posterior: Posterior, ledger: Ledger) -> Posterior:
        power = self.power if len(ledger.wishes) >= self.fewest_wishes else 1.0
        is_moot = not posterior.rows or (self.share, power) == (0, 1)
        return posterior if is_moot else posterior.hedged(self.share, power)


NO_HEDGE = Hedge(0.0, 1.0)
FILE = Path(__file__).with_name("data") / "hedges.json"
HEDGES = {name: Hedge(**each) for name, each in json.loads(FILE.read_text("utf-8")).items()}
"""For a `contest` in the customer's own words, and for a `page`, whose set weights overstate."""
