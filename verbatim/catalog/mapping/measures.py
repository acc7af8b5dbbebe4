"""Columns of measurements, whose unit is in the name and not in the cells."""

from __future__ import annotations

import re
from functools import lru_cache

from verbatim.catalog.limits import NAME_LENGTH
from verbatim.catalog.mapping.values import one_choice
from verbatim.catalog.names import key_of, label_of
from verbatim.text.vocabulary import Vocabulary

WEIGHT = "Weight"

# These stand in headers, but are no words of the vocabulary's table of units.
_SYMBOLS = re.compile(r"(?i:g/?s?m[2²]?|[mck]?m[23²³]|dl|nm|bar|kcal|°[cf]|%)|[AK]")
# In a header, these are likelier a minimum, a language or a way of counting.
_AMBIGUOUS = frozenset(("min", "pt", "gr", "hr", "ma", "mi"))
_COUNTS = ("quantity", "people", "star")
_IN_BRACKETS = re.compile(r"(.*\S) ?[(\[](?:in )?([^()\[\]]+?)\.?[)\]]", re.IGNORECASE)
# With no brackets, "Made in" and "Size M" would pass for measurements too.
_AFTER_A_DIMENSION = re.compile(
    r"(.*(?:weight|length|width|height|depth|diameter|thickness|volume|capacity|power))"
    r"(?: in)? (.+)",
    re.IGNORECASE,
)
_FIGURES = re.compile(r"[.,]?\d[\d\s.,/x×–-]*")
_WEIGHTS = ("weight", "itemweight", "productweight", "gewicht", "poids", "peso")


@lru_cache(maxsize=4096)
def without_unit(column: str) -> tuple[str, str]:
    """`Width [cm]` or `width_cm` as a name and a unit. Any other column has no unit."""
    name, unit = column, ""
    if len(column) <= NAME_LENGTH:
        if (match := _IN_BRACKETS.fullmatch(column)) and _is_unit(match[2]):
            name, unit = match[1], match[2].lower() if column.isupper() else match[2]
        elif (match := _AFTER_A_DIMENSION.fullmatch(label_of(column))) and _is_unit(match[2]):
            name, unit = match[1], match[2].lower()
    return WEIGHT if key_of(name) in _WEIGHTS else name, unit


def _is_unit(text: str) -> bool:
    name = " ".join(text.lower().replace(".", " ").split())
    units = () if name in _AMBIGUOUS else Vocabulary.load().units.meanings.get(name, ())
    return bool(_SYMBOLS.fullmatch(text)) or any(each.dimension not in _COUNTS for each in units)


def measured(values: list[str], label: str, unit: str) -> list[str]:
    """The values, each bare figure with its unit."""
    if label == WEIGHT:  # Shops write 0 for unknown, and a figure with no unit says nothing.
        values = [v for v in values if not _FIGURES.fullmatch(v) or (unit and v.strip("0.,"))]
    return [f"{one_choice(v)} {unit}" if unit and _FIGURES.fullmatch(v) else v for v in values]
