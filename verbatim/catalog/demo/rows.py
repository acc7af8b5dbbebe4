"""Invented items as rows in the official schema."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from verbatim.catalog.demo.dice import Dice, Quantiles
from verbatim.catalog.demo.item import Item, invent_item
from verbatim.catalog.demo.prose import Copywriter
from verbatim.errors import VerbatimError

_ID_SPACE = 16**9
# Odd, so stepping by it visits every id before it repeats one; large, so ids don't sort by row.
_ID_STEP = 0x9E3779B97

_RATING_COUNTS = Quantiles(
    {0: 1, 0.25: 3.5, 0.5: 12.5, 0.75: 55, 0.9: 260, 0.97: 1300, 0.995: 7000, 0.9995: 35_000,
     1: 150_000}
)  # fmt: skip
_STARS = Quantiles({0: 1, 0.03: 2.8, 0.25: 3.9, 0.5: 4.3, 0.9: 4.9, 1: 5})

# The official catalog's shares of each sort of price.
_PRICED = 0.21
_DASH_FOR_PRICE = 0.011
_FROM_PRICE = 0.0005
_CHILD_DISCOUNT = 0.7
_MODEL_NUMBERED = 0.7


def demo_rows(count: int = 50_000, seed: int = 0) -> Iterator[dict[str, Any]]:
    """`count` invented products. A shorter catalog is the start of a longer one of its seed."""
    if count < 0:
        raise VerbatimError(f"the demo catalog cannot have {count} rows")
    dice = Dice(f"rows {seed}")
    first_id = dice.below(_ID_SPACE)
    return (_row(f"D{(first_id + n * _ID_STEP) % _ID_SPACE:09X}", dice) for n in range(count))


def _row(product_id: str, dice: Dice) -> dict[str, Any]:
    item = invent_item(dice)
    copywriter = Copywriter(item, dice)
    return {
        "parent_asin": product_id,
        "title": copywriter.title(),
        "features": copywriter.bullets(),
        "description": copywriter.description(),
        "price": _price(item, dice),
        "categories": item.shelf.path,
        "details": _details(item, dice),
        "average_rating": round(_STARS.at(dice.fraction()), 1),
        "rating_number": int(_RATING_COUNTS.at(dice.fraction())),
        "store": item.brand,
    }


def _price(item: Item, dice: Dice) -> float | str | None:
    if not dice.chance(_PRICED):
        return None
    if dice.chance(_DASH_FOR_PRICE):
        return "—"
    dollars = item.shelf.kind.price * item.material.markup * (0.6 + 0.9 * dice.fraction())
    if item.shelf.wearer in ("girls", "boys"):
        dollars *= _CHILD_DISCOUNT
    price = round(int(dollars) + dice.pick((0.99, 0.99, 0.95, 0.5, 0.0)), 2)
    return f"from {price:.2f}" if dice.chance(_FROM_PRICE) else price


def _details(item: Item, dice: Dice) -> dict[str, str]:
    details = {}
    if dice.chance(_MODEL_NUMBERED):
        details["Item model number"] = f"{item.brand[:2].upper()}-{10_000 + dice.below(90_000)}"
    details["Department"] = item.shelf.wearer
    details["Material"] = item.material.name
    details["Color"] = ", ".join(item.colors)
    if item.sizes:
        details["Size"] = ", ".join(item.sizes)
    details["Special Feature"] = item.traits[0].name
    details["Occasion"] = item.uses[0]
    return details
