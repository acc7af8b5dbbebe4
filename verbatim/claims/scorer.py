"""Which passage answers a question, if any does.

A multinomial logistic model shares one unit of probability between a listing's passages and "none
of them". `python -m bench.fit_answers` fits its weights.
"""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from verbatim.claims.features import features
from verbatim.claims.passages import Passage
from verbatim.claims.questions import ProductQuestion

WEIGHTS_FILE = Path(__file__).with_name("data") / "scorer.json"

_LEAST_FOR_A_DETAIL, _LEAST_FOR_PROSE = 0.54, 0.45
"""The probability from which a passage is given as the answer."""


class Model(NamedTuple):
    weights: Mapping[str, float]

    def best(self, question: ProductQuestion, passages: Sequence[Passage]) -> Passage | None:
        """Never the title. None if no passage is likely to answer."""
        weight = self.weights.get
        odds = {
            passage: math.exp(sum(weight(name, 0) * value for name, value in found.items()))
            for passage, found in features(question, passages).items()
        }
        if not (best := max(odds, key=odds.__getitem__, default=None)):
            return None
        # Sentences repeat each other and the details, but a second detail is a rival answer.
        agreeing = sum(odds[each] for each in odds if each is best or not each.key)
        least = _LEAST_FOR_A_DETAIL if best.key else _LEAST_FOR_PROSE
        return best if agreeing / (1 + sum(odds.values())) >= least else None


@cache
def fitted() -> Model:
    return Model(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
