"""A listing's title, bullets and description."""

from __future__ import annotations

from verbatim.catalog.demo.dice import Dice
from verbatim.catalog.demo.item import Item
from verbatim.catalog.demo.wordlists import lines

# A card is read from the first few bullets, so these shares decide how many rows share one.
_NO_BULLETS = 0.104
_STOCK_BULLETS_FIRST = 0.235
_LABEL_FIRST = 0.68
_DESCRIBED = 0.5


class Copywriter:
    """Writes about one item, saying nothing that isn't true of it."""

    def __init__(self, item: Item, dice: Dice) -> None:
        self._item = item
        self._dice = dice
        kind = item.shelf.kind
        self._blanks = {
            "brand": item.brand,
            "item": f"{item.shelf.style.name} {kind.noun}".lower(),
            "noun": kind.noun.lower(),
            "plural": kind.plural.lower(),
            "material": item.material.name,
            "MATERIAL": item.material.name.upper(),
            "virtue": item.material.virtue,
            "use": item.uses[0],
            "other_use": item.uses[1],
        }

    def title(self) -> str:
        item, dice, shelf = self._item, self._dice, self._item.shelf
        parts = [item.brand, shelf.possessive]
        if dice.chance(0.6) and item.traits[0].name != shelf.style.name:
            parts.append(item.traits[0].name)
        if dice.chance(0.7):
            parts.append(item.material.name.title())
        parts += shelf.style.name, shelf.kind.noun
        title = " ".join(parts)
        return f"{title}, {item.colors[0].title()}" if len(item.colors) == 1 else title

    def bullets(self) -> list[str]:
        dice, material = self._dice, self._item.material
        if dice.chance(_NO_BULLETS):
            return []
        label, care = dice.pick(material.labels), dice.pick(material.care)
        if care == "Machine Wash" and self._item.shelf.kind.aisle != "Clothing":
            care = "Spot Clean"  # A nylon watch is not washed like a nylon jacket.
        if dice.chance(_STOCK_BULLETS_FIRST):
            closure = dice.pick(self._item.shelf.kind.stock_bullets)
            origin = "Imported" if dice.chance(0.85) else "Made in the USA"
            return [label, origin, closure, care, *self._selling_points()]
        if dice.chance(_LABEL_FIRST):
            return [label, *self._selling_points(), care]
        return [*self._selling_points(), care]

    def description(self) -> list[str]:
        if not self._dice.chance(_DESCRIBED):
            return []
        _, part, purpose = self._item.traits[0]
        frame = self._dice.pick(lines("listings", "descriptions"))
        return [frame.format(part=part, purpose=purpose, **self._blanks)]

    def _selling_points(self) -> list[str]:
        dice, blanks, traits = self._dice, self._blanks, self._item.traits
        frames = dice.sample(lines("listings", "bullets", "trait"), len(traits))
        points = []
        for frame, (name, part, purpose) in zip(frames, traits, strict=True):
            blanks = {
                **blanks,
                "Trait": name,
                "TRAIT": name.upper(),
                "part": part,
                "Part": part[0].upper() + part[1:],
                "purpose": purpose,
            }
            points.append(frame.format_map(blanks))
        for topic in ("material", "closing"):
            points.append(dice.pick(lines("listings", "bullets", topic)).format_map(blanks))
        return points
