"""What a session answers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, cast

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


class _OnFirstRead:
    """A field that may be given as a function, which is called only if the field is read."""

    def __get__(self, match: Match | None, owner: type) -> tuple[Evidence, ...]:
        if match is None:
            raise AttributeError("evidence")  # So that the field has no default.
        if callable(given := vars(match)["evidence"]):
            vars(match)["evidence"] = given = given()
        return cast(tuple[Evidence, ...], given)

    def __set__(self, match: Match, given: Sequence[Evidence] | Callable[[], object]) -> None:
        vars(match)["evidence"] = given


@dataclass(frozen=True)
class Match:
    """A product, and how likely it is to be the one that the shopper means."""

    id: str
    title: str
    price: float | None
    probability: float
    evidence: _OnFirstRead = _OnFirstRead()
    """A tuple of `Evidence`, one for each wish."""
    brand: str = ""
    url: str | None = None
    image: str | None = None
    variant: Variant | None = None
    """The one that fits best. `price` is its price."""
    quantity: int = 1
    """How many are in the basket, for a match in `Session.chosen`."""

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "evidence": self.evidence}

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
