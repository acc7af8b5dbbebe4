"""Whether a listing's silence about an allergen is worth a caution."""

from __future__ import annotations

from verbatim.index.extract.details import INGREDIENTS
from verbatim.index.extract.facts import NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.text.attributes import MATERIAL

_FOODS = "meat seafood milk eggs nuts legumes grain sesame celery mustard nightshades alliums"
_WARES = (
    "bowl dish plate mug tumbler feeder fountain pan pot skillet kettle knife fork spoon utensil "
    "cutlery flatware lunchbox container leash collar harness crate cage carrier kennel bed mat "
    "blanket towel brush comb lamp chair table desk shelf rack stand backpack charger cable "
    "bottle thermos cup balloon whisk spatula"
)
_DEPARTMENTS = "home sports clothing apparel office electronics toys"


def can_expose(row: int, allergen: str, index: Snapshot) -> bool:
    """It can, unless the allergen is a food and the product is plainly a ware, as a steel bowl is.

    A noodle bowl has ingredients or no material, and a steel bowl may still hold nickel.
    """
    vocabulary, facets, product = index.vocabulary, index.facets, index.product_at(row)
    classes = vocabulary.substances.lineage(vocabulary.substance(allergen))
    if classes.isdisjoint(map(vocabulary.substance, _FOODS.split())):
        return True
    shelves = [vocabulary.spoken(name) for name in product.categories]
    if INGREDIENTS in map(str.lower, product.details) or any("grocery" in s for s in shelves):
        return True
    wares = set(map(vocabulary.normaliser.noun, _WARES.split()))
    is_shelved = any(not wares.isdisjoint(terms[-1:]) for terms in shelves[-1:])
    is_ware = is_shelved or any(facets.having(NOUN, ware) >> row & 1 for ware in wares)
    is_hardware = any(t in vocabulary.spoken(_DEPARTMENTS) for terms in shelves[:1] for t in terms)
    return not (is_ware and (is_hardware or facets.stating(MATERIAL.name) >> row & 1))
