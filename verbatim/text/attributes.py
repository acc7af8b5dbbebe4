"""What an attribute is, and the ones that any shop may have. A catalog's details add others."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

CHOICE, NUMBER, FLAG, CODE, TEXT = "choice", "number", "yes or no", "code", "text"
"""The kinds of attribute."""


class Attribute(NamedTuple):
    name: str
    kind: str = CHOICE
    dimension: str = ""
    """What a number measures, such as `length`."""
    unit: str = ""
    firm: bool = False
    """Whether a wish about it filters unless it is hedged."""
    exclusive: bool = True
    """Whether a product that states another value is known not to have this one."""
    varies: bool = True
    """Whether a list of values is a choice between variants, as against a blend."""
    sole: bool = False
    """Whether a new wish replaces the old without a word being said about it."""
    worded: bool = True
    """Whether listings are searched for the wish's words too."""
    personal: bool = False
    """Whether it says something about the shopper, and not only about one purchase."""
    wording: str = "{}"
    answered: float = 0.3
    """How often a shopper has something to say about it, unprompted by options."""
    family: str = "trait"
    """Which weights of evidence it takes."""


def _trait(name: str, answered: float, personal: bool = False) -> Attribute:
    return Attribute(name, exclusive=False, varies=False, answered=answered, personal=personal)


TYPE = Attribute("category", answered=0.9, family="category")
SECTION = Attribute("section")
COLOR = Attribute("color", personal=True, family="color")
MATERIAL = Attribute("material", varies=False, personal=True, answered=0.75, family="material")
BRAND = Attribute("brand", personal=True, answered=0.15, family="brand")
SIZE = Attribute(
    "size", firm=True, sole=True, personal=True, wording="size {}", answered=0.5, family="size"
)
WEARER = Attribute(
    "wearer",
    firm=True,
    varies=False,
    sole=True,
    worded=False,
    wording="for {}",
    answered=0.9,
    family="wearer",
)
PRICE = Attribute("budget", NUMBER, "money", worded=False, answered=0.45, family="budget")
RATING = Attribute("rating", NUMBER, "star", worded=False, answered=0.0, family="measure")
DISCOUNT = Attribute(
    "discount", NUMBER, "percent", "%", worded=False, answered=0.0, family="measure"
)
"""The share of the regular price that is taken off. It is 0 for anything else that has a price."""
AGE = Attribute("age", NUMBER, "years of age", worded=False, answered=0.0, family="measure")
"""How old the person is that a product is for."""
YEAR = Attribute("year", NUMBER, "calendar year", worded=False, answered=0.0, family="measure")
STYLE = _trait("style", 0.75, personal=True)
FEATURE = _trait("feature", 0.8)
USE = _trait("use_case", 0.35)
IDENTIFIER = Attribute("code", CODE, exclusive=False, sole=True, answered=0.0, family="code")
WORD = Attribute("word", TEXT, exclusive=False, answered=0.0, family="word")
"""A word or phrase that belongs to no other attribute."""
QUOTE = Attribute("quote", TEXT, exclusive=False, worded=False, answered=0.0)
"""A whole card line, said as a listing has it."""
SHELF = Attribute("shelf", TEXT, exclusive=False, worded=False, answered=0.0)
"""A category, named as the scripted customer names it."""

TYPED = (TYPE, COLOR, MATERIAL, SIZE, STYLE, BRAND, PRICE, FEATURE, USE, WEARER)
"""The attributes that a host can name in any shop."""
BUILT_IN = {
    each.name: each for each in (*TYPED, SECTION, RATING, DISCOUNT, IDENTIFIER, WORD, QUOTE, SHELF)
}


@lru_cache(maxsize=1024)
def attribute_named(name: str) -> Attribute:
    """A built-in attribute, or else a detail as far as its name alone tells."""
    return BUILT_IN.get(name) or Attribute(name)


@lru_cache(maxsize=1024)
def measure_named(name: str, dimension: str) -> Attribute:
    return PRICE if name == PRICE.name else Attribute(name, NUMBER, dimension, family="measure")
