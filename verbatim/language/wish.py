"""One thing that the shopper wants, or doesn't."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any

from verbatim.text.vocabulary import Concept, Vocabulary

WORD = "word"
"""The attribute of a word or phrase that belongs to no other."""
QUOTE = "quote"
"""The attribute of a whole card line, said as a listing has it."""
SHELF = "shelf"
"""The attribute of a category, named as the scripted customer names it."""
SURE, PLAIN, LOOSE = 1.0, 0.75, 0.5
"""The weights of a quote or shelf: no one would say it by chance, or anyone might, or it is
only part of what was said."""
ALWAYS_FIRM = ("budget", "size", "wearer")

Topic = tuple[str, str | tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Wish:
    """An entry of the ledger.

    `said` holds the shopper's own words for `value`. `revision` is 0, or else counts the changes
    of mind that its message had announced by then. `low` and `high` bound a budget, and are equal
    for a rough figure.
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

    @classmethod
    def of(cls, vocabulary: Vocabulary, attribute: str, value: str, **details: Any) -> Wish:
        """A wish with the terms under which listings are searched for it."""
        if attribute == SHELF or attribute in ALWAYS_FIRM:
            return cls(attribute, value, **details)
        is_quantity = attribute == WORD and value[:1].isdigit()
        text = value if is_quantity else details.get("said") or value
        return cls(attribute, value, terms=vocabulary.spoken(text) or (text,), **details)

    @property
    def topic(self) -> Topic:
        """What the wish is about, whichever way it was spelt and whether or not it is wanted."""
        return self.attribute, self.terms if self.attribute in (WORD, QUOTE) else self.value

    @property
    def concept(self) -> Concept:
        return Concept(self.attribute, self.value)

    @property
    def is_quantity(self) -> bool:
        """Whether it is a number, perhaps with a unit, which `value` gives in digits."""
        return self.attribute == WORD and self.value[:1].isdigit()

    @property
    def label(self) -> str:
        """The wish in a few words, for a person to read."""
        text = f"size {self.value}" if self.attribute == "size" else self.value
        text = f"for {text}" if self.attribute == "wearer" else text
        return text if self.wanted else f"no {text}"

    def to_dict(self) -> dict[str, Any]:
        """The wish as plain JSON values."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.repr}


def budget_label(low: float | None, high: float | None) -> str:
    """A budget in words. It has no currency sign, since prices are in the catalog's own."""
    first, second = (f"{bound or 0:.2f}".removesuffix(".00") for bound in (low, high))
    if low is None or high is None:
        return f"under {second}" if low is None else f"over {first}"
    return f"around {first}" if low == high else f"{first} to {second}"
