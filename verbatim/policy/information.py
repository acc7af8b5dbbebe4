"""Information gain: how much an answer is expected to tell about the target."""

from __future__ import annotations

import math
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import TypeVar

A = TypeVar("A", bound=Hashable)


def entropy(weights: Collection[float]) -> float:
    """In bits, of weights that needn't sum to 1."""
    total = math.fsum(weights)
    if len(weights) < 2 or not total:
        return 0.0
    return max(math.log2(total) - math.fsum([w * math.log2(w) for w in weights if w]) / total, 0.0)


def partition(weights: Iterable[float], answers: Iterable[A]) -> dict[A, float]:
    """The total weight behind each answer, when each row would give exactly one."""
    totals: dict[A, float] = {}
    for weight, answer in zip(weights, answers, strict=True):
        totals[answer] = totals.get(answer, 0.0) + weight
    return totals


def gain_of_choices(
    weights: Sequence[float], choices: Iterable[Sequence[A]]
) -> tuple[float, dict[A, float]]:
    """The gain, and the weight behind each answer, when a row gives any one of its choices.

    A row with none tells nothing, and one with many tells less than its answer suggests.
    """
    totals: dict[A, float] = {}
    noise = 0.0
    for weight, answers in zip(weights, choices, strict=True):
        if answers:
            noise += weight * math.log2(len(answers))
            for answer in answers:
                totals[answer] = totals.get(answer, 0.0) + weight / len(answers)
    gain = math.fsum(totals.values()) * entropy(totals.values()) - noise
    return (max(gain / math.fsum(weights), 0.0) if totals else 0.0), totals
