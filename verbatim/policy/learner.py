"""Learning which questions work with a shop's own shoppers."""

from __future__ import annotations

import math
import threading
from collections.abc import Mapping
from typing import Any

from verbatim.errors import VerbatimError

_VERSION = 1
_RATE = 0.05
# Added to both sides of the comparison, so that a bad start never silences a question for good.
_BENEFIT_OF_THE_DOUBT = 0.25


class QuestionLearner:
    """A moving average of the entropy that each attribute's question really removed.

    Share one between sessions and threads through `Config(learner=...)`.
    """

    def __init__(self) -> None:
        self._bits: dict[str, float] = {}
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return QuestionLearner.from_dict, (self.to_dict(),)

    def observe(self, attribute: str, bits: float) -> None:
        """Record that a question about `attribute` removed this many bits."""
        with self._lock:
            before = self._bits.get(attribute, _mean(self._bits))
            # Replaced whole, so that readers need no lock.
            self._bits = {**self._bits, attribute: before + _RATE * (max(bits, 0.0) - before)}

    def weight(self, attribute: str) -> float:
        """The factor on a question's expected gain: 1 for an average or untried question."""
        bits = self._bits
        mean = _mean(bits)
        return (bits.get(attribute, mean) + _BENEFIT_OF_THE_DOUBT) / (mean + _BENEFIT_OF_THE_DOUBT)

    def to_dict(self) -> dict[str, Any]:
        return {"version": _VERSION, "bits": dict(self._bits)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> QuestionLearner:
        if not isinstance(data, Mapping) or not isinstance(data.get("bits"), Mapping):
            raise VerbatimError("learner state must be an object with 'version' and 'bits'")
        if data.get("version") != _VERSION:
            raise VerbatimError(
                f"learner state has version {data.get('version')!r}; this release reads {_VERSION}"
            )
        learner = cls()
        for attribute, bits in data["bits"].items():
            if type(bits) not in (int, float) or not 0 <= bits < math.ldexp(1, 63):
                raise VerbatimError(f"learner state: bits[{attribute!r}] must be 0 or more")
            learner._bits[str(attribute)] = float(bits)
        return learner


def _mean(bits: Mapping[str, float]) -> float:
    return sum(bits.values()) / len(bits) if bits else 1.0
