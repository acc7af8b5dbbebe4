"""Numbers with units, as listings give them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from verbatim.text.phrases import Phrases
from verbatim.text.tokens import number

LEADING_UNITS = ("spf",)
"""Those that stand before their number."""

_MOST_SIDES = 3


class Unit(NamedTuple):
    """`factor` of these make one of the dimension's base unit."""

    name: str
    dimension: str
    factor: float = 1.0


class Measure(NamedTuple):
    """`value` is in the dimension's base unit."""

    unit: Unit
    value: float


def measures_in(
    words: Sequence[str], units: Phrases[tuple[Unit, ...]], term: Callable[[str], str]
) -> Iterator[Measure]:
    """Each number with its unit. Any other word after it is what it counts, as in "6 burners".

    The sides of "5 x 7 ft" share their unit, and a number that ends the text has none.
    """
    sides: list[float] = []
    for at, own in enumerate(map(term, words)):
        if own >= "a" or (value := number(own)) is None:
            continue
        sides = [*sides[1 - _MOST_SIDES :], value] if words[at - 1] == "x" else [value]
        if at and words[at - 1] in LEADING_UNITS:
            yield from (Measure(unit, value) for unit in units.meanings[words[at - 1]])
            continue
        following = words[at + 1] if at + 1 < len(words) else ""
        if following != "x" and not following[:1].isdigit():
            found = units.at(words, at + 1) if following else None
            counted = Unit(following, term(following) if following.isalpha() else "")
            for unit in found[1] if found else (counted,):
                yield from (Measure(unit, side * unit.factor) for side in sides)
