"""The shop's categories, and how much of the catalog each one holds."""

from __future__ import annotations

from functools import cache
from itertools import accumulate
from typing import NamedTuple

from verbatim.catalog.demo.dice import Dice, Quantiles
from verbatim.catalog.demo.wordlists import Kind, Style, Words, kinds, words

_ROOT = "Clothing, Shoes & Jewelry"
_POSSESSIVES = {
    "women": "Women's", "men": "Men's", "girls": "Girls'", "boys": "Boys'", "baby": "Baby",
}  # fmt: skip
_RARITY = {"women": 1, "men": 2, "baby": 2, "girls": 12, "boys": 14}
# Rows in a category, out of 50,000: the official median and maximum, and a tail that adds up.
_SHELF_SIZES = Quantiles(
    {0: 1.5, 0.25: 3, 0.5: 7.5, 0.7: 19, 0.85: 56, 0.95: 170, 0.99: 520, 1: 1480}
)
# A few more than the official 1,115 categories, since chance leaves the smallest empty.
_SHELVES = 1160
_BRANDS_PER_KIND = 240


class Shelf(NamedTuple):
    """One category: a style of one kind of product, for one sort of wearer."""

    kind: Kind
    style: Style
    wearer: str
    brands: Words

    @property
    def possessive(self) -> str:
        return _POSSESSIVES[self.wearer]

    @property
    def path(self) -> list[str]:
        # The benchmark names a category by its last two parts, so those tell shelves apart.
        group = f"{self.possessive} {self.kind.plural}"
        return [_ROOT, self.wearer.title(), self.kind.aisle, group, self.style.name]


def pick_shelf(dice: Dice) -> Shelf:
    """A shelf, in proportion to its share of the catalog."""
    return dice.pick_weighted(*_layout())


@cache
def _layout() -> tuple[list[Shelf], list[float]]:
    """The shelves from smallest to largest, and the running total of their sizes."""
    rarities: list[tuple[int, Shelf]] = []
    for kind_rank, kind in enumerate(kinds()):
        brands = _brands(kind)
        for style_rank, style in enumerate(kind.styles):
            for wearer in kind.sizes_by_wearer:
                rarity = (kind_rank + 6) * (style_rank + 1) * _RARITY[wearer]
                rarities.append((rarity, Shelf(kind, style, wearer, brands)))
    shelves = [shelf for _, shelf in sorted(rarities, key=lambda pair: -pair[0])][-_SHELVES:]
    sizes = (_SHELF_SIZES.at(rank / len(shelves)) for rank in range(len(shelves)))
    return shelves, list(accumulate(sizes))


def _brands(kind: Kind) -> Words:
    dice = Dice(f"brands of {kind.plural}")
    starts, ends, trades = (
        words("listings", "brands", key) for key in ("starts", "ends", "trades")
    )
    return tuple(
        dice.pick(trades).format(name=dice.pick(starts) + dice.pick(ends))
        for _ in range(_BRANDS_PER_KIND)
    )
