"""Columns of measurements, whose unit is in the name and not in the cells."""

from __future__ import annotations

import re
from functools import lru_cache

from verbatim.catalog.limits import NAME_LENGTH
from verbatim.catalog.mapping.values import one_choice
from verbatim.catalog.names import key_of, label_of

WEIGHT = "Weight"

_UNITS = (
    r"[mk]?g|kgs|(?:kilo)?grams?|lbs?|pounds|oz|ounces|gsm|g/m[2²]|[mck]?m[23²³]?"
    r"|(?:milli|centi)?met(?:er|re)s|in|inch(?:es)?|ft|feet|yd|sq ft|cu ft|[mcd]?l|lit(?:er|re)s"
    r"|fl\.? ?oz|gal|gallons|qt|k?wh?|watts|v|volts|amps|m?ah|[kmg]?hz|[mgt]b|mp|db|lm|lumens|rpm"
    r"|nm|psi|bar|btu|kcal|°[cf]|%|h|hrs|hours|mins|minutes|days|months|years"
)
_IN_BRACKETS = re.compile(rf"(.*\S) ?[(\[](?:in )?({_UNITS}|(?-i:[AK]))\.?[)\]]", re.IGNORECASE)
# With no brackets, "Made in" and "Size M" would pass for measurements too.
_AFTER_A_DIMENSION = re.compile(
    r"(.*(?:weight|length|width|height|depth|diameter|thickness|volume|capacity|power))"
    rf"(?: in)? ({_UNITS})",
    re.IGNORECASE,
)
_FIGURES = re.compile(r"[.,]?\d[\d\s.,/x×–-]*")
_WEIGHTS = ("weight", "itemweight", "productweight", "gewicht", "poids", "peso")


@lru_cache(maxsize=4096)
def without_unit(column: str) -> tuple[str, str]:
    """`Width [cm]` or `width_cm` as a name and a unit. Any other column has no unit."""
    name, unit = column, ""
    if len(column) <= NAME_LENGTH:
        if match := _IN_BRACKETS.fullmatch(column):
            name, unit = match[1], match[2].lower() if column.isupper() else match[2]
        elif match := _AFTER_A_DIMENSION.fullmatch(label_of(column)):
            name, unit = match[1], match[2].lower()
    return WEIGHT if key_of(name) in _WEIGHTS else name, unit


def measured(values: list[str], label: str, unit: str) -> list[str]:
    """The values, each bare figure with its unit."""
    if label == WEIGHT:  # Shops write 0 for unknown, and a figure with no unit says nothing.
        values = [v for v in values if not _FIGURES.fullmatch(v) or (unit and v.strip("0.,"))]
    return [f"{one_choice(v)} {unit}" if unit and _FIGURES.fullmatch(v) else v for v in values]
