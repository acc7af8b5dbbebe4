"""One thing that the shopper wants, or doesn't."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from verbatim.index.extract.details import NO, YES
from verbatim.text.attributes import BRAND, QUOTE, TEXT, Attribute, attribute_named, measure_named
from verbatim.text.vocabulary import Concept, Vocabulary

SURE, PLAIN, LOOSE = 1.0, 0.75, 0.5
"""The weights of a quote or shelf: no one would say it by chance, or anyone might, or it is
only part of what was said."""

ASIDE = 0.5
"""The weight of a word for whom a product is for, or for what the shopper owns."""

IN_PASSING = 0.5
"""The weight of a type that is taken for the product only until a likelier one is named."""

GUESSED = 0.9
"""The weight of a word that the shopper didn't say, but may have meant."""

Topic = tuple[str, str | tuple[str, ...]]


@dataclass(frozen=True, eq=False, slots=True)
class Wish:
    """An entry of the ledger.

    `said` holds the shopper's own words for `value`. `revision` is 0, or else counts the changes
    of mind that its message had announced by then. `low` and `high` bound a number, in the base
    unit of its `dimension`, and are equal for a single figure. A `lasting` refusal is the shopper's
    own, and holds for every purchase.
    """

    attribute: str
    value: str
    wanted: bool = True
    firm: bool = False
    turn: int = 0
    weight: float = 1.0
    said: str = ""
    revision: int = 0
    low: float | None = None
    high: float | None = None
    terms: tuple[str, ...] = field(default=(), repr=False)
    dimension: str = ""
    lasting: bool = False
    allergy: bool = False
    """Whether a refusal is of an allergen, so that traces and kinds of it are ruled out too."""
    tentative: bool = False
    """Whether it is a word of a story, or an unsure reading: it ranks, and does nothing else."""
    need: bool = False
    """Whether it is a trouble or a goal, to be met by what a listing says that it is for."""
    gift: bool = False
    """Whether it was made for someone else, and so says nothing of the shopper."""
    currency: str = ""
    """The sign or word that a budget came with, if any."""

    def __eq__(self, other: object) -> bool:
        """Wishes are often sought in lists, and nearly all others differ in their value."""
        is_alike = isinstance(other, Wish) and self.value == other.value
        return is_alike and _every_field(self) == _every_field(other)

    def __hash__(self) -> int:
        """Each turn looks up all the wishes that stand, and a few fields tell them apart."""
        return hash((self.value, self.turn))

    @classmethod
    def of(cls, vocabulary: Vocabulary, attribute: str, value: str, **details: Any) -> Wish:
        """A wish with the terms under which listings are searched for it."""
        said, low, high = details.get("said"), details.get("low"), details.get("high")
        about = attribute_named(attribute)
        if low is not None or high is not None:
            text = said if low == high and about.worded else ""
        elif _is_yes_or_no(about, value):
            text = attribute if value == YES else ""
        else:
            text = (said or value) if about.worded or about is QUOTE else ""
        return cls(attribute, value, terms=vocabulary.spoken(text) if text else (), **details)

    @property
    def about(self) -> Attribute:
        """What kind of attribute it is about."""
        if self.low is None and self.high is None:
            return attribute_named(self.attribute)
        return measure_named(self.attribute, self.dimension)

    @property
    def is_number(self) -> bool:
        return self.low is not None or self.high is not None

    @property
    def topic(self) -> Topic:
        """What the wish is about, whichever way it was spelt and whether or not it is wanted."""
        if attribute_named(self.attribute).kind == TEXT:
            return self.attribute, self.terms or self.value
        return self.attribute, self.value.casefold() if self.attribute == BRAND.name else self.value

    @property
    def concept(self) -> Concept:
        return Concept(self.attribute, self.value)

    @property
    def label(self) -> str:
        """The wish in a few words, for a person to read."""
        about = attribute_named(self.attribute)
        if _is_yes_or_no(about, self.value):
            return self.attribute if self.wanted == (self.value == YES) else f"not {self.attribute}"
        text = about.wording.format(self.value)
        return text if self.wanted else f"no {text}"

    def to_dict(self) -> dict[str, Any]:
        """The wish as plain JSON values."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.repr}


_every_field = attrgetter(*(each.name for each in fields(Wish)))


def range_label(low: float | None, high: float | None, unit: str = "") -> str:
    """Bounds in words. A price has no currency sign, since it is in the catalog's own."""
    if unit:
        first, second = (f"{bound or 0:.6g}" for bound in (low, high))
    else:
        first, second = (f"{bound or 0:.2f}".removesuffix(".00") for bound in (low, high))
    if low is None or high is None:
        text = f"under {second}" if low is None else f"over {first}"
    else:
        text = f"around {first}" if low == high else f"{first} to {second}"
    return f"{text} {unit}".strip()


def _is_yes_or_no(attribute: Attribute, value: str) -> bool:
    return value in (YES, NO) and attribute.kind != TEXT
