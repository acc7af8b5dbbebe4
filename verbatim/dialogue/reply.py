"""What a session answers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Generic, TypeVar, cast

from verbatim.catalog.product import Variant
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question

T = TypeVar("T")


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


class _OnFirstRead(Generic[T]):
    """A field that may be given as a function, which is called only if the field is read."""

    def __init__(self, *default: T) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> T:
        if instance is None:  # This is how a dataclass asks for the default.
            if not self._default:
                raise AttributeError(self._name)
            return self._default[0]
        if callable(given := vars(instance)[self._name]):
            vars(instance)[self._name] = given = given()
        return cast(T, given)

    def __set__(self, instance: object, given: T | Callable[[], T]) -> None:
        vars(instance)[self._name] = given


@dataclass(frozen=True)
class Match:
    """A product, and how likely it is to be the one that the shopper means."""

    id: str
    title: str
    price: float | None
    probability: float
    evidence: _OnFirstRead[tuple[Evidence, ...]] = _OnFirstRead()
    """One for each wish."""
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
    total: _OnFirstRead[int] = _OnFirstRead(0)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "total": self.total}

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
