"""Template shoppers for the demo catalog, in the own-words format."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from verbatim.catalog.demo.dice import Dice
from verbatim.catalog.demo.wordlists import lines, words
from verbatim.catalog.product import Product, Row
from verbatim.errors import VerbatimError

# The benchmark's mix, in twentieths.
_SCENARIOS = ("buying", "browsing") * 8 + ("intent_override",) * 3 + ("boundary",)
_OPENINGS = {
    "buying": "buying",
    "browsing": "browsing",
    "boundary": "browsing",
    "intent_override": "override",
}


def demo_shoppers(rows: Iterable[Row], count: int, seed: int = 0) -> list[dict[str, Any]]:
    """`count` shoppers, each wanting one of `rows`, which must come from `demo_rows`.

    They are for timing free-text turns, not for judging understanding: their messages have a
    realistic length, but come from a few templates filled with the listing's own values.
    """
    targets = list(rows)
    if count < 0:
        raise VerbatimError(f"there cannot be {count} demo shoppers")
    if count and not targets:
        raise VerbatimError("demo shoppers need at least one row to shop for")
    dice = Dice(f"shoppers {seed}")
    return [_record(number, Product.from_row(dice.pick(targets)), dice) for number in range(count)]


def _record(number: int, target: Product, dice: Dice) -> dict[str, Any]:
    scenario = dice.pick(_SCENARIOS)
    opening = _OPENINGS[scenario]
    try:
        blanks = _blanks(target, dice)
    except (KeyError, ValueError):
        raise VerbatimError(f"row {target.id} is not from the demo catalog") from None

    def say(section: str, key: str = "any") -> str:
        return dice.pick(lines("shoppers", section, key)).format_map(blanks)

    attributes = dice.sample(_attributes_known(target), 4 + dice.below(2))
    if opening == "browsing":
        attributes.insert(0, "category")
    shopper = {
        "opening": say("openings", opening),
        "facts": [{"attribute": name, "text": say("facts", name)} for name in attributes],
        "shrug": say("shrugs"),
    }
    if opening == "override":
        shopper["change"] = say("changes")
    return {
        "sample_id": f"demo_{number:04d}",
        "scenario_type": scenario,
        "ground_truth": {"parent_asin": target.id},
        "shopper": shopper,
    }


def _attributes_known(target: Product) -> list[str]:
    attributes = ["material", "color", "style", "feature", "use_case", "brand"]
    if target.details.get("Size", "One Size") != "One Size":
        attributes.append("size")
    if target.price is not None:
        attributes.append("budget")
    return attributes


def _blanks(target: Product, dice: Dice) -> dict[str, object]:
    details = target.details
    *_, group, style = target.categories
    colors = details["Color"].split(", ")
    # By substring, so that "blue" is not taken to be false of a light blue product.
    other_colors = [color for color in words("listings", "colors") if color not in details["Color"]]
    return {
        "plural": group.partition(" ")[2].lower(),
        "style": style.lower(),
        "person": dice.pick(words("shoppers", "people", details["Department"])),
        "material": details["Material"],
        "color": dice.pick(colors),
        "wrong_color": dice.pick(other_colors),
        "size": dice.pick(details.get("Size", "").split(", ")),
        "trait": details["Special Feature"].lower(),
        "use": details["Occasion"],
        "brand": target.brand,
        "limit": int(target.price or 0) // 5 * 5 + 5,
    }
