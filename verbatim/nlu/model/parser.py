"""A message's intents and slots, each with a calibrated probability."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from verbatim.nlu.model.features import OUTSIDE, Features
from verbatim.nlu.model.linear import SCALE, Linear, logistic, softmax

DATA = Path(__file__).with_name("data")

SEARCH = "search"
QUALIFIERS = ("change", "next", "several", "gift", "lasting")
"""Intents that only say more about a search."""

COURTESIES = ("greet", "thanks", "bye", "yes")
"""Intents that count only in a message that does nothing else."""

WANTING = ("item", "want", "must", "maybe", "need", "price", "size", "asked", "option")
REFUSING = ("not", "avoid", "allergen")
POINTING = ("this", "take", "out", "like")

# A message does at most one of each of these, so their probabilities add up.
_RIVALS = (
    ("ask", "compare", "advise"),
    ("choose", "amend"),
    ("reject", "remove"),
    (*COURTESIES, "remark", "offtopic", "no"),
)
_LEAST_BESIDE = {"greet": 0.3, "thanks": 0.3, "yes": 0.3, "bye": 0.6}
"""How likely a deed must be to count for more than a courtesy that is likelier still."""
_IN_ONE_BREATH = ({"remove", "choose"}, {"restart", SEARCH})


class Slot(NamedTuple):
    role: str
    start: int
    end: int

    @property
    def positions(self) -> range:
        return range(self.start, self.end)


class _Chances(dict[int, Sequence[float]]):
    """By position, and worked out only for the words that are asked about. A mark has none."""

    def __init__(self, scores: Sequence[Sequence[int]]) -> None:
        self._scores = scores

    def __missing__(self, at: int) -> Sequence[float]:
        scores = self._scores[at]
        chances = self[at] = softmax(scores, SCALE) if scores else ()
        return chances


class Tagging:
    """Each word's role, with the probability of every role."""

    def __init__(self, roles: list[str], scores: list[Sequence[int]]) -> None:
        self.roles, self._chances = roles, _Chances(scores)

    def slots(self, *roles: str) -> list[Slot]:
        """The runs of words that have one of these roles."""
        found, start = [], 0
        for role, run in () if set(roles).isdisjoint(self.roles) else groupby(self.roles):
            end = start + len(list(run))
            if role in roles:
                found.append(Slot(role, start, end))
            start = end
        return found

    def chance(self, at: int, *roles: str) -> float:
        """The probability that a word has one of these roles."""
        chances, numbers = self._chances[at], _role_numbers()
        return sum([chances[numbers[role]] for role in roles]) if chances else 0.0

    def unify(self, positions: range, allowed: Sequence[str] = (), doubt: float = 1.0) -> None:
        """Give some words the one role that is likeliest for them all.

        The chance of no role is first multiplied by `doubt`.
        """
        numbers, scored = (
            _role_numbers(),
            [self._chances[at] for at in positions if self._chances[at]],
        )
        totals = list(map(math.fsum, zip(*scored, strict=True))) or [1.0] * len(numbers)
        totals[numbers[OUTSIDE]] *= doubt
        chances = [
            each if not allowed or role in allowed else 0.0
            for role, each in zip(numbers, totals, strict=True)
        ]
        total, best = sum(chances) or 1.0, list(numbers)[chances.index(max(chances))]
        for at in positions:
            self.roles[at], self._chances[at] = best, [each / total for each in chances]

    def fix(self, at: int, role: str) -> None:
        """Give a word a role that is known for certain."""
        self.roles[at] = role
        self._chances[at] = [float(each == role) for each in _role_numbers()]


def intents(features: Features, bias: Mapping[str, float]) -> dict[str, float]:
    """The probability of each intent, given that the message does something.

    `bias` is added to their log odds.
    """
    model, found = _model("intents"), features.of_message()
    scale = SCALE * norm(len(found))
    chances = {
        label: logistic(score / scale + bias.get(label, 0.0))
        for label, score in zip(model.labels, model.scores(found), strict=True)
    }
    something = 1 - math.prod([1 - p for label, p in chances.items() if label not in QUALIFIERS])
    return {
        label: p if label in QUALIFIERS else min(p / max(something, 1e-12), 1.0)
        for label, p in chances.items()
    }


def likely(chances: Mapping[str, float], has_parts: bool = True) -> list[str]:
    """The likeliest intent first, and then any other that is likelier than not.

    A message of one clause does one thing, unless that is a swap.
    """
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    acts = [each for each in ranked if each not in QUALIFIERS]
    least = _LEAST_BESIDE.get(acts[0], 0.5)
    deeds = (each for each in acts if each not in (*COURTESIES, "offtopic", "shrug"))
    best = next((each for each in deeds if chances[each] > least), acts[0])
    doing = [best]
    for intent in ranked:
        may_be = has_parts or intent in QUALIFIERS or {best, intent} in _IN_ONE_BREATH
        is_likely = chances[intent] > max(least, 0.5)
        if may_be and is_likely and not any(each in rivals(intent) for each in doing):
            doing.append(intent)
    return doing


def rivals(intent: str) -> Sequence[str]:
    return next((each for each in _RIVALS if intent in each), (intent,))


def tagged(features: Features, doing: Sequence[str], bias: Mapping[str, float]) -> Tagging:
    """The roles of a message's words, left to right, given its intents."""
    biased = [
        (at, round(bias[role] * SCALE)) for role, at in _role_numbers().items() if role in bias
    ]
    model = _model("slots")
    roles: list[str] = []
    every: list[Sequence[int]] = []
    for found in features.of_words(sorted(doing), roles):
        scores = list(model.scores(found)) if found else []
        for at, shift in biased if found else ():
            scores[at] += shift
        roles.append(model.labels[scores.index(max(scores))] if found else OUTSIDE)
        every.append(scores)
    return Tagging(roles, every)


def norm(count: int) -> float:
    """What the sum of this many features is divided by, so that a long message is no surer."""
    return math.sqrt(count / 40)


def expecting(*possible: str) -> dict[str, float]:
    """The bias that rules out every other intent."""
    return {each: -math.inf for each in _model("intents").labels if each not in possible}


def is_familiar(word: str) -> bool:
    """Whether shoppers use a word often enough for it to be no typo."""
    return f"w {word}" in _model("slots")


@cache
def _model(name: str) -> Linear:
    return Linear(DATA / f"{name}.txt")


@cache
def _role_numbers() -> dict[str, int]:
    return {role: number for number, role in enumerate(_model("slots").labels)}
