"""What the judge is asked, and what it answers."""

from __future__ import annotations

from typing import NamedTuple

from verbatim.text.attributes import WORD, Attribute, attribute_named, measure_named

SUPPORTED, CONTRADICTED, UNKNOWN = "supported", "contradicted", "unknown"

HAS, GENUINE, PURE, INCLUDES, FITS = "has", "genuine", "pure", "includes", "fits"
"""How a claim relates a product to its value: it is or has it, has the real thing, is made of
nothing else, comes with it, or fits it."""

STATED, DENIED, TRACE, IMITATION = "stated", "denied", "may contain", "imitation"
BLEND, NOT_INCLUDED, OTHER_VALUE = "blend", "not included", "other value"
SOLD_OUT, NO_VARIANT = "sold out", "no such variant"
"""The reasons for a verdict."""


class Claim(NamedTuple):
    """That a product has a value or, if `absent`, that it doesn't.

    `low` and `high` bound a number, in the base unit of its `dimension`. A `strict` absence is an
    allergy: only the listing's own denial supports it.
    """

    value: str
    attribute: str = WORD.name
    absent: bool = False
    relation: str = HAS
    strict: bool = False
    low: float | None = None
    high: float | None = None
    dimension: str = ""
    currency: str = ""
    """That of a price, if it is not the shop's usual one."""

    @property
    def is_number(self) -> bool:
        return self.low is not None or self.high is not None

    @property
    def about(self) -> Attribute:
        if self.is_number:
            return measure_named(self.attribute, self.dimension)
        return attribute_named(self.attribute)


class Span(NamedTuple):
    """Text exactly as it stands in a `field`: a sentence, and the `words` of it that decide.

    For a detail, `name` is the detail's name, which may itself hold the `words`.
    """

    field: str
    text: str
    words: str
    name: str = ""

    @property
    def quote(self) -> str:
        """The text, after the name without which a detail could be misread."""
        return f"{self.name}: {self.text}" if self.name else self.text


class Verdict(NamedTuple):
    """An unknown verdict has a span if the listing touches on the claim without settling it."""

    status: str = UNKNOWN
    span: Span | None = None
    reason: str = ""

    @property
    def holds(self) -> bool | None:
        return None if self.status == UNKNOWN else self.status == SUPPORTED


class Verdicts(NamedTuple):
    """Sets of rows, or of offers. For those in neither, the claim is unknown."""

    supported: int = 0
    contradicted: int = 0

    def negated(self) -> Verdicts:
        return Verdicts(self.contradicted, self.supported)

    def status(self, items: int) -> str:
        """That of any one of some items."""
        if items & self.supported:
            return SUPPORTED
        return CONTRADICTED if items & self.contradicted else UNKNOWN
