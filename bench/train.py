"""Train the reader on bench/corpus, and write its weights. Every run gives the same bytes.

Both models are logistic regressions, fitted by AdaGrad with dropout. The held-out batches set
each one's temperature, and give the figures that are printed.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import compress
from operator import itemgetter
from random import Random
from typing import NamedTuple

from bench import corpus
from bench.corpus import INTENTS, ROLES, Example
from bench.corpus.variation import Variation, hashed
from verbatim.nlu.model.features import Features
from verbatim.nlu.model.linear import LETTERS, SCALE, WIDTH, Packing, logistic, softmax
from verbatim.nlu.model.parser import DATA, QUALIFIERS, norm

DIGEST = DATA / "corpus.sha256"

_GRADIENT, _STEP = 1 << 8, 1 << 10
_ONE = _GRADIENT * _STEP
"""A weight of 1. Whole numbers keep the sums exact, whatever their order."""
_SETTLED, _LEAST_COUNT = 0.01, 3
_AVERAGED = 3
"""Before this many last epochs, the small weights are dropped, so that the rest can make up for
them. What is written is the mean of the weights after each."""


class Case(NamedTuple):
    features: Sequence[str]
    labels: Sequence[int]
    norm: float = 1.0


class Task(NamedTuple):
    name: str
    labels: Sequence[str]
    cases: Callable[[Example, Features, Random], Iterator[Case]]
    chances: Callable[[Sequence[int], float], list[float]]
    epochs: int
    rate: float
    damping: float
    """What AdaGrad's sum of squares starts at. It keeps a rare feature's first steps small."""
    dropout: float
    room: int
    """How many weights are kept."""


def intent_cases(example: Example, features: Features, random: Random) -> Iterator[Case]:
    found = sorted(features.of_message())
    yield Case(found, [INTENTS.index(each) for each in example.intents], norm(len(found)))


def slot_cases(example: Example, features: Features, random: Random) -> Iterator[Case]:
    """The classifier sometimes misses a qualifier, so the tagger must do without."""
    intents = [each for each in example.intents if each not in QUALIFIERS or random.random() < 0.7]
    for found, role in zip(features.of_words(intents, example.roles), example.roles, strict=True):
        if found:
            yield Case(found, [ROLES.index(role)])


def each_alone(scores: Sequence[int], scale: float) -> list[float]:
    return [logistic(score / scale) for score in scores]


TASKS = (
    Task("intents", INTENTS, intent_cases, each_alone, 8, 1.0, 3.0, 0.15, 198_000),
    Task("slots", ROLES, slot_cases, softmax, 7, 0.75, 15.0, 0.07, 170_000),
)


class Regression:
    def __init__(self, task: Task, features: Sequence[str]) -> None:
        self.task = task
        self.weights = dict.fromkeys(features, 0)
        self.unpack = Packing(len(task.labels)).unpack
        self._squares = dict.fromkeys(features, task.damping)
        self._labels = dict.fromkeys(features, -1)
        """A bit for each label that a feature has a weight for."""

    def scores(self, features: Sequence[str]) -> tuple[int, ...]:
        return self.unpack(sum(filter(None, map(self.weights.get, features))))

    def learn(self, case: Case, kept: Sequence[bool]) -> None:
        weights, squares = self.weights, self._squares
        features = list(filter(weights.__contains__, compress(case.features, kept)))
        errors = [-p for p in self.task.chances(self.scores(features), _ONE * case.norm)]
        for label in case.labels:
            errors[label] += 1
        errors = [error if abs(error) > _SETTLED else 0.0 for error in errors]
        if square := math.fsum([error * error for error in errors]):
            steps = {
                1 << at: round(e * _GRADIENT) << WIDTH * at for at, e in enumerate(errors) if e
            }
            wrong, rate = sum(steps), self.task.rate * _STEP / case.norm
            gradients = {0: 0, wrong: sum(steps.values())}
            for feature in features:
                squares[feature] = total = squares[feature] + square
                if (own := self._labels[feature] & wrong) not in gradients:
                    gradients[own] = sum(step for bit, step in steps.items() if bit & own)
                weights[feature] += gradients[own] * round(rate / math.sqrt(total))

    def prune(self) -> None:
        rows = {feature: self.unpack(packed) for feature, packed in self.weights.items()}
        sizes = sorted(abs(weight) for row in rows.values() for weight in row if weight)
        least = sizes[-self.task.room :][0]
        for feature, row in rows.items():
            kept = [at for at, weight in enumerate(row) if abs(weight) >= least]
            self.weights[feature] = sum(row[at] << WIDTH * at for at in kept)
            self._labels[feature] = sum(1 << at for at in kept)


def shuffled(batches: Sequence[Sequence[Example]], epoch: int, random: Random) -> Iterator[Example]:
    """Each line seeds `random` for itself, so a new line hardly changes how the rest are read."""
    seeded = (
        (hashed(f"{epoch} {at} {line.setting} {line.text}"), line)
        for at, batch in enumerate(batches)
        for line in batch
    )
    for seed, line in sorted(seeded, key=itemgetter(0)):
        random.seed(seed)
        yield line


def trained(task: Task, examples: Sequence[Example], plain: Sequence[Example] = ()) -> Regression:
    """Most batches dwell on what is hard, so the `plain` lines come round more often."""
    batches, random = (examples, plain, plain), Random(0)
    variation = Variation([each for batch in batches for each in batch], random)
    masks = [[random.random() > task.dropout for _ in range(1000)] for _ in range(997)]
    lines = shuffled(batches, task.epochs, random)
    cases = (c for each in lines for c in task.cases(each, variation.features(each), random))
    counts = Counter(feature for case in cases for feature in case.features)
    model = Regression(task, [name for name, count in counts.items() if count >= _LEAST_COUNT])
    summed = dict.fromkeys(model.weights, 0)
    for left in reversed(range(task.epochs)):
        if left == _AVERAGED - 1:
            model.prune()
        for example in map(variation.varied, shuffled(batches, left, random)):
            for case in task.cases(example, variation.features(example), random):
                model.learn(case, random.choice(masks))
        if left < _AVERAGED:
            summed = {name: total + model.weights[name] for name, total in summed.items()}
    model.weights = summed
    return model


def temperature(model: Regression, cases: Sequence[Case]) -> float:
    """What to divide the weights by, for the best likelihood on cases that it wasn't fitted to."""
    scored = [(model.scores(case.features), case) for case in cases]

    def loss(divisor: float) -> float:
        total = 0.0
        for scores, case in scored:
            chances = model.task.chances(scores, _AVERAGED * _ONE * case.norm * divisor)
            right = [chances[label] for label in case.labels]
            if model.task.chances is each_alone:
                right += [1 - p for at, p in enumerate(chances) if at not in case.labels]
            total -= sum(math.log(p + 1e-9) for p in right)
        return total

    return min((tenths / 10 for tenths in range(8, 25)), key=loss)


def written(model: Regression, divisor: float) -> str:
    lines = [" ".join(model.task.labels)]
    for feature, packed in sorted(model.weights.items()):
        weights = enumerate(
            weight * SCALE / (_AVERAGED * _ONE * divisor) for weight in model.unpack(packed)
        )
        if row := "".join(f"{LETTERS[at]}{round(w)}" for at, w in weights if round(w)):
            lines.append(f"{feature}\t{row}")
    return "\n".join(lines) + "\n"


def train(task: Task) -> str:
    examples, held_out = corpus.split()
    model = trained(task, examples, corpus.plain())
    variation, random = Variation(examples, Random(1)), Random(1)
    cases = [c for each in held_out for c in task.cases(each, variation.features(each), random)]
    divisor = temperature(model, cases)
    text = written(model, divisor)
    (DATA / f"{task.name}.txt").write_text(text, encoding="utf-8", newline="\n")
    return f"{task.name}: {len(examples):,} lines, temperature {divisor}, {len(text):,} bytes"


def main() -> None:
    with ProcessPoolExecutor(len(TASKS)) as pool:
        print(*pool.map(train, TASKS), sep="\n")
    DIGEST.write_text(f"{corpus.digest()}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
