"""The weights of evidence, one table for each way of talking. `bench/fit.py` fits them."""

from __future__ import annotations

import json
from pathlib import Path


class Weights(dict[str, float]):
    """A table of weights, which stands for itself as the key of a remembered sum."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


FITTED: dict[str, dict[str, float]] = json.loads(
    Path(__file__).with_name("data").joinpath("weights.json").read_text("utf-8")
)

# The rest are promises to the shopper, in nats, so they are set and not fitted.
_SET = {
    "doubted": 3.0,  # Few changes of mind go unannounced.
    "leaning": 0.5,  # A remembered taste only breaks ties.
    "code_met": 24.0,
    "code": 1.0,
    "closeness": 0.65,  # To the wishes, by an encoder.
    "unbuyable": 10.0,  # It comes in that colour, but not in a variant that fits.
    "seldom_certain": 3.0,
    "certain": 32.0,  # No soft evidence outweighs being known to meet a firm wish.
}
# These make a better page. Of one given product, they tell nothing.
_PAGE_ONLY = {
    "all_met": 16.0,  # What meets every sure wish comes before what doesn't.
    "most_met": 3.0,
    "value_met": 8.0,
    "known_met": 8.0,
    "for_children": 3.0,
    "degree": 2.5,
    "said_free": 4.0,  # "Nut free" is safer than silence on nuts.
    "disclosed": 4.0,  # So is a full list of ingredients without them.
    "conflict": 2.0,
    "broader": 1.0,  # Red, for want of crimson.
    "titled_price": 3.0,
    "sides": 3.0,
    "well_under_cap": 3.5,
    "other_brand": 2.5,
    "other_kind": -2.0,
}
# These tell which products would do, which is what a page is for, and not which one is meant.
_OF_RELEVANCE = ("likeness", "early", "cover", "thing")
# A shop needs no cards, which take seconds to derive.
OF_CARDS = ("line", "shelf_word")
_PLAIN = _SET | dict.fromkeys(_PAGE_ONLY, 0.0)
# A page should honour every wish that it can, and never favour the dearer of two that fit.
SET_FOR_PAGES = _PAGE_ONLY | {
    "near_cap": 0.0, "near_price": 3.0, "budget_met": 1.5, "size_met": 1.5, "soft_broken": 2.0,
    "color_met": 2.0, "material_met": 1.5, "brand_met": 5.5, "trait_met": 1.0, "denied": 3.0,
    "closeness": 1.5, "measure_met": 6.0, "measure_broken": 2.0, "accessory": 3.5,
    "crowding": 1.0, "popularity": 0.1,
}  # fmt: skip

QUOTING = Weights(FITTED["quoting"] | _PLAIN)
_PEOPLE = FITTED["own_words"] | _PLAIN | {"firm_broken": 5.0}
OWN_WORDS = Weights({name: _PEOPLE[name] for name in _PEOPLE if name not in _OF_RELEVANCE})
ON_A_PAGE = Weights({n: _PEOPLE[n] for n in _PEOPLE if n not in OF_CARDS} | SET_FOR_PAGES)
