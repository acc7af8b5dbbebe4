"""What a session answers."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from verbatim.catalog.product import Variant
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question


@dataclass(frozen=True)
class Evidence:
    """How a product stands to one wish.

    `status` is `met`, `unknown` or `missed`. `words` are those of the product's `field` that
    decided it, and both are empty when the listing says nothing either way.
    """

    attribute: str
    wish: str
    status: str
    field: str = ""
    words: str = ""


@dataclass(frozen=True)
class Match:
    """A product, and how likely it is to be the one that the shopper means."""

    id: str
    title: str
    price: float | None
    probability: float
    evidence: tuple[Evidence, ...]
    brand: str = ""
    url: str | None = None
    image: str | None = None
    variant: Variant | None = None
    """The one that fits best. `price` is its price."""
    quantity: int = 1
    """How many are in the basket, for a match in `Session.chosen`."""

    def to_dict(self) -> dict[str, Any]:
        variant = self.variant and {**vars(self.variant), "options": dict(self.variant.options)}
        return {**vars(self), "evidence": list(map(asdict, self.evidence)), "variant": variant}


@dataclass(frozen=True)
class Fact:
    """What one product's listing says about an attribute, and in which `field`.

    `value` is None if it doesn't say.
    """

    id: str
    attribute: str
    value: str | float | None
    field: str = ""


@dataclass(frozen=True)
class Reply:
    """`matches` are best first. When nothing fits, `relax` holds the wishes in the way."""

    message: str
    question: Question | None
    matches: tuple[Match, ...]
    relax: tuple[Wish, ...] = ()
    prompt_tokens: int = 0
    completion_tokens: int = 0
    kind: str = "results"
    """`results`, `answer`, `comparison`, `choice`, `chat`, `handoff` or `unclear`."""
    about: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    total: int = 0

    def to_dict(self) -> dict[str, Any]:
        """The reply as plain JSON values."""
        question = self.question
        return {
            "message": self.message,
            "question": question
            and {"attribute": question.attribute, "options": list(question.options)},
            "matches": [match.to_dict() for match in self.matches],
            "kind": self.kind,
            "about": list(self.about),
            "facts": list(map(asdict, self.facts)),
            "total": self.total,
            "relax": [wish.to_dict() for wish in self.relax],
            "usage": {
                "prompt_tokens": self.prompt_tokens,
                "completion_tokens": self.completion_tokens,
            },
        }
