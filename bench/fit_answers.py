"""Fit the weights of the passage scorer by maximum likelihood. Needs numpy."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from bench import questions
from verbatim import Product
from verbatim.claims import scorer
from verbatim.claims.features import Features, features
from verbatim.claims.passages import passages
from verbatim.claims.questions import questions_in
from verbatim.text.vocabulary import Vocabulary

PENALTY, STEPS = 4.0, 20
SET_WEIGHTS = {"ePQA": (2, 2), "semiPQA": (1, 3), "hetPQA": (1, 0), "own": (3, 3)}
"""Of a question that has an answer, and of one that has none. The small sets count for more."""


class Example(NamedTuple):
    candidates: list[Features]
    """One with no features stands for no answer."""
    right: list[bool]
    weight: float
    fold: int


@cache
def examples() -> list[Example]:
    found = []
    for name, (answered, unanswered) in SET_WEIGHTS.items():
        for case in questions.load(name):
            if not (asked := questions_in(case.question, Vocabulary.load())):
                continue
            candidates = features(asked[0], list(passages(Product.from_row(case.row))))
            rows = list(candidates.values())
            right = [case.label(each.key, each.text) == 2 for each in candidates]
            weight = answered if any(right) else unanswered * case.has_no_answer
            # A set whose questions all have an answer can't teach when to give one.
            if unanswered:
                rows, right = [*rows, {}], [*right, not any(right)]
            if weight:
                found.append(Example(rows, right, weight, case.fold))
    return found


def fit(held_out: int | None = None) -> scorer.Model:
    kept = [each for each in examples() if each.fold != held_out]
    names = sorted({name for each in kept for row in each.candidates for name in row})
    weights = _newton(kept, names)
    return scorer.Model({name: round(w, 3) for name, w in zip(names, weights, strict=True)})


def _newton(kept: Sequence[Example], names: Sequence[str]) -> list[float]:
    """Where several passages are right, the likelihood is that of any of them."""
    x = np.array([[row.get(n, 0) for n in names] for each in kept for row in each.candidates])
    right = np.concatenate([each.right for each in kept])
    sizes = [len(each.right) for each in kept]
    starts, counts = np.cumsum([0, *sizes[:-1]]), np.array([each.weight for each in kept])
    by_row = np.repeat(counts, sizes)

    def shares(odds):
        return odds / np.repeat(np.add.reduceat(odds, starts), sizes)

    weights = np.zeros(len(names))
    for _ in range(STEPS):
        odds = np.exp(x @ weights)
        given = shares(odds)
        gradient = x.T @ (by_row * (shares(odds * right) - given)) - PENALTY * weights
        means = np.add.reduceat(x * given[:, None], starts)
        curvature = (x.T * by_row * given) @ x - (means.T * counts) @ means
        weights += 0.5 * np.linalg.solve(curvature + PENALTY * np.eye(len(names)), gradient)
    return weights.tolist()


if __name__ == "__main__":
    scorer.WEIGHTS_FILE.write_text(json.dumps(fit().weights, indent=1) + "\n", encoding="utf-8")
