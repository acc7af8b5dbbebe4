"""What the policy decides on a turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from verbatim.nlu.wish import Topic, Wish


@dataclass(frozen=True)
class Question:
    """An attribute to ask about, with its likeliest values. `other` is "anything else?".

    `Session.questions` adds the bits that it is expected to yield, and how many of the products
    that fit have each option.
    """

    attribute: str
    options: tuple[str, ...] = ()
    gain: float = field(default=0.0, compare=False)
    counts: tuple[int, ...] = field(default=(), compare=False)


class Lack(NamedTuple):
    """A sure wish that nothing on the page meets."""

    names: Sequence[Sequence[Wish]]
    """Its alternatives, each as the wishes whose words make up its name."""
    is_sold: bool
    """Whether some product of the kind meets it, though not the other wishes too."""

    @property
    def wish(self) -> Wish:
        return self.names[0][0]

    @property
    def topics(self) -> set[Topic]:
        return {wish.topic for name in self.names for wish in name}


class Decision(NamedTuple):
    rows: Sequence[int]
    probabilities: Sequence[float]
    question: Question | None = None
    gain: float = 0.0
    """The bits that the question is expected to yield."""
    entropy: float = 0.0
    candidates: int = 0
    total: int = 0
    """How many products fit, unless there is a `recount`."""
    obstacle: Sequence[Wish] = ()
    """The wishes to relax, when nothing fits."""
    freed: int = 0
    """How many products would fit without those wishes."""
    sold_out: int | None = None
    """A row that would have led the page, but for its stock."""
    is_total_sure: bool = True
    """Whether every product that fits is known to meet the firm wishes."""
    is_vague: bool = False
    """Whether the shopper has said something, but too little to show a page for."""
    recount: Callable[[], int] | None = None
    """The true total, where that takes more work than the page did."""
    lacks: Sequence[Lack] = ()
    is_exact: bool = True
    """Whether the products that are counted meet every sure wish."""
