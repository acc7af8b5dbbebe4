"""The weights of evidence, one table for each way of talking. `bench/fit.py` fits them."""

from __future__ import annotations

import json
from pathlib import Path

from verbatim.language.ledger import Ledger

FITTED: dict[str, dict[str, float]] = json.loads(
    Path(__file__).with_name("data").joinpath("weights.json").read_text("utf-8")
)

# The rest are promises to the shopper, in nats, so they are set and not fitted.
_SET = {
    "doubted": 3.0,  # Few changes of mind go unannounced.
    "leaning": 0.5,  # A remembered taste only breaks ties.
    "seldom_certain": 3.0,
    "certain": 32.0,  # No soft evidence outweighs being known to meet a firm wish.
}
# Manners of a page, which a contest does without.
_MANNERS = {
    "suspect": 4.0,  # Prose names a refused material, and no field says otherwise.
    "conflict": 2.0,
    "broader": 1.0,  # Red, for want of crimson.
    "may_be_type": 5.0,
    "titled_price": 3.0,
}
_SET |= dict.fromkeys(_MANNERS, 0.0)
_OWN_WORDS = _SET | {"firm_broken": 5.0}
# A page should honour every wish that it can, and never favour the dearer of two that fit.
_STOREFRONT = _OWN_WORDS | _MANNERS | {
    "near_cap": 0.0, "near_price": 3.0, "budget_met": 1.5, "size_met": 1.5, "soft_broken": 2.0,
    "color_met": 2.0, "material_met": 1.5, "brand_met": 2.0, "trait_met": 1.0, "denied": 3.0,
}  # fmt: skip

WEIGHTS = {
    "quoting": FITTED["quoting"] | _SET,
    "own_words": FITTED["own_words"] | _OWN_WORDS,
    "storefront": FITTED["own_words"] | _STOREFRONT,
}


def voice_of(ledger: Ledger, is_contest: bool) -> str:
    """Which table of `WEIGHTS` suits a conversation."""
    if ledger.quoting:
        return "quoting"
    return "own_words" if is_contest else "storefront"
