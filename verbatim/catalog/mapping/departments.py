"""Who wears a product, by a feed's `gender` and `age_group` together."""

from __future__ import annotations

_CHILDREN = {"male": "Boys", "female": "Girls", "unisex": "", "": ""}
_AGES = {"newborn": "Baby", "infant": "Baby", "toddler": "Toddler", "kids": ""}


def department_of(gender: str, age_group: str) -> str:
    """The department of a child's product: `male` with `kids` is `Boys`, not men. Else nothing."""
    children, age = _CHILDREN.get(gender.lower()), _AGES.get(age_group.lower())
    if children is None or age is None:
        return ""
    return f"{age} {children}".strip() or "Kids"
