"""What the policy decides on a turn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from verbatim.language.wish import Wish


@dataclass(frozen=True)
class Question:
    """An attribute to ask about, with its likeliest values. `other` is "anything else?"."""

    attribute: str
    options: tuple[str, ...] = ()


class Decision(NamedTuple):
    rows: Sequence[int]
    probabilities: Sequence[float]
    question: Question | None = None
    gain: float = 0.0
    """The bits that the question is expected to yield."""
    entropy: float = 0.0
    candidates: int = 0
    obstacle: Sequence[Wish] = ()
    """The wishes to relax, when nothing fits."""
