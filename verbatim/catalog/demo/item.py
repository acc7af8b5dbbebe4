"""What is true of one invented product. Every field of its row is written from this."""

from __future__ import annotations

from typing import NamedTuple

from verbatim.catalog.demo.dice import Dice
from verbatim.catalog.demo.shelves import Shelf, pick_shelf
from verbatim.catalog.demo.wordlists import Material, Trait, Words

_SEVERAL_COLORS = 0.2


class Item(NamedTuple):
    shelf: Shelf
    brand: str
    material: Material
    colors: list[str]
    sizes: Words
    traits: list[Trait]
    uses: list[str]


def invent_item(dice: Dice) -> Item:
    shelf = pick_shelf(dice)
    material = dice.pick_early(shelf.style.materials)
    return Item(
        shelf=shelf,
        brand=dice.pick_early(shelf.brands),
        material=material,
        colors=_colors(material, dice),
        sizes=_sizes_in_stock(shelf.kind.sizes_by_wearer[shelf.wearer], dice),
        traits=dice.sample(shelf.kind.traits, 2),
        uses=dice.sample(shelf.kind.uses, 2),
    )


def _colors(material: Material, dice: Dice) -> list[str]:
    if dice.chance(_SEVERAL_COLORS):
        return dice.sample(material.colors, 2 + dice.below(3))
    return [dice.pick_early(material.colors)]


def _sizes_in_stock(chart: Words, dice: Dice) -> Words:
    """An unbroken run of the chart, short of up to a third at each end."""
    choices = len(chart) // 3 + 1
    return chart[dice.below(choices) : len(chart) - dice.below(choices)]
