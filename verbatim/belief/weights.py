"""The fitted weights, one table for each way of talking. `bench/fit.py` makes them."""

from __future__ import annotations

import json
from pathlib import Path

_FITTED = json.loads(Path(__file__).with_name("data").joinpath("weights.json").read_text("utf-8"))
# Set, not fitted: no amount of soft evidence should outweigh being known to meet a firm wish,
# and a remembered taste should only break ties.
_FIXED = {"certain": 24.0, "leaning": 0.5}

OWN_WORDS: dict[str, float] = _FITTED["own_words"] | _FIXED
QUOTING: dict[str, float] = _FITTED["quoting"] | _FIXED
